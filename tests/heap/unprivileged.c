// Code that cannot mask interrupts is refused at its first call, unless the program has a lock.
// boards: lm3s6965evb mps2-an505
// flags: -Os -g -fno-builtin
// expect: panic unprivileged
#include <stdlib.h>

int main(void)
{
    void *block = malloc(8);
    __asm__ volatile("msr control, %0\n isb" ::"r"(1) : "memory");
    free(block);
}
