/* Reaches the arithmetic from the program, from newlib's libm and from libgcc. */
#include <complex.h>
#include <math.h>

#include "arithmetic/support/folded.h"

int main(void)
{
    volatile double complex z = 3 + 4 * I;
    return !all_is_right() || cbrt(AT_RUN_TIME(27.0)) != 3 || z * z / z != z ||
           __builtin_powif(AT_RUN_TIME(2.0f), AT_RUN_TIME(-3)) != 0.125f;
}
