/* The main heap as the keeper of RAM, in place of bump.c. See selection.h. */
#include "alloc/gate.h"
#include "alloc/resize.h"
#include "alloc/wrapped.h"

LOADS(__keel_heap_lends);
#pragma weak __keel_heap_trim

struct keel_heap __keel_main_heap;

struct keel_heap *__keel_open_main_heap(void)
{
    struct keel_heap *heap = &__keel_main_heap;
    bool masks = lock_is_keels();
    uint32_t state = lock_by(masks);
    ensure_open(heap, masks);
    unlock_by(masks, state);
    return heap;
}

INLINE void open_gate(struct keel_heap *heap)
{
    uint32_t state = lock_by(heap->masks);
    if (!__keel_sealed && !malloc_r_is_wrapped() && !free_r_is_wrapped()) {
        __keel_gate.heap = heap;
        if (heap->masks && !is_watched()) {
            __keel_gate.first = heap->region.first;
            __keel_gate.units = heap->region.units;
            __keel_gate.small = EXACT_MAX - HEADER_SIZE + 1;
        }
    }
    unlock_by(heap->masks, state);
}

/* One request opens the heap and the next the gate, so that neither is the dearest call. */
void *__keel_take_unwrapped(size_t size, const void *caller)
{
    struct keel_heap *heap = &__keel_main_heap;
    check_seal(size, caller);
    if (!heap->region.first) {
        __keel_open_main_heap();
    } else if (!KEEL_SMALL) {
        open_gate(heap);
    }
    return __keel_heap_take(size, heap);
}

void *__keel_take(size_t size, const void *caller)
{
    return malloc_r_is_wrapped() ? _malloc_r(NULL, size) : __keel_take_unwrapped(size, caller);
}

void *__keel_keep(size_t size)
{
    struct keel_heap *heap = open_main_heap();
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
