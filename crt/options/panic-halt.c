/* --panic=halt. It spins, since a breakpoint would lock the core up if no debugger were there. */
#include "crt/panic.h"

REPLACEABLE const char __keel_reports_at_once = 1;

REPLACEABLE void __keel_stop(void)
{
    for (;;) {
    }
}
