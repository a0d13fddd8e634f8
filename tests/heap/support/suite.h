/* Tests that run both on the target and on the host, where there is no malloc of keel's. */
#pragma once

#include <errno.h>
#include <keel/bump.h>

#define MUST KEEL_CHECK
#include "heap/support/model.h"

#ifndef STEPS
#define STEPS 600
#endif

static void *model_malloc(struct keel_heap *heap, size_t size)
{
    return keel_heap_alloc(heap, size);
}

static void *model_calloc(struct keel_heap *heap, size_t size)
{
    return keel_heap_calloc(heap, 1, size);
}

static void *model_memalign(struct keel_heap *heap, size_t alignment, size_t size)
{
    return keel_heap_memalign(heap, alignment, size);
}

static void *model_realloc(struct keel_heap *heap, void *block, size_t size)
{
    return keel_heap_realloc(heap, block, size);
}

static void model_free(struct keel_heap *heap, void *block)
{
    keel_heap_free(heap, block);
}

static bool model_agrees(const struct model *model)
{
    struct keel_heap_figures figures = keel_heap_stats(model->heap);
    return !keel_heap_find_damage(model->heap) && figures.used == model->used &&
           figures.peak >= figures.used;
}

static _Alignas(8) char arena[2048];
static struct keel_heap *heap;

static void fresh_heap(void)
{
    heap = keel_heap_create(memset(arena, 0xa5, sizeof arena), sizeof arena);
}

/* The compiler is not to know what these do, since the tests misuse their blocks. */
__attribute__((noipa)) static char *take(size_t size)
{
    return keel_heap_alloc(heap, size);
}

__attribute__((noipa)) static void give(void *block)
{
    keel_heap_free(heap, block);
}

static bool is_sound(void)
{
    return keel_heap_find_damage(heap) == NULL;
}

KEEL_TEST(main_heap_follows_the_model)
{
    for (uint32_t scale = 7; scale <= 16; scale += 3) {
        size_t failed = keel_heap_stats(keel_heap_main()).failed;
        size_t refusals = run_model(keel_heap_main(), scale, scale, STEPS);
        failed = keel_heap_stats(keel_heap_main()).failed - failed;
        KEEL_CHECK(failed > 0 && failed <= refusals);
    }
}

KEEL_TEST(heap_of_three_odd_banks_follows_the_model)
{
    heap = keel_heap_create(arena + 701, 1100);
    KEEL_CHECK(keel_heap_add(heap, arena + 3, 698));
    KEEL_CHECK(keel_heap_add(heap, arena + 1801, sizeof arena - 1801));
    KEEL_CHECK(keel_heap_stats(heap).free > sizeof arena - 360);
    KEEL_CHECK(run_model(heap, 1, 8, 2 * STEPS) > 0);
}

KEEL_TEST(unusable_memory_is_refused)
{
    KEEL_CHECK(!keel_heap_create(NULL, 1000));
    KEEL_CHECK(!keel_heap_create(arena, 100));
    KEEL_CHECK(!keel_heap_create(arena, SIZE_MAX));
    heap = keel_heap_create(arena + 512, 1024);
    KEEL_CHECK(!keel_heap_add(heap, arena, 20));
    KEEL_CHECK(!keel_heap_add(heap, arena + 1500, 200));
    KEEL_CHECK(!keel_heap_add(heap, arena, 520));
    KEEL_CHECK(keel_heap_add(heap, arena, 512));
    KEEL_CHECK(!keel_heap_add(heap, arena, 512));
    KEEL_CHECK(is_sound());
}

KEEL_TEST(smallest_heap_holds_a_block_and_stays_in_its_buffer)
{
    for (size_t size = 150; size < 320; size++) {
        memset(arena, 0x5a, 340);
        heap = keel_heap_create(arena + 1 + size % 8, size);
        KEEL_CHECK(heap ? take(12) && is_sound() : size < 300);
        KEEL_CHECK(arena[size % 8] == 0x5a && arena[1 + size % 8 + size] == 0x5a);
    }
}

KEEL_TEST(sizes_that_would_wrap_are_refused_and_change_nothing)
{
    static const volatile size_t sizes[] = {0xfefff8,   0xff0000,     0x1000000,     0x7ffffff8,
                                            0x80000005, SIZE_MAX - 8, SIZE_MAX - 64, SIZE_MAX};
    fresh_heap();
    char *block = strcpy(take(8), "intact");
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        errno = 0;
        KEEL_CHECK(!take(sizes[i]) && errno == ENOMEM);
        KEEL_CHECK(!keel_heap_memalign(heap, 64, sizes[i]));
        KEEL_CHECK(!keel_heap_realloc(heap, block, sizes[i]));
        KEEL_CHECK(!keel_heap_calloc(heap, sizes[i], 512));
    }
    KEEL_CHECK(!keel_heap_memalign(heap, 0x80000000U, 8));
    KEEL_CHECK(!keel_heap_memalign(heap, 24, 8) && errno == EINVAL);
    KEEL_CHECK(!keel_heap_memalign(heap, 0, 8));
    KEEL_CHECK(is_sound() && keel_heap_stats(heap).used == 16 && strcmp(block, "intact") == 0);
    KEEL_CHECK(keel_heap_stats(heap).failed == 33);
}

