// Each bad access stops where it is made, and its nearest good one does not.
// boards: each-library mps2-an505
// except: stm32vldiscovery has too small a stack for these frames
// small: none
// options: --sanitize
// flags: -Os -w -fno-builtin -fno-sanitize=undefined
// NOLINTBEGIN(clang-analyzer-*,bugprone-*): these tests misuse memory on purpose
// clang refuses newlib's <stdlib.h> after its <malloc.h>.
#include <stdlib.h>

#include <keel/bump.h>
#include <keel/heap.h>
#include <keel/test.h>
#include <malloc.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include "support/machine.h"

#define STOPS(...) KEEL_EXPECT_PANIC(KEEL_PANIC_BAD_ACCESS, __VA_ARGS__)

static __attribute__((noipa)) char get(const volatile char *bytes, int at)
{
    return bytes[at];
}

static __attribute__((noipa)) void put(volatile char *bytes, int at)
{
    bytes[at] = 'x';
}

static __attribute__((noipa)) const char *hidden(const char *bytes)
{
    return bytes;
}

static void check_bounds(char *bytes, int size)
{
    put(bytes, 0);
    put(bytes, size - 1);
    STOPS(put(bytes, size));
    STOPS(get(bytes, size + 7));
}

KEEL_TEST(a_block_has_exact_bounds_whatever_its_size_and_alignment)
{
    for (int size = 1; size < 20; size++) {
        char *bytes = static_cast<char *>(memalign(4 << size % 6, size));
        KEEL_CHECK_EQ(reinterpret_cast<uintptr_t>(bytes) % (4 << size % 6), 0);
        KEEL_CHECK_EQ(malloc_usable_size(bytes), size);
        check_bounds(bytes, size);
        STOPS(get(bytes, -1));
        free(bytes);
    }
}

KEEL_TEST(a_wide_access_may_not_straddle_the_end)
{
    char *bytes = new char[14];
    STOPS(*reinterpret_cast<volatile uint32_t *>(bytes + 12) = 0);
    STOPS(*reinterpret_cast<volatile uint64_t *>(bytes + 8) = 0);
    delete[] bytes;
}

KEEL_TEST(a_freed_or_moved_block_is_out_of_reach)
{
    char *first = static_cast<char *>(calloc(3, 4));
    first[11] = 7;
    char *moved = static_cast<char *>(realloc(first, 13));
    KEEL_CHECK_EQ(moved[11], 7);
    STOPS(get(first, 0));
    keel_heap_free(keel_heap_main(), moved);
    STOPS(put(moved, 12));
    KEEL_EXPECT_PANIC(KEEL_PANIC_DOUBLE_FREE, free(moved));
}

KEEL_TEST(locals_variables_and_constants_have_bounds)
{
    static char variable[11];
    static const char constant[5] = {1, 0, 3, 0, 0};
    char local[13];
    put(local, 12);
    STOPS(put(local, 13));
    check_bounds(variable, sizeof variable);
    KEEL_CHECK_EQ(get(constant, 4), 0);
    STOPS(get(constant, 5));
}

static __attribute__((noipa)) void use_variable_lengths(int size)
{
    char array[size];
    char *block = static_cast<char *>(__builtin_alloca(size));
    put(array, size - 1);
    put(block, size - 1);
}

static __attribute__((noipa)) void overrun_variable_length(int size, int at)
{
    char array[size];
    put(array, at);
}

static __attribute__((noipa)) void fill_a_frame()
{
    char large[400];
    memset(large, 1, sizeof large);
}

KEEL_TEST(variable_length_arrays_have_bounds_until_they_end)
{
    for (int size = 1; size < 70; size += 7) {
        use_variable_lengths(size);
        fill_a_frame();
        STOPS(overrun_variable_length(size, size));
        STOPS(overrun_variable_length(size, -1));
    }
}

