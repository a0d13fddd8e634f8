#include "crt/console/owed.h"

REPLACEABLE __attribute__((section(".noinit.keel.owed"))) volatile uint64_t __keel_owed_report;