KEEL_TEST(realloc_stays_in_place_where_it_can)
{
    fresh_heap();
    char *block = take(40), *gap = take(200);
    take(8);
    give(gap);
    KEEL_CHECK(keel_heap_realloc(heap, block, 240) == block);
    KEEL_CHECK(keel_heap_realloc(heap, block, 20) == block);
    KEEL_CHECK(keel_heap_stats(heap).used == 24 + 16 &&
               keel_heap_stats(heap).peak == 48 + 208 + 16);
    KEEL_CHECK(keel_heap_realloc(heap, block, 300) != block && is_sound());
}

KEEL_TEST(large_block_gives_back_any_rest_of_48_bytes)
{
    fresh_heap();
    char *hole = take(300);
    take(8);
    give(hole);
    KEEL_CHECK(take(252) == hole && footprint((uint8_t *)hole) == 256);
    KEEL_CHECK(keel_heap_realloc(heap, hole, 204) == hole && footprint((uint8_t *)hole) == 208);
    KEEL_CHECK(take(92) == hole + 208 && is_sound());
}

KEEL_TEST(every_hole_serves_a_smaller_request_when_nothing_else_is_left)
{
    for (size_t hole = 12; hole < 160; hole += 8) {
        for (size_t request = 12; request <= hole + 8; request += 8) {
            fresh_heap();
            char *block = take(hole);
            take(keel_heap_stats(heap).largest_free);
            give(block);
            KEEL_CHECK(take(request) == (request <= hole ? block : NULL) && is_sound());
        }
    }
}

/* Three neighbours, small or large, between live blocks. Bits of `shape` choose the sizes. */
static void lay_out(char *blocks[3], unsigned shape)
{
    fresh_heap();
    take(8);
    for (int i = 0; i < 3; i++) {
        blocks[i] = memset(take(shape >> i & 1 ? 252 : 60), 0, 60);
    }
    if (shape & 8) {
        take(8);
    }
}

KEEL_TEST(double_free_panics_however_the_block_has_merged)
{
    static const char orders[][4] = {"1", "01", "10", "21", "12", "021", "012", "210", "102"};
    for (unsigned shape = 0; shape < 16; shape++) {
        for (size_t i = 0; i < sizeof orders / sizeof *orders; i++) {
            char *blocks[3];
            lay_out(blocks, shape);
            for (const char *at = orders[i]; *at; at++) {
                give(blocks[*at - '0']);
            }
            for (const char *volatile at = orders[i]; *at; at++) {
                KEEL_EXPECT_PANIC(KEEL_PANIC_DOUBLE_FREE, give(blocks[*at - '0']));
            }
            KEEL_CHECK(is_sound());
        }
    }
    fresh_heap();
    char *whole = take(keel_heap_stats(heap).largest_free);
    give(whole);
    KEEL_EXPECT_PANIC(KEEL_PANIC_DOUBLE_FREE, give(whole));
    KEEL_EXPECT_PANIC(KEEL_PANIC_DOUBLE_FREE, KEEL_CHECK(!keel_heap_realloc(heap, whole, 8)));
}

KEEL_TEST(pointer_that_is_no_block_panics)
{
    static const uint8_t fills[] = {0, 1, 0x20, 'A', 0xa5, 0xff};
    fresh_heap();
    char *block = take(300), *foreign = keel_heap_alloc(keel_heap_main(), 8);
    for (size_t i = 0; i < sizeof fills; i++) {
        memset(block, fills[i], 300);
        for (volatile size_t offset = 1; offset < 300; offset += offset < 8 ? 1 : 4) {
            KEEL_EXPECT_PANIC(KEEL_PANIC_INVALID_FREE, give(block + offset));
        }
    }
    KEEL_EXPECT_PANIC(KEEL_PANIC_INVALID_FREE, give(foreign));
    KEEL_EXPECT_PANIC(KEEL_PANIC_INVALID_FREE, give(heap));
    KEEL_EXPECT_PANIC(KEEL_PANIC_INVALID_FREE, give(arena + sizeof arena));
    KEEL_EXPECT_PANIC(KEEL_PANIC_INVALID_FREE, give((void *)8));
    KEEL_EXPECT_PANIC(KEEL_PANIC_INVALID_FREE, give((void *)0x90000000));
    KEEL_CHECK(is_sound());
    keel_heap_free(keel_heap_main(), foreign);
}

