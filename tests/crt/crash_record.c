// The record of a panic survives a reset, and the next boot can read and clear it.
// small: none
#include <keel/crash.h>
#include <keel/panic.h>
#include <keel/start.h>
#include <string.h>

#include "support/machine.h"

/* As release 0.1 stored it. Every later release must accept these words. */
static const uint32_t version_1[] = {
    0x6b654301, 0x46, 0,          0,          0, 0x16c,      0,          0,          0,
    0x1e9,      0,    0x20000000, 0x20000ff8, 3, 0x00020000, 0x40000000, 0x6712fa85,
};

void keel_on_panic(int code, const char *message)
{
    REQUIRE(code == 'm' && strcmp(message, "motor stalled") == 0);
    keel_reset();
}

int main(void)
{
    const struct keel_crash *crash = keel_crash_last();
    if (!crash) {
        keel_panic('m', "motor stalled");
    }
    REQUIRE(crash->code == 'm' && strcmp((const char *)crash->message, "motor stalled") == 0);
    REQUIRE(crash->pc - ((uintptr_t)main & ~1U) < 512 && stack_pointer() - crash->sp < 64);

    uint32_t *words = (uint32_t *)crash;
    for (size_t i = 0; i < sizeof *crash / 4; i++) {
        words[i] ^= 1U << i % 32;
        REQUIRE(keel_crash_last() == NULL);
        words[i] ^= 1U << i % 32;
    }
    REQUIRE(keel_crash_last() == crash);
    keel_crash_clear();
    REQUIRE(keel_crash_last() == NULL);

    memcpy(words, version_1, sizeof version_1);
    crash = keel_crash_last();
    REQUIRE(crash && crash->code == KEEL_PANIC_FAULT && crash->lr == 0x1e9);
    REQUIRE(crash->sp == 0x20000ff8 && crash->exception == 3 && crash->cfsr == 0x20000);
    return 0;
}
