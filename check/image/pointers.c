/* Finds the words of data that are addresses. Relocations, if the link kept them, tell those from
 * numbers, which matters where flash starts at 0. */
#include <stdlib.h>

#include "check/image/program.h"

/* R_ARM_THM_ALU_ABS_G0_NC and SHF_ARM_PURECODE, which <elf.h> lacks. */
enum { THUMB_LOW_BYTE = 132, PURE_CODE = 0x20000000 };

static void add_pointer(struct program *program, uint32_t address)
{
    uint32_t value;
    if (read_memory(program, address, 4, &value) && section_around(program, value)) {
        APPEND(program->pointers, (struct pointer){address, value, false});
    }
}

static void mark_relocated(const struct program *program, uint32_t address)
{
    struct function *function = function_at(program, address);
    if (function) {
        function->relocated = true;
    }
}

static bool is_branch_relocation(unsigned type)
{
    return type == R_ARM_CALL || type == R_ARM_JUMP24 || type == R_ARM_PC24 ||
           type == R_ARM_THM_PC22 || type == R_ARM_THM_JUMP24 || type == R_ARM_THM_JUMP19 ||
           type == R_ARM_THM_PC11 || type == R_ARM_THM_PC9 || type == R_ARM_PREL31 ||
           type == R_ARM_V4BX || type == R_ARM_NONE;
}

/* A size that the script has worked out would pass for a label where flash starts at 0. */
static bool is_scripts_number(const struct program *program, const struct relocation *word)
{
    uint32_t value;
    bool is_inside = read_memory(program, word->place, 4, &value) && value == word->target &&
                     instruction_at(program, value) && !function_at(program, value);
    for (size_t i = 0; is_inside && i < program->image->symbols.count; i++) {
        const struct symbol *symbol = &program->image->symbols.at[i];
        if (symbol->section == SHN_ABS && symbol->value == value) {
            return true;
        }
    }
    return false;
}

static void follow_relocations(struct program *program)
{
    relocations all = image_relocations(program->image);
    program->has_relocations = all.count != 0;
    for (const struct relocation *one = all.at; one != all.at + all.count; one++) {
        program->builds_addresses |= one->type == THUMB_LOW_BYTE;
        if (one->type == R_ARM_ABS32 || one->type == R_ARM_TARGET1) {
            if (!is_scripts_number(program, one)) {
                add_pointer(program, one->place);
            }
        } else if (!is_branch_relocation(one->type)) {
            mark_relocated(program, one->target);
        }
    }
}

static bool is_code(const struct program *program, uint32_t word)
{
    size_t count = COUNT_UP_TO(program->code, word + 3);
    return count && program->code.at[count - 1].address + program->code.at[count - 1].size > word;
}

/* What a linker script writes, as with LONG(handler), has no relocation. So in a section of the
 * script's own making, a function's address counts wherever it stands outside every symbol. */
static bool may_be_scripted(const struct program *program, const struct section *section,
                            uint32_t address)
{
    uint32_t value;
    return !starts_with(section->name, ".text") && !starts_with(section->name, ".rodata") &&
           read_memory(program, address, 4, &value) && function_pointed_at(program, value) &&
           !object_around(program, address) && !function_around(program, address);
}

static void scan(struct program *program, const struct section *section)
{
    for (uint32_t at = -section->address & 3; at + 4 <= section->size && at + 4 > at; at += 4) {
        uint32_t address = section->address + at;
        if ((!program->has_relocations || may_be_scripted(program, section, address)) &&
            !is_code(program, address)) {
            add_pointer(program, address);
        }
    }
}

void find_pointers(struct program *program)
{
    follow_relocations(program);
    for (size_t i = 0; i < program->extents.count; i++) {
        const struct section *section = program->extents.at[i].section;
        program->builds_addresses |= !program->has_relocations && (section->flags & PURE_CODE);
        if (section->bytes && section->type != SHT_ARM_EXIDX) {
            scan(program, section);
        }
    }
    SORT_BY_ADDRESS(program->pointers);
    size_t count = 0;
    for (size_t i = 0; i < program->pointers.count; i++) {
        struct pointer pointer = program->pointers.at[i];
        if (count && program->pointers.at[count - 1].address == pointer.address) {
            continue;
        }
        program->pointers.at[count++] = pointer;
        mark_relocated(program, pointer.value);
        if (instruction_at(program, pointer.value) && !function_at(program, pointer.value)) {
            APPEND(program->labels, pointer.value & ~1U);
        }
    }
    program->pointers.count = count;
    SORT_BY_ADDRESS(program->labels);
}
