#include "qemu/device/sanitizer/words.h"

#include <stdio.h>

static char message[256];
static size_t length;

void __keel_say(const char *format, ...)
{
    port_mask();
    va_list arguments;
    va_start(arguments, format);
    length += (size_t)vsnprintf(message + length, sizeof message - length, format, arguments);
    va_end(arguments);
    length = length < sizeof message ? length : sizeof message - 1;
}

void __keel_panic_as_said(int code, uintptr_t detail, const void *caller)
{
    length = 0;
    PANIC(code, message, detail, caller);
}
