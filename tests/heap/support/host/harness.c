// lint: host -iquote tests/heap/support/host -idirafter include -DKEEL_SMALL=0
#include "harness.h"

#include <stdio.h>
#include <stdlib.h>

/* host.bats makes this _end..__ram_end. */
_Alignas(16) char host_ram[40 << 20];

jmp_buf host_resume;
int host_expected;
uint32_t host_handler, host_sp;

bool host_unprivileged;

static bool masked;
static void (*tests[64])(void);
static int test_count;

void host_add_test(void (*test)(void))
{
    tests[test_count++] = test;
}

void host_fail(const char *file, int line, const char *what)
{
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    exit(1);
}

void host_panic(int code)
{
    KEEL_CHECK(code == host_expected);
    host_expected = 0;
    masked = false;
    longjmp(host_resume, 1);
}

/* A program's own lock need not nest. */
uint32_t port_mask(void)
{
    KEEL_CHECK(!masked);
    masked = !host_unprivileged;
    return 0;
}

void port_restore(uint32_t before)
{
    KEEL_CHECK(masked != host_unprivileged);
    masked = false;
}

int main(void)
{
    for (int i = 0; i < test_count; i++) {
        tests[i]();
        KEEL_CHECK(!masked);
    }
    return test_count == 0;
}
