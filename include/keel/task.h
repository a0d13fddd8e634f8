/* How a scheduler on one core tells keel about its tasks, and lets keel wait. docs/rtos.md is the
 * guide, and <keel/freertos.h> is a finished port. A scheduler uses this or keel_tls_switch. */
#ifndef KEEL_TASK_H
#define KEEL_TASK_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The start of keel's record of a task. */
struct keel_task {
    void *handle;                      /* the kernel's, as given to keel_task_create */
    const volatile uint32_t *waits_on; /* free for keel_kernel_wait and keel_kernel_wake to use */
    uint16_t locks;                    /* how many of keel's locks the task holds */
    bool borrowed_priority;            /* set this to have keel_kernel_restore_priority called */
};

/* Prepares a task whose stack is the memory from `bottom` up to `top`. keel keeps its record and
 * the thread-local variables at the top, so the stack starts at the result, which is aligned to 8.
 * A guard takes the bottom. `name` may be NULL; its first 15 characters are copied.
 * Context: privileged, before the task first runs.
 * Cost:    one copy of the thread-local variables.
 * Failure: panics if too little stack would be left for a task to be switched out. */
struct keel_task *keel_task_create(void *handle, const char *name, void *bottom, void *top);

/* Checks the stack of the task that has been running, whose stack pointer is `sp`. Then gives
 * `next` the stack guard, errno and the thread-local variables. Call it for the first task too,
 * with any `sp`. The calling function must not itself use thread-local variables.
 * Context: privileged, on the main stack, where no other switch can interrupt it.
 * Cost:    constant, about 30 instructions.
 * Failure: panics with KEEL_PANIC_STACK_OVERFLOW. */
void keel_task_switch(struct keel_task *next, uintptr_t sp);

/* Runs the destructors of a task's thread-local objects, as it ends. Its memory may be used again
 * once another task has been switched in.
 * Context: the task itself, or another thread once the task can no longer run.
 * Cost:    the destructors'.
 * Failure: panics if the task holds a lock, which nobody could take again. */
void keel_task_finish(struct keel_task *task);

/* Whether a task has no lock to release and no destructor left to run.
 * Context: any. Cost: constant. Failure: none. */
bool keel_task_is_finished(const struct keel_task *task);

/* The task that is running or that a handler has interrupted, and its name. Both are NULL until the
 * first task is switched in.
 * Context: any, also keel_on_panic. Cost: constant. Failure: none. */
struct keel_task *keel_task_current(void);
const char *keel_task_name(void);

/* The port defines the three functions below. keel always looks again after a wait, so a wait may
 * end early: the least port sleeps for a tick in the first, and leaves out the other two. */

#define KEEL_FOREVER UINT32_MAX

/* If `*word` is `expected`, blocks the caller until keel_kernel_wake(word), or for at least
 * `microseconds`. No switch may come between the test and the block. `holder`, unless NULL, is the
 * task that must run for the wait to end, and may be lent the caller's priority.
 * Context: a thread, perhaps before the scheduler has started; never a handler. */
void keel_kernel_wait(const volatile uint32_t *word, uint32_t expected, uint32_t microseconds,
                      struct keel_task *holder);

/* Unblocks every task that waits on `word`.
 * Context: a thread, or a handler that notifies a condition variable. */
void keel_kernel_wake(const volatile uint32_t *word, bool in_handler);

/* Takes back what was lent to the calling task, which has released its last lock. */
void keel_kernel_restore_priority(struct keel_task *task);

#ifdef __cplusplus
}
#endif
#endif
