/* malloc and its kin, which the link puts in front of the real ones. */
#include <errno.h>
#include <keel/bump.h>
#include <keel/heap.h>
#include <malloc.h>
#include <string.h>

#include "qemu/device/sanitizer/blocks.h"
#include "qemu/device/sanitizer/objects.h"
#include "qemu/device/sanitizer/words.h"

enum { LARGEST = 1 << 26, BYTES_SEARCHED = 1024, CANARY = 0xfa };

/* Freed blocks wait until they hold this share of the heap. */
enum { HELD_SHARE = 4 };

struct blocks __keel_blocks;

extern const char _end[], __ram_end[];
extern const uint32_t __stack_top[];

__typeof__(memalign) __real_memalign;
__typeof__(malloc) __real_malloc;
__typeof__(free) __real_free;
__typeof__(memchr) __real_memchr;
__typeof__(memcpy) __real_memcpy;
__typeof__(memset) __real_memset;

struct call {
    const void *return_address;
    const uint32_t *sp;
};
#define THIS_CALL ((struct call){CALLER, __builtin_dwarf_cfa()})

/* Where the search for calls ends. Only the main stack has a known top. */
INLINE uintptr_t end_of_search(uintptr_t sp)
{
    uintptr_t top = sp <= (uintptr_t)__stack_top
                        ? (uintptr_t)__stack_top
                        : (uintptr_t)__keel_watched_start + (uintptr_t)__keel_watched_size;
    return !is_watched(sp) ? sp : top - sp < BYTES_SEARCHED ? top : sp + BYTES_SEARCHED;
}

/* The last word to pass over, of a frame's variables and zones. */
static const uint32_t *end_of_variables(const uint32_t *frame, const uint32_t *end)
{
    enum { WORDS = GRANULE / sizeof *frame };
    const uint8_t *first = shadow_of((uintptr_t)frame);
    const uint8_t *last = __real_memchr(first, STACK_RIGHT, (size_t)(end - frame) / WORDS);
    return (last ? frame + (last + 1 - first) * WORDS : end) - 1;
}

/* Returns their number. Any word may be left from an earlier call, so the search goes on until
 * several in a row are not the C++ library's. */
static size_t find_calls(uint32_t calls[MOST_CALLS], struct call call)
{
    enum { PAST_LIBRARY = 6 };
    if (!is_code((uintptr_t)call.return_address)) {
        return 0;
    }
    calls[0] = pack_call(call.sp, (uintptr_t)call.return_address);
    size_t count = 1, wanted = is_librarys(calls[0]) ? PAST_LIBRARY : FEW_CALLS;
    const uint32_t *end = (const uint32_t *)end_of_search((uintptr_t)call.sp);
    /* Nothing writes a frame's zones, so they are full of addresses from earlier calls. */
    for (const uint32_t *word = call.sp; word < end; word++) {
        if (UNLIKELY(*word == FRAME_MAGIC) && *shadow_of((uintptr_t)word) == STACK_LEFT) {
            word = end_of_variables(word, end);
        } else if (UNLIKELY(is_code(*word)) && !*shadow_of((uintptr_t)word) &&
                   port_follows_call(*word)) {
            /* keel's code comes first, and above the library's calls it is mostly left over. */
            if (wanted > FEW_CALLS && *word <= (uintptr_t)__keel_library_start) {
                continue;
            }
            calls[count] = pack_call(word, *word);
            if (is_librarys(calls[count])) {
                wanted = count + PAST_LIBRARY;
                end = (const uint32_t *)end_of_search((uintptr_t)word);
            }
            if (++count == wanted || count == MOST_CALLS) {
                break;
            }
        }
    }
    return count;
}

INLINE void poison_longer(const struct trace *trace, uint8_t code)
{
    const uint32_t *calls = trace->longer.calls;
    __keel_poison((uintptr_t)calls, granules_up((uintptr_t)(calls + trace->longer.count)), code);
}

static void forget(const struct trace *trace)
{
    if (is_longer(trace)) {
        poison_longer(trace, 0);
        __real_free(trace->longer.calls);
    }
}

INLINE uintptr_t start_of(const struct block *block)
{
    return bytes_of(block) - (1U << block->padding_log);
}

INLINE uintptr_t end_of(const struct block *block)
{
    return (uintptr_t)(release_of(block) + 1);
}

/* Gives freed blocks to the real heap until they hold `most` bytes. Returns whether there was one.
 */
