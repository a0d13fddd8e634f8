#include <keel/stack.h>

#include "crt/panic.h"
#include "crt/stack_paint.h"

size_t keel_stack_size(void)
{
    return (uintptr_t)__stack_top - (uintptr_t)__stack_bottom;
}

size_t keel_stack_peak(void)
{
    NEEDS_STEP(paint);
    const uint32_t *word = __stack_bottom;
    while (word != __stack_top && *word == STACK_PAINT) {
        word++;
    }
    return (uintptr_t)__stack_top - (uintptr_t)word;
}

REPLACEABLE void keel_stack_guard_release(void) {}
