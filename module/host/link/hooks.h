/* Where the front meets modules. */
#pragma once

#include "linker/host/front/link.h"

/* What ld needs beyond its usual flags. They go after the user's. */
strings module_ld_flags(const struct link *link);

/* Checks the module that ld has written, and packs it. An output named NAME.elf stays, and the
 * image is NAME.kmod. Any other output becomes the image, and ld's file is kept as OUTPUT.elf. */
void module_finish(const struct link *link, const struct image *elf);

/* A link that fails must not leave the last image behind. */
void module_remove_old(const struct link *link);

/* Prints the remedies that apply only to a module. Returns true if no other advice would help. */
bool module_advise(const char *errors);
