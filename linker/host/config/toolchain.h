/* Where the GNU toolchain keeps what clang borrows. Each asks arm-none-eabi-gcc, or dies. */
#pragma once

#include "linker/host/config/options.h"

struct headers {
    strings cxx, c;
};

struct headers toolchain_headers(const struct options *options, bool with_cxx);

/* The folders of the target's multilib, and then the folder of the default libgcc. */
strings toolchain_libraries(const struct options *options);
