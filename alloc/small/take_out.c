#include "alloc/small/take_out.h"

address __keel_heap_take_out(struct keel_heap *heap, address block)
{
    address end = __keel_sound_end(heap, block);
    expect(end, block);
    unlink_block(block);
    return end;
}
