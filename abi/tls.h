/* Which thread is running, and what the runtime keeps for it. */
#pragma once

#include <keel/tls.h>

#include "libc/newlib/context.h"
#include "libc/threads/core.h"

struct keel_tls {
    char *pointer; /* first, where __aeabi_read_tp looks for it */
    int saved_errno;
    char *next_token; /* strtok's */
    struct exit_record *destructors;
};

extern struct running {
    struct keel_tls *tls; /* NULL until a scheduler has shown that it switches blocks */
    struct task *task;    /* NULL unless a task of <keel/task.h> runs */
    uint32_t guard;       /* the hardware that guards its stack */
} __keel_running;

extern struct keel_tls __keel_main_tls;

_Noreturn void __keel_no_task_state(const void *pc);

/* Whether a scheduler that keel has not heard from runs this thread. */
INLINE bool is_unknown_task(void)
{
    return !__keel_running.tls && on_task_stack();
}

/* A module hears from no scheduler, and each of its instances has state of its own. */
INLINE void require_own_state(const void *pc)
{
#ifdef __PIE__
    (void)pc;
#else
    if (is_unknown_task()) {
        __keel_no_task_state(pc);
    }
#endif
}

INLINE struct keel_tls *running_tls(void)
{
    return __keel_running.tls ? __keel_running.tls : &__keel_main_tls;
}

/* errno is swapped rather than thread-local, since newlib stores errors at a fixed address. */
INLINE void switch_tls(struct keel_tls *from, struct keel_tls *to)
{
    from->saved_errno = __keel_reent_head.shared_errno;
    __keel_reent_head.shared_errno = to->saved_errno;
    __keel_running.tls = to;
}

/* Gives `tls` the variables at `block`, which has their size and alignment, and sets them up. */
void __keel_tls_start(struct keel_tls *tls, char *block);

/* From the linker script. They are numbers. */
extern char __tls_size[], __tls_align[];
