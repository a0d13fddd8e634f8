/* For a console that cannot carry a report during the panic, or would lose it in the reset. The
 * report is then owed, and goes out ahead of the next start's first output. */
#pragma once

#include "crt/panic.h"
#include "crt/report.h"

/* The panic's code under a tag. It has two words, for RAM with 64-bit ECC. */
extern volatile uint64_t __keel_owed_report;
#define OWED_TAG 0x6b654f00U

/* Defined by the options under which no later start could send it. */
extern const char __keel_reports_at_once __attribute__((weak));

KEEL_STACK_FACT("recursion __keel_report 1 keel_console_write");

/* For a console to call before it writes. Returns false during a panic. */
INLINE bool settle_report(void)
{
    if (is_panicking()) {
        __keel_owed_report = OWED_TAG | (uint8_t)__keel_panic_state.code;
        return false;
    }
    uint32_t code = (uint32_t)__keel_owed_report ^ OWED_TAG;
    if (code <= UINT8_MAX && !&__keel_reports_at_once) {
        __keel_owed_report = 0;
        if (KEEL_SMALL) {
            __keel_report(' ', (int)code, NULL, 0);
        } else {
            /* The program may have cleared the record, which only spoils this word. */
            uint32_t format = __keel_crash.format;
            __keel_crash.format = KEEL_CRASH_FORMAT;
            __keel_report(' ', (int)code, &__keel_crash, CRASH_WORDS);
            __keel_crash.format = format;
        }
    }
    return true;
}
