#include "check/report/budget.h"

#include <string.h>

static bool is_stack(const struct section *section)
{
    return section->type == SHT_NOBITS && strcasestr(section->name, "stack");
}

static uint64_t less(uint64_t whole, uint64_t part)
{
    return whole > part ? whole - part : 0;
}

static void take_share(budget *rows, const struct image *image, const char *fact,
                       struct budget_row row)
{
    uint32_t flash, ram;
    if (image_pair(image, fact, &flash, &ram) && flash != UINT32_MAX) {
        row.flash = flash;
        row.ram = ram;
        row.has_flash = row.has_ram = true;
        rows->at[0].flash = less(rows->at[0].flash, flash);
        rows->at[0].ram = less(rows->at[0].ram, ram);
        rows->at[0].label = "program";
        APPEND(*rows, row);
    }
}

/* Between the sections of the main RAM, and between the last of them and the heap. */
static uint64_t padding(const struct image *image, uint32_t heap)
{
    uint32_t origin, size;
    const char *startup = image_fact(image, "startup");
    if (!image_pair(image, "ram", &origin, &size) || !startup || strcmp(startup, "yes") != 0) {
        return 0;
    }
    uint64_t rest = less(heap, origin);
    for (size_t i = 0; i < image->sections.count; i++) {
        const struct section *section = &image->sections.at[i];
        if ((section->flags & SHF_ALLOC) && section->address - origin < size) {
            rest = less(rest, section->size);
        }
    }
    return rest;
}

/* With the gaps between the sections, unless one of them has been put far away on purpose. */
static uint64_t with_gaps(const struct image *image, uint64_t contents)
{
    enum { LARGEST_GAP = 4096 };
    uint32_t origin, size;
    uint64_t end = 0;
    GElf_Phdr segment;
    for (int i = 0;
         image_pair(image, "flash", &origin, &size) && gelf_getphdr(image->elf, i, &segment); i++) {
        uint64_t start = segment.p_paddr - origin;
        if (segment.p_type == PT_LOAD && segment.p_filesz && start < size &&
            start + segment.p_filesz > end) {
            end = start + segment.p_filesz;
        }
    }
    return end - contents < LARGEST_GAP ? end : contents;
}

budget make_budget(const struct program *program, stacks all)
{
    const struct image *image = program->image;
    struct budget_row own = {"program", "program and libraries", 0, 0, true, true};
    struct budget_row stack = {"stacks", "stacks", .has_ram = true};
    for (size_t i = 0; i < image->sections.count; i++) {
        const struct section *section = &image->sections.at[i];
        if ((section->flags & SHF_ALLOC) && is_stack(section)) {
            stack.ram += section->size;
        } else if (section->flags & SHF_ALLOC) {
            own.flash += section->bytes ? section->size : 0;
            own.ram += image_is_ram(image, section) ? section->size : 0;
        }
    }
    const struct symbol *end = image_symbol(image, "_end"),
                        *ram_end = image_symbol(image, "__ram_end");
    struct budget_row heap = {"heap", "left for the heap", .has_ram = end && ram_end};
    heap.ram = heap.has_ram ? less(ram_end->value, end->value) : 0;
    if (stack.ram == 0 && all.at[0].has_size) {
        stack.ram = all.at[0].size;
    }
    own.flash = with_gaps(image, own.flash);
    own.ram += heap.has_ram ? padding(image, end->value) : 0;
    struct budget_row total = {"total", "total", own.flash, own.ram + stack.ram + heap.ram,
                               true,    true};

    budget rows = {0};
    APPEND(rows, own);
    take_share(&rows, image, "keel-uses", (struct budget_row){.key = "keel", .label = "keel"});
    take_share(&rows, image, "libraries-use",
               (struct budget_row){.key = "libraries", .label = "other libraries"});
    APPEND(rows, stack);
    if (heap.has_ram) {
        APPEND(rows, heap);
    }
    APPEND(rows, total);
    uint32_t origin, size;
    if (image_pair(image, "flash", &origin, &size)) {
        APPEND(rows, (struct budget_row){"free", "free", less(size, total.flash), 0, true, false});
    }
    return rows;
}
