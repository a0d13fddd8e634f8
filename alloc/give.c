/* Taking a block back, and merging it with its free neighbours. */
#include "alloc/engine.h"

/* The listed block with that `field` which ends at `block`, whose header then goes as it does in
 * extend_unlisted. */
INLINE address step_back(struct keel_heap *heap, address block, uint32_t field)
{
    address start = OPAQUE(block - (field & ~7U));
    if (UNLIKELY(field_of(start) != field)) {
        __keel_heap_reject(block, heap, NULL);
    }
    set_small_field(block, field);
    return start;
}

/* Adds a block that follows a live one to the unlisted block after it. */
INLINE void move_start(struct keel_heap *heap, address block, uint32_t kind)
{
    set_field(block, kind);
    unlisted(heap, kind)->start = block;
    if (kind == SPARE && heap->limit > block + WINDOW_MIN) {
        heap->limit = block + WINDOW_MIN;
    }
}

void __keel_heap_merge(struct keel_heap *heap, address block, address end)
{
    uint32_t field = field_of(end);
    if (field & 1) {
        if (field < EXACT_MAX + 8) {
            unlink_block(end);
            expect(BYTE(end + field - FREE_BITS) == field, end);
            end += field - FREE_BITS;
        } else if (!is_unlisted(field)) {
            expect(WORD(end + FIELD_COPY) == field, end);
            unlist(heap, end);
            end += field & ~7U;
        } else {
            expect(unlisted(heap, field)->start == end, end);
            if (!(BYTE(block) & TAG_FREE_BIT)) {
                move_start(heap, block, field);
                return;
            }
            end = unlisted(heap, field)->end;
            forget_unlisted(heap, field);
        }
    }
    uint32_t tag = BYTE(block);
    if (tag & TAG_FREE_BIT) {
        bool is_sweep = true;
        if (tag < TAG_RANGED) {
            block = step_back(heap, block, tag);
            unlink_block(block);
        } else if (tag == TAG_RANGED) {
            is_sweep = is_exact(end - block);
            block = step_back(heap, block, WORD(block - 4));
            unlist(heap, block);
        } else if (extend_unlisted(heap, block, end, tag == SPARE ? tag : RECENT)) {
            return;
        } else {
            __keel_heap_reject(block, heap, NULL);
        }
        if (is_sweep && !is_exact(end - block)) {
            /* Blocks are often freed in the order of their addresses. */
            struct range *recent = unlisted(heap, RECENT), old = *recent;
            keep(heap, block, end, RECENT);
            if (!old.start) {
                return;
            }
            block = old.start;
            end = old.end;
        }
    }
    if (!is_exact(end - block)) {
        __keel_heap_attach(heap, block, end);
    } else if (LIKELY(end - block >= BLOCK_MIN)) {
        attach_exact(heap, block, end);
    } else {
        __keel_heap_reject(block, heap, NULL); /* free leaves this test to here */
    }
}

void __keel_heap_give(void *pointer, struct keel_heap *heap, const void *caller)
{
    if (!pointer) {
        return;
    }
    uint32_t state = lock_by(heap->masks);
    address block = block_of(pointer), end = live_end(heap, block, caller);
    __keel_heap_merge(heap, block, end);
    note_peak(heap);
    heap->used -= end - block;
    unlock_by(heap->masks, state);
}
