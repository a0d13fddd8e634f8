// errno and strtok beside newlib, in the shared context and in those that a kernel sets up.
// boards: each-library
// flags: -lc_nano
#include <errno.h>
#include <keel/test.h>
#include <reent.h>
#include <stdio.h>
#include <string.h>
#include <wchar.h>

static struct _reent gps, console;

/* fseek is newlib's, and brings in the members that name the context themselves. */
KEEL_TEST(errors_that_newlib_stores_are_in_errno)
{
    errno = 0;
    (void)wcstoul(L"99999999999", NULL, 10);
    KEEL_CHECK_EQ(errno, ERANGE);
    KEEL_CHECK(fseek(stdin, 0, 99) != 0 && errno != ERANGE);
    KEEL_CHECK(_REENT == _GLOBAL_REENT && &errno == &_REENT->_errno);
}

KEEL_TEST(errno_and_strtok_follow_a_kernels_context)
{
    char fix[] = "GGA,48.1", command[] = "speed 900", path[] = "a/b";
    struct _reent *shared = _impure_ptr;
    _REENT_INIT_PTR(&gps);
    _REENT_INIT_PTR(&console);
    strtok(path, "/");
    errno = EIO;
    _impure_ptr = &gps;
    strtok(fix, ",");
    errno = EDOM;
    _impure_ptr = &console;
    strtok(command, " ");
    int fresh = errno;
    _impure_ptr = &gps;
    const char *latitude = strtok(NULL, ",");
    int kept = errno;
    _impure_ptr = shared;
    _reclaim_reent(&console);
    KEEL_CHECK(fresh == 0 && kept == EDOM && errno == EIO);
    KEEL_CHECK(strcmp(latitude, "48.1") == 0 && strcmp(strtok(NULL, "/"), "b") == 0);
}
