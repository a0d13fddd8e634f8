// A switch finds an overflow that no hardware has stopped.
// boards: each-library mps2-an505
#include <keel/stack.h>
#include <keel/task.h>
#include <keel/test.h>

static _Alignas(8) uint32_t stack[128];

KEEL_TEST(a_low_sp_or_a_dead_canary_is_an_overflow)
{
    keel_stack_guard_release();
    uintptr_t limit = (uintptr_t)(stack + 8);
    struct keel_task *task = keel_task_create(NULL, NULL, stack, stack + 128);
    keel_task_switch(task, 0);
    keel_task_switch(task, limit);
    KEEL_EXPECT_PANIC(KEEL_PANIC_STACK_OVERFLOW, keel_task_switch(task, limit - 4));
    for (int word = 0; word < 8; word += 7) {
        stack[word] ^= 1;
        KEEL_EXPECT_PANIC(KEEL_PANIC_STACK_OVERFLOW, keel_task_switch(task, limit));
        stack[word] ^= 1;
    }
}