static bool release_down_to(size_t most)
{
    for (bool any = false;; any = true) {
        uint32_t lock = keel_heap_lock();
        struct block *block = __keel_blocks.freed_bytes > most ? __keel_blocks.oldest_freed : NULL;
        if (block) {
            __keel_blocks.oldest_freed = block->next;
            __keel_blocks.freed_bytes -= end_of(block) - start_of(block);
        }
        keel_heap_unlock(lock);
        if (!block) {
            return any;
        }
        forget(&block->allocation);
        forget(release_of(block));
        __keel_poison(start_of(block), end_of(block), 0);
        __real_free((void *)start_of(block));
    }
}

static void *take_real(size_t alignment, size_t size)
{
    int error = errno;
    for (;; errno = error) {
        void *real = alignment > GRANULE ? __real_memalign(alignment, size) : __real_malloc(size);
        if (real || !release_down_to(0)) {
            return real;
        }
    }
}

/* A full heap only cuts the trace short. */
static void record(struct trace *trace, struct call call)
{
    uint32_t calls[MOST_CALLS], *longer = NULL;
    size_t count = find_calls(calls, call);
    if (count > FEW_CALLS) {
        int error = errno;
        longer = take_real(GRANULE, granules_up(count * sizeof *calls));
        errno = error;
    }
    if (longer) {
        trace->longer.none = 0;
        trace->longer.count = count;
        trace->longer.calls = __real_memcpy(longer, calls, count * sizeof *calls);
        poison_longer(trace, HEAP_ZONE);
        return;
    }
    /* Not memset, which may be the program's and check its stores. */
    for (size_t i = 0; i < FEW_CALLS; i++) {
        trace->calls[i] = i < count ? calls[i] : 0;
    }
}

static void *take(size_t alignment, size_t size, struct call call)
{
    /* The real heap knows how to refuse these. */
    if (size > LARGEST || !alignment || alignment > LARGEST || (alignment & (alignment - 1))) {
        return __real_memalign(alignment, size > LARGEST ? size : LARGEST);
    }
    size_t padding = alignment > sizeof(struct block) ? alignment : sizeof(struct block);
    char *real = take_real(alignment, padding + granules_up(size) + sizeof(struct trace));
    if (!real) {
        return NULL;
    }
    struct block *block = (struct block *)(void *)(real + padding) - 1;
    *block = (struct block){.size = size & (2 * LARGEST - 1),
                            .padding_log = (uint32_t)__builtin_ctz(padding) & 31,
                            .era = __keel_blocks.era,
                            .state = LIVE};
    record(&block->allocation, call);
    real[padding + size] = (char)CANARY;
    __keel_poison((uintptr_t)real, bytes_of(block), HEAP_ZONE);
    __keel_allow(bytes_of(block), size, end_of(block), HEAP_ZONE);

    uint32_t lock = keel_heap_lock();
    block->next = __keel_blocks.live;
    if (block->next) {
        block->next->previous = block;
    }
    __keel_blocks.live = block;
    __keel_blocks.live_bytes += end_of(block) - start_of(block);
    keel_heap_unlock(lock);
    return block + 1;
}

static struct block *live_block(void *pointer, const void *caller)
{
    struct block *block = (struct block *)pointer - 1;
    uintptr_t at = (uintptr_t)block;
    bool aligned = at % GRANULE == 0;
    if (!aligned || block->state != LIVE || (is_watched(at) && *shadow_of(at) != HEAP_ZONE)) {
        bool is_freed = aligned && block->state == FREED;
        __keel_say("no live block starts there");
        __keel_describe_block((uintptr_t)pointer);
        __keel_panic_as_said(is_freed ? KEEL_PANIC_DOUBLE_FREE : KEEL_PANIC_INVALID_FREE,
                             (uintptr_t)pointer, caller);
    }
    /* This is all that guards a block in another bank, or against code that is not instrumented. */
    const uint8_t *canary = (const uint8_t *)pointer + block->size;
    if (*canary != CANARY) {
        PANIC(KEEL_PANIC_HEAP_CORRUPT, NULL, canary, caller);
    }
    return block;
}

