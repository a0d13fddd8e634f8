/* <string.h>, which the link puts in front of the real functions. Those are not instrumented. */
#define _GNU_SOURCE
#include <string.h>
#include <strings.h>

#include "qemu/device/sanitizer/shadow.h"
#include "qemu/device/sanitizer/words.h"

#define READS(bytes, size)    __keel_check_access((uintptr_t)(bytes), size, CALLER, false)
#define WRITES(bytes, size)   __keel_check_access((uintptr_t)(bytes), size, CALLER, true)
#define LENGTH_UP_TO(s, most) __keel_check_string(s, most, CALLER)
#define LENGTH(s)             LENGTH_UP_TO(s, SIZE_MAX)

#define WRAP(type, name, parameters, arguments, checks)                                            \
    type __real_##name parameters;                                                                 \
    type __wrap_##name parameters                                                                  \
    {                                                                                              \
        checks;                                                                                    \
        return __real_##name arguments;                                                            \
    }

/* The compiler itself copies a struct onto itself. */
static void check_apart(const void *to, const void *from, size_t size, const void *caller)
{
    uintptr_t distance =
        to < from ? (uintptr_t)from - (uintptr_t)to : (uintptr_t)to - (uintptr_t)from;
    if (distance && distance < size) {
        __keel_say("a copy of %zu bytes from %p to %p overlaps itself; use memmove", size, from,
                   to);
        __keel_panic_as_said(KEEL_PANIC_BAD_ACCESS, (uintptr_t)to, caller);
    }
}
#define COPIES(to, from, size)                                                                     \
    (READS(from, size), WRITES(to, size), check_apart(to, from, size, CALLER))

INLINE size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* How far a search or a comparison reads, which may be less than its arguments say. */

static size_t reach_of_search(const void *bytes, int byte, size_t most, bool ends_at_0)
{
    const uint8_t *at = bytes;
    size_t done = 0;
    while (done < most && at[done] != (uint8_t)byte && (at[done] || !ends_at_0)) {
        done++;
    }
    return least(done + 1, most);
}

static size_t reach_of_comparison(const char *a, const char *b, size_t most, int ignored_bits)
{
    size_t done = 0;
    while (done < most && a[done] && b[done] && !((a[done] ^ b[done]) & ~ignored_bits)) {
        done++;
    }
    return least(done + 1, most);
}
#define COMPARES(a, b, most, ignored_bits)                                                         \
    size_t reach = reach_of_comparison(a, b, most, ignored_bits);                                  \
    READS(a, reach);                                                                               \
    READS(b, reach)

/* clang-format off */
WRAP(void *, memcpy, (void *to, const void *from, size_t n), (to, from, n), COPIES(to, from, n))
WRAP(void *, mempcpy, (void *to, const void *from, size_t n), (to, from, n), COPIES(to, from, n))
WRAP(void *, memmove, (void *to, const void *from, size_t n), (to, from, n), READS(from, n); WRITES(to, n))
WRAP(void *, memccpy, (void *to, const void *from, int c, size_t n), (to, from, c, n),
     size_t reach = reach_of_search(from, c, n, false); COPIES(to, from, reach))
WRAP(void *, memset, (void *to, int c, size_t n), (to, c, n), WRITES(to, n))
WRAP(int, memcmp, (const void *a, const void *b, size_t n), (a, b, n), READS(a, n); READS(b, n))
WRAP(void *, memchr, (const void *s, int c, size_t n), (s, c, n), READS(s, reach_of_search(s, c, n, false)))
WRAP(void *, memrchr, (const void *s, int c, size_t n), (s, c, n), READS(s, n))
WRAP(void *, memmem, (const void *s, size_t n, const void *t, size_t m), (s, n, t, m), READS(s, n); READS(t, m))

WRAP(size_t, strlen, (const char *s), (s), LENGTH(s))
WRAP(size_t, strnlen, (const char *s, size_t n), (s, n), LENGTH_UP_TO(s, n))
WRAP(char *, strcpy, (char *to, const char *from), (to, from), size_t n = LENGTH(from) + 1; COPIES(to, from, n))
WRAP(char *, stpcpy, (char *to, const char *from), (to, from), size_t n = LENGTH(from) + 1; COPIES(to, from, n))
WRAP(char *, strncpy, (char *to, const char *from, size_t n), (to, from, n), LENGTH_UP_TO(from, n); WRITES(to, n))
WRAP(char *, stpncpy, (char *to, const char *from, size_t n), (to, from, n), LENGTH_UP_TO(from, n); WRITES(to, n))
WRAP(size_t, strlcpy, (char *to, const char *from, size_t n), (to, from, n), WRITES(to, least(LENGTH(from) + 1, n)))
WRAP(char *, strcat, (char *to, const char *from), (to, from), WRITES(to + LENGTH(to), LENGTH(from) + 1))
WRAP(char *, strncat, (char *to, const char *from, size_t n), (to, from, n),
     WRITES(to + LENGTH(to), LENGTH_UP_TO(from, n) + 1))
WRAP(size_t, strlcat, (char *to, const char *from, size_t n), (to, from, n),
     WRITES(to, least(LENGTH_UP_TO(to, n) + LENGTH(from) + 1, n)))

WRAP(int, strcmp, (const char *a, const char *b), (a, b), COMPARES(a, b, SIZE_MAX, 0))
WRAP(int, strncmp, (const char *a, const char *b, size_t n), (a, b, n), COMPARES(a, b, n, 0))
WRAP(int, strcasecmp, (const char *a, const char *b), (a, b), COMPARES(a, b, SIZE_MAX, 'a' ^ 'A'))
WRAP(int, strncasecmp, (const char *a, const char *b, size_t n), (a, b, n), COMPARES(a, b, n, 'a' ^ 'A'))

WRAP(char *, strchr, (const char *s, int c), (s, c), READS(s, reach_of_search(s, c, SIZE_MAX, true)))
WRAP(char *, strchrnul, (const char *s, int c), (s, c), READS(s, reach_of_search(s, c, SIZE_MAX, true)))
WRAP(char *, strrchr, (const char *s, int c), (s, c), LENGTH(s))
WRAP(char *, strstr, (const char *s, const char *t), (s, t), LENGTH(s); LENGTH(t))
WRAP(size_t, strspn, (const char *s, const char *t), (s, t), LENGTH(t); READS(s, __real_strspn(s, t) + 1))
WRAP(size_t, strcspn, (const char *s, const char *t), (s, t), LENGTH(t); READS(s, __real_strcspn(s, t) + 1))
WRAP(char *, strpbrk, (const char *s, const char *t), (s, t), LENGTH(t); READS(s, __real_strcspn(s, t) + 1))
WRAP(char *, strsep, (char **s, const char *t), (s, t), LENGTH(t); LENGTH(*s ? *s : ""))
WRAP(char *, strtok, (char *s, const char *t), (s, t), LENGTH(t); LENGTH(s ? s : ""))
WRAP(char *, strtok_r, (char *s, const char *t, char **rest), (s, t, rest),
     LENGTH(t); LENGTH(s ? s : *rest ? *rest : ""))
