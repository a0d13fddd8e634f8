/* Heap workloads shaped like robot firmware. Every block is tagged at both ends and checked before
 * it is freed. */
#include <stdlib.h>

#include "bench/workload.h"

#ifndef STEPS
#define STEPS 1200
#endif

enum { SLOTS = 768 };
enum { REFUSED = 1, MISALIGNED = 2, CLOBBERED = 4 };

/* The measured calls of the workload that is running. */
static const struct calls {
    void *(*allocate)(size_t);
    void *(*resize)(void *, size_t);
    void (*release)(void *);
} * current;

static uint8_t *block[SLOTS];
static uint16_t length[SLOTS];
static int faults;

/* A size whose power of two is uniform in [low_bit, high_bit). */
static uint32_t log_size(uint32_t low_bit, uint32_t high_bit)
{
    uint32_t base = 1u << random_in(low_bit, high_bit - 1);
    return random_in(base, 2 * base - 1);
}

static void keep(uint32_t slot, uint8_t *p, uint32_t size)
{
    if (!p) {
        faults |= REFUSED;
        return;
    }
    if ((uintptr_t)p % 8) {
        faults |= MISALIGNED;
    }
    block[slot] = p;
    length[slot] = (uint16_t)size;
    p[0] = p[size - 1] = (uint8_t)slot;
}

static void drop(uint32_t slot)
{
    uint8_t *p = block[slot];
    if (!p) {
        return;
    }
    if (p[0] != (uint8_t)slot || p[length[slot] - 1] != (uint8_t)slot) {
        faults |= CLOBBERED;
    }
    current->release(p);
    block[slot] = NULL;
    length[slot] = 0;
}

static void replace(uint32_t slot, uint32_t size)
{
    drop(slot);
    keep(slot, current->allocate(size), size);
}

/* Sensor messages of a few types through a queue that fills and drains in bursts. */
static void run_messages(void)
{
    uint32_t sizes[6], head = 0, tail = 0;
    for (int i = 0; i < 6; i++) {
        sizes[i] = 4 * random_in(3, 32);
    }
    while (head < STEPS) {
        for (uint32_t n = random_in(1, 24); n && head - tail < 128; n--) {
            replace(head++ % 128, sizes[random_in(0, 5)]);
        }
        for (uint32_t n = random_in(1, 24); n && tail < head; n--) {
            drop(tail++ % 128);
        }
    }
}

/* Container nodes with random lifetimes, beside vectors that double and are cleared. */
static void run_containers(void)
{
    for (int step = 0; step < STEPS; step++) {
        if (random_in(0, 9)) {
            replace(random_in(16, 527), 4 * random_in(3, 14));
            continue;
        }
        uint32_t slot = random_in(0, 7);
        uint32_t size = length[slot] && length[slot] < 1024 ? 2u * length[slot] : 16;
        uint32_t spare = 8;
        replace(spare, size);
        drop(slot);
        keep(slot, block[spare], size);
        block[spare] = NULL;
        length[spare] = 0;
    }
}

/* A path search: build a graph, discard it in random order, then reuse the room for big maps. */
static void run_planner(void)
{
    for (int round = 0; round < STEPS / 600; round++) {
        uint32_t size = 4 * random_in(4, 12), nodes = random_in(400, 600);
        for (uint32_t i = 0; i < nodes; i++) {
            replace(i, size);
        }
        for (uint32_t i = 0; i < 2 * nodes; i++) {
            drop(random_in(0, nodes - 1));
        }
        for (uint32_t i = 0; i < nodes; i++) {
            drop(i);
        }
        for (uint32_t i = 0; i < 4; i++) {
            replace(i, random_in(6000, 8000));
        }
        for (uint32_t i = 0; i < 4; i++) {
            drop(i);
        }
    }
}

/* Sizes from 8 bytes to 2 KiB with random lifetimes. */
static void run_mixed(void)
{
    for (int step = 0; step < STEPS; step++) {
        replace(random_in(0, 63), log_size(3, 11));
    }
}

/* Text buffers that grow by realloc. */
static void run_strings(void)
{
    for (int step = 0; step < STEPS; step++) {
        uint32_t slot = random_in(0, 47), size = length[slot] + random_in(1, 40);
        if (size > 400 || !random_in(0, 15)) {
            drop(slot);
            continue;
        }
        uint8_t *p = current->resize(block[slot], size);
        if (p && length[slot] && p[length[slot] - 1] != (uint8_t)slot) {
            faults |= CLOBBERED;
        }
        keep(slot, p, size);
    }
}

/* Hundreds of small holes, then requests that none of them fits. */
static void run_comb(void)
{
    for (uint32_t i = 0; i < 700; i++) {
        replace(i, random_in(16, 40));
    }
    for (uint32_t i = 0; i < 700; i += 2) {
        drop(i);
    }
    for (int step = 0; step < STEPS / 10; step++) {
        replace(random_in(700, 731), random_in(64, 256));
    }
}

static void run(void (*workload)(void), const struct calls *calls)
{
    current = calls;
    restart_random();
    workload();
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        drop(slot);
    }
}

#define CALLS(name)                                                                                \
    MEASURED void *call_##name##__malloc(size_t size)                                              \
    {                                                                                              \
        return malloc(size);                                                                       \
    }                                                                                              \
    MEASURED void *call_##name##__realloc(void *old, size_t size)                                  \
    {                                                                                              \
        return realloc(old, size);                                                                 \
    }                                                                                              \
    MEASURED void call_##name##__free(void *old)                                                   \
    {                                                                                              \
        free(old);                                                                                 \
    }                                                                                              \
    static const struct calls name = {call_##name##__malloc, call_##name##__realloc,               \
                                      call_##name##__free}

CALLS(messages);
CALLS(containers);
CALLS(planner);
CALLS(mixed);
CALLS(strings);
CALLS(comb);

int main(void)
{
    run(run_messages, &messages);
    run(run_containers, &containers);
    run(run_planner, &planner);
    run(run_mixed, &mixed);
    run(run_strings, &strings);
    run(run_comb, &comb);
    return faults;
}
