/* What the _read in ST's projects calls. */
#include "crt/runtime.h"

REPLACEABLE int __io_getchar(void)
{
    return -1;
}
