/* The allocator of a program that never frees, with its checks. */
// lint: host -iquote tests/heap/support/host -idirafter include -DKEEL_SMALL=0
#include <errno.h>
#include <keel/bump.h>
#include <keel/heap.h>
#include <malloc.h>
#include <string.h>

#include "harness.h"

#ifdef NO_RAM
KEEL_TEST(script_that_leaves_less_than_nothing_gives_nothing)
{
    KEEL_CHECK(!malloc(1) && !keel_bump_alloc(1) && keel_bump_used() + keel_bump_left() == 0);
}
#else
KEEL_TEST(blocks_follow_one_another_until_ram_is_full)
{
    // NOLINTNEXTLINE(clang-analyzer-optin.portability.UnixAPI): the empty request is the test
    char *first = malloc(0), *second = strcpy(realloc(NULL, 3), "ab");
    KEEL_CHECK(second == first + 8 && (uintptr_t)first % 8 == 0);
    KEEL_CHECK(strcmp(realloc(second, 100), "ab") == 0 && strcmp(realloc(second, 3), "ab") == 0);
    KEEL_CHECK(!realloc(second, 0) && !realloc(second, 1 << 23) && errno == ENOMEM);
    KEEL_CHECK((uintptr_t)memalign(256, 0) % 256 == 0 && memalign(1, 1));
    KEEL_CHECK(!memalign(256, SIZE_MAX - 8) && !memalign(3, 1));
    KEEL_CHECK(keel_bump_alloc(100) && !keel_bump_alloc(1 << 20) && !keel_bump_alloc(SIZE_MAX) &&
               memset(malloc(keel_bump_left()), 0, 1) && !malloc(1));
    free(first);
    keel_heap_seal(true);
    KEEL_EXPECT_PANIC(KEEL_PANIC_HEAP_SEALED, KEEL_CHECK(!malloc(1)));
}
#endif
