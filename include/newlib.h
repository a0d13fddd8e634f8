/* Selects newlib-nano's configuration, so that its structs have the layout of -lc_nano. */
#pragma once

#if __has_include(<newlib-nano/newlib.h>)
#include <newlib-nano/newlib.h> /* Arm's toolchain, and those made from it */
#else
#include <nano/newlib.h> /* Debian's */
#endif

#include <keel/float_abi.h>