KEEL_TEST(overrun_of_one_byte_panics_when_its_block_is_freed)
{
    for (unsigned shape = 0; shape < 16; shape++) {
        for (volatile int freed = 0; freed < 4; freed++) {
            char *blocks[3];
            lay_out(blocks, shape);
            give(freed & 1 ? blocks[0] : NULL);
            give(freed & 2 ? blocks[2] : NULL);
            blocks[1][footprint((uint8_t *)blocks[1]) - 4] = 0;
            KEEL_CHECK(keel_heap_find_damage(heap) == blocks[1]);
            KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_CORRUPT, give(blocks[1]));
        }
    }
}

KEEL_TEST(overwritten_header_panics_before_it_is_used)
{
    static const uint8_t fills[] = {0, 'A', 0xa5, 0xff};
    for (unsigned shape = 8; shape < 16; shape++) {
        for (volatile size_t i = 0; i < sizeof fills; i++) {
            char *blocks[3];
            lay_out(blocks, shape);
            memset(blocks[1] - 4, fills[i], 4);
            KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_CORRUPT, give(blocks[1]));

            lay_out(blocks, shape);
            take(keel_heap_stats(heap).largest_free);
            give(blocks[1]);
            memset(blocks[1] - 4, fills[i], 12);
            KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_CORRUPT, give(blocks[2]));
            KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_CORRUPT, take(60));
            KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_CORRUPT, take(12));
        }
    }
}

KEEL_TEST(damaged_size_of_a_free_neighbour_panics)
{
    static const uint8_t fields[] = {0x13, 0x2b, 0x8b, 0xd7};
    for (unsigned shape = 8; shape <= 10; shape += 2) {
        for (volatile size_t i = 0; i < sizeof fields; i++) {
            char *blocks[3];
            lay_out(blocks, shape);
            give(blocks[1]);
            blocks[1][-3] = (char)fields[i];
            KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_CORRUPT, give(blocks[0]));
        }
    }
}

KEEL_TEST(damaged_tag_of_a_free_neighbour_panics)
{
    static const uint8_t tags[] = {0x02, 0x13, 0xd7, 0xdf, 0xff};
    for (volatile size_t i = 0; i < sizeof tags; i++) {
        char *blocks[3];
        lay_out(blocks, 8);
        blocks[1][-4] = (char)tags[i];
        KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_CORRUPT, give(blocks[1]));
    }
}

KEEL_TEST(pointer_stored_in_a_freed_block_is_never_written_through)
{
    static uint32_t bystander[8];
    for (unsigned shape = 8; shape < 16; shape++) {
        for (volatile unsigned how = 0; how < 6; how++) {
            char *blocks[3];
            lay_out(blocks, shape);
            take(keel_heap_stats(heap).largest_free);
            give(blocks[1]);
            ((uint32_t *)blocks[1])[how / 3] = (uint32_t)(uintptr_t)&bystander[2];
            if (how % 3) {
                KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_CORRUPT, give(blocks[how % 3 == 1 ? 0 : 2]));
            } else if (how == 0) { /* a request need not follow the way back */
                KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_CORRUPT, take(60));
            }
            for (size_t i = 0; i < sizeof bystander / sizeof *bystander; i++) {
                KEEL_CHECK(bystander[i] == 0);
            }
        }
    }
}

/* The inner block's header and tag are both in the outer one, which ends where the inner one did.
 */
KEEL_TEST(header_left_by_a_merged_block_does_not_pass_for_one)
{
    fresh_heap();
    char *outer = take(252), *inner = take(60);
    take(8);
    give(outer);
    give(inner);
    KEEL_CHECK(take(316) == outer);
    KEEL_EXPECT_PANIC(KEEL_PANIC_INVALID_FREE, give(inner));
}

/* Every bit that the heap relies on is either in a header or in a listed block's words. */
KEEL_TEST(check_finds_any_flipped_bit_of_a_header_or_link)
{
    for (unsigned shape = 8; shape <= 10; shape += 2) {
        char *blocks[3];
        lay_out(blocks, shape);
        give(blocks[1]);
        uint32_t *live = (uint32_t *)blocks[2], *listed = (uint32_t *)blocks[1];
        uint32_t *words[] = {live - 1, listed - 1, listed, listed + 1, live - 2};
        for (size_t i = 0; i < (shape & 2 ? 5U : 4U); i++) {
            for (int bit = 0; bit < 32; bit++) {
                *words[i] ^= 1U << bit;
                KEEL_CHECK(!is_sound());
                *words[i] ^= 1U << bit;
            }
        }
        KEEL_CHECK(is_sound());
    }
}

