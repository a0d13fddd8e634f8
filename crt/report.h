/* The report line, shared by the device that writes it and keel-run, which reads it:
 *
 *     MARK '!' CODE [WORDS x (' ' HEX8) [' ' MESSAGE]] PADDING '\n'
 *
 * The words are struct keel_crash, in order. --small sends the code alone. A terminal shows nothing
 * for MARK, so a pasted line starts at the '!'. The padding is spaces, which push the rest through
 * a UART's queue before the reset, whatever its speed. */
#pragma once

#include <stddef.h>

#include "keel/crash.h"

enum { REPORT_MARK = 0x15, REPORT_PADDING = 40 };

/* The words up to each of the two checksums, with it. */
enum {
    CRASH_WORDS_1 = offsetof(struct keel_crash, build) / sizeof(uint32_t),
    CRASH_WORDS = sizeof(struct keel_crash) / sizeof(uint32_t),
};

/* An entry of `calls` has its offset from __text_start in the low bits, and above them those bits
 * of the address at which it lay that say which word of 4 KiB it is. */
enum { CALL_OFFSET_BITS = 22, CALL_SPAN = 4096 };

/* Of the words before the last of `words`. */
static inline uint32_t crash_checksum(const struct keel_crash *crash, size_t words)
{
    const uint32_t *word = (const uint32_t *)crash;
    uint32_t sum = 0;
    while (--words) {
        sum = sum * 31 + *word++;
    }
    return sum;
}

static inline size_t crash_words(const struct keel_crash *crash)
{
    return crash->format == KEEL_CRASH_FORMAT_1 ? CRASH_WORDS_1 : CRASH_WORDS;
}

static inline int crash_is_whole(const struct keel_crash *crash)
{
    size_t words = crash_words(crash);
    return (crash->format == KEEL_CRASH_FORMAT || words == CRASH_WORDS_1) &&
           ((const uint32_t *)crash)[words - 1] == crash_checksum(crash, words);
}
