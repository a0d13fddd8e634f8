/* What an instruction does to the values in a machine. */
#include "check/code/machine.h"

/* One instruction being carried out. */
struct step {
    struct walk *walk;
    struct machine *machine;
    const struct instruction *instruction;
    struct value pc;
};

static struct value make(struct step *step, struct node node)
{
    node.at = step->instruction->address;
    node.function = step->walk->function;
    node.operation = step->instruction->operation;
    return shared_value(node);
}

static struct value unknown(struct step *step, uint8_t reg)
{
    return make(step, (struct node){.kind = NODE_UNKNOWN, .reg = reg});
}

static struct value derived(struct step *step, enum node_kind kind, struct value a, struct value b)
{
    return make(step, (struct node){.kind = kind, .reg = NO_REGISTER, .a = a, .b = b});
}

static struct value computed(struct step *step, struct value a, struct value b)
{
    let_escape(step->walk, step->machine, a);
    let_escape(step->walk, step->machine, b);
    return derived(step, NODE_COMPUTED, a, b);
}

static struct value read_register(struct step *step, uint8_t reg)
{
    const struct instruction *instruction = step->instruction;
    if (reg != PC) {
        return reg < PC ? step->machine->registers[reg] : unknown(step, reg);
    }
    uint32_t pc = pc_value(instruction);
    return literal(instruction->second == NO_REGISTER ? pc & ~3U : pc);
}

static struct value scale(struct step *step, struct value value, uint32_t factor)
{
    if (factor == 1 || is_constant(value)) {
        return (struct value){value.node, value.offset * factor};
    }
    leak_if_in_frame(step->walk, step->machine, value);
    const struct node *node = node_of(value);
    if (node->kind == NODE_SCALED && value.offset == 0) {
        return derived(step, NODE_SCALED, node->a, constant(node->b.offset * factor));
    }
    return derived(step, NODE_SCALED, value, constant(factor));
}

/* `value` as a multiple of something. Compilers multiply by shifting and adding. */
static uint32_t as_multiple(struct value value, struct value *unit)
{
    bool scaled = is_kind(value, NODE_SCALED) && value.offset == 0;
    *unit = scaled ? node_of(value)->a : value;
    return scaled ? node_of(value)->b.offset : 1;
}

static struct value add(struct step *step, struct value a, struct value b)
{
    if (is_constant(a) || is_constant(b)) {
        return (struct value){a.node > b.node ? a.node : b.node, a.offset + b.offset};
    }
    leak_if_in_frame(step->walk, step->machine, a);
    leak_if_in_frame(step->walk, step->machine, b);
    struct value unit_a, unit_b;
    uint32_t factor = as_multiple(a, &unit_a) + as_multiple(b, &unit_b);
    if (same_value(settled(unit_a), settled(unit_b)) && a.node != NODE_PRESERVED &&
        a.node != NODE_CLOBBERED) {
        return derived(step, NODE_SCALED, unit_a, constant(factor));
    }
    /* The index goes second, and every constant outside, where a table's address is looked for. */
    bool swap = is_kind(a, NODE_SCALED) || is_kind(b, NODE_FRAME);
    struct value base = {(swap ? b : a).node, 0}, index = {(swap ? a : b).node, 0};
    return plus(derived(step, NODE_SUM, base, index), a.offset + b.offset);
}

static struct value subtract(struct step *step, struct value a, struct value b)
{
    if (a.node == b.node && is_kind(a, NODE_FRAME)) {
        return constant(a.offset - b.offset);
    }
    return add(step, a, scale(step, b, UINT32_MAX));
}

static struct value mask(struct step *step, struct value a, struct value b)
{
    if (is_constant(a) && is_constant(b)) {
        return constant(a.offset & b.offset);
    }
    uint32_t alignment = -b.offset;
    if (is_kind(a, NODE_FRAME) && is_constant(b) && alignment && !(alignment & (alignment - 1))) {
        leak_if_in_frame(step->walk, step->machine, plus(a, -alignment));
        return derived(step, NODE_ALIGNED, a, constant(alignment));
    }
    return computed(step, a, b);
}

static struct value shift_left(struct step *step, struct value a, struct value b)
{
    if (!is_constant(b) || b.offset >= 32) {
        return computed(step, a, b);
    }
    /* Thumb-1 aligns the stack with a shift each way. */
    const struct node *node = node_of(a);
    if (node->kind == NODE_COMPUTED && is_kind(node->a, NODE_FRAME) && same_value(node->b, b)) {
        return mask(step, node->a, constant(UINT32_MAX << b.offset));
    }
    return scale(step, a, 1U << b.offset);
}

