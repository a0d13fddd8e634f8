#include "qemu/device/framework.h"

/* Scaling rounds, so only this many of a double's digits can be trusted. */
enum { DIGITS = 13 };
#define FIRST_DIGIT 1000000000000ULL

static void print_digits(uint64_t digits, int exponent)
{
    bool plain = exponent >= -4 && exponent < DIGITS;
    int decimals = DIGITS - 1 - (plain ? exponent : 0);
    uint64_t unit = 1;
    for (; decimals && digits % 10 == 0; decimals--) {
        digits /= 10;
    }
    for (int i = 0; i < decimals; i++) {
        unit *= 10;
    }
    __keel_test_print_number(digits / unit, 10, 1);
    __keel_test_print(decimals ? "." : "");
    __keel_test_print_number(digits % unit, 10, decimals);
    if (!plain) {
        __keel_test_print(exponent < 0 ? "e-" : "e");
        __keel_test_print_number((unsigned)__builtin_abs(exponent), 10, 1);
    }
}

static void print_magnitude(double x)
{
    int exponent = 0;
    for (; x >= 10; exponent++) {
        x /= 10;
    }
    for (; x > 0 && x < 1; exponent--) {
        x *= 10;
    }
    uint64_t digits = (uint64_t)(x * FIRST_DIGIT * 2 + 1) / 2;
    bool carried = digits == 10 * FIRST_DIGIT;
    print_digits(carried ? FIRST_DIGIT : digits, exponent + carried);
}

/* The bits tell apart values that print alike. */
static void print_real(int side, double x)
{
    union {
        double value;
        uint64_t bits;
    } real = {x};
    __keel_test_print_side(side);
    __keel_test_print(x < 0 ? "-" : "");
    if (__builtin_isfinite(x)) {
        print_magnitude(__builtin_fabs(x));
    } else {
        __keel_test_print(__builtin_isnan(x) ? "nan" : "inf");
    }
    __keel_test_print(" (0x");
    __keel_test_print_number(real.bits, 16, 16);
    __keel_test_print(")");
}

int __keel_check_near(double a, double b, double tolerance, const char *file, const char *what)
{
    if (__keel_check(a == b || __builtin_fabs(a - b) <= tolerance, file, what)) {
        return true;
    }
    print_real(0, a);
    print_real(1, b);
    __keel_test_print("\n");
    return false;
}
