/* Judges every reference in a module that was linked with --emit-relocs. ld's own -pie would pass
 * some that are wrong, such as code that reaches a variable by its distance, and it would leave the
 * loader to guess from a pointer's value whether it belongs to the image or the workspace. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "module/host/link/module.h"

enum { FAULTS_SHOWN = 12 };

/* Numbers from "ELF for the Arm Architecture" that <elf.h> lacks, or has under older names. */
enum { R_THM_CALL = 10, R_THM_JUMP11 = 102, R_THM_JUMP8 = 103, R_GOT_BREL = 26, R_GOTOFF32 = 24 };

enum kind { IGNORED, POINTER, ABSOLUTE, DISTANCE, THROUGH_GOT, FROM_STATIC_BASE, UNSUPPORTED };

struct reference {
    uint32_t place;
    enum kind kind;
    GElf_Sym target;
    const char *target_name;
};

static enum kind kind_of(uint32_t type)
{
    switch (type) {
    case R_ARM_NONE:
    case R_ARM_V4BX:
        return IGNORED;
    case R_ARM_ABS32:
    case R_ARM_ABS32_NOI:
    case R_ARM_TARGET1:
        return POINTER;
    case R_ARM_ABS16:
    case R_ARM_ABS12:
    case R_ARM_THM_ABS5:
    case R_ARM_ABS8:
    case R_ARM_MOVW_ABS_NC:
    case R_ARM_MOVT_ABS:
    case R_ARM_THM_MOVW_ABS_NC:
    case R_ARM_THM_MOVT_ABS:
        return ABSOLUTE;
    case R_ARM_PC24:
    case R_ARM_REL32:
    case R_ARM_REL32_NOI:
    case R_ARM_PREL31:
    case R_ARM_PLT32:
    case R_ARM_CALL:
    case R_ARM_JUMP24:
    case R_THM_CALL:
    case R_ARM_THM_JUMP24:
    case R_ARM_THM_JUMP19:
    case R_THM_JUMP11:
    case R_THM_JUMP8:
    case R_ARM_THM_PC8:
    case R_ARM_THM_PC12:
    case R_ARM_THM_ALU_PREL_11_0:
    case R_ARM_MOVW_PREL_NC:
    case R_ARM_MOVT_PREL:
    case R_ARM_THM_MOVW_PREL_NC:
    case R_ARM_THM_MOVT_PREL:
        return DISTANCE;
    case R_GOT_BREL:
        return THROUGH_GOT;
    case R_GOTOFF32:
        return FROM_STATIC_BASE;
    default:
        return UNSUPPORTED;
    }
}

/* An undefined weak symbol is 0, and an absolute one is a register or a routine in ROM. */
static bool is_fixed(const GElf_Sym *symbol)
{
    return symbol->st_shndx == SHN_UNDEF || symbol->st_shndx >= SHN_LORESERVE;
}

/* Returns what is wrong with the reference, or NULL. */
static const char *fault_of(const struct linked_module *module, const struct reference *reference)
{
    bool fixed = is_fixed(&reference->target);
    enum module_base from = base_of(module, reference->place);
    enum module_base to = base_of(module, (uint32_t)reference->target.st_value);
    switch (reference->kind) {
    case POINTER:
        return fixed || from == BASE_WORKSPACE ? NULL : "holds the absolute address of";
    case ABSOLUTE:
        return fixed ? NULL : "holds the absolute address of";
    case DISTANCE:
        /* ld turns a call to an undefined weak function into a nop. */
        return reference->target.st_shndx == SHN_UNDEF || (!fixed && from == to)
                   ? NULL
                   : "depends on its distance from";
    case FROM_STATIC_BASE:
        return !fixed && to == BASE_WORKSPACE ? NULL : "depends on the workspace's distance from";
    case UNSUPPORTED:
        return "does not use r9 to reach";
    default:
        return NULL;
    }
}

/* Returns the name of the function, object or label that `address` lies in. */
static const char *name_at(const struct image *elf, uint32_t address)
{
    const struct symbol *best = NULL;
    for (size_t i = 0; i < elf->symbols.count; i++) {
        const struct symbol *symbol = &elf->symbols.at[i];
        uint32_t start = symbol->type == STT_FUNC ? symbol->value & ~1U : symbol->value;
        if (symbol->name[0] && symbol->name[0] != '$' && symbol->section < SHN_LORESERVE &&
            start <= address && (!best || symbol->value >= best->value)) {
            best = symbol;
        }
    }
    return best ? best->name : "the module";
}