static struct value multiply(struct step *step, struct value a, struct value b)
{
    if (is_constant(a) || is_constant(b)) {
        return is_constant(a) ? scale(step, b, a.offset) : scale(step, a, b.offset);
    }
    return computed(step, a, b);
}

static struct value operand(struct step *step)
{
    const struct instruction *instruction = step->instruction;
    if (instruction->second == NO_REGISTER) {
        return constant(instruction->immediate);
    }
    return scale(step, read_register(step, instruction->second), 1U << instruction->shift);
}

struct value second_operand(struct walk *walk, struct machine *machine,
                            const struct instruction *instruction)
{
    return operand(&(struct step){walk, machine, instruction, {0}});
}

static struct value calculate(struct step *step)
{
    const struct instruction *instruction = step->instruction;
    struct value b = operand(step);
    if (instruction->operation == OP_MOVE) {
        return b;
    }
    struct value a = read_register(step, instruction->first);
    bool known = is_constant(a) && is_constant(b);
    switch (instruction->operation) {
    case OP_MOVE_NOT:
        return is_constant(b) ? constant(~b.offset) : computed(step, b, b);
    case OP_MOVE_TOP:
        return known ? literal(b.offset << 16 | (a.offset & 0xffff)) : computed(step, a, b);
    case OP_ADD:
        return add(step, a, b);
    case OP_SUBTRACT:
        return subtract(step, a, b);
    case OP_SUBTRACT_FROM:
        return subtract(step, b, a);
    case OP_AND:
        return is_constant(a) ? mask(step, b, a) : mask(step, a, b);
    case OP_CLEAR:
        return is_constant(b) ? mask(step, a, constant(~b.offset)) : computed(step, a, b);
    case OP_OR:
        return known ? (struct value){a.node | b.node, a.offset | b.offset} : computed(step, a, b);
    case OP_EXTRACT:
        return computed(step, a, b);
    case OP_SHIFT_LEFT:
        return shift_left(step, a, b);
    case OP_SHIFT_RIGHT:
        return known && b.offset < 32 ? constant(a.offset >> b.offset) : computed(step, a, b);
    default:
        a = multiply(step, a, b);
        return instruction->addend == NO_REGISTER
                   ? a
                   : add(step, a, read_register(step, instruction->addend));
    }
}

/* What follows counts against another stack than the one that the function was called on. */
static void switch_stack(struct step *step, enum function_kind kind, uint32_t stack)
{
    struct value frame = derived(step, NODE_FRAME, constant(kind), constant(stack));
    struct function *function = step->walk->function;
    if (node_of(frame)->function == function) {
        struct function *sequel = allocate(1, sizeof *sequel);
        *sequel = (struct function){.address = step->instruction->address,
                                    .symbol = function->symbol,
                                    .name = function->name,
                                    .plain_name = function->plain_name,
                                    .kind = kind,
                                    .stack = stack,
                                    .returns = function->returns};
        APPEND(function->sequels, sequel);
        node_of(frame)->function = sequel;
    }
    step->machine->registers[SP] = frame;
}

static bool is_from_stack(struct value value, int nesting)
{
    const struct node *node = node_of(settled(value));
    return node->kind == NODE_FRAME || (node->kind >= NODE_SUM && node->kind <= NODE_COMPUTED &&
                                        nesting < 8 && is_from_stack(node->a, nesting + 1));
}

static void set_sp(struct step *step, struct value value)
{
    struct function *owner = stack_owner(step->machine);
    value = settled(value);
    const struct node *node = node_of(value);
    if (node->kind == NODE_FRAME) {
        step->machine->registers[SP] = value;
    } else if (node->kind == NODE_ALIGNED) {
        uint32_t slack = node->b.offset > 4 ? node->b.offset - 4 : 0;
        step->machine->registers[SP] = plus(node->a, value.offset - slack);
    } else if (is_constant(value)) {
        switch_stack(step, FUNCTION_AT_ADDRESS, value.offset);
    } else if (is_from_stack(value, 0)) {
        /* The walk goes on as if the size were 0, so that a fact need only add the size. */
        add_obstacle(owner, OBSTACLE_ALLOCA, step->instruction->address);
    } else if (!owner->obstacles[OBSTACLE_ALLOCA].present) {
        switch_stack(step, FUNCTION_UNKNOWN_STACK, 0);
    }
    owner = stack_owner(step->machine);
    if (stack_depth(step->machine) > owner->frame) {
        owner->frame = stack_depth(step->machine);
    }
}

