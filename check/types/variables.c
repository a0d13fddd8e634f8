#include "check/types/variables.h"

#include <dwarf.h>

#include "check/types/layout.h"

struct collector {
    variables *found;
    bool has_frame_base;
};

static bool read_expression(const Dwarf_Op *ops, size_t length, struct variable *variable)
{
    bool is_value = length == 2 && ops[1].atom == DW_OP_stack_value;
    if (length != 1 && !is_value) {
        return false;
    }
    unsigned atom = ops->atom;
    bool in_register = atom - DW_OP_reg0 < PC;
    variable->offset = in_register ? 0 : (uint32_t)ops->number;
    variable->in_memory = !in_register && !is_value;
    variable->reg = (uint8_t)(in_register               ? atom - DW_OP_reg0
                              : atom - DW_OP_breg0 < PC ? atom - DW_OP_breg0
                                                        : FRAME_BASE);
    return variable->reg != FRAME_BASE || (atom == DW_OP_fbreg && !is_value);
}

static void add_in_scope(struct collector *collector, struct variable variable, Dwarf_Die *scope)
{
    Dwarf_Addr base, start, end;
    for (ptrdiff_t at = 0; (at = dwarf_ranges(scope, at, &base, &start, &end)) > 0;) {
        variable.start = (uint32_t)start;
        variable.end = (uint32_t)end;
        APPEND(*collector->found, variable);
    }
}

static void add_variable(struct collector *collector, Dwarf_Die *die, Dwarf_Die *scope)
{
    struct variable variable;
    Dwarf_Attribute location;
    if (!dwarf_attr(die, DW_AT_location, &location) || !type_of(die, &variable.type)) {
        return;
    }
    bool is_number = dwarf_tag(&variable.type) == DW_TAG_base_type;
    Dwarf_Addr base, start, end;
    Dwarf_Op *ops;
    size_t length;
    for (ptrdiff_t at = 0;
         (at = dwarf_getlocations(&location, at, &base, &start, &end, &ops, &length)) > 0;) {
        if (!read_expression(ops, length, &variable) || (is_number && end <= UINT32_MAX) ||
            (variable.reg == FRAME_BASE && !collector->has_frame_base)) {
            continue;
        }
        /* GCC does not track a parameter with no name, and says that it stays in its register. */
        bool is_untracked = end > UINT32_MAX && !variable.in_memory && !dwarf_diename(die);
        if (is_untracked && dwarf_lowpc(scope, &start) != 0) {
            continue;
        }
        end = is_untracked ? start : end;
        variable.is_copy = variable.in_memory && end <= UINT32_MAX && is_pointer(&variable.type);
        if (end > UINT32_MAX) {
            add_in_scope(collector, variable, scope);
        } else {
            variable.start = (uint32_t)start;
            /* GCC gives an empty range to a place that holds only until the next instruction. */
            variable.end = (uint32_t)(end == start ? end + 1 : end);
            APPEND(*collector->found, variable);
        }
    }
}

static void collect(struct collector *collector, Dwarf_Die *parent, Dwarf_Die *scope, int nesting)
{
    enum { MOST_NESTING = 64 };
    FOR_EACH_CHILD(child, parent)
    {
        int tag = dwarf_tag(child);
        if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) {
            add_variable(collector, child, scope);
        } else if (nesting < MOST_NESTING &&
                   (tag == DW_TAG_lexical_block || tag == DW_TAG_inlined_subroutine)) {
            collect(collector, child, child, nesting + 1);
        } else if (nesting < MOST_NESTING && tag == DW_TAG_GNU_formal_parameter_pack) {
            collect(collector, child, scope, nesting + 1);
        }
    }
}

static bool is_based_on_entry_sp(Dwarf_Die *function)
{
    Dwarf_Attribute attribute;
    Dwarf_Op *ops;
    size_t length;
    return dwarf_attr(function, DW_AT_frame_base, &attribute) &&
           dwarf_getlocation(&attribute, &ops, &length) == 0 && length == 1 &&
           ops->atom == DW_OP_call_frame_cfa;
}

const variables *variables_around(struct program *program, uint32_t address)
{
    static const variables none;
    static variables **by_function;
    const struct function *function = function_around(program, address);
    Dwarf_Die die;
    if (!function) {
        return &none;
    }
    by_function =
        by_function ? by_function : allocate(program->functions.count, sizeof(variables *));
    variables **known = &by_function[function - program->functions.at];
    if (!*known) {
        *known = allocate(1, sizeof **known);
        if (die_of_function(program, function, &die)) {
            collect(&(struct collector){*known, is_based_on_entry_sp(&die)}, &die, &die, 0);
        }
    }
    return *known;
}

bool has_scalar_at(struct program *program, uint32_t at, uint32_t offset)
{
    const variables *all = variables_around(program, at);
    for (struct variable *one = all->at; one != all->at + all->count; one++) {
        if (one->reg == FRAME_BASE && one->offset == offset && !one->is_copy && one->start <= at &&
            at < one->end &&
            (is_pointer(&one->type) || dwarf_tag(&one->type) == DW_TAG_base_type)) {
            return true;
        }
    }
    return false;
}

static struct value value_of(const struct function *function, Dwarf_Die *parameter)
{
    const struct value unknown = {NODE_CLOBBERED, 0};
    Dwarf_Attribute attribute;
    Dwarf_Word number;
    if (dwarf_formudata(dwarf_attr(parameter, DW_AT_const_value, &attribute), &number) == 0) {
        return constant((uint32_t)number);
    }
    Dwarf_Addr base, start, end;
    Dwarf_Op *ops;
    size_t length;
    if (dwarf_getlocations(dwarf_attr(parameter, DW_AT_location, &attribute), 0, &base, &start,
                           &end, &ops, &length) <= 0) {
        return unknown;
    }
    unsigned atom = length ? ops->atom : 0;
    if (length == 1 && atom - DW_OP_reg0 < ARGUMENT_REGISTERS && start <= function->address) {
        return function->parameters[atom - DW_OP_reg0];
    }
    bool is_value = length == 2 && ops[1].atom == DW_OP_stack_value;
    if (is_value && atom >= DW_OP_lit0 && atom <= DW_OP_lit31) {
        return constant(atom - DW_OP_lit0);
    }
    bool is_number = atom == DW_OP_addr || (atom >= DW_OP_const1u && atom <= DW_OP_consts);
    return is_value && is_number ? constant((uint32_t)ops->number) : unknown;
}

struct value parameter_value(const struct function *function, Dwarf_Die *copy, const char *ending)
{
    FOR_EACH_CHILD(child, copy)
    {
        if (dwarf_tag(child) == DW_TAG_formal_parameter && dwarf_diename(child) &&
            ends_with(dwarf_diename(child), ending)) {
            return value_of(function, child);
        }
    }
    return (struct value){NODE_CLOBBERED, 0};
}
