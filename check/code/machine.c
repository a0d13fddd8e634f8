/* Stack slots, and merging the machines of two paths. */
#include "check/code/machine.h"

#include <string.h>

enum { NO_LEAK = INT32_MAX };

struct machine machine_on_entry(struct walk *walk)
{
    struct machine machine = {.leak = NO_LEAK};
    struct node node = {.at = walk->function->address, .function = walk->function};
    for (uint8_t reg = 0; reg < (uint8_t)PC; reg++) {
        node.kind = reg == SP ? NODE_FRAME : NODE_ENTRY;
        node.reg = reg;
        bool followed = reg < ARGUMENT_REGISTERS || reg >= SP;
        machine.registers[reg] = followed ? new_value(node) : (struct value){NODE_PRESERVED, 0};
    }
    memcpy(walk->function->parameters, machine.registers, sizeof walk->function->parameters);
    walk->frame = machine.registers[SP];
    walk->return_address = machine.registers[LR];
    return machine;
}

struct function *stack_owner(const struct machine *machine)
{
    return node_of(machine->registers[SP])->function;
}

uint32_t stack_depth(const struct machine *machine)
{
    uint32_t offset = machine->registers[SP].offset;
    return (int32_t)offset < 0 ? -offset : 0;
}

struct value settled(struct value value)
{
    while (is_kind(value, NODE_RELOAD)) {
        value = plus(node_of(value)->a, value.offset);
    }
    return value;
}

void leak_if_in_frame(struct walk *walk, struct machine *machine, struct value value)
{
    if (value.node == walk->frame.node && (int32_t)value.offset < machine->leak) {
        machine->leak = (int32_t)value.offset;
    }
}

void let_escape(struct walk *walk, struct machine *machine, struct value value)
{
    leak_if_in_frame(walk, machine, value);
    enum node_kind kind = node_of(value)->kind;
    bool may_be_address = is_constant(value)
                              ? section_around(walk->program, value.offset) != NULL
                              : kind > NODE_FRAME && kind <= NODE_SUM && kind != NODE_LOAD;
    const struct object *indexed =
        !is_constant(value) && value.offset ? object_around(walk->program, value.offset) : NULL;
    if (indexed && indexed->size == 4) {
        APPEND(walk->program->escaping, constant(value.offset));
    }
    if (may_be_address && value.node != walk->return_address.node) {
        APPEND(walk->program->escaping, value);
    }
}

const struct slot *find_slot(const struct machine *machine, struct value address)
{
    for (int i = 0; i < machine->slot_count; i++) {
        if (same_value(machine->slots[i].address, address)) {
            return &machine->slots[i];
        }
    }
    return NULL;
}

static void drop_slot(struct machine *machine, int index)
{
    machine->slot_count--;
    memmove(&machine->slots[index], &machine->slots[index + 1],
            (size_t)(machine->slot_count - index) * sizeof *machine->slots);
}

/* `value` is NULL if the bytes are not one word. The oldest slot makes way if need be. */
void store_slot(struct walk *walk, struct machine *machine, struct value address, unsigned bytes,
                const struct value *value)
{
    for (int i = machine->slot_count; i-- > 0;) {
        struct value held = machine->slots[i].address;
        if (held.node == address.node && held.offset + 3 - address.offset < bytes + 3) {
            drop_slot(machine, i);
        }
    }
    if (!value || value->node == NODE_PRESERVED) {
        return;
    }
    if (machine->slot_count == MOST_SLOTS) {
        int oldest = 0;
        while (oldest < MOST_SLOTS - 1 &&
               machine->slots[oldest].value.node == walk->return_address.node) {
            oldest++;
        }
        drop_slot(machine, oldest);
    }
    machine->slots[machine->slot_count++] = (struct slot){address, *value, false};
}

/* A pointer to a member can lead back to the whole, so even lower slots are only probably intact.
 */
void doubt_slots(struct walk *walk, struct machine *machine)
{
    for (int i = machine->slot_count; machine->leak != NO_LEAK && i-- > 0;) {
        struct slot *slot = &machine->slots[i];
        if (slot->value.node == walk->return_address.node) {
            continue;
        }
        slot->doubtful = true;
        if ((int32_t)slot->address.offset >= machine->leak) {
            drop_slot(machine, i);
        }
    }
}

static void add_choice(struct value merged, struct value value)
{
    enum { RECENT = 16 };
    values *choices = &node_of(merged)->choices;
    for (size_t i = choices->count; i-- > 0 && choices->count - i <= RECENT;) {
        if (same_value(choices->at[i], value)) {
            return;
        }
    }
    if (!same_value(merged, value)) {
        APPEND(*choices, value);
    }
}

/* `merge` describes the node to use if the two differ. */
static bool merge_value(struct walk *walk, struct machine *machine, struct value *known,
                        struct value other, struct node merge)
{
    if (same_value(*known, other) || (known->node == NODE_CLOBBERED && merge.reg != LR)) {
        return false;
    }
    leak_if_in_frame(walk, machine, *known);
    leak_if_in_frame(walk, machine, other);
    /* No compiler reads a register that one of the paths leaves undefined. The same is not
     * true of lr, since a path may come from a call that does not in fact return. */
    if (other.node == NODE_CLOBBERED && merge.reg != LR) {
        *known = other;
        return true;
    }
    struct value before = *known;
    *known = shared_value(merge);
    add_choice(*known, before);
    add_choice(*known, other);
    return !same_value(before, *known);
}

static bool merge_slots(struct walk *walk, struct machine *known, const struct machine *other,
                        struct node merge)
{
    bool changed = false;
    merge.reg = NO_REGISTER;
    for (int i = known->slot_count; i-- > 0;) {
        struct slot *slot = &known->slots[i];
        const struct slot *theirs = find_slot(other, slot->address);
        if (!theirs) {
            drop_slot(known, i);
            changed = true;
            continue;
        }
        merge.a = slot->address;
        changed |= theirs->doubtful && !slot->doubtful;
        slot->doubtful |= theirs->doubtful;
        changed |= merge_value(walk, known, &slot->value, theirs->value, merge);
    }
    return changed;
}

bool machine_merge(struct walk *walk, struct machine *known, const struct machine *other,
                   uint32_t at, uint32_t place)
{
    struct node merge = {
        .kind = NODE_MERGE, .at = at, .b = constant(place), .function = walk->function};
    int32_t leak = known->leak;
    known->leak = other->leak < leak ? other->leak : leak;
    bool changed = merge_slots(walk, known, other, merge);
    for (merge.reg = 0; merge.reg < PC; merge.reg++) {
        if (merge.reg != SP) {
            changed |= merge_value(walk, known, &known->registers[merge.reg],
                                   other->registers[merge.reg], merge);
        }
    }
    return changed || known->leak != leak;
}

bool machine_equals(const struct machine *left, const struct machine *right)
{
    if (memcmp(left->registers, right->registers, sizeof left->registers) != 0 ||
        left->leak != right->leak || left->slot_count != right->slot_count) {
        return false;
    }
    for (int i = 0; i < left->slot_count; i++) {
        const struct slot *a = &left->slots[i], *b = &right->slots[i];
        if (!same_value(a->address, b->address) || !same_value(a->value, b->value) ||
            a->doubtful != b->doubtful) {
            return false;
        }
    }
    return true;
}
