#include <keel/console.h>

#include "qemu/device/framework.h"
#include "qemu/device/protocol.h"

struct test_state __keel_test_state;

void __keel_test_fail(const char *file, const char *what)
{
    static const char marker __attribute__((section(CHECKS_SECTION))) = 1;
    __asm__("" ::"r"(&marker));
    __keel_test_state.failed = true;
    if (!__keel_test_state.name) {
        __keel_test_mark_end(false);
    }
    __keel_test_print("# ");
    __keel_test_print(file);
    __keel_test_print(":");
    __keel_test_print(what);
    __keel_test_print("\n");
}

int __keel_check(int holds, const char *file, const char *what)
{
    if (!holds) {
        __keel_test_fail(file, what);
    }
    return holds;
}

static bool is_negative(uint64_t bits, int kind)
{
    return kind == __KEEL_SIGNED && (int64_t)bits < 0;
}

static void print_integer(int side, uint64_t bits, int kind, bool as_pointer)
{
    bool negative = is_negative(bits, kind);
    __keel_test_print_side(side);
    if (!as_pointer) {
        __keel_test_print(negative ? "-" : "");
        __keel_test_print_number(negative ? -bits : bits, 10, 1);
    }
    if (as_pointer || (!negative && bits > 9)) {
        __keel_test_print(as_pointer ? "0x" : " (0x");
        __keel_test_print_number(bits, 16, as_pointer ? 8 : 1);
        __keel_test_print(as_pointer ? "" : ")");
    }
}

int __keel_check_integers(uint64_t a, uint64_t b, int kind_a, int kind_b, const char *file,
                          const char *what)
{
    if (__keel_check(a == b && is_negative(a, kind_a) == is_negative(b, kind_b), file, what)) {
        return true;
    }
    bool pointers = kind_a == __KEEL_POINTER || kind_b == __KEEL_POINTER;
    print_integer(0, a, kind_a, pointers);
    print_integer(1, b, kind_b, pointers);
    __keel_test_print("\n");
    return false;
}

/* Escaped, so that it stays within its comment and no difference is invisible. */
static void print_string(int side, const char *string, size_t size)
{
    __keel_test_print_side(side);
    __keel_test_print(string ? "\"" : "NULL");
    for (const char *c = string; c && size--; c++) {
        if (*c == '\n') {
            __keel_test_print("\\n");
        } else if (*c < ' ' || *c > '~') {
            __keel_test_print("\\x");
            __keel_test_print_number((uint8_t)*c, 16, 2);
        } else {
            __keel_test_print(*c == '"' || *c == '\\' ? "\\" : "");
            keel_console_write(c, 1);
        }
    }
    __keel_test_print(string ? "\"" : "");
}

void __keel_show_strings(const char *a, size_t size_a, const char *b, size_t size_b)
{
    print_string(0, a, size_a);
    print_string(1, b, size_b);
    __keel_test_print("\n");
}

static bool same_strings(const char *a, const char *b)
{
    if (!a || !b) {
        return a == b;
    }
    for (; *a && *a == *b; a++, b++) {
    }
    return *a == *b;
}

int __keel_check_strings(const char *a, const char *b, const char *file, const char *what)
{
    if (__keel_check(same_strings(a, b), file, what)) {
        return true;
    }
    __keel_show_strings(a, __keel_test_length(a), b, __keel_test_length(b));
    return false;
}
