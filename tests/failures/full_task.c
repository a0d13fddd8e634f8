// A task that panics with little stack left still gets its motors stopped.
// boards: mps2-an505
// small: none
// expect: panic stalled
// stdout: duty 0.0
#include <keel/panic.h>
#include <stdint.h>
#include <stdio.h>

static _Alignas(8) uint32_t task_stack[48];

void keel_on_panic(int code, const char *message)
{
    printf("duty %.1f\n", 0.0);
}

static void task(void)
{
    keel_panic(KEEL_PANIC_PROGRAM, "stalled");
}

int main(void)
{
    __asm__ volatile(
        "msr psplim, %0\n msr psp, %1\n movs r0, #2\n msr control, r0\n isb\n bx %2" ::"r"(
            task_stack),
        "r"(task_stack + 48), "r"(task)
        : "r0", "memory");
}
