#include "abi/arithmetic/double.h"

#include "abi/arithmetic/integers.h"

DEFINE_TRUNCATION(__aeabi_d2iz, __fixdfsi, int32_t, uint32_t)
DEFINE_TRUNCATION(__aeabi_d2uiz, __fixunsdfsi, uint32_t, uint32_t)
DEFINE_TRUNCATION(__aeabi_d2lz, __fixdfdi, int64_t, uint64_t)
DEFINE_TRUNCATION(__aeabi_d2ulz, __fixunsdfdi, uint64_t, uint64_t)
DEFINE_FROM_LONG(__aeabi_l2d, __floatdidf, __aeabi_ul2d, __floatundidf)
