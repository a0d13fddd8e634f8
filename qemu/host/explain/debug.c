/* The linker leaves the lines and frames of each function that it dropped at address 0, where most
 * boards have their flash. libdw would mix them with those of real code, so they are moved away in
 * this process's copy. */
#include "qemu/host/explain/debug.h"

#include <dwarf.h>
#include <string.h>

enum { NOWHERE_TOP_BYTE = 0xf0 };

/* Only libelf has the contents once libdw has decompressed them. */
static Elf_Data *contents_of(const struct image *image, const char *name)
{
    const struct section *section = image_section(image, name);
    size_t index = section ? (size_t)(section - image->sections.at) : 0;
    Elf_Data *data = index ? elf_getdata(elf_getscn(image->elf, index), NULL) : NULL;
    return data && data->d_buf ? data : NULL;
}

static void hide_dropped_lines(Elf_Data *data)
{
    static const uint8_t start_at_0[] = {0, 5, DW_LNE_set_address, 0, 0, 0, 0};
    uint8_t *at = data->d_buf, *end = at + data->d_size;
    while ((at = memmem(at, (size_t)(end - at), start_at_0, sizeof start_at_0))) {
        at += sizeof start_at_0;
        at[-1] = NOWHERE_TOP_BYTE;
    }
}

static void hide_dropped_frames(const struct image *image, Elf_Data *data)
{
    Dwarf_CFI_Entry entry;
    for (Dwarf_Off at = 0; dwarf_next_cfi(image->file, data, false, at, &at, &entry) == 0;) {
        /* An entry starts with its function's address and size. */
        if (!dwarf_cfi_cie_p(&entry) && entry.fde.end - entry.fde.start >= 8 &&
            memcmp(entry.fde.start, &(uint32_t){0}, 4) == 0) {
            memset((uint8_t *)entry.fde.start, 0, 8);
        }
    }
}

Dwarf *debug_information(const struct image *image)
{
    static Dwarf *dwarf;
    if (!dwarf && (dwarf = dwarf_begin_elf(image->elf, DWARF_C_READ, NULL))) {
        Elf_Data *lines = contents_of(image, ".debug_line");
        Elf_Data *frames = contents_of(image, ".debug_frame");
        if (lines) {
            hide_dropped_lines(lines);
        }
        if (frames) {
            hide_dropped_frames(image, frames);
        }
    }
    return dwarf;
}
