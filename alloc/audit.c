/* The full consistency check. It trusts no address until that is known to lie in the heap. */
#include "alloc/gate.h"
#include "alloc/lists.h"

struct totals {
    uint32_t live_bytes, free_blocks;
};

static bool has_sound_copies(struct keel_heap *heap, address block, address end)
{
    uint32_t field = field_of(block);
    if (is_unlisted(field)) {
        return unlisted(heap, field)->start == block;
    }
    return is_exact(end - block) ||
           (WORD(end - 4) == field && (KEEL_SMALL || WORD(block + FIELD_COPY) == field));
}

static const void *damage_in_region(struct keel_heap *heap, const struct region *region,
                                    struct totals *totals)
{
    address block = region_start(region);
    if (!region->units) {
        return NULL;
    }
    if (BYTE(block) & FREE_BITS) {
        return payload_of(block);
    }
    for (address end; block != region_end(region); block = end) {
        end = __keel_sound_end(heap, block);
        if (!end || (is_free(block) && is_free(end))) {
            return payload_of(block);
        }
        if (field_of(block) == end - block) {
            totals->live_bytes += end - block;
        } else if (has_sound_copies(heap, block, end)) {
            totals->free_blocks++;
        } else {
            return payload_of(block);
        }
    }
    return field_of(block) ? payload_of(block) : NULL;
}

static address head_for(struct keel_heap *heap, uint32_t size)
{
    return is_exact(size) ? exact_head(heap, size) : address_of(&heap->ranged[ranged_list(size)]);
}

/* A block has one way back, so a list that loops fails too. */
static const void *damage_in_list(struct keel_heap *heap, const address *head,
                                  struct totals *totals)
{
    address back = address_of(head) - NEXT;
    for (address block; (block = WORD(back + NEXT)); back = block) {
        address end = __keel_sound_end(heap, block);
        if (!end || field_of(block) != end - block + FREE_BITS ||
            head_for(heap, end - block) != address_of(head)) {
            return pointer_to(back + NEXT);
        }
        if (WORD(block + BACK) != back) {
            return payload_of(block);
        }
        totals->free_blocks--;
    }
    return NULL;
}

const void *keel_heap_find_damage(struct keel_heap *heap)
{
    WATCHES_THE_HEAP();
    struct totals totals = {0};
    const void *damage;
    uint32_t state = keel_heap_lock();
    const struct region *region = &heap->region;
    do {
        damage = damage_in_region(heap, region, &totals);
    } while (!damage && (region = next_region(region)));
    for (uint32_t list = 0; list < RANGED_LISTS && !damage; list++) {
        bool mapped = KEEL_SMALL || !heap->ranged[list] == !(heap->map & map_bit(list));
        damage = mapped ? damage_in_list(heap, &heap->ranged[list], &totals) : &heap->map;
    }
    for (uint32_t list = 0; list != EXACT_LISTS && !damage; list++) {
        damage = damage_in_list(heap, &heap->exact[list], &totals);
    }
    for (uint32_t kind = SPARE; is_unlisted(kind); kind += RECENT - SPARE) {
        totals.free_blocks -= unlisted(heap, kind)->start != 0;
    }
    if (!damage && (totals.free_blocks || totals.live_bytes != heap->used + heap->kept)) {
        damage = heap;
    }
    keel_heap_unlock(state);
    return damage;
}
