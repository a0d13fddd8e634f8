#include "check/types/layout.h"

#include <dwarf.h>

struct descent {
    struct program *program;
    types *found;
    int budget;
    bool untyped; /* it met raw storage, which could hold any pointer */
    bool in_union;
};

bool is_class(Dwarf_Die *type)
{
    int tag = dwarf_tag(type);
    return tag == DW_TAG_structure_type || tag == DW_TAG_class_type || tag == DW_TAG_union_type;
}

bool is_pointer(Dwarf_Die *type)
{
    int tag = dwarf_tag(type);
    return tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type ||
           tag == DW_TAG_rvalue_reference_type;
}

bool offset_of_member(Dwarf_Die *member, uint32_t *offset)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    Dwarf_Op *ops;
    size_t length;
    if (dwarf_hasattr(member, DW_AT_declaration) || dwarf_hasattr(member, DW_AT_data_bit_offset)) {
        return false;
    }
    if (dwarf_attr(member, DW_AT_data_member_location, &attribute) &&
        dwarf_formudata(&attribute, &number) != 0) {
        if (dwarf_getlocation(&attribute, &ops, &length) != 0 || length != 1 ||
            ops->atom != DW_OP_plus_uconst) {
            return false;
        }
        number = ops->number;
    }
    *offset = (uint32_t)number;
    return true;
}

/* 0 if it is not known, as for a flexible array. */
static uint32_t size_of(struct program *program, Dwarf_Die *type)
{
    Dwarf_Word size;
    if (dwarf_tag(type) == DW_TAG_ptr_to_member_type) {
        Dwarf_Die member;
        return type_of(type, &member) && dwarf_tag(&member) == DW_TAG_subroutine_type ? 8 : 4;
    }
    bool complete = !is_class(type) || complete_class(program, type);
    return complete && dwarf_aggregate_size(type, &size) == 0 ? (uint32_t)size : 0;
}

static void descend(struct descent *descent, Dwarf_Die type, uint32_t offset, uint32_t stride);

static void descend_members(struct descent *descent, Dwarf_Die *class, uint32_t offset,
                            uint32_t stride)
{
    FOR_EACH_CHILD(member, class)
    {
        int tag = dwarf_tag(member);
        Dwarf_Die type;
        uint32_t start;
        if ((tag != DW_TAG_member && tag != DW_TAG_inheritance) ||
            !offset_of_member(member, &start) || start > offset || !type_of(member, &type)) {
            continue;
        }
        uint32_t size = size_of(descent->program, &type);
        if (offset - start < size || (size == 0 && dwarf_tag(&type) == DW_TAG_array_type)) {
            descend(descent, type, offset - start, stride);
        }
    }
}

static void descend(struct descent *descent, Dwarf_Die type, uint32_t offset, uint32_t stride)
{
    Dwarf_Die inner;
    if (descent->budget-- <= 0) {
        descent->untyped = true;
    } else if (is_class(&type)) {
        if (!complete_class(descent->program, &type)) {
            descent->untyped = true;
        } else if (offset == 0 && stride == 0 && is_polymorphic(&type)) {
            APPEND(*descent->found, (struct type){.die = type, .is_vptr = true});
        } else {
            descent->in_union |= dwarf_tag(&type) == DW_TAG_union_type;
            descend_members(descent, &type, offset, stride);
        }
    } else if (dwarf_tag(&type) == DW_TAG_array_type) {
        uint32_t size = type_of(&type, &inner) ? size_of(descent->program, &inner) : 0;
        descent->untyped |= size <= 1;
        if (size > 1) {
            descend(descent, inner, offset % size, stride % size ? stride : 0);
        }
    } else if (is_pointer(&type) || dwarf_tag(&type) == DW_TAG_ptr_to_member_type) {
        descent->untyped |= !type_of(&type, &inner) || stride || offset;
        APPEND(*descent->found, (struct type){.die = type, .in_union = descent->in_union});
    }
}

static void look_within(struct program *program, Dwarf_Die whole, uint32_t offset, uint32_t stride,
                        types *found)
{
    enum { BUDGET = 200 };
    struct descent descent = {.program = program, .found = found, .budget = BUDGET};

    /* A pointer may walk an array. A constant offset past the end may be for an enclosing struct.
     */
    int32_t size = (int32_t)size_of(program, &whole);
    if (size > 0 && stride && stride % (uint32_t)size == 0) {
        offset = (uint32_t)(((int64_t)(int32_t)offset % size + size) % size);
        stride = 0;
    }
    if ((int32_t)offset >= 0) {
        descend(&descent, whole, offset, stride);
    }
    found->count = descent.untyped ? 0 : found->count;
}

static void find_callbacks(struct descent *descent, Dwarf_Die type, uint32_t start, offsets *found)
{
    Dwarf_Die inner;
    uint32_t offset;
    if (descent->budget-- <= 0) {
        return;
    }
    if (is_class(&type) && complete_class(descent->program, &type)) {
        FOR_EACH_CHILD(member, &type)
        {
            int tag = dwarf_tag(member);
            if ((tag == DW_TAG_member || tag == DW_TAG_inheritance) &&
                offset_of_member(member, &offset) && type_of(member, &inner)) {
                find_callbacks(descent, inner, start + offset, found);
            }
        }
    } else if (type_of(&type, &inner) && dwarf_tag(&type) == DW_TAG_array_type) {
        find_callbacks(descent, inner, start, found);
    } else if (type_of(&type, &inner) && dwarf_tag(&inner) == DW_TAG_subroutine_type) {
        APPEND(*found, start);
    }
}

void add_callback_offsets(struct program *program, Dwarf_Die type, offsets *found)
{
    enum { BUDGET = 10000 };
    find_callbacks(&(struct descent){.program = program, .budget = BUDGET}, type, 0, found);
}

/* The same few questions come up again and again, and reading DWARF is slow. */
bool types_within(struct program *program, Dwarf_Die whole, uint32_t offset, uint32_t stride,
                  types *found)
{
    enum { ANSWERS = 4093 };
    static struct answer {
        const void *whole;
        uint32_t offset, stride;
        types found;
    } answers[ANSWERS];
    struct answer *answer =
        &answers[((uintptr_t)whole.addr + 61 * (uintptr_t)offset + stride) % ANSWERS];
    if (answer->whole != whole.addr || answer->offset != offset || answer->stride != stride) {
        *answer = (struct answer){whole.addr, offset, stride, {answer->found.at, 0}};
        look_within(program, whole, offset, stride, &answer->found);
    }
    for (size_t i = 0; i < answer->found.count; i++) {
        APPEND(*found, answer->found.at[i]);
    }
    return answer->found.count > 0;
}
