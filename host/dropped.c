#include <string.h>

#include "host/section_faults.h"

enum { RESET_SLOT = 1, LAST_FAULT_SLOT = 7, CORE_SLOTS = 16 };

struct search {
    const struct image *image;
    input_symbols inputs;
    link_faults *found;
};

/* A word of a vector table that holds an address. */
struct entry {
    unsigned slot;
    const char *name;
    bool is_local;
};
typedef LIST(struct entry) entries;

static bool starts_with_any(const char *name, const char *const *starts, size_t count)
{
    for (size_t i = 0; i < count; i++) {
        if (starts_with(name, starts[i])) {
            return true;
        }
    }
    return false;
}

bool is_table_section(const char *name)
{
    static const char *const tables[] = {".isr_vec", ".vector",        ".intvec",
                                         "vectors",  ".fixed_vectors", ".application_vectors"};
    return starts_with_any(name, tables, COUNT(tables));
}

bool is_ordinary_section(const char *name)
{
    static const char *const ordinary[] = {
        ".text",       ".rodata", ".data", ".bss",     ".tdata",     ".tbss",        ".ARM.",
        ".eh_frame",   ".gcc_",   ".gnu.", ".group",   ".debug",     ".comment",     ".note",
        ".fini_array", ".keel",   "keel_", ".progmem", ".flashdata", ".binary_info", ".ram_vector"};
    return starts_with_any(name, ordinary, COUNT(ordinary)) && strstr(name, ".$") == NULL;
}

/* A variable of the section, as the image has it; or NULL. */
static const struct symbol *linked_variable(const struct search *search,
                                            const struct object_file *object, Elf_Scn *section)
{
    const struct symbol *linked = NULL;
    GElf_Sym symbol;
    for (int i = 1; linked == NULL && gelf_getsym(object->symbols, i, &symbol) != NULL; i++) {
        if (symbol.st_shndx == elf_ndxscn(section) && GELF_ST_TYPE(symbol.st_info) == STT_OBJECT) {
            linked = image_symbol(search->image, object_symbol_name(object, &symbol));
            /* A library's member may not be linked, and yet share a name with the program. */
            linked = linked && object->member && linked->size != symbol.st_size ? NULL : linked;
        }
    }
    return linked;
}

static entries entries_of(const struct object_file *object, Elf_Scn *table, unsigned first_slot)
{
    entries all = {0};
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(object->elf, section)) != NULL;) {
        if (!gelf_getshdr(section, &header) || header.sh_type != SHT_REL ||
            header.sh_info != elf_ndxscn(table)) {
            continue;
        }
        Elf_Data *data = elf_getdata(section, NULL);
        GElf_Rel word;
        GElf_Sym symbol;
        for (int i = 0; gelf_getrel(data, i, &word) != NULL; i++) {
            if (GELF_R_TYPE(word.r_info) == R_ARM_ABS32 &&
                gelf_getsym(object->symbols, (int)GELF_R_SYM(word.r_info), &symbol) &&
                (GELF_ST_TYPE(symbol.st_info) == STT_FUNC || symbol.st_shndx == SHN_UNDEF)) {
                APPEND(all, (struct entry){first_slot + (unsigned)(word.r_offset / 4),
                                           object_symbol_name(object, &symbol),
                                           GELF_ST_BIND(symbol.st_info) == STB_LOCAL});
            }
        }
    }
    return all;
}

/* A table's catch-all fills several slots, some of the core's own among them. */
static bool is_default(entries table, const char *name)
{
    size_t slots = 0;
    bool serves_core = false;
    for (size_t i = 0; i < table.count; i++) {
        if (strcmp(table.at[i].name, name) == 0) {
            slots++;
            serves_core |= table.at[i].slot < CORE_SLOTS;
        }
    }
    return slots > 1 && serves_core;
}

/* A library may hold tables for many parts, so there any slot of the image's will do. */
static bool is_in_vector(const struct image *image, struct entry entry, bool any_slot)
{
    const struct section *table = image_section(image, ".isr_vector");
    const struct symbol *handler = image_symbol(image, entry.name);
    for (uint32_t slot = 0; handler && table && table->bytes && slot < table->size / 4; slot++) {
        uint32_t word;
        memcpy(&word, table->bytes + sizeof word * slot, sizeof word);
        if (word == (handler->value | 1) && (any_slot || slot == entry.slot)) {
            return true;
        }
    }
    return false;
}

static const char *name_for(unsigned slot)
{
    static const char *const core[CORE_SLOTS] = {
        [2] = "NMI",        [3] = "HardFault",   [4] = "MemManage", [5] = "BusFault",
        [6] = "UsageFault", [7] = "SecureFault", [11] = "SVC",      [12] = "DebugMon",
        [14] = "PendSV",    [15] = "SysTick"};
    if (slot >= CORE_SLOTS) {
        return text("IRQ%u_Handler", slot - CORE_SLOTS);
    }
    return core[slot] != NULL ? text("%s_Handler", core[slot]) : NULL;
}

