#include "alloc/resize.h"

#include "alloc/lists.h"

bool __keel_heap_move_cut(struct keel_heap *heap, address block, address next, uint32_t size)
{
    uint32_t field = field_of(next), kind = LISTED;
    address cut = block + size, end = next;
    if (is_unlisted(field)) {
        kind = field;
        end = unlisted(heap, kind)->end;
        if (end - block < size) {
            return false;
        }
        expect(unlisted(heap, kind)->start == next, next);
    } else if (field & 1) {
        end += field - FREE_BITS;
        if (end - block < size) {
            return false;
        }
        expect(KEEL_SMALL                    ? __keel_sound_end(heap, next)
               : is_exact(field - FREE_BITS) ? BYTE(end) == field
                                             : WORD(next + FIELD_COPY) == field,
               next);
        unlist(heap, next);
    }
    if (end - cut < least_rest(size)) {
        cut = end;
        if (kind != LISTED) {
            forget_unlisted(heap, kind);
        }
    } else if (kind != LISTED) {
        unlisted(heap, kind)->start = cut;
        WORD(cut) = kind << 8;
    } else {
        __keel_heap_attach(heap, cut, end);
    }
    make_live(block, cut);
    note_peak(heap);
    heap->used += cut - next;
    return true;
}
