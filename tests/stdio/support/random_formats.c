// lint: -DSEED=1 -DCASES=1
/* Prints CASES seeded conversions, each with what snprintf made of it. The same source is built
 * with the host's C library and with keel's, and the two outputs must be equal. It keeps to what
 * C and POSIX define, and to values that fit the target's types. */
#include <stddef.h>
#include <wchar.h>

#include "seeded.h"

static const char prose[] =
    "The left wheel turned 90\xc2\xb0 further than the right one, and then stalled.";
static char format[160], *format_end, text[1500];
static int stars[2], star_count;

static void append(const char *piece)
{
    while ((*format_end = *piece++)) {
        format_end++;
    }
}

static void append_character(char c)
{
    append((const char[]){c, '\0'});
}

static void append_flags(const char *allowed)
{
    for (uint32_t count = below(4); count; count--) {
        append_character(allowed[below((uint32_t)strlen(allowed))]);
    }
}

static void append_number(uint32_t number)
{
    if (below(5) == 0) {
        stars[star_count++] = below(3) ? (int)number : -(int)number;
        append("*");
        return;
    }
    for (uint32_t unit = 1000; unit; unit /= 10) {
        if (number >= unit) {
            append_character((char)('0' + number / unit % 10));
        }
    }
}

static void append_specification(const char *flags, uint32_t longest_precision)
{
    append("%");
    append_flags(flags);
    if (below(2)) {
        append_number(below(below(16) ? 24 : 140));
    }
    if (longest_precision && below(3)) {
        append(".");
        append(below(16) ? "" : "0");
        bool has_digits = format_end[-1] != '.';
        if (!has_digits) {
            append_number(below(below(32) ? 2 + below(24) : longest_precision));
        }
    }
}

/* The last argument shows whether the conversion took just its own. */
#define PRINT(value)                                                                               \
    (append("|%c"), star_count == 0 ? snprintf(text, size, format, value, '$')                     \
                    : star_count == 1                                                              \
                        ? snprintf(text, size, format, stars[0], value, '$')                       \
                        : snprintf(text, size, format, stars[0], stars[1], value, '$'))

static int print_integer(size_t size)
{
    static const char *const lengths[] = {"", "", "hh", "h", "l", "z", "t", "ll", "j", "L"};
    uint32_t length = below(10), conversion = below(8);
    append_specification(conversion < 3 ? "-+ 0" : "-+ 0#", 100);
    append(lengths[length]);
    append_character("diuoxXbB"[conversion]);
    uint64_t value = random_integer();
    if (length < 4) {
        return PRINT((int)value);
    }
    if (length < 7) {
        long word = conversion < 2 ? (long)(int32_t)value : (long)(uint32_t)value;
        return PRINT(word);
    }
    return PRINT((long long)value);
}

static int print_float(size_t size)
{
    char conversion = "fffeeegggaaFEGA"[below(15)];
    /* glibc drops the zeros that "%#g" must keep when rounding carries into the exponent form. */
    append_specification((conversion | ' ') == 'g' ? "-+ 0" : "-+ 0#", 1100);
    append(below(8) ? "" : "l");
    append_character(conversion);
    double value = random_magnitude();
    value = below(3) ? value : -value;
    return PRINT(value);
}

static int print_text(size_t size)
{
    static const wchar_t wide[] = L"Wide, but plain.";
    uint32_t kind = below(6);
    append_specification("-", kind < 3 ? 80 : 0);
    append((const char *[]){"s", "s", "ls", "c", "lc", "p"}[kind]);
    if (kind < 2) {
        const char *tail = prose + below(sizeof prose);
        return PRINT(tail);
    }
    if (kind == 2) {
        const wchar_t *tail = wide + below(sizeof wide / sizeof *wide);
        return PRINT(tail);
    }
    uint32_t word = random_word();
    return kind == 5 ? PRINT((void *)(uintptr_t)word) : PRINT((int)(' ' + word % 95));
}

/* Names six arguments of mixed sizes in a random order, some of them twice. */
static int print_positions(size_t size)
{
    static const char *const uses[] = {"%1$d ",  "%2$.*4$f ", "%3$lld ",     "%4$x ",
                                       "%5$-7s", "%6$*4$g ",  "%1$0*4$.*4$d"};
    uint32_t first = below(7), stride = 1 + below(6);
    for (uint32_t i = 0; i < 7; i++) {
        append(uses[(first + i * stride) % 7]);
    }
    long long wide = (long long)random_integer();
    int word = (int)random_integer(), width = (int)below(12);
    double real = (double)word / 7;
    return snprintf(text, size, format, word, real, wide, width, "text", random_magnitude());
}

int main(void)
{
    for (int i = 0; i < CASES; i++) {
        format_end = format;
        star_count = 0;
        const char *tail = prose + below(sizeof prose);
        append((const char *[]){"", "x=", "100%% ", tail}[below(4)]);
        size_t size = below(4) ? sizeof text - 1 : below(32);
        text[0] = '\0';
        text[size] = '\0';
        uint32_t kind = below(33);
        int count = kind < 16   ? print_float(size)
                    : kind < 28 ? print_integer(size)
                    : kind < 32 ? print_text(size)
                                : print_positions(size);
        report(format);
        report(text[size] ? "written past the end" : text);
        report(in_hex((uint32_t)count));
    }
    puts(in_hex(digest));
    return 0;
}
