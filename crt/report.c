#include "crt/report.h"

#include <keel/console.h>

#include "crt/panic.h"

/* A byte at a time: the stack may be short, and the message's length is not known. */
static __attribute__((noinline)) void __keel_put(uint32_t byte)
{
    keel_console_write((const char *)&byte, 1);
}

INLINE void put_word(uint32_t word)
{
    __keel_put(' ');
    for (int i = 0; i < 8; i++, word <<= 4) {
        uint32_t digit = word >> 28;
        __keel_put(digit + (digit > 9 ? 'a' - 10 : '0'));
    }
}

void __keel_report(uint32_t mark, int code, const struct keel_crash *crash, size_t words)
{
    /* After a reset, the message's address may be another firmware's. */
    const char *message = !KEEL_SMALL && mark == REPORT_MARK ? (const char *)crash->message : NULL;
    __keel_put(mark);
    __keel_put('!');
    __keel_put((uint32_t)code);
    if (!KEEL_SMALL) {
        const uint32_t *word = &crash->format;
        do {
            put_word(*word++);
        } while (--words);
    }
    /* The report is one line, so control characters become spaces. */
    for (uint32_t byte = ' '; message && byte; byte = (uint8_t)*message++) {
        __keel_put(byte < ' ' ? ' ' : byte);
    }
    for (int i = 0; i < REPORT_PADDING; i++) {
        __keel_put(' ');
    }
    __keel_put('\n');
}
