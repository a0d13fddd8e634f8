// flags: -Os -fno-builtin -lc_nano -lm
// stdout: # one
// stdout: # two
// stdout: # three
/* newlib's functions, on keel's heap, errno and console. */
#include <errno.h>
#include <keel/heap.h>
#include <keel/test.h>
#include <keel/tls.h>
#include <math.h>
#include <reent.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

KEEL_TEST(mathematics_sets_the_one_errno)
{
    KEEL_CHECK_NEAR(sinf(0.5F), 0.4794255, 1e-6);
    KEEL_CHECK_EQ(sqrt(6.25), 2.5);
    errno = 0;
    KEEL_CHECK(isinf(ldexp(1, 5000)) && errno == ERANGE);
}

KEEL_TEST(strdup_uses_the_one_heap)
{
    size_t before = keel_heap_used();
    char *copy = strdup("wheel");
    KEEL_CHECK_STR(copy, "wheel");
    KEEL_CHECK(keel_heap_used() > before);
    free(copy);
    KEEL_CHECK(sbrk(16) == (void *)-1 && errno == ENOMEM);
}

static int compare(const void *left, const void *right)
{
    return *(const char *)left - *(const char *)right;
}

KEEL_TEST(sorting_and_parsing)
{
    char letters[] = "keel", word[8];
    qsort(letters, 4, 1, compare);
    KEEL_CHECK_STR(letters, "eekl");
    int number;
    KEEL_CHECK_EQ(sscanf("speed -12", "%7s %d", word, &number), 2);
    KEEL_CHECK(number == -12 && strcmp(word, "speed") == 0);
    KEEL_CHECK_EQ(strtod("0.1234567890123456789e3", NULL), 0.1234567890123456789e3);
    errno = 0;
    KEEL_CHECK(isinf(strtod("1e999", NULL)) && errno == ERANGE);
}

KEEL_TEST(an_error_from_newlib_stays_with_its_task)
{
    char memory[64];
    struct keel_tls *main_thread = keel_tls_current(), *task = keel_tls_init(memory, sizeof memory);
    errno = EIO;
    keel_tls_switch(task);
    strtod("1e999", NULL);
    keel_tls_switch(main_thread);
    KEEL_CHECK_EQ(errno, EIO);
    keel_tls_switch(task);
    KEEL_CHECK_EQ(errno, ERANGE);
    keel_tls_switch(main_thread);
}

KEEL_TEST(errno_follows_a_context_that_an_rtos_sets_up)
{
    static struct _reent task;
    struct _reent *main_context = _impure_ptr;
    _REENT_INIT_PTR(&task);
    errno = EIO;
    _impure_ptr = &task;
    strtod("1e999", NULL);
    KEEL_CHECK(errno == ERANGE && fputs("", stdout) != EOF);
    _impure_ptr = main_context;
    _reclaim_reent(&task);
    KEEL_CHECK_EQ(errno, EIO);
}

KEEL_TEST(descriptors_are_the_one_console)
{
    char byte;
    printf("# on");
    KEEL_CHECK_EQ(write(STDOUT_FILENO, "e\n# t", 5), 5);
    puts("wo");
    KEEL_CHECK_EQ(write(STDERR_FILENO, "# three\n", 8), 8);
    KEEL_CHECK(isatty(STDIN_FILENO) && read(STDIN_FILENO, &byte, 1) == 0);
    KEEL_CHECK(lseek(STDOUT_FILENO, 0, SEEK_SET) == -1 && errno == ESPIPE);
}

KEEL_TEST(processes_and_signals_fail_clearly)
{
    KEEL_CHECK(fork() == -1 && errno == ENOSYS);
    KEEL_CHECK(write(3, "x", 1) == -1 && errno == EBADF);
    KEEL_EXPECT_PANIC(KEEL_PANIC_ABORT, raise(SIGTERM));
}
