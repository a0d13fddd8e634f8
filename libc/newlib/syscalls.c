/* The system calls below newlib's remaining functions. There is one process. */
#include <signal.h>

#include "files.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

REPLACEABLE int _close(int file)
{
    return is_console(file) ? 0 : __keel_file_close(file);
}

REPLACEABLE off_t _lseek(int file, off_t offset, int whence)
{
    return is_console(file) ? refuse(ESPIPE) : __keel_file_seek(file, offset, whence);
}

REPLACEABLE int _fstat(int file, struct stat *status)
{
    off_t size = is_console(file) ? 0 : __keel_file_size(file);
    if (size < 0) {
        return -1;
    }
    *status = (struct stat){.st_mode = is_console(file) ? S_IFCHR : S_IFREG, .st_size = size};
    return 0;
}

REPLACEABLE int _isatty(int file)
{
    if (!is_console(file) && __keel_file_size(file) >= 0) {
        errno = ENOTTY;
    }
    return is_console(file);
}

REPLACEABLE pid_t _getpid(void)
{
    return 1;
}

/* Where raise ends up for a signal that has no handler. */
REPLACEABLE int _kill(pid_t process, int signal)
{
    if (process != _getpid()) {
        return refuse(ESRCH);
    }
    if (signal) {
        PANIC(KEEL_PANIC_ABORT, "unhandled signal", signal, CALLER);
    }
    return 0;
}

static int unsupported(void)
{
    return refuse(ENOSYS);
}
#define UNSUPPORTED(name) REPLACEABLE int name(void) ALIAS(unsupported)
UNSUPPORTED(_execve);
UNSUPPORTED(_fcntl);
UNSUPPORTED(_fork);
UNSUPPORTED(_link);
UNSUPPORTED(_mkdir);
UNSUPPORTED(_wait);
