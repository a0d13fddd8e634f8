#include <stddef.h>

#include "crt/panic.h"
#include "crt/report.h"

REPLACEABLE
__attribute__((section(".noinit.keel.crash"), aligned(8))) struct keel_crash __keel_crash;

const struct keel_crash *keel_crash_last(void)
{
    return crash_is_whole(&__keel_crash) ? &__keel_crash : NULL;
}

void keel_crash_clear(void)
{
    /* Both halves of a 64-bit word, for RAM with ECC. */
    *(volatile uint64_t *)(void *)&__keel_crash = (uint64_t)__keel_crash.code << 32;
    __keel_write_back();
}

void keel_crash_print(const struct keel_crash *crash)
{
    /* Without the mark, which tells keel-run that this run has failed. */
    __keel_report(' ', (int)crash->code, crash, crash_words(crash));
}