KEEL_TEST(a_number_may_not_run_to_the_end_of_its_text)
{
    char *four = new char[4], *end;
    memcpy(four, "123x", 4);
    KEEL_CHECK(strtol(four, &end, 10) == 123 && end == four + 3 && atoi(four) == 123);
    four[3] = '4';
    STOPS(strtol(four, nullptr, 10));
    STOPS(strtoull(four, &end, 16));
    STOPS(KEEL_CHECK(atoi(four)));
    delete[] four;
}

KEEL_TEST(a_real_number_a_line_and_an_integer_format_are_checked_too)
{
    char *four = new char[4], *end;
    KEEL_CHECK_EQ(siprintf(four, "1.%d", 5), 3);
    KEEL_CHECK(strtod(four, &end) == 1.5 && end == four + 3 && strtof(four, nullptr) == 1.5F);
    STOPS(siprintf(four, "1.%d", 25));
    STOPS(KEEL_CHECK(fgets(four, 5, stdin)));
    four[3] = '4';
    STOPS(strtod(four, nullptr));
    STOPS(strtof(four, &end));
    STOPS(KEEL_CHECK(atof(four)));
    STOPS(iprintf("%s", four));
    delete[] four;
}

KEEL_TEST(a_copy_may_not_pass_over_a_zone_into_the_next_object)
{
    static const char zeros[70] = {1}, words[] = "abc";
    static char variable[9], copy[200];
    for (int size = 1; size < 200; size += 3) {
        const char *const sources[] = {zeros, words, variable};
        const int sizes[] = {sizeof zeros, sizeof words, sizeof variable};
        for (int i = 0; i < 3; i++) {
            if (size <= sizes[i]) {
                memcpy(copy, sources[i], size);
            } else {
                STOPS(memcpy(copy, sources[i], size));
            }
        }
    }
    STOPS(*reinterpret_cast<const volatile uint32_t *>(hidden(zeros) + 68));
}

KEEL_TEST(the_library_checks_its_arguments)
{
    char *four = new char[4], eight[8];
    memcpy(four, "abcd", 4);
    KEEL_CHECK(strnlen(four, 4) == 4 && memchr(four, 'b', 99) && strncmp(four, "ax", 99) < 0);
    KEEL_CHECK_EQ(snprintf(eight, 99, "%lld%.4s%c", 1LL, four, 'e'), 6);
    STOPS(memset(four, 0, 5));
    STOPS(memcpy(eight, four, 5));
    STOPS(memcpy(four, four + 1, 2));
    STOPS(strlen(four));
    STOPS(strcpy(four, "wxyz"));
    STOPS(strcmp(four, "abcd"));
    STOPS(snprintf(eight, 8, "%f %*d %s", 1.0, 2, 3, four));
    STOPS(sprintf(four, "%d", 1000));
    STOPS(puts(four));
    delete[] four;
}

KEEL_TEST(waiting_blocks_make_way_for_any_request)
{
    size_t largest = keel_heap_stats(keel_heap_main()).largest_free - 64;
    for (int turn = 0; turn < 2; turn++) {
        void *volatile block = malloc(largest);
        KEEL_CHECK(block);
        free(block);
    }
    keel_mark mark = keel_bump_mark();
    char *scratch = static_cast<char *>(keel_bump_alloc(largest));
    if (KEEL_CHECK(scratch)) {
        memset(scratch, 0, largest);
    }
    keel_bump_release(mark);
}

static jmp_buf back;

static __attribute__((noipa)) void abandon(int depth)
{
    char small[3];
    put(small, 0);
    depth ? abandon(depth - 1) : longjmp(back, 1);
}

HANDLER void INTERRUPT_HANDLER()
{
    clear_interrupt();
    free(malloc(5));
}

KEEL_TEST(abandoned_frames_handlers_and_devices_raise_no_alarm)
{
    if (!setjmp(back)) {
        abandon(3);
    }
    fill_a_frame();
    raise_interrupt();
}
// NOLINTEND(clang-analyzer-*,bugprone-*)
