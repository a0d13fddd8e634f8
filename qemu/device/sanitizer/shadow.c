#include "qemu/device/sanitizer/shadow.h"

#include <setjmp.h>

extern const char __stack_bottom[], __keel_stacks_end[];

void __keel_poison(uintptr_t start, uintptr_t end, uint8_t code)
{
    if (is_watched(start)) {
        for (uint8_t *byte = shadow_of(start), *last = shadow_of(end); byte < last; byte++) {
            *byte = code;
        }
    }
}

void __keel_allow(uintptr_t start, size_t size, uintptr_t end, uint8_t code)
{
    __keel_poison(start, start + size, 0);
    __keel_poison(start + size, end, code);
    if (size % GRANULE && is_watched(start)) {
        *shadow_of(start + size) = size % GRANULE;
    }
}

void __keel_forget_frames(uintptr_t start, uintptr_t end)
{
    for (uintptr_t at = start; at < end && is_watched(at); at += GRANULE) {
        uint8_t *byte = shadow_of(at);
        /* A partial granule belongs to whatever follows it. */
        if (is_stack_poison(byte[byte[0] < GRANULE])) {
            *byte = 0;
        }
    }
}

/* The compiler leaves a zone on each side of a variable-length array, and rounds its size up. */
void __asan_alloca_poison(uintptr_t start, size_t size)
{
    size_t rounded = (size + LEAST_ZONE - 1) & -(size_t)LEAST_ZONE;
    __keel_poison(start - LEAST_ZONE, start, ALLOCA_ZONE);
    __keel_allow(start, size, start + rounded + LEAST_ZONE, ALLOCA_ZONE);
}

void __asan_allocas_unpoison(uintptr_t start, uintptr_t end)
{
    __keel_poison(start, end, 0);
}

/* A task's stack is a variable or a block, so a zone of another kind ends it. */
static uintptr_t edge_of_stack(uintptr_t at, uintptr_t step)
{
    while (is_watched(at + step) && *shadow_of(at + step) <= STACK_LAST) {
        at += step;
    }
    return at;
}

/* The compiler calls this ahead of a call that does not return, which may leave any frame. */
void __asan_handle_no_return(void)
{
    uintptr_t sp = port_sp() & -(uintptr_t)GRANULE;
    if (sp < (uintptr_t)__keel_stacks_end && is_watched(sp)) {
        __keel_poison((uintptr_t)__stack_bottom, (uintptr_t)__keel_stacks_end, 0);
    } else {
        __keel_forget_frames(edge_of_stack(sp, -(uintptr_t)GRANULE),
                             edge_of_stack(sp, GRANULE) + GRANULE);
    }
}

/* KEEL_EXPECT_PANIC jumps out of a fault, from code that has no such call. */
_Noreturn void __real_longjmp(jmp_buf place, int value);

void __wrap_longjmp(jmp_buf place, int value)
{
    __asan_handle_no_return();
    __real_longjmp(place, value);
}
