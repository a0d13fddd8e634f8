/* What a link with keel's script drops, or puts where the program did not mean it to go. The front
 * reports these, and keel-check can for an image that was linked without the front. */
#pragma once

#include "host/link_faults.h"

/* Each appends to `found`. */

/* dropped.c: handlers that only a vector table of the program's own names, sections of constants
 * that nothing refers to, initial values that start-up never gives, variables that ask for another
 * memory, and tests left in a library. An LTO object shows none of this. */
void find_dropped(const struct image *image, input_symbols inputs, link_faults *found);

/* dropped.c: an input section that the link dropped, unless the image has others of its name. */
void find_lost_section(const struct image *image, const char *section, const char *place,
                       link_faults *found);

/* misplaced.c: zeros that take up flash, code that asks for RAM, sections that are not loaded, more
 * .noinit than a bootloader spares, and flash words that lock the part. */
void find_misplaced(const struct image *image, link_faults *found);

/* misplaced.c: an input section of variables at `address` whose name asks for another memory,
 * or to be kept across a reset. */
void find_missed_bank(const struct image *image, const char *section, const char *place,
                      uint32_t address, link_faults *found);

/* Whether compilers or SDKs fill sections of this name with things that may well go unused. */
bool is_ordinary_section(const char *name);

/* Whether the name starts as those do in which start-up files put a vector table. */
bool is_table_section(const char *name);
