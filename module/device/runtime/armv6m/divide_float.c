#include <stdint.h>

typedef uint32_t bits;
#define FRACTION_WIDTH 23
#include "module/device/runtime/divide.h"

bits __aeabi_fdiv(bits left, bits right)
{
    return divide(left, right);
}
