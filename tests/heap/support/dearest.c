/* Sets up the longest paths through malloc and free, which random use seldom reaches. With an
 * argument, some requests are refused. */
#include <keel/heap.h>
#include <stdlib.h>

#include "support/machine.h"

static void *pins[16];
static size_t pinned;

/* A block that cannot merge with the next. */
static void *apart(size_t size)
{
    void *block = malloc(size);
    pins[pinned++] = malloc(size < 200 ? 12 : 200);
    return block;
}

static void unpin(void)
{
    while (pinned) {
        free(pins[--pinned]);
    }
}

/* Only a small hole is left, as far from the request's own list as can be, or too small. */
static void last_resort(size_t hole, size_t request, int holes)
{
    void *first = apart(hole), *second = apart(hole);
    void *rest = malloc(keel_heap_stats(keel_heap_main()).largest_free);
    free(first);
    free(holes == 2 ? second : NULL);
    free(malloc(request));
    free(holes == 2 ? NULL : second);
    free(rest);
    unpin();
}

/* The head of the request's list is too short, and what the next one leaves is large too. Each bit
 * of `crowded` puts a second block in one of the lists. */
static void long_search(unsigned crowded)
{
    void *holes[] = {apart(20000), apart(62000), apart(62000), apart(20000)};
    free(holes[0]);
    free(holes[1]);
    free(crowded & 1 ? holes[2] : NULL);
    free(crowded & 2 ? holes[3] : NULL);
    void *block = malloc(crowded & 4 ? 30000 : 32000);
    free(block);
    free(crowded & 1 ? NULL : holes[2]);
    free(crowded & 2 ? NULL : holes[3]);
    unpin();
}

/* A block merges both ways, and displaces a large recent block. */
static void long_merge(size_t before, size_t after, unsigned crowded)
{
    void *old_head = malloc(100), *old_tail = apart(40000);
    void *previous = malloc(before), *block = malloc(100), *next = apart(after);
    void *others[] = {apart(before), apart(after), apart(40000)};
    for (int i = 0; i < 3; i++) {
        free(crowded >> i & 1 ? others[i] : NULL);
    }
    free(old_head);
    free(old_tail);
    free(previous);
    free(next);
    free(block);
    for (int i = 0; i < 3; i++) {
        free(crowded >> i & 1 ? NULL : others[i]);
    }
    unpin();
}

/* The spare's window runs out in large free space, and a smaller large hole takes its place. The
 * size decides how far the scan of the exact lists goes. */
static void change_spare(size_t size, unsigned crowded)
{
    static void *small[600];
    void *holes[] = {apart(20000), apart(20000), apart(40000), apart(40000)};
    size_t count = 0;
    free(holes[2]);
    while (count < 3) {
        small[count++] = malloc(size);
    }
    free(holes[0]);
    free(crowded & 1 ? holes[1] : NULL);
    free(crowded & 2 ? holes[3] : NULL);
    while (count * (size + 4) < 6000) {
        small[count++] = malloc(size);
    }
    while (count) {
        free(small[--count]);
    }
    free(crowded & 1 ? NULL : holes[1]);
    free(crowded & 2 ? NULL : holes[3]);
    unpin();
}

int main(int argc, char **argv)
{
#ifdef MASKED
    __asm__ volatile("cpsid i");
#endif
    free(malloc(30000));
    for (size_t hole = 12; hole < 140; hole += 8) {
        for (int holes = 1; holes <= 2; holes++) {
            last_resort(hole, 12, holes);
            last_resort(hole, hole > 12 || argc > 1 ? 20 : 12, holes);
        }
    }
    for (unsigned crowded = 0; crowded < 8; crowded++) {
        long_search(crowded);
        for (size_t size = 76 + crowded / 4 * 8; size <= 132; size += 16) {
            change_spare(size, crowded);
        }
        long_merge(100, 20000, crowded);
        long_merge(10000, 20000, crowded);
    }
    REQUIRE(keel_heap_stats(keel_heap_main()).largest_free > 4000000);
}
