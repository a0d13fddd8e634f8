// Unprivileged code cannot mask interrupts, so an atomic operation that needs the mask is refused.
// boards: lm3s6965evb mps2-an505
// expect: panic privileged
// stdout: words work
#include <stdatomic.h>
#include <stdio.h>

static _Atomic uint32_t word;
static _Atomic uint64_t wide;

int main(void)
{
    __asm__ volatile("msr control, %0\n isb" ::"r"(1) : "memory");
    if (++word == 1) {
        puts("words work");
    }
    return (int)++wide;
}
