#include "check/code/blocks.h"

#include <stdlib.h>

static LIST(struct block *) blocks; /* kept from one walk to the next, for their memory */
static size_t blocks_used;
static struct block **first_at; /* by instruction */
static bool changed;

/* A heap, lowest address first, so that most joins are walked once, after all their sources. */
static LIST(struct block *) queue;

static void enqueue(struct block *block)
{
    if (block->pending) {
        return;
    }
    block->pending = true;
    APPEND(queue, block);
    size_t at = queue.count - 1;
    for (; at > 0 && queue.at[(at - 1) / 2]->start > block->start; at = (at - 1) / 2) {
        queue.at[at] = queue.at[(at - 1) / 2];
    }
    queue.at[at] = block;
}

static struct block *dequeue(void)
{
    struct block *first = queue.at[0], *last = queue.at[--queue.count];
    size_t at = 0;
    for (size_t child; (child = 2 * at + 1) < queue.count; at = child) {
        child += child + 1 < queue.count && queue.at[child + 1]->start < queue.at[child]->start;
        if (queue.at[child]->start >= last->start) {
            break;
        }
        queue.at[at] = queue.at[child];
    }
    queue.at[at] = last;
    first->pending = false;
    return first;
}

static struct block *new_block(struct block contents)
{
    if (blocks_used == blocks.count) {
        APPEND(blocks, allocate(1, sizeof contents));
    }
    struct block *block = blocks.at[blocks_used++];
    *block = contents;
    block->number = (uint32_t)blocks_used;
    return block;
}

static bool update(struct walk *walk, struct block *block, const struct machine *machine,
                   uint64_t source)
{
    if (block->source != source) {
        block->source = 0;
        return machine_merge(walk, &block->machine, machine, block->start->address, block->number);
    }
    bool differs = !machine_equals(&block->machine, machine);
    block->machine = *machine;
    return differs;
}

void blocks_arrive(struct walk *walk, struct instruction *start, const struct machine *machine,
                   uint64_t source, bool is_turn)
{
    enum { MOST_TURNS = 8, MOST_SIBLINGS = 24 };
    if (!first_at) {
        first_at = allocate(walk->program->code.count, sizeof(struct block *));
    }
    struct block **first = &first_at[start - walk->program->code.at], *block = NULL;
    int siblings = 0, turns = 0;
    for (struct block *other = *first; other; other = other->sibling, siblings++) {
        turns += other->is_turn;
        if (same_value(other->machine.registers[SP], machine->registers[SP]) &&
            (other->source == source || (!block && !other->is_turn))) {
            block = other;
        }
    }
    is_turn &= turns < MOST_TURNS && !(block && block->source == source);
    if (block && !is_turn) {
        if (!update(walk, block, machine, source)) {
            return;
        }
    } else if (siblings < MOST_SIBLINGS) {
        *first = block = new_block((struct block){.start = start,
                                                  .machine = *machine,
                                                  .source = source,
                                                  .sibling = *first,
                                                  .is_turn = is_turn});
        start->joins = true;
    } else {
        add_obstacle(stack_owner(machine), OBSTACLE_ALLOCA, start->address);
        return;
    }
    changed = true;
    enqueue(block);
}

struct block *blocks_next(const struct walk *walk)
{
    if (queue.count == 0 && changed) {
        changed = false;
        for (size_t i = 0; i < blocks_used; i++) {
            if (blocks.at[i]->revisit) {
                enqueue(blocks.at[i]);
            }
        }
    }
    if (queue.count) {
        return dequeue();
    }
    while (blocks_used) {
        first_at[blocks.at[--blocks_used]->start - walk->program->code.at] = NULL;
    }
    return NULL;
}
