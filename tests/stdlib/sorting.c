// qsort, for elements of every size and alignment.
// boards: each-library
// flags: -Os -fno-builtin
#include <keel/test.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static _Alignas(4) unsigned char bytes[2004];
static unsigned comparisons;

static int by_first_byte(const void *a, const void *b)
{
    comparisons++;
    return *(const unsigned char *)a - *(const unsigned char *)b;
}

/* Each element is one byte repeated, so a torn one shows. */
static void check_sort(unsigned char *items, size_t count, size_t size)
{
    static uint32_t state;
    unsigned char counts[256] = {0};
    memset(bytes, 0xff, sizeof bytes);
    for (size_t i = 0; i < count; i++) {
        state = state * 1664525 + 1013904223;
        memset(items + i * size, (int)(state >> 25), size);
        counts[state >> 25]++;
    }
    qsort(items, count, size, by_first_byte);
    for (unsigned key = 0; key < 256; key++) {
        for (size_t i = counts[key] * size; i; i--) {
            KEEL_CHECK_EQ(*items++, key);
        }
    }
    KEEL_CHECK_EQ(*items, 0xff);
}

KEEL_TEST(elements_end_whole_and_in_order)
{
    for (size_t size = 1; size <= 12; size++) {
        for (size_t count = 0; count < 166; count += 1 + count / 2) {
            check_sort(bytes, count, size);
            check_sort(bytes + 1, count, size);
        }
    }
    qsort(bytes, 5, 0, by_first_byte);
}

KEEL_TEST(reversed_input_is_not_quadratic)
{
    for (int i = 0; i < 2000; i++) {
        bytes[i] = (unsigned char)(255 - i / 8);
    }
    comparisons = 0;
    qsort(bytes, 2000, 1, by_first_byte);
    KEEL_CHECK(comparisons < 40000 && bytes[0] == 6 && bytes[1999] == 255);
}
