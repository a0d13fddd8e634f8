// lint: -DSEED=1 -DCASES=1
/* Prints what strtod, strtof, strtoll and sscanf make of CASES seeded texts. The same source is
 * built with the host's C library and with keel's, and the two outputs must be equal. */
#include <errno.h>
#include <stdlib.h>

#include "numerals.h"

static char text[LONGEST_NUMERAL + 32], format[48];

static void report_bytes(const void *object, size_t size)
{
    for (size_t i = 0; i < size; i += 4) {
        uint32_t word;
        memcpy(&word, (const char *)object + i, sizeof word);
        report(in_hex(word));
    }
}

static void report_outcome(const char *end)
{
    report(in_hex((uint32_t)(end - text) << 1 | (errno == ERANGE)));
    errno = 0;
}

static char *write_lead(void)
{
    strcpy(text, (const char *[]){"", "", "-", "+", " \t", "\n-"}[below(6)]);
    return text + strlen(text);
}

static void spoil(void)
{
    static const char strays[] = ".eEpPxX+- 0_(\xb0";
    if (!below(4)) {
        uint32_t at = below((uint32_t)strlen(text) + 1);
        text[at + 1] = text[at] ? text[at + 1] : '\0';
        text[at] = strays[below(sizeof strays)];
    }
}

/* C leaves it open whether a tiny result sets ERANGE. glibc before 2.41 also loses low bits of some
 * hexadecimal ones, which tests/stdlib/reals.c has instead. */
static void convert_real(void)
{
    write_real(write_lead());
    spoil();
    char *end;
    errno = 0;
    double wide = strtod(text, &end);
    if (wide != 0 && __builtin_fabs(wide) <= 0x1p-1022) {
        errno = 0;
        wide = strpbrk(text, "xX") ? 0 : wide;
    }
    report_outcome(end);
    report_bytes(&wide, sizeof wide);
    float narrow = strtof(text, &end);
    if (narrow != 0 && __builtin_fabsf(narrow) <= 0x1p-126f) {
        errno = 0;
        narrow = strpbrk(text, "xX") ? 0 : narrow;
    }
    report_outcome(end);
    report_bytes(&narrow, sizeof narrow);
}

static void convert_integer(void)
{
    int base = below(2) ? (int)below(3) * 8 : 2 + (int)below(35);
    const char *form = (const char *[]){"%llu", "%#llx", "%#llo", "%llu0"}[below(4)];
    char *number = write_lead();
    snprintf(number, 32, form, (unsigned long long)random_integer());
    spoil();
    char *end;
    errno = 0;
    unsigned long long value =
        below(2) ? (unsigned long long)strtoll(text, &end, base) : strtoull(text, &end, base);
    report_outcome(end);
    report_bytes(&value, sizeof value);
}

static uint64_t stored[8];

/* Scans `text`, with the conversion between others that show how much it took. */
static void scan(uint32_t width, const char *length, const char *conversion)
{
    static const char *const tails[] = {"", ";", " ;7", " 7", "% 7"};
    strcat(text, tails[below(5)]);
    const char *between = (const char *[]){"", ";", " ;", "%%", " "}[below(5)];
    bool suppressed = !below(6);
    snprintf(format, sizeof format, "%%%s%.0u%s%s%%n%s%%3s", suppressed ? "*" : "", (unsigned)width,
             length, conversion, between);
    struct {
        int used;
        char rest[4];
    } after = {-1, ""};
    memset(stored, 0x55, sizeof stored);
    int count = suppressed ? sscanf(text, format, &after.used, after.rest)
                           : sscanf(text, format, stored, &after.used, after.rest);
    report(format);
    report(in_hex((uint32_t)count));
    report_bytes(&after, sizeof after);
}

/* glibc takes a number that a width cuts off at "0x" or "1e", so no width here does. */
static void scan_integer(void)
{
    static const char *const lengths[] = {"", "hh", "h", "l", "z", "t", "ll", "j", "L"};
    static const char *const forms[][2] = {{"d", "%llu"},  {"u", "%llu"},  {"i", "%llu"},
                                           {"i", "%#llx"}, {"i", "%#llo"}, {"o", "%llu"},
                                           {"x", "%#llX"}, {"X", "%llx"}};
    const char *const *form = forms[below(8)];
    uint32_t length = below(9);
    uint64_t value = random_integer();
    snprintf(write_lead(), 32, form[1],
             (unsigned long long)(length < 6 ? value % 0x10000000 : value));
    scan(below(3) ? 0 : 4 + below(9), lengths[length], form[0]);
    report_bytes(stored, length >= 3 && length < 6 ? 4 : 12);
}

static void scan_real(void)
{
    char *number = write_lead();
    do {
        write_real(number);
    } while (strpbrk(number, "xX") && strstr(number, "-"));
    uint32_t width = below(3) || strpbrk(number, "eExXnN") ? 0 : 3 + below(20);
    const char *length = below(2) ? "l" : "";
    scan(width, length, (const char[]){"fegaFEGA"[below(8)], '\0'});
    report_bytes(stored, 12);
}

static void scan_text(void)
{
    static const char *const conversions[] = {"s",     "s",     "c",     "[a-c]", "[^ ;]",
                                              "[]a-]", "[^]b]", "[-a^]", "[c-a]", "[+--b]"};
    uint32_t count = below(9), kind = below(10), width = below(4);
    for (uint32_t i = 0; i < count; i++) {
        text[i] = "aabbc]-^, \n"[below(11)];
    }
    text[count] = '\0';
    /* glibc also takes a %c that the input is too short for. */
    scan(kind == 2 && width > count ? count : width, below(4) ? "" : "l", conversions[kind]);
    report_bytes(stored, sizeof stored);
}

int main(void)
{
    static void (*const kinds[])(void) = {convert_real, convert_real, convert_real, convert_integer,
                                          scan_integer, scan_real,    scan_text};
    for (int i = 0; i < CASES; i++) {
        kinds[below(7)]();
        report(text);
    }
    puts(in_hex(digest));
    return 0;
}
