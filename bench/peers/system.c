/* The console and the heap's memory for a peer. A workload replaces the console as it does keel's.
 */
#include <stdio.h>

#include "include/keel/console.h"
#include "port.h"

__attribute__((weak)) void keel_console_write(const char *bytes, size_t length)
{
    enum { SYS_WRITEC = 3 };
    while (length--) {
        port_semihost(SYS_WRITEC, bytes++);
    }
}

/* There are no files, and there is no clock. */
static int unsupported(void)
{
    return -1;
}

#ifdef __PICOLIBC__
static int put(char c, FILE *stream)
{
    (void)stream;
    keel_console_write(&c, 1);
    return (unsigned char)c;
}

static FILE console = FDEV_SETUP_STREAM(put, NULL, NULL, _FDEV_SETUP_WRITE);
FILE *const stdout = &console;
extern FILE *const stdin __attribute__((alias("stdout"))), *const stderr
    __attribute__((alias("stdout")));

__attribute__((alias("unsupported"))) int open(void), close(void), lseek(void), read(void),
    write(void), gettimeofday(void), times(void);
#else
int _write(int file, const char *bytes, int length)
{
    (void)file;
    keel_console_write(bytes, (size_t)length);
    return length;
}

void *_sbrk(ptrdiff_t more)
{
    extern char __heap_start[], __heap_end[];
    static char *top = __heap_start;
    if (more > __heap_end - top) {
        return (void *)-1;
    }
    top += more;
    return top - more;
}

__attribute__((alias("unsupported"))) int _close(void), _fstat(void), _isatty(void), _lseek(void),
    _read(void), _open(void), _gettimeofday(void), _times(void), _fini(void);
#endif

/* The library's own needs signals. */
void abort(void)
{
    __builtin_trap();
}
