/* What the parts of the scanf family share. libc/number/reader.h reads the numbers. */
#pragma once

#include <stdarg.h>

#include "libc/number/reader.h"

/* Returns what scanf does. `in` is left at the first byte that was not used. */
int __keel_scan(struct reader *in, const char *format, va_list arguments);

/* __keel_read_real, under a name that --printf=int can replace without losing strtod. */
uint64_t __keel_scan_real(struct reader *in, unsigned form);
