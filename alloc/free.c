/* free. See selection.h and gate.h. */
#include <stdlib.h>

#include "alloc/engine.h"
#include "alloc/gate.h"

LOADS(__keel_main_heap);
LOADS(__keel_free_linked);
ALREADY_LOADED(__keel_free_slowly);
#pragma weak __keel_heap_merge
#pragma weak __keel_heap_give
#pragma weak __keel_heap_reject
#pragma weak __keel_heap_unprivileged

/* Returns false, and changes nothing, unless a live block merges with no listed one and needs no
 * ranged list. */
INLINE bool give_quickly(struct keel_heap *heap, address block, address end)
{
    uint32_t tag = BYTE(block);
    if (tag & TAG_FREE_BIT) {
        return LIKELY(is_unlisted(tag)) && LIKELY(extend_unlisted(heap, block, end, tag));
    }
    if (UNLIKELY(end - block - BLOCK_MIN > EXACT_MAX - BLOCK_MIN)) {
        return false;
    }
    attach_exact(heap, block, end);
    return true;
}

void __keel_free(void *pointer)
{
    const struct gate *gate = pointer_to(OPAQUE(address_of(&__keel_gate)));
    uint32_t offset = units_in(address_of(pointer) - gate->first);
    if (UNLIKELY(offset >= gate->units)) {
        if (gate->region) {
            __keel_heap_give(pointer, heap_of(gate->region), CALLER);
        } else {
            __keel_free_slowly(pointer, CALLER);
        }
        return;
    }
    uint32_t units = gate->units - offset;
    struct keel_heap *heap = heap_of(gate->region);
    uint32_t state = mask_or_panic();
    address block = OPAQUE(block_of(pointer)), size = field_of(block), end = OPAQUE(block + size);
    if (UNLIKELY(units_in(size) > units) || UNLIKELY((WORD(end) ^ block) << 24)) {
        __keel_heap_reject(block, heap, CALLER);
    }
    if (UNLIKELY(is_free(end)) || !give_quickly(heap, block, end)) {
        __keel_heap_merge(heap, block, end);
    }
    port_restore(state);
}
REPLACEABLE void free(void *pointer) ALIAS(__keel_free);
