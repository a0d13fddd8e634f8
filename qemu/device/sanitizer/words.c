#include "qemu/device/sanitizer/words.h"

#include <stdio.h>

/* The script adds room after it for a program whose traces can be long. */
__attribute__((section(".bss.__keel_message"))) static char message[256];
extern char __keel_message_end[] __attribute__((weak));
static size_t length;

void __keel_say(const char *format, ...)
{
    port_mask();
    size_t room =
        __keel_message_end ? (uintptr_t)__keel_message_end - (uintptr_t)message : sizeof message;
    va_list arguments;
    va_start(arguments, format);
    length += (size_t)vsnprintf(message + length, room - length, format, arguments);
    va_end(arguments);
    length = length < room ? length : room - 1;
}

/* The link checks that call too, but a message has no bad argument. */
KEEL_STACK_FACT("recursion __keel_say 1");

void __keel_panic_as_said(int code, uintptr_t detail, const void *caller)
{
    length = 0;
    PANIC(code, message, detail, caller);
}
