/* The console's output on a part whose program does not define it. adopt.h explains the choice. */
#include <keel/console.h>
#include <stdio.h>
#include <unistd.h>

#include "crt/console/adopt.h"
#include "crt/console/owed.h"

int _write(int file, const void *bytes, size_t length);
int __io_putchar(int byte);

ADOPTER(write)
{
    for (int sent; length && (sent = _write(STDOUT_FILENO, bytes, length)) > 0; bytes += sent) {
        length -= (size_t)sent < length ? (size_t)sent : length;
    }
}

ADOPTER(io_putchar)
{
    while (length--) {
        __io_putchar((unsigned char)*bytes++);
    }
}

ADOPTER(fputc)
{
    while (length--) {
        fputc((unsigned char)*bytes++, stdout);
    }
}

ADOPTER(putchar)
{
    while (length--) {
        (putchar)((unsigned char)*bytes++);
    }
}

ADOPTER(nowhere)
{
    (void)bytes;
    (void)length;
}

REPLACEABLE void keel_console_write(const char *bytes, size_t length)
{
    /* The program's function may wait for a lock, or let the scheduler run. */
    if (settle_report() || &__keel_reports_at_once) {
        __keel_to_write(bytes, length);
    }
}
