/* Chooses the tests, runs them and prints TAP. */
#include <keel/heap.h>

#include "qemu/device/framework.h"
#include "qemu/device/protocol.h"

extern const struct __keel_test __start_keel_tests[], __stop_keel_tests[];

#pragma weak __keel_test_begin_era
#pragma weak __keel_test_print_leaks

static const uint32_t first_number __attribute__((section(RESTART_SECTION))) = 1;

static int compare(const char *a, const char *b)
{
    for (; a != b && *a && *a == *b; a++, b++) {
    }
    return *a - *b;
}

/* The compiler lays out a file's entries in an order of its own. */
static bool comes_before(const struct __keel_test *a, const struct __keel_test *b)
{
    int files = compare(a->file, b->file);
    return files ? files < 0 : a->line != b->line ? a->line < b->line : a < b;
}

/* The first test if `last` is NULL, and NULL after the last. */
static const struct __keel_test *test_after(const struct __keel_test *last)
{
    const struct __keel_test *next = NULL;
    for (const struct __keel_test *test = __start_keel_tests; test != __stop_keel_tests; test++) {
        if ((!last || comes_before(last, test)) && (!next || comes_before(test, next))) {
            next = test;
        }
    }
    return next;
}

static bool matches(const char *pattern, const char *name)
{
    const char *after_star = NULL, *retry = NULL;
    while (*name || *pattern == '*') {
        if (*pattern == '*') {
            after_star = ++pattern;
            retry = name;
        } else if (*pattern == *name) {
            pattern++;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++retry;
        } else {
            return false;
        }
    }
    return !*pattern;
}

static bool is_chosen(const struct __keel_test *test, char **patterns, int count)
{
    for (int i = 0; i < count; i++) {
        if (matches(patterns[i], test->name)) {
            return true;
        }
    }
    return count == 0;
}

/* A misspelt name must not pass for a run with no failures. */
static bool names_a_test(const char *pattern)
{
    for (const struct __keel_test *test = __start_keel_tests; test != __stop_keel_tests; test++) {
        if (matches(pattern, test->name)) {
            return true;
        }
    }
    __keel_test_print("Bail out! No test matches ");
    __keel_test_print(pattern);
    __keel_test_print("\n");
    return false;
}

static void print_title(const char *before, const char *between)
{
    __keel_test_print(before);
    __keel_test_print_number(__keel_test_state.number, 10, 1);
    __keel_test_print(between);
    __keel_test_print(__keel_test_state.name);
    __keel_test_print("\n");
}

void keel_test_allow_leaks(void)
{
    __keel_test_state.may_leak = true;
}

void __keel_test_pause_leak_count(void)
{
    __keel_test_state.heap_allowed -= keel_heap_used();
}

void __keel_test_resume_leak_count(void)
{
    __keel_test_state.heap_allowed += keel_heap_used();
}

static void check_for_leaks(const struct __keel_test *test)
{
    size_t used = keel_heap_used();
    if (used > __keel_test_state.heap_allowed && !__keel_test_state.may_leak) {
        __keel_test_state.failed = true;
        __keel_test_print("# ");
        __keel_test_print(test->file);
        __keel_test_print(":");
        __keel_test_print_number((unsigned)test->line, 10, 1);
        __keel_test_print(": failed: the test leaked ");
        __keel_test_print_number(used - __keel_test_state.heap_allowed, 10, 1);
        __keel_test_print(" bytes of heap\n");
        if (__keel_test_print_leaks) {
            __keel_test_print_leaks();
        }
    }
}

static bool passes(const struct __keel_test *test, unsigned number)
{
    struct test_state *state = &__keel_test_state;
    state->number = number;
    state->name = test->name;
    state->failed = state->may_leak = false;
    state->heap_allowed = keel_heap_used();
    state->expectation = NULL;
    if (__keel_test_begin_era) {
        __keel_test_begin_era();
    }
    print_title((const char[]){REPORT_MARK, TEST_MARK, 0}, " ");
    test->run();
    check_for_leaks(test);
    port_check_stacks();
    __keel_test_mark_end(false);
    print_title(state->failed ? "not ok " : "ok ", " - ");
    state->name = NULL;
    return !state->failed;
}

int keel_test_main(int argc, char **argv)
{
    bool listing = argc > 1 && compare(argv[1], LIST_OPTION) == 0;
    int count = argc > 1 ? argc - 1 - listing : 0;
    char **patterns = count ? argv + 1 + listing : NULL;
    for (int i = 0; i < count; i++) {
        if (!names_a_test(patterns[i])) {
            return 1;
        }
    }
    /* A check in a constructor has no test to fail. */
    bool failed = __keel_test_state.failed;
    unsigned number = 0;
    for (const struct __keel_test *test = NULL; (test = test_after(test));) {
        if (!is_chosen(test, patterns, count)) {
            continue;
        }
        if (listing) {
            __keel_test_print(test->name);
            __keel_test_print("\n");
        } else if (++number >= *(const volatile uint32_t *)&first_number) {
            failed |= !passes(test, number);
        }
    }
    /* The plan comes last, so that it is printed once however often keel-run restarts. */
    if (!listing) {
        __keel_test_print("1..");
        __keel_test_print_number(number, 10, 1);
        __keel_test_print("\n");
    }
    return failed;
}
KEEL_STACK_FACT("calls keel_test_main keel_tests");