static void write_register(struct step *step, uint8_t reg, struct value value)
{
    if (reg == SP) {
        set_sp(step, value);
    } else if (reg == PC) {
        step->pc = value;
    } else if (reg < PC) {
        step->machine->registers[reg] = value;
    }
}

static bool alters_mode_bits(struct value value, int nesting)
{
    const struct node *node = node_of(settled(value));
    if (node->kind != NODE_COMPUTED || nesting > 4) {
        return false;
    }
    uint32_t bits = node->b.offset & MODE_BITS;
    return (is_constant(node->b) && bits != 0 && bits != MODE_BITS) ||
           alters_mode_bits(node->a, nesting + 1);
}

/* A status word that the code has not built or edited is taken to be the one it read earlier. */
static void set_mode(struct step *step)
{
    struct value status = operand(step);
    if (is_constant(status)) {
        /* Ordinary code names System mode only to mask or unmask interrupts. */
        if ((status.offset & MODE_BITS) != MODE_SYSTEM || !step->walk->function->returns) {
            switch_stack(step, FUNCTION_IN_MODE, status.offset & MODE_BITS);
        }
    } else if (alters_mode_bits(status, 0) || (is_kind(status, NODE_COMPUTED) &&
                                               (node_of(status)->b.offset & 0xff) == MODE_BITS)) {
        switch_stack(step, FUNCTION_UNKNOWN_STACK, 0);
    }
}

/* Named data is left to later stages, since `const volatile` data may be patched after the link. */
static bool read_literal(struct step *step, uint32_t address, uint32_t *word)
{
    const struct program *program = step->walk->program;
    const struct instruction *instruction = step->instruction;
    const struct function *around = function_around(program, address);
    bool in_code = instruction->first == PC || (around && around->sized);
    if (instruction->second != NO_REGISTER ||
        !(in_code || (step->walk->is_start_up && is_read_only(program, address)))) {
        return false;
    }
    struct pointer *pointer = pointer_at(program, address);
    if (pointer && !object_around(program, address)) {
        pointer->literal = true;
    }
    return read_memory(program, address, 4, word);
}

static uint16_t holders_of(const struct machine *machine, uint8_t base)
{
    uint16_t holders = 0;
    for (uint8_t reg = 0; reg < PC && base < PC; reg++) {
        holders |= same_value(machine->registers[reg], machine->registers[base]) ? bit(reg) : 0;
    }
    return holders;
}

static struct value word_in_memory(struct step *step, struct value address, uint8_t width,
                                   uint8_t reg)
{
    uint8_t base = step->instruction->first;
    struct value value = make(step, (struct node){.kind = NODE_LOAD,
                                                  .reg = reg,
                                                  .width = width,
                                                  .a = address,
                                                  .b = read_register(step, base)});
    node_of(value)->holders = holders_of(step->machine, base);
    return value;
}

static struct value load(struct step *step, struct value address, uint8_t width, uint8_t reg)
{
    const struct slot *slot = width == 4 ? find_slot(step->machine, address) : NULL;
    uint32_t word;
    if (slot) {
        /* An interrupt may use a leaked pointer at any time. */
        bool doubtful = slot->doubtful || (int32_t)address.offset >= step->machine->leak;
        bool plain = slot->value.node == step->walk->return_address.node ||
                     (!doubtful && (is_constant(slot->value) || is_kind(slot->value, NODE_FRAME)));
        return plain ? slot->value
                     : make(step, (struct node){.kind = NODE_RELOAD,
                                                .reg = reg,
                                                .doubtful = doubtful,
                                                .a = slot->value,
                                                .b = address});
    }
    if (width == 4 && is_constant(address) && read_literal(step, address.offset, &word)) {
        return literal(word);
    }
    return word_in_memory(step, address, width, reg);
}

/* Argument registers that are pushed with lr only make room, or are popped again. */
static bool is_prologue(const struct instruction *instruction)
{
    return instruction->first == SP && instruction->step < 0 &&
           instruction->list >> 4 * (instruction->count - 1) == LR;
}

