/* How the heap-only object claims RAM, for each kind of script that host.bats defines. */
// lint: host -iquote tests/heap/support/host -idirafter include -DKEEL_SMALL=0
#include <stdlib.h>

#include "alloc/gate.h"
#include "harness.h"

/* As in the heap-only object, the members that have these stay out. */
ALLOWS(__keel_take_from_bottom);
ALLOWS(__keel_heap_lends);

static size_t expected_limit(void)
{
    const char *limit = getenv("LIMIT");
    KEEL_CHECK(limit);
    return strtoul(limit, NULL, 0);
}

static void start_again(void)
{
    __keel_main_heap = (struct keel_heap){0};
    __keel_gate = (struct gate){0};
}

static size_t largest(void)
{
    return keel_heap_stats(keel_heap_main()).largest_free;
}

/* The last byte that malloc will hand out, from the start of RAM. */
static size_t reach(void)
{
    char *last = NULL;
    for (size_t size; (size = largest());) {
        char *block = malloc(size > 5000 ? size / 2 : size);
        KEEL_CHECK(block && !keel_heap_find_damage(keel_heap_main()));
        last = block + field_of(block_of(block)) > last ? block + field_of(block_of(block)) : last;
    }
    KEEL_CHECK(!malloc(1) && !malloc(SIZE_MAX));
    return last ? (size_t)(last - _end) : 0;
}

KEEL_TEST(heap_stops_at_the_limit_or_short_of_a_deeper_stack)
{
    size_t limit = expected_limit();
    if (!limit) {
        KEEL_EXPECT_PANIC(KEEL_PANIC_MISUSE, largest());
        return;
    }
    host_sp = address_of(_end) + 260;
    KEEL_CHECK(reach() == 0);
    start_again();

    host_sp = address_of(_end) + 8192;
    KEEL_CHECK(!malloc(8000) && __keel_main_heap.region.units < 100);
    KEEL_CHECK(reach() == 8192 - 256);
    host_sp = address_of(_end) + 100;
    KEEL_CHECK(reach() == limit);
    host_sp = UINT32_MAX;
    KEEL_CHECK(reach() == 0);

    static _Alignas(8) char buffer[512];
    KEEL_CHECK(!keel_heap_alloc(keel_heap_create(buffer, sizeof buffer), 600));
}

KEEL_TEST(hole_that_the_search_passed_over_is_found_by_growing)
{
    if (expected_limit()) {
        start_again();
        void *other = malloc(1030), *pin = malloc(200), *last = malloc(1300);
        size_t rest = region_end(&__keel_main_heap.region) - address_of(last) - 1304;
        KEEL_CHECK(pin && realloc(last, 1300 + rest) == last);
        free(last);
        free(other);
        KEEL_CHECK(malloc(1400) == last);
    }
}
