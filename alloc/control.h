/* A heap's control data, and the calls between the heap's files. */
#pragma once

#include <keel/heap.h>

#include "alloc/block.h"
#include "alloc/lock.h"
#include "alloc/ram.h"

/* A run of blocks that ends with a header of size 0. */
struct region {
    address first;  /* the first block's payload */
    uint32_t units; /* the blocks' total size, divided by 8 */
    address more;   /* another region, or 0 */
};

struct range {
    address start, end;
};

/* All zeros is the main heap before its first use. A short load reaches only 128 bytes, so the long
 * array comes last. */
struct keel_heap {
    address exact[EXACT_LISTS];
    struct region region;                      /* `first` ends the Thumb-2 scan of `exact` */
    struct range unlisted[KEEL_SMALL ? 0 : 2]; /* the spare and the recent block; zeros if none */
    uint32_t map;                              /* a bit for each ranged list that has a block */
    address limit;                             /* of the spare's window, or 0 */
    uint32_t masks;     /* whether the lock is keel's own, which the engine then has inline */
    uint32_t used;      /* without `kept` */
    uint32_t peak;      /* as of the last time that `used` fell */
    uint32_t asked;     /* where the Thumb-2 engine keeps the request */
    uint32_t window;    /* the length that the spare's window was last given */
    uint16_t unwatched; /* whether nothing reads the figures, which then need not be kept */
    uint16_t saves;     /* whether the lock's state is the mask, as it is around a __malloc_lock */
    address ranged[RANGED_LISTS];
    uint32_t kept; /* bytes that the runtime's records have */
    uint32_t failed;
};

