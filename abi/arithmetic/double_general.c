/* Double arithmetic for the operands that the assembly passes on. */
#include "abi/arithmetic/double.h"

#include "abi/arithmetic/ieee.h"

bits __keel_double_add(bits left, bits right)
{
    return add(left, right);
}

bits __keel_double_multiply(bits left, bits right)
{
    return scale(left, right, false);
}

bits __keel_double_divide(bits left, bits right)
{
    return scale(left, right, true);
}
