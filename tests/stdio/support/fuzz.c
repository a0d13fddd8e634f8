// lint: host -Iinclude -Itests/stdio/support -DKEEL_SMALL=0 -DSEED=1 -DCASES=1
/* Gives CASES seeded scraps of text to keel's parsers and its formatter, as formats and as input.
 * Built for the host with the sanitizers, beside the host's own functions. */
#include <assert.h>
#include <stdarg.h>
#include <stdlib.h>

#include "libc/stdio/scanner.h"
#include "seeded.h"

double keel_strtod(const char *text, char **end);
long long keel_strtoll(const char *text, char **end, int base);
int keel_sscanf(const char *text, const char *format, ...);
int keel_snprintf(char *text, size_t size, const char *format, ...);

enum { MOST_PIECES = 10, ROOM = 1024 };

/* Joins random pieces of a list with '|' between them, in a block that has no byte to spare. */
static char *scrap(const char *pieces)
{
    char text[ROOM] = "";
    for (uint32_t count = below(MOST_PIECES); count; count--) {
        const char *piece = pieces + below((uint32_t)strlen(pieces));
        while (piece != pieces && piece[-1] != '|') {
            piece--;
        }
        strncat(text, piece, strcspn(piece, "|"));
    }
    return strdup(text);
}

static char *scrap_of_input(void)
{
    return scrap("0|0|1|1|5|9|.|.|e|E|p|x|0x|0X|-|+| |\n|a|f|inf|inity|nan|(|)|_|%|]|\xff|308|324|"
                 "2147483648|4294967296|00000000000000000000|99999999999999999999");
}

static void check_strtod(void)
{
    char *text = scrap_of_input(), *end, *host_end;
    double value = keel_strtod(text, &end), host = strtod(text, &host_end);
    assert(end == host_end && !__builtin_signbit(value) == !__builtin_signbit(host));
    assert(value == host || (value != value && host != host));
    free(text);
}

static void check_strtoll(void)
{
    char *text = scrap_of_input(), *end, *host_end;
    int base = (const int[]){0, 0, 2, 8, 10, 16, 32, 36}[below(8)];
    assert(keel_strtoll(text, &end, base) == strtoll(text, &host_end, base) && end == host_end);
    free(text);
}

struct text_stream {
    struct reader reader;
    const char *text;
    uintptr_t furthest;
};

static int fetch(struct reader *reader)
{
    uintptr_t at = reader->at;
    struct text_stream *stream = (struct text_stream *)reader;
    assert(at >= stream->furthest);
    stream->furthest = at;
    unsigned char c = (unsigned char)stream->text[at - 1];
    return c ? c : NO_BYTE;
}

static int scan_stream(const char *text, const char *format, ...)
{
    struct text_stream stream = {{.at = 1, .fetch = fetch}, text, 0};
    va_list arguments;
    va_start(arguments, format);
    int count = __keel_scan(&stream.reader, format, arguments);
    va_end(arguments);
    return count;
}

#define TEN(a) (a)[0], (a)[1], (a)[2], (a)[3], (a)[4], (a)[5], (a)[6], (a)[7], (a)[8], (a)[9]

/* A stream, which cannot go back, gives what a string does. */
static void check_scanf(void)
{
    static char stored[2][MOST_PIECES][ROOM];
    char *text = scrap_of_input();
    char *format =
        scrap("%|%|%|%d|%i|%x|%f|%lf|%s|%c|%[|%[^|%*|%2$|%n|*|1|3|99999999999|.|h|l|L|j|b|p|"
              "d|a|s|c|S|]|]|-|0| |\xff");
    memset(stored, 0, sizeof stored);
    int count = keel_sscanf(text, format, TEN(stored[0]));
    assert(count >= EOF && count <= MOST_PIECES);
    assert(scan_stream(text, format, TEN(stored[1])) == count);
    assert(memcmp(stored[0], stored[1], sizeof stored[0]) == 0);
    free(format);
    free(text);
}

/* Less room gives the start of the same text, and the same count. Every argument is zero, which
 * serves as any type but %n's. */
static void check_printf(void)
{
    static const long zeros[MOST_PIECES];
    static const double reals[MOST_PIECES];
    static char whole[ROOM];
    char *format =
        scrap("%|%|%|%|%d|%s|%1$|%2$|*|*1$|*3$|.|-|+|#|0|7|30|2147483647|h|l|L|z|d|x|b|o|p|s|S|"
              "f|e|g|a|y|\xff|a longer run of literal text");
    size_t size = below(24);
    char *part = malloc(size);
    int count = keel_snprintf(whole, sizeof whole, format, TEN(reals), TEN(zeros));
    int again = keel_snprintf(part, size, format, TEN(reals), TEN(zeros));
    assert(count < 0 ? again < 0 : again == count);
    assert(count < 0 || count >= ROOM || strlen(whole) == (size_t)count);
    assert(!size || (strlen(part) == strnlen(whole, size - 1) && !strncmp(part, whole, size - 1)));
    free(part);
    free(format);
}

int main(void)
{
    for (int i = 0; i < CASES; i++) {
        check_strtod();
        check_strtoll();
        check_scanf();
        check_printf();
    }
    return 0;
}
