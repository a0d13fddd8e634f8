#include "crt/console/owed.h"

REPLACEABLE __attribute__((section(".noinit.keel.owed"))) volatile uint64_t __keel_owed_report;
KEEL_STACK_FACT("recursion __keel_report 1 keel_console_write");
