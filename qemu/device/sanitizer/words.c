#include "qemu/device/sanitizer/words.h"

#include <stdio.h>

#include "qemu/device/sanitizer/blocks.h"

/* The longest tells who allocated a block and who freed it. */
static char message[176 + 2 * MOST_CALLS * CALL_LETTERS];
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

/* The link checks that call too, but a message has no bad argument. */
KEEL_STACK_FACT("recursion __keel_say 1");

void __keel_panic_as_said(int code, uintptr_t detail, const void *caller)
{
    length = 0;
    PANIC(code, message, detail, caller);
}
