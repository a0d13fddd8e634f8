// A task that may not touch keel's variables still panics with its own cause.
// boards: lm3s6965evb mps2-an500
// small: none
// expect: panic no grip
// stderr: unprivileged_panic.c:16
#include <keel/panic.h>
#include <keel/stack.h>

#include "support/machine.h"

static _Alignas(256) char task_stack[256];

static void task(void)
{
    /* Only this stack and the flash are within reach. */
    keel_panic(KEEL_PANIC_PROGRAM, "no grip");
}

int main(void)
{
    enum { VALID = 0x10, READ_WRITE = 3 << 24, NORMAL = 1 << 17, ENABLE = 1 };
    keel_stack_guard_release();
    MPU_RBAR = VALID;
    MPU_RASR = READ_WRITE | NORMAL | 19 << 1 | ENABLE;
    MPU_RBAR = (uintptr_t)task_stack | VALID | 1;
    MPU_RASR = READ_WRITE | NORMAL | 7 << 1 | ENABLE;
    MPU_CTRL = 5;
    barrier();
    __asm__ volatile("msr psp, %0\n msr control, %1\n isb\n bx %2" ::"r"(task_stack + 256), "r"(3),
                     "r"(task));
    return 1;
}
