/* The console and the exit of an image that runs under QEMU or a debugger. */
#include <keel/console.h>
#include <stdlib.h>

#include "crt/panic.h"
#include "crt/semihosting.h"

REPLACEABLE void keel_console_write(const char *bytes, size_t length)
{
    for (const char *end = bytes + length; bytes != end; bytes++) {
        port_semihost(SYS_WRITEC, bytes);
    }
}

/* Not SYS_READC, which cannot report the end of the input. */
REPLACEABLE int keel_console_read(void)
{
    static uintptr_t handle;
    if (!handle) {
        const uintptr_t open[] = {(uintptr_t) ":tt", 0, 3};
        handle = port_semihost(SYS_OPEN, open);
    }
    uint8_t byte = 0;
    const uintptr_t read[] = {handle, (uintptr_t)&byte, 1};
    return port_semihost(SYS_READ, read) ? -1 : byte;
}

REPLACEABLE void _Exit(int status)
{
    port_check_stacks();
    uintptr_t reason = APPLICATION_EXIT;
    if (status) {
        /* The host keeps only the low byte, and a failure must not read as success. */
        const uintptr_t block[] = {reason, (uint8_t)status ? (uintptr_t)status : 1};
        /* Only this call carries a status, and a debugger need not have it. */
        port_semihost(SYS_EXIT_EXTENDED, block);
        reason -= APPLICATION_EXIT - RUN_TIME_ERROR;
    }
    for (;;) {
        port_semihost(SYS_EXIT, (const void *)reason);
    }
}

REPLACEABLE void __keel_stop(void)
{
    _Exit(PANIC_STATUS);
}
