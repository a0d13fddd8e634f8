/* The panic path of a program that has none of keel's start-up code: a line of text for the
 * program's hook, and then a fault, which the vendor's handler gets. */
#include <stddef.h>

#include "crt/runtime.h"

/* newlib's console, if the program has one. */
int _write(int file, const void *bytes, size_t length) __attribute__((weak));

/* Static, so that a debugger finds it. */
static char keel_heap_report[80];

static char *put(char *out, const char *text)
{
    while (*text) {
        *out++ = *text++;
    }
    return out;
}

static char *put_hex(char *out, uintptr_t number)
{
    out = put(out, "0x");
    for (int shift = 28; shift >= 0; shift -= 4) {
        *out++ = "0123456789abcdef"[number >> shift & 15];
    }
    return out;
}

/* `link` is what goes between the name and the number. */
static const struct cause {
    int code;
    const char *name, *link;
} causes[] = {
    {KEEL_PANIC_DOUBLE_FREE, "double free", " of "},
    {KEEL_PANIC_INVALID_FREE, "invalid free", " of "},
    {KEEL_PANIC_HEAP_SEALED, "sealed heap", " asked for "},
    {KEEL_PANIC_HEAP_CORRUPT, "heap corrupt", " at "},
    {KEEL_PANIC_UNPRIVILEGED, "unprivileged code needs a heap lock", ": "},
    {KEEL_PANIC_MISUSE, "heap misused", " at "},
};

static const struct cause *cause_of(int code)
{
    const struct cause *cause = causes;
    while (cause->code != code && cause->code != KEEL_PANIC_MISUSE) {
        cause++;
    }
    return cause;
}

REPLACEABLE void keel_on_panic(int code, const char *message)
{
    (void)code;
    if (_write) {
        _write(2, message, __builtin_strlen(message));
        _write(2, "\n", 1);
    }
}

void __keel_panic(int code, const char *message, uintptr_t detail, const void *pc)
{
    port_mask();
    if (!message) {
        char *out = put(keel_heap_report, cause_of(code)->name);
        out = put_hex(put(out, cause_of(code)->link), detail);
        *put_hex(put(out, ", called from "), (uintptr_t)pc) = '\0';
    }
    keel_on_panic(code, message ? message : keel_heap_report);
    __builtin_trap();
}

void __keel_fail(int code)
{
    port_mask();
    keel_on_panic(code, cause_of(code)->name);
    __builtin_trap();
}
