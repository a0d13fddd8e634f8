#include <keel/console.h>

#include "qemu/device/framework.h"
#include "qemu/device/protocol.h"

size_t __keel_test_length(const char *string)
{
    size_t length = 0;
    while (string && string[length]) {
        length++;
    }
    return length;
}

void __keel_test_print(const char *string)
{
    keel_console_write(string, __keel_test_length(string));
}

void __keel_test_print_number(uint64_t number, unsigned base, int least_digits)
{
    char digits[sizeof "18446744073709551615"], *first = digits + sizeof digits - 1;
    *first = '\0';
    for (; number || least_digits > 0; number /= base, least_digits--) {
        *--first = "0123456789abcdef"[number % base];
    }
    __keel_test_print(first);
}

void __keel_test_mark_end(bool stranded)
{
    char verdict = __keel_test_state.failed ? TEST_FAILED : TEST_PASSED;
    __keel_test_print((const char[]){REPORT_MARK, TEST_MARK, stranded ? TEST_STRANDED : 0, 0});
    __keel_test_print((const char[]){verdict, '\n', 0});
}

void __keel_test_print_side(int side)
{
    __keel_test_print(side ? "\n#   right: " : "#   left:  ");
}
