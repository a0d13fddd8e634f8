// The paths that keep no figures, which most programs take, follow the model too.
// The flag hides from the heap that this test reads the figures.
// boards: each-library
// small: none
// flags: -Os -g -Wl,--defsym=__keel_after_watched=__keel_before_watched+1
#include <malloc.h>

#include "support/machine.h"

#define MUST REQUIRE
#include "heap/support/model.h"

static void *model_malloc(struct keel_heap *heap, size_t size)
{
    return malloc(size);
}

static void *model_calloc(struct keel_heap *heap, size_t size)
{
    return calloc(size, 1);
}

static void *model_memalign(struct keel_heap *heap, size_t alignment, size_t size)
{
    return memalign(alignment, size);
}

static void *model_realloc(struct keel_heap *heap, void *block, size_t size)
{
    return realloc(block, size);
}

static void model_free(struct keel_heap *heap, void *block)
{
    free(block);
}

/* The totals, which these paths let drift, are the last thing that the check looks at. */
static bool model_agrees(const struct model *model)
{
    const void *damage = keel_heap_find_damage(model->heap);
    return !damage || damage == model->heap;
}

int main(void)
{
    keel_heap_main();
    void *volatile first = malloc(100);
    REQUIRE(keel_heap_stats(keel_heap_main()).used == 0);
    free(first);
    REQUIRE(run_model(keel_heap_main(), 1, 8, 1500) > 0);
    REQUIRE(run_model(keel_heap_main(), 2, 14, 1500) > 0);
}
