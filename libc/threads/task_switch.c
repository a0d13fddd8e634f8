#include "libc/threads/task.h"

void keel_task_switch(struct keel_task *next, uintptr_t sp)
{
    struct task *from = __keel_running.task, *to = (struct task *)next;
    if (from && (sp < (uintptr_t)from->guard.limit ||
                 (!guard_is_region() && canaries_died(from->guard.limit)))) {
        __keel_task_overflow(CALLER);
    }
    switch_tls(__keel_running.tls, &to->tls);
    __keel_running.task = to;
    guard_move(&to->guard);
}
