#include "abi/arithmetic/double.h"

#include "abi/arithmetic/compare.h"

DEFINE_COMPARISONS(d, df)
