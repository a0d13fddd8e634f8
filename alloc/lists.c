#include "alloc/lists.h"

void __keel_heap_attach(struct keel_heap *heap, address block, address end)
{
    uint32_t size = end - block, field = size + FREE_BITS;
    set_field(block, field);
    if (is_exact(size)) {
        BYTE(end) = (uint8_t)field;
        push_block(exact_head(heap, size), block);
        return;
    }
    BYTE(end) = TAG_RANGED;
    WORD(end - 4) = field;
    uint32_t list = ranged_list(size);
    if (!KEEL_SMALL) {
        WORD(block + FIELD_COPY) = field;
        heap->map |= map_bit(list);
    }
    push_block(address_of(&heap->ranged[list]), block);
}
