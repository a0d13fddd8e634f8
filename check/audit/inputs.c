/* Reads the link's objects and libraries. */
#include <ar.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "check/audit/audit.h"

/* libelf finds no sections in an object whose table of them, which comes last, is cut short. */
static bool has_sections(Elf *elf)
{
    return elf_kind(elf) != ELF_K_ELF || elf_nextscn(elf, NULL);
}

static bool is_whole_library(int file, Elf *library)
{
    size_t count = 0;
    const Elf_Arsym *index = elf_getarsym(library, &count);
    bool whole = true;
    for (Elf_Cmd next = ELF_C_READ_MMAP; whole && next != ELF_C_NULL;) {
        Elf *member = elf_begin(file, next, library);
        whole = has_sections(member);
        next = elf_next(member);
        elf_end(member);
    }
    /* The index ends with an empty entry, after that of the last member. */
    return whole && (!index || count < 2 || elf_rand(library, index[count - 2].as_off) != 0);
}

static bool is_whole(int file)
{
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    bool whole =
        elf && (elf_kind(elf) == ELF_K_AR ? is_whole_library(file, elf) : has_sections(elf));
    elf_end(elf);
    return whole;
}

/* nm would pass over such a file in silence, and the audit would then miss what is in it. */
static void check_input(const char *path)
{
    char start[sizeof(Elf32_Ehdr) + 1] = {0};
    FILE *file = fopen(path, "rb");
    if (!file || (fread(start, 1, sizeof start - 1, file) == 0 && ferror(file))) {
        die("%s: %s", path, strerror(errno));
    }
    if (!is_whole(fileno(file))) {
        die("%s: the file is truncated or damaged", path);
    }
    fclose(file);
    Elf32_Ehdr header;
    memcpy(&header, start, sizeof header);
    bool is_object =
        starts_with(start, ELFMAG) && header.e_machine == EM_ARM && header.e_type == ET_REL;
    if (!is_object && !starts_with(start, ARMAG) && !starts_with(start, "!<thin>\n")) {
        die("%s: neither an ARM object nor a library; a file of facts goes with --facts=FILE",
            path);
    }
}

input_symbols read_inputs(strings paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        check_input(paths.at[i]);
    }
    return inputs_read("arm-none-eabi-gcc-nm", NULL, paths);
}