static void note_fixup(struct linked_module *module, const struct reference *reference)
{
    if (is_fixed(&reference->target)) {
        return;
    }
    struct fixup fixup = {reference->place, base_of(module, (uint32_t)reference->target.st_value)};
    if (reference->kind == THROUGH_GOT) {
        memcpy(&fixup.address, image_bytes(module->elf, reference->place, 4), 4);
        fixup.address += module->origins[BASE_WORKSPACE];
    }
    if (reference->kind == THROUGH_GOT || reference->kind == POINTER) {
        APPEND(module->fixups, fixup);
    }
    const char *section = module->elf->sections.at[reference->target.st_shndx].name;
    module->uses_heap |= strcmp(section, ".heap") == 0;
}

static struct reference read_reference(const struct image *elf, const GElf_Shdr *table,
                                       const GElf_Rel *entry)
{
    struct reference reference = {.place = (uint32_t)entry->r_offset,
                                  .kind = kind_of(GELF_R_TYPE(entry->r_info))};
    Elf_Scn *symbols = elf_getscn(elf->elf, table->sh_link);
    GElf_Shdr header;
    gelf_getshdr(symbols, &header);
    gelf_getsym(elf_getdata(symbols, NULL), (int)GELF_R_SYM(entry->r_info), &reference.target);
    reference.target_name = GELF_ST_TYPE(reference.target.st_info) == STT_SECTION
                                ? elf->sections.at[reference.target.st_shndx].name
                                : elf_strptr(elf->elf, header.sh_link, reference.target.st_name);
    return reference;
}

static void read_table(struct linked_module *module, Elf_Scn *section, size_t *faults)
{
    const struct image *elf = module->elf;
    GElf_Shdr table;
    gelf_getshdr(section, &table);
    if (table.sh_type != SHT_REL || !(elf->sections.at[table.sh_info].flags & SHF_ALLOC)) {
        return;
    }
    GElf_Rel entry;
    for (int i = 0; gelf_getrel(elf_getdata(section, NULL), i, &entry); i++) {
        struct reference reference = read_reference(elf, &table, &entry);
        const char *fault = fault_of(module, &reference);
        if (!fault) {
            note_fixup(module, &reference);
        } else if (++*faults <= FAULTS_SHOWN) {
            fprintf(stderr, "%s: `%s' %s `%s'\n", module->name, name_at(elf, reference.place),
                    fault, reference.target_name);
        }
    }
}

static void check_sections(const struct linked_module *module)
{
    for (size_t i = 0; i < module->elf->sections.count; i++) {
        const struct section *section = &module->elf->sections.at[i];
        if (!(section->flags & SHF_ALLOC) || section->size == 0) {
            continue;
        }
        if (section->flags & SHF_TLS) {
            die("%s: " NO_THREAD_LOCALS, module->name);
        }
        if ((section->flags & SHF_EXECINSTR) &&
            base_of(module, section->address) == BASE_WORKSPACE) {
            die("%s: a module cannot have code among its data, as in %s; to run it from RAM, load "
                "the whole image from there",
                module->name, section->name);
        }
    }
}

static int by_address(const void *left, const void *right)
{
    uint32_t a = ((const struct fixup *)left)->address;
    uint32_t b = ((const struct fixup *)right)->address;
    return (a > b) - (a < b);
}

/* Many references share one word of the GOT, which must be fixed once. */
static void drop_repeats(struct linked_module *module)
{
    struct fixup *fixups = module->fixups.at;
    size_t kept = 0;
    if (fixups) {
        qsort(fixups, module->fixups.count, sizeof *fixups, by_address);
        for (size_t i = 0; i < module->fixups.count; i++) {
            if (kept == 0 || fixups[i].address != fixups[kept - 1].address) {
                fixups[kept++] = fixups[i];
            }
        }
    }
    module->fixups.count = kept;
}

void find_fixups(struct linked_module *module)
{
    check_sections(module);
    if (image_symbol(module->elf, "__stack_chk_fail")) {
        die("%s: GCC's stack protector does not use r9 to reach its guard; compile a module with "
            "-fno-stack-protector",
            module->name);
    }
    size_t faults = 0;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(module->elf->elf, section));) {
        read_table(module, section, &faults);
    }
    if (faults) {
        die("%s cannot be relocated, because of %zu such reference%s.\n"
            "  In C or C++, compile with the flags of `keel-config --module`.\n"
            "  In assembler, use keel_address, and keep tables of pointers in .data.\n"
            "  For a function of libm or another built library, use KEEL_IMPORT.\n"
            "  For std::string, compile with -std=c++20.",
            module->name, faults, faults == 1 ? "" : "s");
    }
    drop_repeats(module);
}
