#include "alloc/control.h"

/* Headers inside a block prove nothing, so this walks from the start of the region. The time that
 * takes is spent only on the way to a panic. */
void __keel_heap_reject(address block, struct keel_heap *heap, const void *caller)
{
    int code = KEEL_PANIC_INVALID_FREE;
    address blamed = block + HEADER_SIZE;
    const struct region *region = region_of(heap, block);
    if (region) {
        address at, end = region_start(region);
        do {
            at = end;
            end = KEEL_SMALL ? __keel_sound_end(heap, at) : end_within(heap, region, at);
        } while (end && end <= block);

        if (end && is_free(at)) {
            code = KEEL_PANIC_DOUBLE_FREE;
        } else if (!end || at == block) {
            code = KEEL_PANIC_HEAP_CORRUPT;
            blamed = at + HEADER_SIZE;
        }
    }
    PANIC(code, NULL, blamed, caller ? caller : CALLER);
}

void __keel_heap_damaged(address block)
{
    PANIC(KEEL_PANIC_HEAP_CORRUPT, NULL, payload_of(block), CALLER);
}
