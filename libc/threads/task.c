/* A task's life: its record, its stack guard and its switches. */
#include "libc/threads/task.h"

#include <keel/check.h>

#include "crt/panic_tasks.h"
#include "libc/threads/lock.h"

/* What keel_task_create takes from a stack: the record, aligned, and the largest guard. */
KEEL_STACK_FACT("reserve __tls_size 72");
KEEL_STACK_FACT("reserve guard 256");

/* The registers of a task that has been switched out. */
enum { LEAST_STACK = 64 };

static uintptr_t align_down(uintptr_t address, uintptr_t alignment)
{
    return address & -alignment;
}

struct keel_task *keel_task_create(void *handle, const char *name, void *bottom, void *top)
{
    uintptr_t stack_size = (uintptr_t)top - (uintptr_t)bottom;
    struct guard guard = guard_for((uintptr_t)bottom, stack_size);
    uintptr_t block =
        align_down((uintptr_t)top - (uintptr_t)__tls_size, (uintptr_t)__tls_align) & ~(uintptr_t)7;
    struct task *task = (struct task *)align_down(block - sizeof *task, 8);
    if (!bottom || (intptr_t)((uintptr_t)task - (uintptr_t)guard.limit) < LEAST_STACK) {
        PANIC(KEEL_PANIC_MISUSE, "a task's stack is too small for its guard and thread-local data",
              stack_size, CALLER);
    }

    *task = (struct task){.shared.handle = handle, .guard = guard};
    guard.limit[-1] = guard.limit[-LEAST_GUARD / 4] = CANARY;
    for (size_t i = 0; name && name[i] && i < sizeof task->name - 1; i++) {
        task->name[i] = name[i];
    }
    __keel_tls_start(&task->tls, (char *)block);
    return &task->shared;
}

void __keel_task_overflow(const void *pc)
{
    PANIC(KEEL_PANIC_STACK_OVERFLOW, NULL, 0, pc);
}

void __keel_check_task_stack(void)
{
    if (is_trusted_task() && __keel_running.task &&
        port_sp() < (uintptr_t)__keel_running.task->guard.limit) {
        __keel_task_overflow(CALLER);
    }
}

int __keel_blame_task(int code, uintptr_t sp, uintptr_t address)
{
    const struct task *task = __keel_running.task;
    if (!task) {
        return code;
    }
    const uint32_t *limit = task->guard.limit;
    bool overflowed = sp < (uintptr_t)limit || canaries_died(limit) ||
                      (guard_is_region() && (uintptr_t)limit - 1 - address < MOST_GUARD);
    return overflowed ? KEEL_PANIC_STACK_OVERFLOW : code;
}

void __keel_record_task(struct keel_crash *crash)
{
    const char *name = keel_task_name();
    for (char *out = crash->task; name && *name && out != crash->task + sizeof crash->task - 1;) {
        *out++ = *name++;
    }
}

struct keel_task *keel_task_current(void)
{
    return (struct keel_task *)__keel_running.task;
}

const char *keel_task_name(void)
{
    return __keel_running.task ? __keel_running.task->name : NULL;
}

bool keel_task_is_finished(const struct keel_task *task)
{
    return !task->locks && !((const struct task *)task)->tls.destructors;
}

void keel_task_finish(struct keel_task *task)
{
    struct keel_tls *ending = &((struct task *)task)->tls, *caller = __keel_running.tls;
    if (ending == caller) {
        keel_tls_finish();
    } else {
        /* The destructors may name their task's other variables. */
        struct keel_tls own = *caller;
        caller->pointer = ending->pointer;
        caller->destructors = ending->destructors;
        ending->destructors = NULL;
        keel_tls_finish();
        caller->pointer = own.pointer;
        caller->destructors = own.destructors;
    }
    if (task->locks) {
        PANIC(KEEL_PANIC_MISUSE, "a task was deleted while it held a lock", task->handle, CALLER);
    }
}

/* These take the place of abi/guard.c's in any image that has tasks. A guard is a lock that is
 * released to LOCK_RETIRED. */

int __cxa_guard_acquire(uint32_t *guard)
{
    while (!(*(volatile uint32_t *)guard & LOCK_RETIRED)) {
        if (__keel_lock_try(guard)) {
            return 1;
        }
        if (!__keel_lock_await(guard, KEEL_FOREVER)) {
            PANIC(KEEL_PANIC_RECURSIVE_INIT, NULL, guard, CALLER);
        }
    }
    return 0;
}

void __cxa_guard_release(uint32_t *guard)
{
    __keel_lock_release(guard, LOCK_RETIRED);
}

void __cxa_guard_abort(uint32_t *guard)
{
    __keel_lock_release(guard, LOCK_FREE);
}
