/* Months of uptime in brief, for any malloc. Each workload keeps a few small blocks for good, and
 * the program prints the largest block before and after. LOAD names one, and SEED varies it. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef LOAD
#define LOAD messages
#define SEED 1
#endif

static uint32_t state = SEED;
static void *volatile kept;

static uint32_t between(uint32_t low, uint32_t high)
{
    state = state * 1664525 + 1013904223;
    return low + ((state >> 16) * (high - low + 1) >> 16);
}

static void *take(size_t size)
{
    void *block = malloc(size);
    if (!block) {
        _Exit(1);
    }
    return block;
}

static void leak_once_in(uint32_t steps, uint32_t most)
{
    if (between(1, steps) == 1) {
        kept = take(between(1, most));
    }
}

/* Replaces a few blocks at random, which outlive the call. */
static void churn(int steps, uint32_t most)
{
    static void *slots[16];
    while (steps--) {
        uint32_t slot = between(0, 15);
        free(slots[slot]);
        slots[slot] = take(between(8, most));
        leak_once_in(400, 40);
    }
}

void messages(void)
{
    churn(30000, 120);
}

void packets(void)
{
    churn(30000, 1000);
}

/* A large buffer comes and goes below a block that stays. */
void phases(void)
{
    void *buffer = take(26000);
    kept = take(24);
    for (int round = 0; round < 20; round++) {
        churn(200, 200);
        free(buffer);
        churn(1500, 120);
        buffer = take(16000);
    }
    free(buffer);
}

/* A graph is built and thrown away in random order, with quiet spells between. */
void bursts(void)
{
    static void *nodes[400];
    for (int round = 0; round < 30; round++) {
        uint32_t count = between(50, 400);
        for (uint32_t i = 0; i < count; i++) {
            nodes[i] = take(between(12, 60));
        }
        for (uint32_t i = 0; i < count; i++) {
            uint32_t other = between(i, count - 1);
            free(nodes[other]);
            nodes[other] = nodes[i];
        }
        churn(500, 120);
    }
}

/* A deque of eight strings, whose chunks come and go, beside a map that grows. */
void containers(void)
{
    void *strings[8] = {0}, *chunks[2] = {0};
    for (int i = 0; i < 10000; i++) {
        free(strings[i % 8]);
        strings[i % 8] = take(between(17, 100));
        if (i % 21 == 0) {
            chunks[i / 21 % 2] = take(504);
        } else if (i % 21 == 8) {
            free(chunks[(i / 21 + 1) % 2]);
        }
        kept = i % 50 ? kept : take(24);
    }
}

/* Lines of text grow by realloc. */
void lines(void)
{
    void *texts[12] = {0};
    uint32_t lengths[12] = {0};
    for (int i = 0; i < 30000; i++) {
        uint32_t at = between(0, 11);
        lengths[at] += between(1, 60);
        if (lengths[at] > 600 || between(0, 20) == 0) {
            free(texts[at]);
            texts[at] = NULL;
            lengths[at] = 0;
        } else if (!(texts[at] = realloc(texts[at], lengths[at]))) {
            _Exit(1);
        }
        leak_once_in(400, 40);
    }
}

/* It counts down, since picolibc would keep what a smaller success had claimed apart from the rest.
 */
static unsigned largest(void)
{
    unsigned size = 64 << 10;
    void *block;
    while (!(block = malloc(size))) {
        size -= 64;
    }
    free(block);
    return size;
}

int main(void)
{
    unsigned before = largest();
    LOAD();
    printf("%u %u\n", before, largest());
    exit(0);
}
