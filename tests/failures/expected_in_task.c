// An expected panic leaves a task on its own stack, and the main stack as it was.
// boards: lm3s6965evb microbit mps2-an505
#include <keel/test.h>

#include "support/machine.h"

static _Alignas(8) char task_stack[1024];

static uintptr_t main_sp(void)
{
    uintptr_t sp;
    __asm__ volatile("mrs %0, msp" : "=r"(sp));
    return sp;
}

static void task(void)
{
    uintptr_t before = main_sp();
    KEEL_EXPECT_PANIC(KEEL_PANIC_ABORT, abort());
    REQUIRE(main_sp() == before && stack_pointer() - (uintptr_t)task_stack < sizeof task_stack);
    _Exit(0);
}

int main(void)
{
    __asm__ volatile("msr psp, %0\n msr control, %1\n isb\n bx %2" ::"r"(task_stack + 1024), "r"(2),
                     "r"(task));
    return 1;
}
