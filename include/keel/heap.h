/* The heap behind malloc and new, and separate heaps over a buffer. docs/heap.md is the guide.
 * Unless a call says otherwise:
 * Context: thread or maskable interrupt; not NMI or a fault handler, which no lock can hold off.
 *          Unprivileged code needs a lock of the program's, or gets KEEL_PANIC_UNPRIVILEGED.
 * Cost:    bounded whatever the heap's size or state, under the lock.
 * Failure: none. */
#ifndef KEEL_HEAP_H
#define KEEL_HEAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

struct keel_heap;

/* The heap that malloc uses. */
struct keel_heap *keel_heap_main(void);

/* Makes a separate heap in `memory`, which needs no alignment, and of which about 260 bytes become
 * control data. To be rid of the heap, stop using it.
 * Failure: NULL if `size` is too small for one block. */
struct keel_heap *keel_heap_create(void *memory, size_t size);

/* Gives a heap another bank, for good. No block spans two banks.
 * Failure: false if `size` is below 48 bytes or so, or if the heap has some of that memory. */
bool keel_heap_add(struct keel_heap *heap, void *memory, size_t size);

/* malloc, calloc, memalign and realloc on a given heap. Blocks are aligned to at least 8.
 * Cost:    also the clearing or the copy, which is never under the lock.
 * Failure: NULL with errno set, and nothing changed. KEEL_PANIC_HEAP_SEALED after keel_heap_seal;
 *          the panics of keel_heap_free. */
__attribute__((malloc, alloc_size(2))) void *keel_heap_alloc(struct keel_heap *heap, size_t size);
__attribute__((malloc)) void *keel_heap_calloc(struct keel_heap *heap, size_t count, size_t size);
__attribute__((malloc)) void *keel_heap_memalign(struct keel_heap *heap, size_t alignment,
                                                 size_t size);
__attribute__((warn_unused_result)) void *keel_heap_realloc(struct keel_heap *heap, void *pointer,
                                                            size_t size);

/* Failure: KEEL_PANIC_DOUBLE_FREE, KEEL_PANIC_INVALID_FREE (also for another heap's block) or
 *          KEEL_PANIC_HEAP_CORRUPT, in every build. Any pointer into free memory counts as a
 *          double free. */
void keel_heap_free(struct keel_heap *heap, void *pointer);

/* Bytes, with the blocks' headers. The runtime's own records are neither used nor free. */
struct keel_heap_figures {
    size_t used, free;
    size_t peak;         /* the most that was ever used */
    size_t largest_free; /* the largest request that would succeed now */
    size_t failed;       /* the number of requests refused for lack of room */
};

struct keel_heap_figures keel_heap_stats(struct keel_heap *heap);

/* The main heap's `used`. It does not link the heap into a program that never allocates.
 * Cost: one load. */
size_t keel_heap_used(void);

/* Calls `visit` for each live block, with its usable size, in address order within each bank. The
 * lock is not held meanwhile, and `visit` may use the heap. Every block that lives throughout is
 * visited once. The runtime's records of destructors appear as blocks.
 * Cost:    a bounded step for each block; a new pass if the next block is freed before its turn.
 * Failure: KEEL_PANIC_HEAP_CORRUPT. */
typedef void keel_heap_visitor(void *block, size_t size, void *context);
void keel_heap_walk(struct keel_heap *heap, keel_heap_visitor *visit, void *context);

/* Checks every header, link and total. Returns NULL if all is well, or else the first block that is
 * damaged or overrun, or an address in the control data.
 * Cost: in line with the number of blocks, ALL of it under the lock. */
__attribute__((warn_unused_result)) const void *keel_heap_find_damage(struct keel_heap *heap);

/* While sealed, any allocation from any heap or from <keel/bump.h> panics. Freeing still works, and
 * so do the runtime's records of destructors. */
void keel_heap_seal(bool sealed);

/* Define this to hear of a request that finds no room. Return true, having freed something or added
 * a bank, to have it tried again.
 * Context: the requester's, without the lock. `heap` is NULL if the program has only the bump
 *          allocator. */
bool keel_on_heap_full(struct keel_heap *heap, size_t size);

/* Define both to replace the lock, which masks every interrupt and then restores the mask. What the
 * first returns is passed to the second. It must hold off every context that allocates, and is
 * never taken twice. If these are not defined, newlib's __malloc_lock and __malloc_unlock work. */
uint32_t keel_heap_lock(void);
void keel_heap_unlock(uint32_t state);

#ifdef __cplusplus
}
#endif
#endif
