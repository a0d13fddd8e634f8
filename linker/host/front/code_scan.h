/* What a Cortex-M image's instructions show that its symbols do not. */
#pragma once

#include "host/image.h"

enum special_register { SPECIAL_PSP = 9, SPECIAL_CONTROL = 20 };

/* The number of `msr` instructions that write it. Data that looks like one counts too. */
int count_writes(const struct image *image, enum special_register target);

/* Whether the Thumb function at `address` is an empty endless loop, at any level of optimisation.
 */
bool only_spins(const struct image *image, uint32_t address);

/* Whether the code stores to MPU_CTRL through an address that the same function has loaded. */
bool writes_mpu_control(const struct image *image);
