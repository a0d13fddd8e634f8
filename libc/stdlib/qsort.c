/* Shell's sort with Knuth's gaps: no recursion, and at worst n^1.5 steps whatever the input. */
#include <stdlib.h>

#include "libc/string/words.h"

/* The largest gap in bytes that is below `limit`, or 0 if there is none. */
INLINE size_t gap_below(size_t limit, size_t size)
{
    size_t gap = 0;
    while (3 * gap + size < limit) {
        gap = 3 * gap + size;
    }
    return gap;
}

/* `size` is not zero. */
INLINE void swap(char *a, char *b, size_t size, bool by_words)
{
    do {
        if (by_words) {
            size -= WORD;
            word first = word_at(a + size), second = word_at(b + size);
            *(word *)(a + size) = second;
            *(word *)(b + size) = first;
        } else {
            char first = a[--size];
            a[size] = b[size];
            b[size] = first;
        }
    } while (size);
}

REPLACEABLE void qsort(void *items, size_t count, size_t size,
                       int (*compare)(const void *, const void *))
{
    char *first = items, *end = first + count * size;
    bool by_words = !KEEL_SMALL && both_aligned(first, (const void *)size);
    for (size_t gap = count * size; (gap = gap_below(gap, size));) {
        char *second = first + gap, *unsorted = second;
        do {
            char *at = unsorted;
            while (compare(at - gap, at) > 0) {
                swap(at - gap, at, size, by_words);
                if ((at -= gap) < second) {
                    break;
                }
            }
        } while ((unsorted += size) != end);
    }
}