#define CHECK_OFFSET(member, at)                                                                   \
    _Static_assert(KEEL_SMALL || offsetof(struct keel_heap, member) == (at)-AT_EXACT, #member)
CHECK_OFFSET(region, AT_FIRST);
CHECK_OFFSET(unlisted[0], AT_SPARE);
CHECK_OFFSET(unlisted[1], AT_RECENT);
CHECK_OFFSET(map, AT_MAP);
CHECK_OFFSET(limit, AT_LIMIT);
CHECK_OFFSET(masks, AT_MASKS);
CHECK_OFFSET(used, AT_USED);
CHECK_OFFSET(peak, AT_PEAK);
CHECK_OFFSET(asked, AT_ASKED);
CHECK_OFFSET(window, AT_WINDOW);
CHECK_OFFSET(unwatched, AT_UNWATCHED);
CHECK_OFFSET(saves, AT_SAVES);
CHECK_OFFSET(ranged, AT_RANGED);

extern struct keel_heap __keel_main_heap;

/* The engine, for any heap that is open. It takes the lock and keeps the figures, but knows nothing
 * of the seal. The arguments are in this order so that malloc and free can pass theirs on. */
void *__keel_heap_take(size_t size, struct keel_heap *heap);
void __keel_heap_give(void *pointer, struct keel_heap *heap, const void *caller);

/* Gives the main heap its RAM. The lock is held, and `region.first` is 0. */
void __keel_heap_open(struct keel_heap *heap);

/* Finds more RAM for a heap that has no room for `size`, or else calls keel_on_heap_full. Returns
 * whether to try again. The lock is not held. */
bool __keel_heap_make_room(struct keel_heap *heap, size_t size);

/* Adds to `failed`, if anything can read that. The lock is not held. */
void __keel_heap_count_refusal(struct keel_heap *heap);

/* Adds the RAM that __keel_heap_make_room could still find. The lock is held. */
void __keel_heap_count_unclaimed(struct keel_heap *heap, struct keel_heap_figures *figures);

/* Returns whether a request that found no room should be tried again; if not, records the failure.
 * The lock is not held. */
bool __keel_heap_retry(struct keel_heap *heap, size_t size);

/* Returns where `block` ends, or 0 unless it lies in `heap` and agrees with its tag. */
address __keel_sound_end(struct keel_heap *heap, address block);

/* Works out why `block`, which was given as live, failed a check, and panics. `caller` may be NULL.
 */
_Noreturn void __keel_heap_reject(address block, struct keel_heap *heap, const void *caller);

/* Panics over a free block whose header or links are damaged, which is not the caller's doing. */
_Noreturn void __keel_heap_damaged(address block);

INLINE void expect(bool is_sound, address free_block)
{
    if (UNLIKELY(!is_sound)) {
        if (KEEL_SMALL) {
            PANIC(KEEL_PANIC_HEAP_CORRUPT, NULL, 0, NULL);
        }
        __keel_heap_damaged(free_block);
    }
}

INLINE void note_lock(struct keel_heap *heap)
{
    if (!KEEL_SMALL) {
        bool saves = IS_SAME(keel_heap_lock, __keel_heap_lock);
        heap->saves = saves;
        heap->masks = saves && IS_SAME(__malloc_lock, __keel_malloc_lock);
    }
}

INLINE address region_start(const struct region *region)
{
    return region->first - HEADER_SIZE;
}

/* Where the closing header is. */
INLINE address region_end(const struct region *region)
{
    return region_start(region) + 8 * region->units;
}

INLINE struct region *next_region(const struct region *region)
{
    return pointer_to(region->more);
}

/* Bytes divided by 8. It rotates, so that a misaligned number is out of every range. */
INLINE uint32_t units_in(uint32_t bytes)
{
    return bytes >> 3 | bytes << 29;
}

/* The region in which a block could start at `block`, or NULL. */
INLINE const struct region *region_of(struct keel_heap *heap, address block)
{
    const struct region *region = &heap->region;
    do {
        if (units_in(block - region_start(region)) < region->units) {
            break;
        }
    } while ((region = next_region(region)));
    return region;
}

/* `kind` is SPARE or RECENT, which differ by the size of a range. */
INLINE struct range *unlisted(struct keel_heap *heap, uint32_t kind)
{
    return (struct range *)((char *)heap->unlisted + (kind - SPARE));
}

INLINE uint32_t unlisted_size(struct keel_heap *heap, uint32_t kind)
{
    return unlisted(heap, kind)->end - unlisted(heap, kind)->start;
}

INLINE address end_of(struct keel_heap *heap, address block)
{
    uint32_t field = field_of(block);
    return is_unlisted(field) ? unlisted(heap, field)->end : block + (field & ~7U);
}

/* Where a live block ends. Panics if `block` is anything else. The lock is held. */
INLINE address live_end(struct keel_heap *heap, address block, const void *caller)
{
    if (KEEL_SMALL) {
        address end = __keel_sound_end(heap, block);
        if (end && !is_free(block)) {
            return end;
        }
        caller = NULL; /* the report has no room for it */
    } else {
        /* The first region is tried outside the loop, which leaves the usual path straight. */
        const struct region *region = &heap->region;
        uint32_t offset = units_in(block - region_start(region));
        while (UNLIKELY(offset >= region->units)) {
            if (!(region = next_region(region))) {
                __keel_heap_reject(block, heap, caller);
            }
            offset = units_in(block - region_start(region));
        }
        uint32_t size = field_of(block);
        if (LIKELY(units_in(size) <= region->units - offset && size >= BLOCK_MIN &&
                   BYTE(block + size) == (uint8_t)block)) {
            return block + size;
        }
    }
    __keel_heap_reject(block, heap, caller);
}

/* end_of, or 0 unless that makes a block within the region. */
INLINE address end_within(struct keel_heap *heap, const struct region *region, address block)
{
    address end = end_of(heap, block);
    return end - block >= BLOCK_MIN && end - block <= region_end(region) - block ? end : 0;
}

/* Comes before `used` falls, and before `peak` is read. That spares malloc the comparison. */
INLINE void note_peak(struct keel_heap *heap)
{
    if (heap->peak < heap->used) {
        heap->peak = heap->used;
    }
}
