/* Lands an interrupt that allocates and frees on every instruction boundary of each call. It needs
 * an instruction to last at least one tick of the timer: see preemption.bats. */
#include <keel/bump.h>
#include <keel/heap.h>
#include <malloc.h>
#include <string.h>

#include "support/machine.h"

#if __ARM_ARCH_PROFILE == 'M'
#define TIMER_HANDLER SysTick_Handler

static void start_timer(uint32_t ticks)
{
    SYST_RVR = ticks;
    REGISTER(0xe000e018) = 0;
    SYST_CSR = 7;
}

static void stop_timer(void)
{
    SYST_CSR = 0;
    ICSR = 1 << 25;
}
#else
#define TIMER_HANDLER IRQ_Handler

static void start_timer(uint32_t ticks)
{
    VIC_ENABLE = 1 << 4;
    REGISTER(0x101e2000) = ticks;
    REGISTER(0x101e2008) = 0xe3;
}

static void stop_timer(void)
{
    REGISTER(0x101e2008) = 0;
    REGISTER(0x101e200c) = 1;
}
#endif

#define HEAP keel_heap_main()

/* In address order. Each subject of a call has the handler's blocks or holes for neighbours. */
enum { HOLE_A, SMALL, THEIRS_A, HOLE_B, LARGE, HOLE_C, THEIRS_B, ALONE, THEIRS_C, NEW, BLOCKS };
static const uint16_t sizes[NEW] = {40, 24, 40, 200, 160, 60, 300, 16, 24};

static struct block {
    uint8_t *bytes;
    size_t size;
} blocks[BLOCKS];

static void (*volatile on_interrupt)(void);
static volatile enum { BEFORE, DURING, AFTER, WAITING } phase, landed;

void TIMER_HANDLER(void)
{
    stop_timer();
    on_interrupt();
    landed = phase;
}

static void adopt(int index, void *bytes, size_t size)
{
    REQUIRE(bytes);
    blocks[index] = (struct block){memset(bytes, index + 1, size), size};
}

static void verify(int index)
{
    const struct block *block = &blocks[index];
    for (size_t at = 0; at < block->size; at += 4) {
        REQUIRE(block->bytes[at] == index + 1);
    }
}

static void drop(int index)
{
    verify(index);
    free(blocks[index].bytes);
    blocks[index] = (struct block){NULL, 0};
}

static void replace_theirs(void)
{
    static const uint8_t theirs[] = {THEIRS_A, THEIRS_B, THEIRS_C};
    for (size_t i = 0; i < sizeof theirs; i++) {
        void *bytes = malloc(40 + 70 * i);
        drop(theirs[i]);
        adopt(theirs[i], bytes, 40 + 70 * i);
    }
}

enum call { MALLOC, FREE, REALLOC, MEMALIGN, SCRATCH };
static const struct scenario {
    uint8_t call, subject;
    uint16_t size;
} scenarios[] = {
    {MALLOC, NEW, 40},    {MALLOC, NEW, 16},     {MALLOC, NEW, 150},   {MALLOC, NEW, 600},
    {FREE, SMALL, 0},     {FREE, LARGE, 0},      {FREE, ALONE, 0},     {REALLOC, LARGE, 200},
    {REALLOC, LARGE, 40}, {REALLOC, SMALL, 100}, {MEMALIGN, NEW, 100}, {SCRATCH, NEW, 100},
};

static void *perform(const struct scenario *scenario, void *subject)
{
    switch (scenario->call) {
    case MALLOC:
        return malloc(scenario->size);
    case FREE:
        free(subject);
        return NULL;
    case REALLOC:
        return realloc(subject, scenario->size);
    case MEMALIGN:
        return memalign(64, scenario->size);
    default: {
        struct keel_mark mark = keel_bump_mark();
        memset(keel_bump_alloc(scenario->size), 0xff, scenario->size);
        keel_bump_release(mark);
        return NULL;
    }
    }
}

static void require_sound(void)
{
    const void *damage = keel_heap_find_damage(HEAP);
#ifndef FIGURES
    damage = damage == HEAP ? NULL : damage; /* only the totals, which are not kept */
#endif
    REQUIRE(!damage);
}

static void interrupt_after(const struct scenario *scenario, uint32_t ticks)
{
    for (int i = 0; i < NEW; i++) {
        adopt(i, malloc(sizes[i]), sizes[i]);
    }
    drop(HOLE_A);
    drop(HOLE_B);
    drop(HOLE_C);
    struct block *subject = &blocks[scenario->subject];

    landed = WAITING;
    phase = BEFORE;
    start_timer(ticks);
    __asm__ volatile(".rept 8\n nop\n .endr");
    phase = DURING;
    void *result = perform(scenario, subject->bytes);
    phase = AFTER;
    while (landed == WAITING) {
    }

    size_t kept = subject->size < scenario->size ? subject->size : scenario->size;
    *subject = (struct block){result, kept};
    verify(scenario->subject);
    if (result) {
        adopt(scenario->subject, result, scenario->size);
    }
    require_sound();
    for (int i = 0; i < BLOCKS; i++) {
        drop(i);
    }
}

enum { SLED = 30 };
static volatile uint8_t sled[SLED];
static uint32_t boundaries_hit;

static void note_boundary(void)
{
    int done = 0;
    while (done < SLED && sled[done]) {
        done++;
    }
    boundaries_hit |= 1U << done;
}

/* Shows that steps of one tick miss no boundary, on a run of stores. */
static void prove_the_sweep(void)
{
    on_interrupt = note_boundary;
    for (uint32_t ticks = 1; ticks < 4 * SLED; ticks++) {
        memset((void *)sled, 0, SLED);
        landed = WAITING;
        start_timer(ticks);
        __asm__ volatile(".rept 8\n nop\n .endr\n .set at, 0\n"
                         ".rept %c2\n strb %1, [%0, #at]\n .set at, at + 1\n .endr" ::"l"(sled),
                         "l"(1), "i"(SLED)
                         : "memory");
        while (landed == WAITING) {
        }
    }
    REQUIRE(boundaries_hit == (2U << SLED) - 1);
}

int main(void)
{
    prove_the_sweep();
    on_interrupt = replace_theirs;
    size_t largest = keel_heap_stats(HEAP).largest_free;
    for (size_t i = 0; i < sizeof scenarios / sizeof *scenarios; i++) {
        uint32_t ticks = 1;
        interrupt_after(&scenarios[i], ticks);
        REQUIRE(landed == BEFORE);
        while (landed != AFTER) {
            interrupt_after(&scenarios[i], ++ticks);
        }
        REQUIRE(keel_heap_stats(HEAP).largest_free == largest);
    }
}
