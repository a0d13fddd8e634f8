/* Prints what a seeded run of calls returns, a line for each round, so that two engines can be
 * compared. With an argument, each round also misuses the heap once, and goes on until a panic.
 * engines.bats links it with --wrap, which gives it its own RAM and catches the panics. */
// lint: -Icrt/cortex-m -DKEEL_SMALL=0 -DROUNDS=1
#include <malloc.h>
#include <setjmp.h>
#include <stdio.h>
#include <string.h>

#include "alloc/gate.h"
#include "support/machine.h"

#ifndef MASKED
#define MASKED 0
#endif

enum { ARENA = 10240, SLOTS = 48, STEPS = 150 };

/* A tag is the low byte of an address, so the arena's is the same in every image. */
__attribute__((used, aligned(256))) static char arena[ARENA];
__asm__(".globl __wrap__end, __wrap___ram_end\n"
        ".set __wrap__end, arena\n.set __wrap___ram_end, arena + 10240");

static char *blocks[SLOTS], *freed;
static size_t freed_size;
static uint32_t state, digest;
static jmp_buf resume;
static volatile uint32_t bystander[8];

static uint32_t below(uint32_t limit)
{
    state = state * 1664525 + 1013904223;
    return (state >> 16) * limit >> 16;
}

static uint32_t offset_of(const void *pointer)
{
    return pointer ? (uint32_t)((const char *)pointer - arena) : 0;
}

void __wrap___keel_panic(int code, const char *message, uintptr_t detail, const void *pc)
{
    printf("%c at %ld ", code, (long)offset_of((void *)detail));
    longjmp(resume, 1);
}

#ifdef OWN_LOCK
uint32_t keel_heap_lock(void)
{
    return 0;
}

void keel_heap_unlock(uint32_t before) {}
#endif

#ifdef MALLOC_LOCK
void __malloc_lock(struct _reent *context) {}
void __malloc_unlock(struct _reent *context) {}
#endif

static void drop(uint32_t slot)
{
    if (blocks[slot]) {
        freed = blocks[slot];
        freed_size = (((uint32_t *)freed)[-1] >> 8) - 4;
    }
    free(blocks[slot]);
    blocks[slot] = NULL;
}

static void keep(uint32_t slot, char *block)
{
    digest = digest * 31 + offset_of(block);
    if (block) {
        blocks[slot] = block;
    }
}

static void step(uint32_t scale)
{
    uint32_t slot = below(SLOTS), kind = below(16), size = below(2U << below(scale));
    if (kind == 0) {
        for (uint32_t at = slot; at < SLOTS && at < slot + 10; at++) {
            drop(at);
        }
        for (uint32_t at = slot; at < SLOTS && at < slot + 10; at++) {
            keep(at, malloc(below(133)));
        }
    } else if (kind == 1) {
        keep(slot, realloc(blocks[slot], size + 1));
    } else if (blocks[slot]) {
        drop(slot);
    } else {
        keep(slot, kind == 2 ? memalign(16U << below(4), size) : malloc(size));
    }
}

/* What is stored is a number or a pointer that can be read, so that no misuse ends in a fault. */
static void misuse(void)
{
    drop(below(SLOTS));
    char *live = blocks[below(SLOTS)];
    for (int slot = 0; !live && slot < SLOTS; slot++) {
        live = blocks[slot];
    }
    if (!live || !freed) {
        return;
    }
    const uintptr_t pointers[] = {0, (uintptr_t)live, (uintptr_t)freed, (uintptr_t)&bystander[2]};
    size_t usable = (((uint32_t *)live)[-1] >> 8) - 4;
    switch (below(8)) {
    case 0:
        free(freed);
        break;
    case 1:
        free(live + 4 * (1 + below(8)));
        break;
    case 2:
        live[usable] = (char)(below(2) ? below(256) : 0xd7 + 8 * below(2));
        break;
    case 3:
        memset(live + usable, (int)below(256), 4);
        break;
    case 4:
        ((uintptr_t *)freed)[below(2)] = pointers[below(4)];
        break;
    case 5:
        ((uint32_t *)freed)[2] = below(2) ? below(600) : -below(8);
        break;
    case 6:
        live[usable + 1] = (char)below(256);
        break;
    default:
        *(uint32_t *)(freed + freed_size - 4) = below(600);
    }
}

static void run_round(uint32_t round, bool misuses)
{
    memset(arena, 0, sizeof arena);
    memset(blocks, 0, sizeof blocks);
    memset(&__keel_main_heap, 0, sizeof __keel_main_heap);
    __keel_prepare_heap();
    state = round;
    digest = 0;
    freed = NULL;
    uint32_t mask_at_start = port_mask();
    port_restore(mask_at_start);
    for (int i = 0; i < STEPS * (misuses ? 1 : 4); i++) {
        if (misuses && i == STEPS * 2 / 3) {
            misuse();
        }
        step(6 + round % 7);
        uint32_t mask = port_mask();
        port_restore(mask);
        REQUIRE(!((mask ^ mask_at_start) & PORT_MASKED));
    }
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        drop(slot);
    }
}

int main(int argc, char **argv)
{
    for (volatile uint32_t round = 0; round < ROUNDS; round++) {
        uint32_t mask = port_mask();
        if (!MASKED) {
            port_restore(mask);
        }
        if (setjmp(resume) == 0) {
            run_round(round, argc > 1);
        }
        port_restore(mask);
        printf("%08lx\n", (unsigned long)digest);
        for (size_t i = 0; i < sizeof bystander / sizeof *bystander; i++) {
            REQUIRE(bystander[i] == 0);
        }
    }
#ifdef FIGURES
    return keel_heap_stats(keel_heap_main()).failed == UINT32_MAX;
#endif
}