static void give(void *pointer, struct call call)
{
    if (!pointer) {
        return;
    }
    struct block *block = live_block(pointer, call.return_address);
    size_t taken = end_of(block) - start_of(block);
    block->state = FREED;
    record(release_of(block), call);
    __keel_poison(bytes_of(block), (uintptr_t)release_of(block), HEAP_FREED);

    uint32_t lock = keel_heap_lock();
    *(block->previous ? &block->previous->next : &__keel_blocks.live) = block->next;
    if (block->next) {
        block->next->previous = block->previous;
    }
    block->next = NULL;
    *(__keel_blocks.oldest_freed ? &__keel_blocks.newest_freed->next
                                 : &__keel_blocks.oldest_freed) = block;
    __keel_blocks.newest_freed = block;
    __keel_blocks.live_bytes -= taken;
    __keel_blocks.freed_bytes += taken;
    keel_heap_unlock(lock);
    /* The newest always stays, however large. */
    size_t share = (size_t)(__ram_end - _end) / HELD_SHARE;
    release_down_to(share > taken ? share : taken);
}

/* The block always moves, so that a pointer to the old one is found out. */
static void *move(void *pointer, size_t size, struct call call)
{
    size_t had = pointer ? live_block(pointer, call.return_address)->size : 0;
    void *moved = pointer && !size ? NULL : take(GRANULE, size, call);
    if (moved || !size) {
        __real_memcpy(moved, pointer, had < size ? had : size);
        give(pointer, call);
    }
    return moved;
}

static void *take_zeros(size_t count, size_t size, struct call call)
{
    size_t total;
    void *bytes =
        take(GRANULE, __builtin_mul_overflow(count, size, &total) ? SIZE_MAX : total, call);
    return bytes ? __real_memset(bytes, 0, total) : NULL;
}

void *__wrap_malloc(size_t size)
{
    return take(GRANULE, size, THIS_CALL);
}

void *__wrap_memalign(size_t alignment, size_t size)
{
    return take(alignment, size, THIS_CALL);
}
__typeof__(__wrap_memalign) __wrap_aligned_alloc ALIAS(__wrap_memalign);

void *__wrap_realloc(void *pointer, size_t size)
{
    return move(pointer, size, THIS_CALL);
}

void __wrap_free(void *pointer)
{
    give(pointer, THIS_CALL);
}

size_t __wrap_malloc_usable_size(void *pointer)
{
    return pointer ? live_block(pointer, CALLER)->size : 0;
}

/* The main heap has these names too. Other heaps are left as they are. */
#define FOR_MAIN_HEAP(name, parameters, arguments, instead)                                        \
    __typeof__(name) __real_##name;                                                                \
    void *__wrap_##name parameters                                                                 \
    {                                                                                              \
        return heap == keel_heap_main() ? (instead) : __real_##name arguments;                     \
    }
FOR_MAIN_HEAP(keel_heap_alloc, (struct keel_heap * heap, size_t size), (heap, size),
              take(GRANULE, size, THIS_CALL))
FOR_MAIN_HEAP(keel_heap_calloc, (struct keel_heap * heap, size_t count, size_t size),
              (heap, count, size), take_zeros(count, size, THIS_CALL))
FOR_MAIN_HEAP(keel_heap_memalign, (struct keel_heap * heap, size_t alignment, size_t size),
              (heap, alignment, size), take(alignment, size, THIS_CALL))
FOR_MAIN_HEAP(keel_heap_realloc, (struct keel_heap * heap, void *pointer, size_t size),
              (heap, pointer, size), move(pointer, size, THIS_CALL))

__typeof__(keel_heap_free) __real_keel_heap_free;

void __wrap_keel_heap_free(struct keel_heap *heap, void *pointer)
{
    if (heap == keel_heap_main()) {
        give(pointer, THIS_CALL);
    } else {
        __real_keel_heap_free(heap, pointer);
    }
}

/* Blocks that only wait are neither in use nor in the way. */

size_t __wrap_keel_heap_used(void)
{
    return __keel_blocks.live_bytes;
}

__typeof__(keel_heap_stats) __real_keel_heap_stats;

struct keel_heap_figures __wrap_keel_heap_stats(struct keel_heap *heap)
{
    release_down_to(0);
    return __real_keel_heap_stats(heap);
}

__typeof__(keel_bump_alloc) __real_keel_bump_alloc;

void *__wrap_keel_bump_alloc(size_t size)
{
    void *bytes = __real_keel_bump_alloc(size);
    return bytes || !release_down_to(0) ? bytes : __real_keel_bump_alloc(size);
}
