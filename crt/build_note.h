/* The ELF note in which the linker puts the build ID. */
#pragma once

#include <stdint.h>

struct build_note {
    uint32_t name_size, id_size, type;
    char name[4];
    uint32_t id[];
};

/* From the script. A program's own has no note, and the size is 0 if the link made none. */
extern const struct build_note __keel_build_note __attribute__((weak));
extern const char __keel_build_note_size[] __attribute__((weak));
