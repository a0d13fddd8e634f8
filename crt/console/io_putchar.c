/* What the _write in ST's projects calls. */
#include "crt/console/adopt.h"
#include "crt/runtime.h"

REPLACEABLE int __io_putchar(int byte)
{
    return byte;
}

IO_PUTCHAR_NOT_ADOPTED
