/* The formatter's two hottest loops. They are apart so that ARM7 can run them alone in ARM state.
 */
#include "libc/string/words.h"
#include "printer.h"

char *__keel_write_decimal(char *end, uint32_t number)
{
    do {
        uint32_t quotient = divide_by_10(number);
        *--end = (char)(number - quotient * 10 + '0');
        number = quotient;
    } while (number);
    return end;
}

__attribute__((no_sanitize_address)) const char *__keel_copy_text(const char *text, char *next,
                                                                  size_t room, unsigned stop)
{
    const char *end = (const char *)((uintptr_t)text + room / WORD * WORD);
    word ones = OPAQUE(in_every_byte(1));
    word stops = ones * stop, tops = ones << 7;
    if (text != end) {
        do {
            word bytes = word_at(text);
            /* A byte above 0x80 also ends it, which does no harm. */
            if ((bytes - ones) & tops || ((bytes ^ stops) - ones) & tops) {
                break;
            }
            next[0] = (char)bytes;
            next[1] = (char)(bytes >>= 8);
            next[2] = (char)(bytes >>= 8);
            next[3] = (char)(bytes >> 8);
            next += WORD;
        } while ((text += WORD) != end);
    }
    return text;
}
