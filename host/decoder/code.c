#include "host/decoder/code.h"

#include <string.h>

#include "host/decoder/instruction.h"

/* A loop that does nothing is short. */
enum { MOST_STEPS = 64 };

/* The worst that any path does, in order. */
enum conduct { SPINS, RETURNS, WORKS };

struct search {
    const struct image *image;
    int steps;
};

/* One function's part in a search. */
struct visit {
    struct search *search;
    uint32_t seen[MOST_STEPS];
    int count;
};

/* Where a path has got to. The latest literal is kept for a veneer or a long call. */
struct place {
    uint32_t address, literal;
    uint8_t holder, if_then;
    uint16_t popped; /* by the instruction before: ARMv4T returns through such a register */
};

static bool decode_at(const struct image *image, uint32_t address, uint8_t *if_then,
                      struct instruction *out)
{
    uint32_t start = address & ~1U, available = image_bytes(image, start, 4) ? 4 : 2;
    const uint8_t *bytes = image_bytes(image, start, available);
    return bytes && decode(bytes, available, start, address & 1, if_then, out);
}

static bool has_effect(const struct instruction *at)
{
    bool is_transfer = at->operation == OP_LOAD || at->operation == OP_STORE;
    bool saves_registers = at->first == SP && at->step;
    return (is_transfer && !saves_registers && !is_literal_load(at)) || at->calls_supervisor ||
           at->semihosts || at->operation == OP_UNDECODED || at->operation == OP_TRAP ||
           at->operation == OP_TABLE_BRANCH;
}

static void note_literal(const struct image *image, const struct instruction *at,
                         struct place *place)
{
    const uint8_t *word = is_literal_load(at) && at->count == 1 && at->condition == ALWAYS
                              ? image_bytes(image, literal_address(at), sizeof place->literal)
                              : NULL;
    if (word) {
        memcpy(&place->literal, word, sizeof place->literal);
        place->holder = at->list & 15;
    } else if (at->writes >> place->holder & 1) {
        place->holder = NO_REGISTER;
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
        *target = place.literal;
        return place.holder == (is_through_register ? at->second : PC);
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
    struct place target = {.holder = NO_REGISTER};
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
        if (!decode_at(image, place.address, &place.if_then, &at) || has_effect(&at)) {
            return WORKS;
        }
        note_literal(image, &at, &place);
        if (!is_jump(&at) && !is_direct(&at) && at.operation != OP_CALL) {
            place.popped = at.operation == OP_LOAD && at.first == SP ? at.writes : 0;
            continue;
        }
        enum conduct there = follow_transfer(visit, &at, place);
        bool comes_back = at.operation == OP_CALL && there == RETURNS;
        worst = there > worst && !comes_back ? there : worst;
        place.holder = NO_REGISTER;
        place.popped = 0;
        if (!comes_back && at.condition == ALWAYS && at.operation != OP_BRANCH_MAYBE) {
            break;
        }
    }
    return worst;
}

bool only_spins(const struct image *image, uint32_t address)
{
    struct visit visit = {.search = &(struct search){image, 0}};
    return follow(&visit, (struct place){.address = address, .holder = NO_REGISTER}) == SPINS;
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
