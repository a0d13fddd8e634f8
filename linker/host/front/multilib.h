#pragma once

#include "host/util.h"

/* Returns the multilib that the compiler's flags call for, such as "thumb/v7-m/nofp" or ".", given
 * the link's -L folders. Adds to `missing` those of its folders that GCC failed to list. */
const char *multilib_find(strings folders, strings *missing);