static void store(struct step *step, struct value address, unsigned bytes,
                  const struct value *value)
{
    struct object *variable = is_constant(settled(address))
                                  ? object_around(step->walk->program, settled(address).offset)
                                  : NULL;
    if (value && !is_prologue(step->instruction)) {
        let_escape(step->walk, step->machine, *value);
        APPEND(step->walk->program->handovers,
               (struct handover){*value, word_in_memory(step, address, 4, NO_REGISTER)});
    }
    if (is_kind(settled(address), NODE_FRAME)) {
        store_slot(step->walk, step->machine, settled(address), bytes, value);
    } else if (step->walk->is_start_up && step->instruction->step > 0) {
        /* It only gives variables the first values that the image has for them. */
    } else if (variable && value && variable->size == 4) {
        APPEND(variable->stored, *value);
    } else {
        let_escape(step->walk, step->machine, address);
        if (!is_constant(address)) {
            doubt_slots(step->walk, step->machine);
        }
    }
}

static uint8_t listed(const struct instruction *instruction, int index)
{
    return instruction->list >> 4 * index & 15;
}

static struct value effective_address(struct step *step, struct value base)
{
    const struct instruction *instruction = step->instruction;
    if (instruction->reads) {
        return computed(step, base, constant(0));
    }
    return instruction->second == NO_REGISTER ? plus(base, instruction->immediate)
                                              : add(step, base, operand(step));
}

static void transfer(struct step *step)
{
    const struct instruction *instruction = step->instruction;
    struct value base = read_register(step, instruction->first);
    struct value address = effective_address(step, base), loaded[16];
    uint8_t width = instruction->bytes < 4 ? (uint8_t)instruction->bytes : 4;
    uint16_t pending = instruction->writes;
    if (instruction->operation == OP_STORE && instruction->count == 0) {
        store(step, address, instruction->bytes, NULL);
    }
    for (int i = 0; i < instruction->count; i++) {
        struct value at = plus(address, 4 * (uint32_t)i);
        if (instruction->operation == OP_LOAD) {
            loaded[i] = load(step, at, width, listed(instruction, i));
        } else {
            struct value value = read_register(step, listed(instruction, i));
            store(step, at, width, width == 4 ? &value : NULL);
            if (width < 4 && !is_constant(value)) {
                APPEND(step->walk->program->pieces, value);
            }
        }
    }
    if (instruction->step) {
        write_register(step, instruction->first, plus(base, (uint32_t)instruction->step));
        pending &= (uint16_t)~bit(instruction->first);
    }
    for (int i = 0; instruction->operation == OP_LOAD && i < instruction->count; i++) {
        write_register(step, listed(instruction, i), loaded[i]);
        pending &= (uint16_t)~bit(listed(instruction, i));
    }
    for (uint8_t reg = 0; pending >> reg; reg++) {
        if (pending & bit(reg)) {
            write_register(step, reg, computed(step, read_register(step, reg), unknown(step, reg)));
        }
    }
}

static void scramble(struct step *step)
{
    const struct instruction *instruction = step->instruction;
    for (uint8_t reg = 0; instruction->reads >> reg; reg++) {
        if (instruction->reads & bit(reg)) {
            let_escape(step->walk, step->machine, read_register(step, reg));
        }
    }
    for (uint8_t reg = 0; reg <= PC && instruction->writes >> reg; reg++) {
        if (reg == SP && (instruction->writes & instruction->reads & bit(SP))) {
            add_obstacle(stack_owner(step->machine), OBSTACLE_ALLOCA, instruction->address);
        } else if (instruction->writes & bit(reg)) {
            write_register(step, reg, unknown(step, reg));
        }
    }
}

struct value execute(struct walk *walk, struct machine *machine,
                     const struct instruction *instruction)
{
    struct step step = {walk, machine, instruction, {0}};
    if (instruction->operation == OP_OTHER) {
        scramble(&step);
    } else if (instruction->operation == OP_LOAD || instruction->operation == OP_STORE) {
        transfer(&step);
    } else if (instruction->operation == OP_SET_MODE) {
        set_mode(&step);
    } else if (instruction->operation >= OP_MOVE && instruction->operation <= OP_MULTIPLY) {
        struct value result = calculate(&step);
        struct function *addressed = instruction->first == PC || instruction->second == PC
                                         ? function_at(walk->program, result.offset)
                                         : NULL;
        if (addressed) {
            addressed->relocated = true;
        }
        write_register(&step, instruction->destination, result);
    }
    return step.pc;
}
