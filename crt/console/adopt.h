/* A part with no keel_console_write adopts the first of _write, __io_putchar, fputc and putchar
 * that the program defines, and likewise _read or __io_getchar.
 *
 * adopted.c has a weak function that sends to each. keel's own version of one of these is alone in
 * its member of the library, which the linker therefore loads only if the program has none. That
 * member says NOT_ADOPTED, which overrides the weak function with one that tries the next. */
#pragma once

#include <stddef.h>

/* Weak, so that naming one loads no member. */
#define ADOPTER(name) __attribute__((weak)) void __keel_to_##name(const char *bytes, size_t length)

#define NOT_ADOPTED(name, next)                                                                    \
    ADOPTER(next);                                                                                 \
    void __keel_to_##name(const char *bytes, size_t length)                                        \
    {                                                                                              \
        __keel_to_##next(bytes, length);                                                           \
    }

#define WRITE_NOT_ADOPTED      NOT_ADOPTED(write, io_putchar)
#define IO_PUTCHAR_NOT_ADOPTED NOT_ADOPTED(io_putchar, fputc)
#define FPUTC_NOT_ADOPTED      NOT_ADOPTED(fputc, putchar)
#define PUTCHAR_NOT_ADOPTED    NOT_ADOPTED(putchar, nowhere)

#define READ_NOT_ADOPTED                                                                           \
    int __io_getchar(void);                                                                        \
    int __keel_from_read(void)                                                                     \
    {                                                                                              \
        return __io_getchar();                                                                     \
    }
