/* alloc/open.c for a vendor's memory map, where the stack is above the heap and often deeper than
 * the script says. The heap claims RAM only as it needs it, and stops short of the stack. */
#include "alloc/regions.h"

extern char __ram_end[] __attribute__((weak));
extern char _estack[] __attribute__((weak)), _Min_Stack_Size[] __attribute__((weak));

enum { STEP = 512, STACK_HEADROOM = 256, USUAL_STACK = 1024 };

/* The first address that the heap must not touch. It has everything below `claimed`. */
static address limit(address claimed)
{
    address reserve = _Min_Stack_Size ? address_of(_Min_Stack_Size) : USUAL_STACK;
    address top = address_of(__ram_end ? __ram_end : _estack);
    if (top < address_of(_end)) {
        PANIC(KEEL_PANIC_MISUSE, "the script must define __ram_end, the top of the heap", 0,
              CALLER);
    }
    top -= __ram_end ? 0 : reserve;
    if (top > address_of(_end) + BLOCK_MAX) {
        top = address_of(_end) + BLOCK_MAX;
    }
    /* A lower stack pointer is a task's, in static data or in a block. */
    address sp = (address)port_sp();
    if (sp > claimed && sp - STACK_HEADROOM < top) {
        top = sp - STACK_HEADROOM;
    }
    return top;
}

void __keel_heap_open(struct keel_heap *heap)
{
    if (IS_SAME(keel_heap_lock, __keel_heap_lock) !=
        IS_SAME(keel_heap_unlock, __keel_heap_unlock)) {
        PANIC(KEEL_PANIC_MISUSE, "define both keel_heap_lock and keel_heap_unlock", 0, CALLER);
    }
    address start = address_of(_end), top = limit(start);
    lay_heap(heap, start, top < start + STEP ? top : start + STEP);
}

/* The free block that would end the main heap if that took all it may. Empty if it cannot grow. */
static struct range reach(struct keel_heap *heap)
{
    if (heap != &__keel_main_heap || !heap->region.units) {
        return (struct range){0, 0};
    }
    address end = region_end(&heap->region), last = free_before(heap, end);
    address furthest = (limit(end) & ~7U) - HEADER_SIZE;
    return furthest < end + BLOCK_MIN ? (struct range){0, 0}
                                      : (struct range){last ? last : end, furthest};
}

bool __keel_heap_make_room(struct keel_heap *heap, size_t size)
{
    uint32_t state = keel_heap_lock();
    struct range room = reach(heap);
    bool fits = size < BLOCK_MAX && size_for(size) <= room.end - room.start;
    if (fits) {
        address wanted = room.start + size_for(size), end = region_end(&heap->region);
        wanted = (wanted > end ? wanted : end) + STEP;
        move_end(heap, wanted + BLOCK_MIN <= room.end ? wanted : room.end);
    }
    keel_heap_unlock(state);
    return fits || keel_on_heap_full(heap, size);
}

void __keel_heap_count_unclaimed(struct keel_heap *heap, struct keel_heap_figures *figures)
{
    struct range room = reach(heap);
    if (room.end) {
        size_t largest = room.end - room.start - HEADER_SIZE;
        figures->free += room.end - region_end(&heap->region);
        figures->largest_free = largest > figures->largest_free ? largest : figures->largest_free;
    }
}
