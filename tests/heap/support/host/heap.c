/* The shared tests, and those that need more RAM than a board has or the heap's private parts. */
// lint: host -iquote tests/heap/support/host -idirafter include -DKEEL_SMALL=0
#include <malloc.h>
#include <stdlib.h>

#include "alloc/regions.h"
#include "harness.h"
#include "heap/support/suite.h"

extern char host_ram[];

KEEL_TEST(bank_longer_than_a_block_can_be_is_all_used)
{
    enum { SKIP = 1 << 20, SIZE = 39 << 20 };
    heap = keel_heap_create(host_ram + SKIP, SIZE);
    KEEL_CHECK(keel_heap_stats(heap).free > SIZE - 400);
    run_model(heap, 7, 23, STEPS);
}

KEEL_TEST(main_heap_takes_no_more_than_a_block_can_span)
{
    static struct keel_heap unopened;
    KEEL_CHECK(!keel_heap_find_damage(&unopened));
    lay_region(&unopened, &unopened.region, address_of(host_ram), address_of(host_ram) + 20, SPARE);
    KEEL_CHECK(!keel_heap_alloc(&unopened, 1) && !keel_heap_find_damage(&unopened));

    __keel_main_heap = unopened;
    keel_bump_release(keel_bump_mark());
    KEEL_CHECK(keel_bump_left() == 0);
    __keel_main_heap = (struct keel_heap){0};
    lay_region(&__keel_main_heap, &__keel_main_heap.region, ram_end() - (20 << 20), ram_end(),
               SPARE);
    keel_bump_release(keel_bump_mark());
    KEEL_CHECK(keel_heap_stats(keel_heap_main()).free == BLOCK_MAX);
    __keel_main_heap = (struct keel_heap){0};
}

KEEL_TEST(standard_calls_use_the_main_heap)
{
    void *block = NULL;
    KEEL_CHECK(posix_memalign(&block, 1, 8) == EINVAL && posix_memalign(&block, 24, 8) == EINVAL);
    KEEL_CHECK(posix_memalign(&block, 64, 1 << 23) == ENOMEM && posix_memalign(&block, 64, 8) == 0);
    KEEL_CHECK(malloc_usable_size(block) >= 8 && malloc_usable_size(NULL) == 0);
    free(realloc(block, 100));
    free(calloc(4, 4));
    KEEL_CHECK(!calloc(1 << 12, 1 << 12) && keel_heap_used() == 0);
    // NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): the empty request is the test
    KEEL_CHECK(!realloc(NULL, 1 << 23) && !realloc(realloc(NULL, 0), 0) && !memalign(3, 8));
    KEEL_CHECK(__keel_take_forever(16) && !__keel_take_forever(1 << 23) && keel_heap_used() == 0);
    KEEL_CHECK(!keel_heap_find_damage(keel_heap_main()));
}

KEEL_TEST(marks_belong_to_the_context_that_made_them)
{
    __keel_main_heap = (struct keel_heap){0};
    KEEL_CHECK(!keel_bump_alloc(keel_bump_left() + 1));
    struct keel_mark outer = keel_bump_mark();
    char *scratch = keel_bump_alloc(8);
    struct keel_mark inner = keel_bump_mark();
    host_handler = 15;
    KEEL_CHECK((char *)keel_bump_alloc(8) < scratch - 1000);
    KEEL_EXPECT_PANIC(KEEL_PANIC_MISUSE, keel_bump_release(outer));
    host_handler = 0;
    keel_bump_release(outer);
    KEEL_EXPECT_PANIC(KEEL_PANIC_MISUSE, keel_bump_release(inner));
    KEEL_CHECK(keel_bump_used() + keel_bump_left() == ram_end() - ram_start());
}

static void require_damage_if(uint32_t *word, uint32_t value)
{
    uint32_t saved = *word;
    *word = value;
    KEEL_CHECK(!is_sound());
    *word = saved;
    KEEL_CHECK(is_sound());
}

KEEL_TEST(check_finds_damage_to_the_control_data)
{
    char *blocks[3];
    lay_out(blocks, 8 | 2);
    give(blocks[1]);
    address hole = block_of(blocks[1]), start = region_start(&heap->region);
    address end = region_end(&heap->region);
    require_damage_if(&heap->used, 0);
    require_damage_if(&WORD(start), WORD(start) | 2);
    require_damage_if(&WORD(end), WORD(end) | 0x1000);
    require_damage_if(&WORD(hole + NEXT), block_of(blocks[0]));
    require_damage_if(&heap->ranged[RANGED_LISTS - 1], hole);
    if (!KEEL_SMALL) {
        require_damage_if(&heap->map, 0);
        require_damage_if(&WORD(hole + FIELD_COPY), 0);
        require_damage_if(&unlisted(heap, SPARE)->start, hole);
    }

    unlist(heap, hole);
    KEEL_CHECK(keel_heap_find_damage(heap) == heap);
    __keel_heap_attach(heap, hole, block_of(blocks[2]));
    __keel_heap_attach(heap, block_of(blocks[0]), hole);
    KEEL_CHECK(keel_heap_find_damage(heap) == blocks[0]);
}
