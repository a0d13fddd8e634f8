/* The message of a sanitizer's panic, which is put together a piece at a time. Nothing else runs
 * once the first piece is in, so one buffer serves. */
#pragma once

#include <stdarg.h>

#include "crt/runtime.h"

/* Masks interrupts, and adds to the message as printf would. What does not fit is dropped. */
__attribute__((format(printf, 1, 2))) void __keel_say(const char *format, ...);

_Noreturn void __keel_panic_as_said(int code, uintptr_t detail, const void *caller);