struct visits {
    char *blocks[8], *to_free;
    size_t count, bytes;
};

static void note_block(void *block, size_t size, void *context)
{
    struct visits *visits = context;
    visits->blocks[visits->count++ % 8] = block;
    visits->bytes += size;
    give(visits->to_free);
    visits->to_free = NULL;
}

KEEL_TEST(walk_visits_each_live_block_once_while_others_are_freed)
{
    heap = keel_heap_create(arena, 1024);
    char *blocks[] = {take(12), take(20), take(28), take(36), take(44)};
    keel_heap_add(heap, arena + 1024, 960);
    keel_heap_add(heap, arena + 1984, 64);
    char *in_bank = take(860);
    give(blocks[0]);
    struct visits visits = {.to_free = blocks[2]};
    keel_heap_walk(heap, note_block, &visits);
    KEEL_CHECK(visits.count == 4 && visits.bytes == 20 + 36 + 44 + 860);
    KEEL_CHECK(visits.blocks[0] == blocks[1] && visits.blocks[1] == blocks[3]);
    KEEL_CHECK(visits.blocks[2] == blocks[4] && visits.blocks[3] == in_bank);

    blocks[3][36] = 0;
    KEEL_CHECK(keel_heap_find_damage(heap) == blocks[3]);
    KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_CORRUPT, keel_heap_walk(heap, note_block, &visits));
}

static void free_pair(void *block, size_t size, void *context)
{
    ++*(int *)context;
    give(block);
    give((char *)block + size + 4);
}

KEEL_TEST(walk_survives_a_visitor_that_merges_the_next_block_away)
{
    fresh_heap();
    for (int i = 0; i < 6; i++) {
        take(20);
    }
    int visits = 0;
    keel_heap_walk(heap, free_pair, &visits);
    KEEL_CHECK(visits == 3 && keel_heap_stats(heap).used == 0);
}

static char *reserve;
static size_t last_refused;

bool keel_on_heap_full(struct keel_heap *full, size_t size)
{
    char *freed = full == heap ? reserve : NULL;
    reserve = NULL;
    last_refused = size;
    keel_heap_free(full, freed);
    return freed != NULL;
}

KEEL_TEST(hook_hears_of_each_refusal_and_can_make_room)
{
    fresh_heap();
    char *first = reserve = take(keel_heap_stats(heap).largest_free);
    KEEL_CHECK(take(33) == first && last_refused == 33 && keel_heap_stats(heap).failed == 0);
    KEEL_CHECK(!take(3001) && last_refused == 3001 && keel_heap_stats(heap).failed == 1);
}

KEEL_TEST(seal_stops_every_allocation_but_not_free)
{
    fresh_heap();
    char *block = take(8), *other = take(8);
    keel_heap_seal(true);
    KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_SEALED, take(8));
    KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_SEALED, KEEL_CHECK(!keel_heap_calloc(heap, 1, 1)));
    KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_SEALED, KEEL_CHECK(!keel_heap_memalign(heap, 16, 1)));
    KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_SEALED, KEEL_CHECK(!keel_heap_realloc(heap, block, 99)));
    KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_SEALED, KEEL_CHECK(!keel_bump_alloc(8)));
    give(block);
    KEEL_CHECK(!keel_heap_realloc(heap, other, 0));
    keel_heap_seal(false);
    KEEL_CHECK(keel_heap_stats(heap).used == 0 && take(8));
}

KEEL_TEST(scratch_memory_and_the_heap_share_all_of_ram)
{
    heap = keel_heap_main();
    size_t largest = keel_heap_stats(heap).largest_free, left = keel_bump_left();
    struct keel_mark mark = keel_bump_mark();
    for (size_t size = 0; size < 40; size += 5) {
        char *scratch = memset(keel_bump_alloc(size), 0xff, size);
        size_t rest = keel_heap_stats(heap).largest_free;
        char *all = take(rest);
        KEEL_CHECK(all + rest <= scratch && keel_bump_left() <= 8 && !keel_bump_alloc(9));
        keel_bump_release(mark);
        KEEL_CHECK(is_sound());
        give(all);
    }
    char *everything = keel_bump_alloc(left);
    KEEL_CHECK(everything && !keel_bump_alloc(1) && !take(32) && is_sound());
    keel_bump_release(mark);
    KEEL_CHECK(keel_heap_stats(heap).largest_free == largest && keel_bump_left() == left);
}
