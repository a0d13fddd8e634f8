/* How far malloc and free may cut corners. main_heap.c decides.
 *
 * Shut, all zeros: they call __keel_malloc_slowly and __keel_free_slowly.
 * With `region` set: they call the engine directly.
 * With all set:    privileged code runs the engine's shortest paths inline, and keeps no figures.
 *
 * --small has no gate. */
#pragma once

#include "alloc/control.h"

extern struct gate {
    uint32_t units; /* as in the main heap's first region */
    uint32_t zero;  /* what the Thumb-2 engine reads instead, if interrupts are masked */
    uint32_t small; /* requests below this have an exact list */
    address first;  /* as in the first region */
    /* free goes by this, so that it links no control data into a program that cannot allocate. */
    struct region *region;
} __keel_gate;

INLINE struct keel_heap *heap_of(struct region *first_region)
{
    return (struct keel_heap *)((char *)first_region - offsetof(struct keel_heap, region));
}

_Static_assert(offsetof(struct gate, units) == GATE_UNITS &&
                   offsetof(struct gate, small) == GATE_SMALL &&
                   offsetof(struct gate, first) == GATE_FIRST,
               "layout.h");

/* Whatever reads the figures keeps __keel_watched, which lies between these two if it is linked.
 * That tells live code from code that was only loaded, as a weak reference cannot. */
extern const char __keel_before_watched[], __keel_after_watched[];
#define WATCHES_THE_HEAP() KEEPS(__keel_watched)

INLINE bool is_watched(void)
{
    return address_of(__keel_after_watched) - address_of(__keel_before_watched) != 1;
}

/* keel's malloc and free, whether or not the program wraps or replaces them. */
__attribute__((malloc, alloc_size(1))) void *__keel_malloc(size_t size);
void __keel_free(void *pointer);

/* malloc and free behind a shut gate. Each leads to one of the next two, by way of any wrapper. */
void *__keel_malloc_slowly(size_t size, const void *caller);
void __keel_free_slowly(void *pointer, const void *caller);

/* Unless keel's malloc is linked, the first is missing and the second only panics. */
void *__keel_malloc_directly(size_t size, const void *caller);
void __keel_give(void *pointer, const void *caller);

/* keel_heap_used, which is 0 unless keel's malloc is linked. */
size_t __keel_heap_used(void);

/* Gives the main heap its RAM if it has none, and opens the gate as far as the program allows. The
 * lock is held, or start-up is calling. */
void __keel_prepare_heap(void);

/* The same, for a caller without the lock. */
struct keel_heap *__keel_open_main_heap(void);
