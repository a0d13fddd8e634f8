// newlib's __malloc_lock makes the heap right for a task that cannot mask interrupts.
// boards: lm3s6965evb
// flags: -O2 -lc_nano
#include <stdint.h>
#include <stdlib.h>

#define SYSTICK ((volatile uint32_t *)0xE000E010u)
struct _reent;
static volatile unsigned locked, ticks, main_moved, damaged;

/* As when a scheduler is suspended: the tick does not switch tasks while this is held. */
void __malloc_lock(struct _reent *context)
{
    locked++;
}
void __malloc_unlock(struct _reent *context)
{
    locked--;
}

struct task {
    uint32_t random;
    volatile uint32_t *block[8], mark[8];
};

static void step(struct task *t)
{
    uint32_t r = t->random = t->random * 1664525u + 1013904223u, i = r >> 29;
    if (t->block[i] && *t->block[i] != t->mark[i]) {
        damaged = 1;
    }
    free((void *)t->block[i]);
    t->block[i] = malloc(4 + (r >> 20 & 31));
    *t->block[i] = t->mark[i] = r;
}

void SysTick_Handler(void)
{
    static struct task other = {2};
    if (locked || !main_moved) {
        return;
    }
    main_moved = 0;
    step(&other);
    SYSTICK[1] = 1000 + (other.random >> 24);
    ticks++;
}

int main(void)
{
    static struct task self = {1};
    SYSTICK[1] = 1499;
    SYSTICK[2] = 0;
    SYSTICK[0] = 7;
    __asm volatile("msr control, %0\n isb" ::"r"(1) : "memory");
    while (ticks < 3000 && !damaged) {
        step(&self);
        main_moved = 1;
    }
    main_moved = 0;
    return damaged != 0;
}
