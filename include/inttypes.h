/* newlib's header, with all of its format macros. */
#pragma once

#include <machine/_default_types.h> /* without it, the macros for intmax_t are those for int */
#include <newlib.h>
#include <stdint.h>

/* It has those for 64 bits only if <stdint.h> is newlib's, which says these. GCC's does not. */
#define __int64_t_defined       1
#define __int_least64_t_defined 1
#define __int_fast64_t_defined  1

/* It has those that scan 8 bits only if scanf knows "hh", as keel's does. */
#ifndef _WANT_IO_C99_FORMATS
#define _WANT_IO_C99_FORMATS 1
#endif

#include_next <inttypes.h>
