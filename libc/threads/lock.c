#include "libc/threads/lock.h"

#include "libc/threads/task.h"

/* A holder is the address of its struct keel_tls, or a number from here up for a handler. */
#define HANDLERS 0xfffff000u

struct caller {
    uint32_t holder;
    struct keel_task *task; /* NULL if it cannot block */
};

INLINE struct caller caller(void)
{
    uint32_t handler = port_handler();
    if (handler) {
        return (struct caller){HANDLERS + handler * 4, NULL};
    }
    require_own_state(CALLER);
    return (struct caller){(uintptr_t)running_tls(), (struct keel_task *)__keel_running.task};
}

INLINE bool replace(uint32_t *lock, uint32_t expected, uint32_t desired)
{
    return __atomic_compare_exchange_n(lock, &expected, desired, false, __ATOMIC_RELAXED,
                                       __ATOMIC_RELAXED);
}

bool __keel_lock_try(uint32_t *lock)
{
    struct caller self = caller();
    /* Counted first, so that no task is deleted in the belief that it holds nothing. */
    if (self.task) {
        self.task->locks++;
    }
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    bool taken = replace(lock, LOCK_FREE, self.holder);
    if (self.task && !taken) {
        self.task->locks--;
    }
    return taken;
}

bool __keel_lock_is_mine(const uint32_t *lock)
{
    /* Even in a module, where one task would otherwise pass for another. */
    if (is_unknown_task()) {
        __keel_no_task_state(CALLER);
    }
    return (*lock | LOCK_AWAITED) == (caller().holder | LOCK_AWAITED);
}

bool __keel_lock_await(uint32_t *lock, uint32_t microseconds)
{
    uint32_t seen = __atomic_load_n(lock, __ATOMIC_RELAXED);
    uint32_t holder = seen & ~(uint32_t)(LOCK_RETIRED | LOCK_AWAITED);
    if (!holder) {
        return true;
    }
    struct caller self = caller();
    if (!self.task || holder == self.holder || holder >= HANDLERS ||
        holder == (uintptr_t)&__keel_main_tls) {
        return false;
    }
    if (replace(lock, seen, seen | LOCK_AWAITED)) {
        keel_kernel_wait(lock, seen | LOCK_AWAITED, microseconds,
                         (struct keel_task *)(holder - offsetof(struct task, tls)));
    }
    return true;
}

void __keel_lock_release(uint32_t *lock, uint32_t state)
{
    struct caller self = caller();
    uint32_t before = __atomic_exchange_n(lock, state, __ATOMIC_RELAXED);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (before != self.holder) {
        if (before != (self.holder | LOCK_AWAITED)) {
            PANIC(KEEL_PANIC_MISUSE, "a mutex was unlocked by a thread that does not hold it", lock,
                  CALLER);
        }
        keel_kernel_wake(lock, false);
    }
    if (self.task && --self.task->locks == 0 && self.task->borrowed_priority) {
        self.task->borrowed_priority = false;
        keel_kernel_restore_priority(self.task);
    }
}