/* keel's own start-up and fault reports stand in for the first few, so those are only doubtful. */
static void check_table(const struct search *search, const struct object_file *object,
                        entries table)
{
    for (const struct entry *entry = table.at; entry != table.at + table.count; entry++) {
        const char *meant = name_for(entry->slot);
        bool is_early = entry->slot <= LAST_FAULT_SLOT;
        bool is_real = entry->is_local ? !is_early && !object->member
                                       : inputs_find(search->inputs, entry->name, "T") != NULL;
        if (!is_real || (meant == NULL && entry->slot != RESET_SLOT) ||
            (meant != NULL && strcmp(meant, entry->name) == 0) || is_default(table, entry->name) ||
            is_in_vector(search->image, *entry, object->member != NULL)) {
            continue;
        }
        APPEND(*search->found,
               (struct link_fault){
                   "own-vectors", entry->name,
                   text("%s would never run, since keel's vector table replaces the one in %s",
                        entry->name, object->place),
                   text("%s, or keep your own start-up with --no-startup",
                        meant != NULL ? text("make it a global function named %s", meant)
                                      : "move what it must do to SystemInit and drop that table"),
                   is_early});
    }
}

static bool is_all_zero(Elf_Scn *section)
{
    const Elf_Data *data = elf_getdata(section, NULL);
    for (size_t i = 0; data != NULL && data->d_buf != NULL && i < data->d_size; i++) {
        if (((const uint8_t *)data->d_buf)[i] != 0) {
            return false;
        }
    }
    return true;
}

static void doubt(link_faults *found, const char *section, const char *message, const char *remedy)
{
    APPEND(*found, (struct link_fault){"dropped-section", section, message, remedy, true});
}

void find_lost_section(const struct image *image, const char *section, const char *place,
                       link_faults *found)
{
    if (image_section(image, section) == NULL && strcmp(section, ".FlashConfig") != 0 &&
        strcmp(section, ".flashconfig") != 0) {
        doubt(found, section, text("%s is not in the image, since nothing refers to it", place),
              text("link with -u and a symbol of it, or with -Wl,--section-start=%s=ADDRESS",
                   section));
    }
}

/* An ordinary variable of the same name, from another file, would be in .bss too. */
static bool has_no_value(const struct image *image, const struct symbol *variable, const char *from)
{
    const struct section *home =
        variable->section < image->sections.count ? &image->sections.at[variable->section] : NULL;
    return home != NULL && home->type == SHT_NOBITS &&
           (strcmp(home->name, ".bss") != 0 || strstr(from, "_bss") != NULL);
}

static void check_data(const struct search *search, const struct object_file *object,
                       Elf_Scn *section, const GElf_Shdr *header, const char *name)
{
    if (header->sh_flags & SHF_EXECINSTR || is_ordinary_section(name)) {
        return;
    }
    const char *place = text("%s in %s", name, object->place);
    const struct symbol *variable = linked_variable(search, object, section);
    if (variable != NULL && has_no_value(search->image, variable, name) && !is_all_zero(section)) {
        doubt(search->found, name, text("the initial values of %s are ignored", place),
              "start-up sets no values there, so remove them or use a data section");
    } else if (variable != NULL) {
        find_missed_bank(search->image, name, place, variable->value, search->found);
    } else if (!(header->sh_flags & SHF_WRITE) && !object->member) {
        find_lost_section(search->image, name, place, search->found);
    }
}

static void check_section(const struct search *search, const struct object_file *object,
                          Elf_Scn *section, const GElf_Shdr *header, const char *name)
{
    if (!is_table_section(name)) {
        check_data(search, object, section, header, name);
        if (object->member && strcmp(name, "keel_tests") == 0 &&
            image_section(search->image, name) != NULL &&
            linked_variable(search, object, section) == NULL) {
            doubt(search->found, name, text("the tests in %s are left out", object->place),
                  "link that library between -Wl,--whole-archive and -Wl,--no-whole-archive");
        }
        return;
    }
    /* An ARM7's table is code. A table that the program refers to is one that it installs. */
    bool is_arm7 = image_symbol(search->image, "__keel_reset_vector") != NULL;
    if (!is_arm7 &&
        (strcmp(name, ".isr_vector") == 0 || image_section(search->image, name) == NULL)) {
        unsigned first_slot = starts_with(name, ".application") ? CORE_SLOTS : 0;
        check_table(search, object, entries_of(object, section, first_slot));
    }
}

static void check_object(const struct search *search, const struct object_file *object)
{
    size_t names = 0;
    GElf_Shdr header;
    elf_getshdrstrndx(object->elf, &names);
    for (Elf_Scn *section = NULL; (section = elf_nextscn(object->elf, section)) != NULL;) {
        if (gelf_getshdr(section, &header) && header.sh_size != 0 &&
            (header.sh_type == SHT_PROGBITS || header.sh_type == SHT_NOBITS)) {
            const char *name = elf_strptr(object->elf, names, header.sh_name);
            /* Assemblers' tables often lack the flag for taking up memory. */
            if (name != NULL && (header.sh_flags & SHF_ALLOC || strstr(name, "vec") != NULL)) {
                check_section(search, object, section, &header, name);
            }
        }
    }
}

void find_dropped(const struct image *image, input_symbols inputs, link_faults *found)
{
    for (size_t i = 0; i < inputs.objects.count; i++) {
        check_object(&(struct search){image, inputs, found}, &inputs.objects.at[i]);
    }
}
