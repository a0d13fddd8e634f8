/* malloc and free in a program that reads no figures. */
// lint: host -iquote tests/heap/support/host -idirafter include -DKEEL_SMALL=0
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "alloc/gate.h"
#include "harness.h"

KEEL_TEST(blocks_freed_in_order_become_one)
{
    KEEL_CHECK(__keel_sbrk(0) == _end);
    char *volatile blocks[8];
    for (int i = 0; i < 8; i++) {
        blocks[i] = malloc(60);
    }
    for (int i = 0; i < 7; i++) {
        free(blocks[i]);
    }
    char *whole = malloc(7 * 64 - HEADER_SIZE);
    KEEL_CHECK(whole == blocks[0]);
    free(whole);
    free(blocks[7]);
}

KEEL_TEST(memory_comes_back)
{
    for (size_t size = 1; size < 5000; size += size / 2 + 1) {
        void *first = malloc(size), *second = malloc(size), *third = malloc(size);
        free(second);
        KEEL_CHECK(__keel_gate.small && malloc(size) == second);
        free(first);
        free(second);
        free(realloc(third, 3 * size));
    }
    free(NULL);
    KEEL_CHECK(!malloc(1 << 23) && errno == ENOMEM && !malloc(1 << 30));
    KEEL_CHECK((char *)__keel_sbrk(0) - _end < 16 && __keel_sbrk(8) == (void *)-1);
}

KEEL_TEST(realloc_starts_moves_keeps_and_frees_a_block)
{
    char *block = strcpy(realloc(NULL, 8), "intact"), *fence = malloc(8);
    char *volatile moved = realloc(block, 200);
    KEEL_CHECK(moved > fence && !realloc(moved, 1 << 23) && strcmp(moved, "intact") == 0);
    KEEL_CHECK(!realloc(moved, 0)); // NOLINT(clang-analyzer-optin.portability.UnixAPI)
    free(fence);
    KEEL_CHECK((char *)__keel_sbrk(0) - _end < 16);
}

// NOLINTBEGIN(clang-analyzer-unix.Malloc): the misuse is the test
KEEL_TEST(misuse_panics)
{
    uint32_t *volatile block = calloc(64, 1), *volatile other = malloc(8);
    KEEL_EXPECT_PANIC(KEEL_PANIC_INVALID_FREE, free(block + 2));
    block[1] = (uint8_t)address_of(block + 1);
    KEEL_EXPECT_PANIC(KEEL_PANIC_INVALID_FREE, free(block + 2));
    volatile uint8_t *tag = (uint8_t *)other - HEADER_SIZE;
    void *volatile fence = malloc(8);
    for (volatile unsigned kind = SPARE; kind <= RECENT; kind += RECENT - SPARE) {
        *tag = (uint8_t)kind;
        KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_CORRUPT, free(other));
    }
    *tag = (uint8_t)block_of(block);
    free(fence);
    free(block);
    KEEL_EXPECT_PANIC(KEEL_PANIC_DOUBLE_FREE, free(block));

    host_unprivileged = true;
    KEEL_EXPECT_PANIC(KEEL_PANIC_UNPRIVILEGED, free(other));
    KEEL_EXPECT_PANIC(KEEL_PANIC_UNPRIVILEGED, other = malloc(8));
    KEEL_EXPECT_PANIC(KEEL_PANIC_UNPRIVILEGED, other = malloc(800));
    host_unprivileged = false;
}
// NOLINTEND(clang-analyzer-unix.Malloc)

KEEL_TEST(seal_shuts_the_gate_until_it_is_lifted)
{
    void *volatile block = malloc(8);
    keel_heap_seal(true);
    KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_SEALED, block = malloc(8));
    KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_SEALED, block = realloc(NULL, 8));
    KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_SEALED, block = realloc(block, 80));
    free(block);
    keel_heap_seal(false);
    KEEL_CHECK(malloc(8) == block && __keel_gate.small);
}
