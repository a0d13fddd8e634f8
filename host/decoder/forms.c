#include "host/decoder/forms.h"

static uint16_t mask_of(uint32_t reg)
{
    return reg == NO_REGISTER ? 0 : bit(reg);
}

void form_other(struct instruction *out, unsigned writes, unsigned reads)
{
    out->operation = OP_OTHER;
    out->writes = (uint16_t)writes;
    out->reads = writes ? (uint16_t)reads : 0;
}

void form_immediate(struct instruction *out, enum operation operation, uint32_t destination,
                    uint32_t first, uint32_t immediate)
{
    if (operation == OP_OTHER) {
        form_other(out, mask_of(destination), mask_of(first));
        return;
    }
    out->operation = (uint8_t)operation;
    out->destination = (uint8_t)destination;
    out->first = (uint8_t)first;
    out->immediate = immediate;
    out->writes = mask_of(destination);
}

void form_register(struct instruction *out, enum operation operation, uint32_t destination,
                   uint32_t first, uint32_t second)
{
    if (operation == OP_OTHER) {
        form_other(out, mask_of(destination), mask_of(first) | bit(second));
    } else if (operation == OP_MOVE && destination == second && second != PC && !out->sets_flags) {
        out->operation = OP_PADDING;
    } else {
        form_immediate(out, operation, destination, first, 0);
        out->second = (uint8_t)second;
    }
}

void form_shifted(struct instruction *out, enum operation operation, uint32_t destination,
                  uint32_t first, uint32_t second, enum shift_kind kind, uint32_t places)
{
    if (operation == OP_MOVE && places && kind <= LSR) {
        form_immediate(out, kind == LSL ? OP_SHIFT_LEFT : OP_SHIFT_RIGHT, destination, second,
                       places);
    } else {
        form_register(out, kind == LSL ? operation : OP_OTHER, destination, first, second);
        out->shift = out->operation == OP_OTHER ? 0 : (uint8_t)places;
    }
}

void form_shift_by_register(struct instruction *out, enum shift_kind kind, uint32_t destination,
                            uint32_t first, uint32_t second)
{
    static const enum operation operations[] = {OP_SHIFT_LEFT, OP_SHIFT_RIGHT, OP_OTHER, OP_OTHER};
    form_register(out, operations[kind], destination, first, second);
    out->effort = EFFORT_SHIFT_BY_REGISTER;
}

void form_multiply(struct instruction *out, uint32_t destination, uint32_t first, uint32_t second,
                   uint32_t addend)
{
    form_register(out, OP_MULTIPLY, destination, first, second);
    out->addend = (uint8_t)addend;
    out->effort = addend == NO_REGISTER ? EFFORT_MULTIPLY : EFFORT_MULTIPLY_ADD;
}

void form_branch(struct instruction *out, enum operation operation, uint32_t distance_from_pc)
{
    out->operation = (uint8_t)operation;
    out->immediate = distance_from_pc + (out->thumb ? 4 : 8);
    out->sets_flags = operation == OP_CALL;
}

void form_call_through(struct instruction *out, uint32_t reg)
{
    out->operation = OP_CALL;
    out->second = (uint8_t)reg;
    out->sets_flags = true;
}

void form_hint(struct instruction *out, uint32_t number)
{
    enum { NOP, WFE = 2, WFI };
    out->operation = number == NOP ? OP_PADDING : OP_OTHER;
    out->effort = number == WFE || number == WFI ? EFFORT_SLEEP : EFFORT_PLAIN;
}

static void add_to_list(struct instruction *out, uint32_t reg)
{
    out->list |= (uint64_t)reg << 4 * out->count++;
    out->writes |= out->operation == OP_LOAD ? bit(reg) : 0;
}

void form_transfer(struct instruction *out, bool loads, uint32_t reg, uint32_t base, uint32_t bytes)
{
    out->operation = loads ? OP_LOAD : OP_STORE;
    out->first = (uint8_t)base;
    out->bytes = (uint16_t)bytes;
    if (reg == NO_REGISTER) {
        out->effort = loads ? EFFORT_LOAD_MANY : EFFORT_STORE_MANY;
    } else {
        out->effort = loads ? EFFORT_LOAD : EFFORT_STORE;
        add_to_list(out, reg);
    }
}

void form_pair(struct instruction *out, bool loads, uint32_t low, uint32_t high, uint32_t base)
{
    form_transfer(out, loads, NO_REGISTER, base, 8);
    add_to_list(out, low);
    add_to_list(out, high);
}

void form_multiple(struct instruction *out, bool loads, uint32_t registers, uint32_t base, bool up,
                   bool before, bool writes_back)
{
    uint32_t bytes = 4 * (uint32_t)__builtin_popcount(registers);
    form_transfer(out, loads, NO_REGISTER, base, bytes);
    for (uint32_t reg = 0; reg <= PC; reg++) {
        if (flag(registers, reg)) {
            add_to_list(out, reg);
        }
    }
    add_offset(out, bytes, up, !up, writes_back);
    out->immediate += up == before ? 4 : 0;
}

void add_offset(struct instruction *out, uint32_t offset, bool up, bool before, bool writes_back)
{
    offset = up ? offset : -offset;
    out->immediate = before ? offset : 0;
    if (writes_back) {
        out->step = (int16_t)offset;
        out->writes |= bit(out->first);
    }
}

void add_index(struct instruction *out, uint32_t index, uint32_t shift)
{
    out->second = (uint8_t)index;
    out->shift = (uint8_t)shift;
    out->effort = out->effort == EFFORT_STORE ? EFFORT_INDEXED_STORE : out->effort;
}
