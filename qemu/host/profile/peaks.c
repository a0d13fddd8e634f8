/* RAM starts as garbage, so what still holds garbage was never needed. That costs the program
 * nothing, where counting would change the very cycles that are being measured. */
#include "qemu/host/profile/peaks.h"

#include <stdlib.h>

#include "crt/stack_paint.h"
#include "qemu/host/memory.h"

/* The words that close the heap, at its top. */
enum { CLOSING_WORDS = 4, LARGEST_SPAN = 64 << 20 };

struct span {
    uint32_t *words; /* NULL if it cannot be read */
    uint32_t count;
};

static struct span read_span(struct stub *stub, uint32_t start, uint32_t end)
{
    start = (start + 3) & ~3U;
    if (end - start > LARGEST_SPAN) {
        return (struct span){0};
    }
    struct span span = {allocate((end - start) / 4, 4), (end - start) / 4};
    if (!stub_read(stub, start, span.words, 4 * span.count)) {
        free(span.words);
        span.words = NULL;
    }
    return span;
}

/* The arguments, which lie above the initial SP, are not the program's doing. */
static void measure_stack(struct profile *profile, const struct image *image, struct stub *stub)
{
    const struct symbol *bottom = image_symbol(image, "__stack_bottom");
    const struct symbol *initial = image_symbol(image, "__keel_initial_sp");
    uint32_t top, unused = 0;
    if (!bottom || !initial || !stub_read(stub, initial->value & ~1U, &top, sizeof top)) {
        return;
    }
    struct span stack = read_span(stub, bottom->value, top);
    if (stack.words) {
        while (unused < stack.count &&
               (stack.words[unused] == GARBAGE_WORD || stack.words[unused] == STACK_PAINT)) {
            unused++;
        }
        profile_raise(profile, STACK, 4 * (uint64_t)(stack.count - unused));
    }
    free(stack.words);
}

/* The heap grows upwards and writes a header after each block, so even a block that the program
 * never wrote lies below the last mark. Scratch memory grows downwards, and then the widest gap is
 * taken for the one between the two. */
static uint32_t untouched_words(struct span heap, bool grows_both_ways)
{
    uint32_t widest = 0, run = 0;
    for (uint32_t i = 0; i < heap.count; i++) {
        run = heap.words[i] == GARBAGE_WORD ? run + 1 : 0;
        if (run > widest && (grows_both_ways || i + CLOSING_WORDS + 1 >= heap.count)) {
            widest = run;
        }
    }
    return widest;
}

static void measure_heap(struct profile *profile, const struct image *image, struct stub *stub)
{
    const struct symbol *start = image_symbol(image, "_end");
    const struct symbol *end = image_symbol(image, "__ram_end");
    /* An allocator that never frees has no headers, but its record starts with the bytes taken. */
    const struct symbol *bump = image_symbol(image, "__keel_bump_gone");
    uint32_t taken = 0;
    if (!start || !end || (bump && !stub_read(stub, bump->value, &taken, sizeof taken))) {
        return;
    }
    struct span heap = read_span(stub, start->value + taken, end->value);
    if (heap.words) {
        uint32_t touched =
            heap.count - untouched_words(heap, image_symbol(image, "keel_bump_alloc"));
        profile_raise(profile, HEAP, taken + 4 * (uint64_t)touched);
    }
    free(heap.words);
}

void peaks_measure(struct profile *profile, const struct image *image, struct stub *stub)
{
    measure_stack(profile, image, stub);
    measure_heap(profile, image, stub);
}
