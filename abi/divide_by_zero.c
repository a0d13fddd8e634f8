/* Integer division calls these for a zero divisor. libgcc's return a made-up quotient. */
#include <stddef.h>

#include "crt/runtime.h"

REPLACEABLE _Noreturn void __aeabi_idiv0(void)
{
    PANIC(KEEL_PANIC_DIVIDE_BY_ZERO, NULL, 0, CALLER);
}
REPLACEABLE _Noreturn void __aeabi_ldiv0(void) ALIAS(__aeabi_idiv0);
