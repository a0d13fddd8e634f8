#include "host/decoder/code.h"

#include <string.h>

#include "host/decoder/instruction.h"

/* A loop that does nothing is short. */
enum { MOST_STEPS = 128 };

/* The worst that any path does, in order. */
enum conduct { SPINS, RETURNS, WORKS };

struct search {
    const struct image *image;
    int steps;
    bool alters_core; /* by a special register, or by where it returns to */
};

/* One function's part in a search. */
struct visit {
    struct search *search;
    uint32_t seen[MOST_STEPS];
    int count;
};

/* Where a path has got to. Constants are kept for a veneer, a long call or a counter. */
struct place {
    uint32_t address, constants[NO_REGISTER];
    uint16_t known;
    uint8_t if_then;
    uint16_t popped; /* by the instruction before: ARMv4T returns through such a register */
};

static bool decode_at(const struct image *image, uint32_t address, uint8_t *if_then,
                      struct instruction *out)
{
    uint32_t start = address & ~1U, available = image_bytes(image, start, 4) ? 4 : 2;
    const uint8_t *bytes = image_bytes(image, start, available);
    return bytes && decode(bytes, available, start, address & 1, if_then, out);
}

/* GCC's --coverage gives each function an array of counters. */
static bool is_counter(const struct image *image, uint32_t address)
{
    for (size_t i = 0; i < image->symbols.count; i++) {
        const struct symbol *symbol = &image->symbols.at[i];
        if (address - symbol->value < symbol->size && starts_with(symbol->name, "__gcov0.")) {
            return true;
        }
    }
    return false;
}

static bool is_known(const struct place *place, uint8_t reg)
{
    return reg < PC && (place->known & bit(reg));
}

/* Returns false if the sum of the instruction's operands is not known. */
static bool add_operands(const struct instruction *at, const struct place *place, uint32_t *sum)
{
    bool has_first = at->operation != OP_MOVE, has_second = at->second != NO_REGISTER;
    if ((has_first && !is_known(place, at->first)) ||
        (has_second && !is_known(place, at->second))) {
        return false;
    }
    *sum = (has_first ? place->constants[at->first] : 0) +
           (has_second ? place->constants[at->second] << at->shift : at->immediate);
    return true;
}

static bool has_effect(const struct image *image, const struct instruction *at,
                       const struct place *place)
{
    uint32_t address;
    bool is_transfer = at->operation == OP_LOAD || at->operation == OP_STORE;
    bool saves_registers = at->first == SP && at->step;
    bool counts = is_transfer && add_operands(at, place, &address) && is_counter(image, address);
    return (is_transfer && !saves_registers && !is_literal_load(at) && !counts) ||
           at->calls_supervisor || at->semihosts || at->operation == OP_UNDECODED ||
           at->operation == OP_TRAP || at->operation == OP_TABLE_BRANCH;
}

static void note_constant(const struct image *image, const struct instruction *at,
                          struct place *place)
{
    uint32_t value = 0;
    const uint8_t *word = is_literal_load(at) && at->count == 1
                              ? image_bytes(image, literal_address(at), sizeof value)
                              : NULL;
    bool is_constant = word != NULL;
    if (word) {
        memcpy(&value, word, sizeof value);
    } else if (at->operation == OP_MOVE || at->operation == OP_ADD) {
        is_constant = add_operands(at, place, &value);
    } else if (at->operation == OP_MOVE_TOP && is_known(place, at->first)) {
        value = at->immediate << 16 | (place->constants[at->first] & 0xffff);
        is_constant = true;
    }
    uint8_t reg = word ? at->list & 15 : at->destination;
    place->known &= (uint16_t)~at->writes;
    if (is_constant && at->condition == ALWAYS && reg <= PC) {
        place->constants[reg] = value;
        place->known |= bit(reg);
    }
}

