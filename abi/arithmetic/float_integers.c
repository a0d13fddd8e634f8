#include "abi/arithmetic/single.h"

#include "abi/arithmetic/integers.h"

DEFINE_TRUNCATION(__aeabi_f2uiz, __fixunssfsi, uint32_t, uint32_t)
DEFINE_TRUNCATION(__aeabi_f2lz, __fixsfdi, int64_t, uint64_t)
DEFINE_TRUNCATION(__aeabi_f2ulz, __fixunssfdi, uint64_t, uint64_t)
DEFINE_FROM_LONG(__aeabi_l2f, __floatdisf, __aeabi_ul2f, __floatundisf)
