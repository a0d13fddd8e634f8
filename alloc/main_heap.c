/* The main heap as the keeper of RAM, in place of bump.c. See selection.h. */
#include "alloc/gate.h"
#include "alloc/resize.h"
#include "alloc/wrapped.h"

LOADS(__keel_heap_lends);
#pragma weak __keel_heap_trim

struct keel_heap __keel_main_heap;

void __keel_prepare_heap(void)
{
    struct keel_heap *heap = &__keel_main_heap;
    if (!heap->region.first) {
        note_lock(heap);
        __keel_heap_open(heap);
    }
    if (KEEL_SMALL || __keel_sealed || __real__malloc_r || __real__free_r) {
        return;
    }
    __keel_gate.region = &heap->region;
    heap->unwatched = !is_watched();
    if (heap->masks && heap->unwatched) {
        __keel_gate.first = heap->region.first;
        __keel_gate.units = heap->region.units;
        __keel_gate.small = SMALL_END;
    }
}

struct keel_heap *__keel_open_main_heap(void)
{
    if (!KEEL_SMALL) {
        NEEDS_STEP(heap); /* so that the first request is no dearer than the rest */
    }
    uint32_t state = keel_heap_lock();
    __keel_prepare_heap();
    keel_heap_unlock(state);
    return &__keel_main_heap;
}

/* The engine of --small opens the heap itself. */
INLINE struct keel_heap *heap_to_take_from(void)
{
    return KEEL_SMALL ? &__keel_main_heap : __keel_open_main_heap();
}

void *__keel_take(size_t size)
{
    return __keel_heap_take(size, heap_to_take_from());
}

void *__keel_keep(size_t size)
{
    struct keel_heap *heap = heap_to_take_from();
    void *record = __keel_heap_take(size, heap);
    if (record) {
        uint32_t state = keel_heap_lock();
        uint32_t taken = field_of(block_of(record));
        heap->used -= taken;
        heap->kept += taken;
        keel_heap_unlock(state);
    }
    return record;
}

void *__keel_align(void *padded, size_t alignment, size_t size)
{
    return __keel_heap_trim(padded, alignment, size, &__keel_main_heap);
}
