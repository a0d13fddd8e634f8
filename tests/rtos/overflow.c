// A task's overflow is stopped before it reaches its neighbour, and the report names the task.
// boards: each-library mps2-an386 mps2-an500 mps2-an505
// except: stm32vldiscovery has too little RAM for these tasks
// expect: panic stack overflow
// stdout: runaway left its neighbour alone
// stderr: in task "runaway"
#include <stdio.h>

#include "rtos/support/kernel.h"

static struct task *runaway;

void keel_on_panic(int code, const char *message)
{
    uint32_t damage = 0;
    for (int i = 0; i < NEIGHBOUR_WORDS; i++) {
        damage |= runaway->neighbour[i];
    }
    printf("%s %s\n", keel_task_name(), damage ? "did damage" : "left its neighbour alone");
}

/* With no hardware to guard it, a task is caught at its next switch. */
static bool is_guarded(void)
{
#if __ARM_ARCH_PROFILE == 'M'
    return MPU_CTRL & 1 || __ARM_ARCH == 8;
#else
    return false;
#endif
}

static __attribute__((noinline)) void descend(void)
{
    volatile char frame[8];
    frame[0] = 1;
#ifdef __ARM_FP
    /* The fault's frame is then larger than the guard. */
    __asm__ volatile("vmov s0, %0" ::"r"(0) : "s0");
#endif
    if (!is_guarded()) {
        reschedule();
    }
    if (runaway) {
        descend();
    }
    frame[1] = 1;
}

KEEL_TEST(a_runaway_task_is_stopped)
{
    runaway = new_task("runaway", TEST_PRIORITY + 1, descend);
    start_task(runaway);
}
