/* Signals, which only the program itself can raise. newlib allocates its table of handlers, and a
 * buffer for strsignal. */
#define _DEFAULT_SOURCE
#include <errno.h>
#include <signal.h>
#include <string.h>

#include "crt/runtime.h"

pid_t _getpid(void);
int _kill(pid_t process, int number);

static void (*handlers[NSIG])(int);

REPLACEABLE void (*signal(int number, void (*handler)(int)))(int)
{
    if ((unsigned)number >= NSIG || handler == SIG_ERR) {
        errno = EINVAL;
        return SIG_ERR;
    }
    void (*before)(int) = handlers[number];
    handlers[number] = handler;
    return before;
}

REPLACEABLE int raise(int number)
{
    if ((unsigned)number >= NSIG) {
        errno = EINVAL;
        return -1;
    }
    void (*handler)(int) = handlers[number];
    if (handler == SIG_DFL) {
        return _kill(_getpid(), number);
    }
    if (handler != SIG_IGN) {
        handlers[number] = SIG_DFL;
        handler(number);
    }
    return 0;
}

REPLACEABLE char *strsignal(int number)
{
    /* In the order of newlib's numbers, from 1. */
    static const char names[] =
        "Hangup\0Interrupt\0Quit\0Illegal instruction\0Trace/breakpoint trap\0Aborted\0EMT trap\0"
        "Floating point exception\0Killed\0Bus error\0Segmentation fault\0Bad system call\0"
        "Broken pipe\0Alarm clock\0Terminated\0Urgent I/O condition\0Stopped (signal)\0Stopped\0"
        "Continued\0Child exited\0Stopped (tty input)\0Stopped (tty output)\0I/O possible\0"
        "CPU time limit exceeded\0File size limit exceeded\0Virtual timer expired\0"
        "Profiling timer expired\0Window changed\0Resource lost\0User defined signal 1\0"
        "User defined signal 2";
    if (number < 1 || number >= NSIG) {
        return "Unknown signal";
    }
    const char *name = names;
    while (--number) {
        name += strlen(name) + 1;
    }
    return (char *)name;
}
