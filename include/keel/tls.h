/* Thread-local storage for a scheduler: thread_local variables, errno and strtok for each task.
 * <keel/task.h> gives these too, with stack guards and locks; a scheduler uses one or the other.
 * The thread that runs main has its block from start-up. A handler sees the variables of the task
 * that it interrupted, and has an errno of its own. */
#ifndef KEEL_TLS_H
#define KEEL_TLS_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

struct keel_tls;

/* The bytes that keel_tls_init needs, at any alignment. It is fixed when the image is linked.
 * Context: any. Cost: constant. Failure: none. */
size_t keel_tls_size(void);

/* Lays out a task's block in `memory`, with every variable at its initial value and errno at 0.
 * Context: any.
 * Cost:    one copy of the block.
 * Failure: panics if `memory` is NULL or `size` is less than keel_tls_size(). */
struct keel_tls *keel_tls_init(void *memory, size_t size);

/* The block in use, which at first is the main thread's.
 * Context: any. Cost: constant. Failure: none. */
struct keel_tls *keel_tls_current(void);

/* Makes `next` the block in use, and errno that task's. Call it at each context switch. Compilers
 * take a thread's block to be fixed, so the function that calls this must not itself use
 * thread_local variables, nor inline one that does.
 * Context: the scheduler, where no other switch can interrupt it.
 * Cost:    constant, about 15 instructions.
 * Failure: none; `next` must come from keel_tls_init or keel_tls_current. */
void keel_tls_switch(struct keel_tls *next);

/* Runs the destructors of the calling task's thread_local objects, the latest first. Call it as the
 * task ends; its memory may be reused once another block is in use. exit does this for its caller.
 * Context: the task itself.
 * Cost:    the destructors'.
 * Failure: none. */
void keel_tls_finish(void);

#ifdef __cplusplus
}
#endif
#endif
