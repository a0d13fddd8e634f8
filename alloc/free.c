/* free. See selection.h and gate.h. */
#include <stdlib.h>

#include "alloc/engine.h"
#include "alloc/gate.h"

LOADS(__keel_main_heap);
LOADS(__keel_free_linked);
ALREADY_LOADED(__keel_free_slowly);
#pragma weak __keel_heap_merge
#pragma weak __keel_heap_give

/* Returns false, and changes nothing, unless `block` is live and ends within so many `units`. */
INLINE bool give_plainly(address block, uint32_t units)
{
    uint32_t size = field_of(block);
    if (UNLIKELY(units_in(size) > units)) {
        return false;
    }
    address end = block + size;
    if (UNLIKELY(BYTE(end) != (uint8_t)block)) {
        return false;
    }
    struct keel_heap *heap = __keel_gate.heap;
    if (!is_free(end)) {
        if (BYTE(block) & TAG_FREE_BIT) {
            if (extend_unlisted(heap, block, end, BYTE(block))) {
                return true;
            }
        } else if (size - BLOCK_MIN <= EXACT_MAX - BLOCK_MIN) {
            attach_exact(heap, block, end);
            return true;
        }
    }
    __keel_heap_merge(heap, block, end);
    return true;
}

void __keel_free(void *pointer)
{
    uint32_t offset = units_in(address_of(pointer) - __keel_gate.first);
    if (!KEEL_SMALL && LIKELY(offset < __keel_gate.units)) {
        uint32_t units = __keel_gate.units - offset, state = port_mask();
        if (LIKELY(is_masked() && give_plainly(block_of(pointer), units))) {
            port_restore(state);
            return;
        }
        port_restore(state);
    }
    if (!KEEL_SMALL && __keel_gate.heap) {
        __keel_heap_give(pointer, __keel_gate.heap, CALLER);
    } else {
        __keel_free_slowly(pointer, CALLER);
    }
}
REPLACEABLE void free(void *pointer) ALIAS(__keel_free);
