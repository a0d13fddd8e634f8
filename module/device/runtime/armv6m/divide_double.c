#include <stdint.h>

typedef uint64_t bits;
#define FRACTION_WIDTH 52
#include "module/device/runtime/divide.h"

bits __aeabi_ddiv(bits left, bits right)
{
    return divide(left, right);
}
