/* Shell's sort with Knuth's gaps: no recursion, and at worst n^1.5 steps whatever the input. */
#include <stdlib.h>

#include "libc/string/words.h"

INLINE void swap(char *a, char *b, size_t size)
{
    if (!KEEL_SMALL && both_aligned(a, (const void *)size)) {
        do {
            size -= WORD;
            word held = word_at(a + size);
            *(word *)(a + size) = word_at(b + size);
            *(word *)(b + size) = held;
        } while (size);
        return;
    }
    do {
        char held = a[--size];
        a[size] = b[size];
        b[size] = held;
    } while (size);
}

/* The largest gap in bytes that is below `limit`, or 0 if there is none. */
INLINE size_t gap_below(size_t limit, size_t size)
{
    size_t gap = 0;
    while (3 * gap + size < limit) {
        gap = 3 * gap + size;
    }
    return gap;
}

REPLACEABLE void qsort(void *items, size_t count, size_t size,
                       int (*compare)(const void *, const void *))
{
    char *first = items;
    size_t total = count * size;
    for (size_t gap = total; (gap = gap_below(gap, size));) {
        for (size_t sorted = gap; sorted < total; sorted += size) {
            for (size_t at = sorted; at >= gap && compare(first + at - gap, first + at) > 0;
                 at -= gap) {
                swap(first + at - gap, first + at, size);
            }
        }
    }
}
