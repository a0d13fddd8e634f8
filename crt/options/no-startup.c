/* --no-startup. The program's script may have no place for .noinit, where an orphan section could
 * land on the heap, so nothing is kept across a reset. */
#include <keel/start.h>

#include "crt/panic.h"

struct keel_crash __keel_crash;
volatile uint64_t __keel_owed_report;
const char __keel_reports_at_once = 1;

/* For a vendor's reset code, which calls it whether the program has one or not. */
REPLACEABLE void SystemInit(void) {}

REPLACEABLE void __keel_stop(void)
{
    keel_reset();
}
