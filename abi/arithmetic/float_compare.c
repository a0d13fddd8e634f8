#include "abi/arithmetic/single.h"

#include "abi/arithmetic/compare.h"

DEFINE_COMPARISONS(f, sf)
