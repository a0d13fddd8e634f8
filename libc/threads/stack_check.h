/* For the functions whose frames, or whose callers' buffers, can step over a task's stack guard. */
#pragma once

#include "crt/runtime.h"

/* Panics if the caller's frame ends below its task's stack. Where the image has no tasks, the
 * linker makes the weak call a no-op. Modules and builds for the host never have any. */
INLINE void check_task_stack(void)
{
#if defined __arm__ && !defined __PIE__
    void __keel_check_task_stack(void) __attribute__((weak));
    __keel_check_task_stack();
#endif
}
