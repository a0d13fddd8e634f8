/* Seeded random calls on a heap, held to a model that is only a table of live blocks.
 * The including file defines the model_* calls on the heap under test, and MUST(condition). */
#pragma once

#include <keel/heap.h>
#include <string.h>

enum { SLOTS = 40 };

struct model {
    struct keel_heap *heap;
    uint32_t random, scale; /* most requests are below 2 to the power of `scale` */
    size_t used, refusals;
    struct slot {
        uint8_t *block;
        size_t size;
    } slots[SLOTS];
};

static void *model_malloc(struct keel_heap *heap, size_t size);
static void *model_calloc(struct keel_heap *heap, size_t size);
static void *model_memalign(struct keel_heap *heap, size_t alignment, size_t size);
static void *model_realloc(struct keel_heap *heap, void *block, size_t size);
static void model_free(struct keel_heap *heap, void *block);

/* Whether the heap is consistent and agrees with the model's `used`. */
static bool model_agrees(const struct model *model);

static uint32_t below(struct model *model, uint32_t limit)
{
    model->random ^= model->random << 13;
    model->random ^= model->random >> 17;
    model->random ^= model->random << 5;
    return (model->random >> 4) % limit;
}

static size_t random_size(struct model *model)
{
    if (below(model, 32) == 0) {
        return keel_heap_stats(model->heap).largest_free + 8 - below(model, 3) * 4;
    }
    return below(model, 2U << below(model, model->scale));
}

/* With its header, as docs/heap.md lays that out. */
static size_t footprint(const uint8_t *block)
{
    return *(const uint32_t *)((uintptr_t)block - 4) >> 8;
}

/* Only the ends of a long block are marked, which is where a neighbour's damage would fall. */
static size_t next_marked(size_t at, size_t size)
{
    return at == 15 && size > 32 ? size - 16 : at + 1;
}

static uint8_t mark_for(const struct model *model, const struct slot *slot, size_t at)
{
    return (uint8_t)((size_t)(slot - model->slots) * 37 + at);
}

static void record(struct model *model, struct slot *slot, uint8_t *block, size_t size)
{
    if (!block) {
        model->refusals++;
        return;
    }
    size_t usable = footprint(block) - 4;
    MUST((uintptr_t)block % 8 == 0 && usable >= size && usable <= size + (size > 132 ? 47 : 20));
    *slot = (struct slot){block, usable};
    model->used += footprint(block);
    for (size_t at = 0; at < usable; at = next_marked(at, usable)) {
        block[at] = mark_for(model, slot, at);
    }
}

static void verify(const struct model *model, const struct slot *slot, const uint8_t *block,
                   size_t up_to)
{
    for (size_t at = 0; at < slot->size && at < up_to; at = next_marked(at, slot->size)) {
        MUST(block[at] == mark_for(model, slot, at));
    }
}

static void forget(struct model *model, struct slot *slot)
{
    model->used -= slot->block ? slot->size + 4 : 0;
    *slot = (struct slot){NULL, 0};
}

static void drop(struct model *model, struct slot *slot)
{
    verify(model, slot, slot->block, SIZE_MAX);
    model_free(model->heap, slot->block);
    forget(model, slot);
    MUST(model_agrees(model));
}

static void fill(struct model *model, struct slot *slot, size_t size)
{
    size_t largest = keel_heap_stats(model->heap).largest_free;
    uint8_t *block = model_malloc(model->heap, size);
    MUST((block != NULL) == (largest && size <= largest));
    record(model, slot, block, size);
}

static void resize(struct model *model, struct slot *slot, size_t size)
{
    uint8_t *block = model_realloc(model->heap, slot->block, size);
    if (block) {
        verify(model, slot, block, size);
    }
    if (block || !size) {
        forget(model, slot);
    }
    record(model, slot, block, size);
}

static void step(struct model *model)
{
    struct slot *slot = &model->slots[below(model, SLOTS)];
    uint32_t kind = below(model, 32);
    if (kind < 6) {
        resize(model, slot, random_size(model));
    } else if (kind == 6) {
        /* A queue: a run of blocks goes in order, and comes back in order. */
        for (struct slot *at = slot; at < model->slots + SLOTS && at < slot + 12; at++) {
            drop(model, at);
        }
        for (struct slot *at = slot; at < model->slots + SLOTS && at < slot + 12; at++) {
            fill(model, at, below(model, 100));
        }
    } else if (slot->block) {
        drop(model, slot);
    } else if (kind < 10) {
        size_t alignment = 1U << below(model, 9), size = random_size(model);
        uint8_t *block = model_memalign(model->heap, alignment, size);
        MUST((uintptr_t)block % alignment == 0);
        record(model, slot, block, size);
    } else if (kind < 12) {
        size_t size = below(model, 200);
        uint8_t *block = model_calloc(model->heap, size);
        for (size_t at = 0; block && at < size; at++) {
            MUST(block[at] == 0);
        }
        record(model, slot, block, size);
    } else {
        fill(model, slot, random_size(model));
    }
    MUST(model_agrees(model));
}

/* Returns the number of requests that were refused. */
static size_t run_model(struct keel_heap *heap, uint32_t seed, uint32_t scale, int steps)
{
    static struct model model;
    model = (struct model){.heap = heap, .random = seed * 0x9e3779b9U + 1, .scale = scale};
    size_t largest = keel_heap_stats(heap).largest_free;
    while (steps--) {
        step(&model);
    }
    for (struct slot *slot = model.slots; slot < model.slots + SLOTS; slot++) {
        drop(&model, slot);
    }
    MUST(model.used == 0 && keel_heap_stats(heap).largest_free == largest);
    return model.refusals;
}
