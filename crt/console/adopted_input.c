/* The console's input on a part whose program does not define it. adopt.h explains the choice. */
#include <keel/console.h>
#include <unistd.h>

#include "crt/runtime.h"

int _read(int file, void *bytes, size_t length);

REPLACEABLE int __keel_from_read(void)
{
    unsigned char byte;
    return _read(STDIN_FILENO, &byte, 1) > 0 ? byte : -1;
}

REPLACEABLE int keel_console_read(void)
{
    return __keel_from_read();
}