static bool find_target(const struct instruction *at, struct place place, uint32_t *target)
{
    bool is_through_register = at->operation == OP_MOVE || at->operation == OP_CALL;
    if (is_direct(at)) {
        *target = at->immediate | at->thumb;
    } else if (is_through_register && at->second == PC) {
        *target = pc_value(at);
    } else {
        uint8_t reg = is_through_register && at->second < PC ? at->second : PC;
        *target = place.constants[reg];
        return place.known & bit(reg);
    }
    return true;
}

static bool is_new(struct visit *visit, uint32_t address)
{
    for (int i = 0; i < visit->count; i++) {
        if (visit->seen[i] == address) {
            return false;
        }
    }
    visit->seen[visit->count++] = address;
    return true;
}

static enum conduct follow(struct visit *visit, struct place place);

static enum conduct follow_transfer(struct visit *visit, const struct instruction *at,
                                    struct place place)
{
    struct place target = place;
    target.if_then = 0;
    target.popped = 0;
    target.known &= (uint16_t)~bit(PC);
    if (is_return(at) || at->ends_exception ||
        (at->operation == OP_MOVE && (place.popped & bit(at->second)))) {
        return RETURNS;
    }
    if (!find_target(at, place, &target.address)) {
        return WORKS;
    }
    return follow(at->operation == OP_CALL ? &(struct visit){.search = visit->search} : visit,
                  target);
}

static enum conduct follow(struct visit *visit, struct place place)
{
    const struct image *image = visit->search->image;
    enum conduct worst = SPINS;
    for (struct instruction at; worst != WORKS; place.address += at.size) {
        if (visit->search->steps++ >= MOST_STEPS) {
            return WORKS;
        }
        if (!is_new(visit, place.address)) {
            break;
        }
        if (!decode_at(image, place.address, &place.if_then, &at) ||
            has_effect(image, &at, &place)) {
            return WORKS;
        }
        note_constant(image, &at, &place);
        visit->search->alters_core |= (at.operation == OP_OTHER && at.reads && !at.writes) ||
                                      at.destination == LR || at.sets_process_stack;
        if (!is_jump(&at) && !is_direct(&at) && at.operation != OP_CALL) {
            place.popped = at.operation == OP_LOAD && at.first == SP ? at.writes : 0;
            continue;
        }
        enum conduct there = follow_transfer(visit, &at, place);
        bool comes_back = at.operation == OP_CALL && there == RETURNS;
        worst = there > worst && !comes_back ? there : worst;
        place.known &= (uint16_t) ~(SCRATCH_REGISTERS | bit(LR) | bit(PC));
        place.popped = 0;
        if (!comes_back && at.condition == ALWAYS && at.operation != OP_BRANCH_MAYBE) {
            break;
        }
    }
    return worst;
}

static enum conduct conduct_of(struct search *search, uint32_t address)
{
    return follow(&(struct visit){.search = search}, (struct place){.address = address});
}

bool only_spins(const struct image *image, uint32_t address)
{
    return conduct_of(&(struct search){.image = image}, address) == SPINS;
}

bool only_returns(const struct image *image, uint32_t address)
{
    struct search search = {.image = image};
    return conduct_of(&search, address) == RETURNS && !search.alters_core;
}

static bool decode_before(const struct image *image, uint32_t address, uint8_t size,
                          struct instruction *out)
{
    return decode_at(image, address - size, &(uint8_t){0}, out) && out->size == size;
}

bool follows_call(const struct image *image, uint32_t address)
{
    struct instruction last, link;
    if (address & 1) {
        return (decode_before(image, address, 4, &last) && last.operation == OP_CALL) ||
               (decode_before(image, address, 2, &last) && last.operation == OP_CALL);
    }
    return address % 4 == 0 && decode_before(image, address, 4, &last) &&
           (last.operation == OP_CALL ||
            ((last.writes & bit(PC)) && decode_before(image, address - 4, 4, &link) &&
             sets_link(&link) && link.operation != OP_CALL));
}
