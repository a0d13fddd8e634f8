/* A scheduler abandons frames too: those on a stack that it uses again, and main's. */
#include <keel/task.h>

#include "qemu/device/sanitizer/shadow.h"

extern const char __stack_bottom[], __stack_top[];

__typeof__(keel_task_create) __real_keel_task_create;
__typeof__(keel_task_switch) __real_keel_task_switch;

struct keel_task *__wrap_keel_task_create(void *handle, const char *name, void *bottom, void *top)
{
    __keel_forget_frames((uintptr_t)bottom & -(uintptr_t)GRANULE, (uintptr_t)top);
    return __real_keel_task_create(handle, name, bottom, top);
}

void __wrap_keel_task_switch(struct keel_task *next, uintptr_t sp)
{
    if (!keel_task_current()) {
        __keel_poison((uintptr_t)__stack_bottom, (uintptr_t)__stack_top, 0);
    }
    __real_keel_task_switch(next, sp);
}
