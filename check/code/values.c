#include "check/code/values.h"

#include <stdlib.h>

#include "host/decoder/instruction.h"

enum { CHUNK = 4096 };
static LIST(struct node *) chunks;
static uint32_t node_count;

static struct node *node_numbered(uint32_t number)
{
    static struct node fixed[] = {{.kind = NODE_ZERO},
                                  {.kind = NODE_LITERAL},
                                  {.kind = NODE_CLOBBERED},
                                  {.kind = NODE_PRESERVED}};
    if (number < NODE_FRAME) {
        return &fixed[number];
    }
    number -= NODE_FRAME;
    return &chunks.at[number / CHUNK][number % CHUNK];
}

struct node *node_of(struct value value)
{
    return node_numbered(value.node);
}

struct value new_value(struct node node)
{
    if (node_count % CHUNK == 0) {
        APPEND(chunks, allocate(CHUNK, sizeof node));
    }
    struct value value = {NODE_FRAME + node_count++, 0};
    *node_of(value) = node;
    return value;
}

struct value word_at(struct value address)
{
    return new_value(
        (struct node){.kind = NODE_LOAD, .reg = NO_REGISTER, .width = 4, .a = address});
}

/* Open addressing. A slot that holds a node from before `oldest` counts as free. */
static struct {
    uint32_t *slots;
    uint32_t size, used, oldest;
} shared = {.oldest = NODE_FRAME};

static uint32_t *slot_for(const struct node *node)
{
    uint32_t hash = node->at * 31 + node->kind * 17U + node->reg;
    hash = (hash * 31 + node->a.node) * 31 + node->a.offset;
    hash = ((hash * 31 + node->b.node) * 31 + node->b.offset) * 0x9e3779b1U;
    for (uint32_t i = hash ^ hash >> 16;; i++) {
        uint32_t *slot = &shared.slots[i & (shared.size - 1)];
        if (*slot < shared.oldest) {
            return slot;
        }
        const struct node *held = node_numbered(*slot);
        if (held->at == node->at && held->kind == node->kind && held->reg == node->reg &&
            held->doubtful == node->doubtful && same_value(held->a, node->a) &&
            same_value(held->b, node->b)) {
            return slot;
        }
    }
}

static void grow_shared(void)
{
    uint32_t *old = shared.slots, old_size = shared.size;
    shared.size = old_size ? 2 * old_size : 1024;
    shared.slots = allocate(shared.size, sizeof *shared.slots);
    for (uint32_t i = 0; i < old_size; i++) {
        if (old[i] >= shared.oldest) {
            *slot_for(node_numbered(old[i])) = old[i];
        }
    }
    free(old);
}

struct value shared_value(struct node node)
{
    if (2 * shared.used >= shared.size) {
        grow_shared();
    }
    uint32_t *slot = slot_for(&node);
    if (*slot < shared.oldest) {
        *slot = new_value(node).node;
        shared.used++;
    }
    return (struct value){*slot, 0};
}

void forget_values(void)
{
    shared.oldest = NODE_FRAME + node_count;
    shared.used = 0;
}

uint32_t new_visit(void)
{
    static uint32_t visits;
    return ++visits;
}

uint32_t common_stride(uint32_t a, uint32_t b)
{
    a = (int32_t)a < 0 ? -a : a;
    b = (int32_t)b < 0 ? -b : b;
    while (b) {
        uint32_t rest = a % b;
        a = b;
        b = rest;
    }
    return a;
}

struct search {
    bool (*stop)(void *context, struct value);
    void *context;
    origins *found;
    uint32_t visit, budget;
    uint32_t stride; /* of every loop and index met */
    bool doubtful;
};

static bool search_from(struct search *search, struct value value)
{
    struct node *node = node_of(value);
    bool transparent = node->kind == NODE_MERGE || node->kind == NODE_RELOAD ||
                       (node->kind == NODE_SUM && is_kind(node->b, NODE_SCALED));
    if (search->budget == 0) {
        return false;
    }
    search->budget--;
    if (!transparent || (search->stop && search->stop(search->context, value))) {
        if (node->kind == NODE_SCALED) { /* an index, added to a constant */
            search->stride = common_stride(search->stride, node->b.offset);
            value = constant(value.offset);
        }
        APPEND(*search->found, (struct origin){.value = value});
        return true;
    }
    if (node->visit == search->visit) {
        search->stride = common_stride(search->stride, value.offset - node->visit_offset);
        return true;
    }
    node->visit = search->visit;
    node->visit_offset = value.offset;
    if (node->kind == NODE_MERGE) {
        for (size_t i = 0; i < node->choices.count; i++) {
            if (!search_from(search, plus(node->choices.at[i], value.offset))) {
                return false;
            }
        }
        return true;
    }
    if (node->kind == NODE_SUM) {
        search->stride = common_stride(search->stride, node_of(node->b)->b.offset);
    }
    search->doubtful |= node->doubtful;
    return search_from(search, plus(node->a, value.offset));
}

bool find_origins(struct value value, bool (*stop)(void *context, struct value), void *context,
                  origins *found)
{
    enum { BUDGET = 2000 };
    struct search search = {stop, context, found, new_visit(), BUDGET, 0, false};
    size_t first = found->count;
    bool complete = search_from(&search, value);
    for (size_t i = first; i < found->count; i++) {
        found->at[i].stride = search.stride;
        found->at[i].doubtful = search.doubtful;
    }
    return complete;
}
