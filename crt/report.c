#include "crt/report.h"

#include <keel/console.h>

#include "crt/panic.h"

/* A byte at a time: the stack may be short, and the message's length is not known. */
static __attribute__((noinline)) void __keel_put(uint32_t byte)
{
    keel_console_write((const char *)&byte, 1);
}

INLINE void put_record(const struct keel_crash *crash)
{
    const uint32_t *word = (const uint32_t *)crash;
    for (const uint32_t *end = word + crash_words(crash); word != end; word++) {
        __keel_put(' ');
        for (int shift = 28; shift >= 0; shift -= 4) {
            uint32_t digit = (*word >> shift & 15) + '0';
            __keel_put(digit > '9' ? digit + 'a' - '9' - 1 : digit);
        }
    }
}

void __keel_report(uint32_t mark, int code, const struct keel_crash *crash)
{
    __keel_put(mark);
    __keel_put('!');
    __keel_put((uint32_t)code);
    if (!KEEL_SMALL) {
        put_record(crash);
        /* After a reset, the message's address may be another firmware's. The report is one line,
         * so control characters become spaces. */
        const char *message = mark == REPORT_MARK ? (const char *)crash->message : NULL;
        for (uint8_t byte = ' '; message && byte; byte = (uint8_t)*message++) {
            __keel_put(byte < ' ' ? ' ' : byte);
        }
    }
    for (int i = 0; i < REPORT_PADDING; i++) {
        __keel_put(' ');
    }
    __keel_put('\n');
}
