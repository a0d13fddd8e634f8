/* FreeRTOS's heap, as keel's. This is part of <keel/freertos_tasks.h>. The definitions are weak, so
 * a heap_N.c that stays in the build takes their place. */
#ifndef KEEL_FREERTOS_HEAP_H
#define KEEL_FREERTOS_HEAP_H

#include <keel/heap.h>
#include <keel/panic.h>
#include <stdlib.h>

__attribute__((weak)) void *pvPortMalloc(size_t size)
{
    void *block = malloc(size);
    traceMALLOC(block, size);
#if configUSE_MALLOC_FAILED_HOOK
    extern void vApplicationMallocFailedHook(void);
    if (!block) {
        vApplicationMallocFailedHook();
    }
#endif
    return block;
}

void *pvPortCalloc(size_t count, size_t size);

__attribute__((weak)) void *pvPortCalloc(size_t count, size_t size)
{
    size_t bytes;
    void *block = __builtin_mul_overflow(count, size, &bytes) ? NULL : pvPortMalloc(bytes);
    return block ? memset(block, 0, bytes) : NULL;
}

__attribute__((weak)) void vPortFree(void *block)
{
    traceFREE(block, 0);
    free(block);
}

__attribute__((weak)) size_t xPortGetFreeHeapSize(void)
{
    return keel_heap_stats(keel_heap_main()).free;
}

__attribute__((weak)) size_t xPortGetMinimumEverFreeHeapSize(void)
{
    struct keel_heap_figures heap = keel_heap_stats(keel_heap_main());
    return heap.free + heap.used - heap.peak;
}

/* keel does not count calls or free blocks, so those figures are 0. */
__attribute__((weak)) void vPortGetHeapStats(HeapStats_t *stats)
{
    struct keel_heap_figures heap = keel_heap_stats(keel_heap_main());
    *stats = (HeapStats_t){
        .xAvailableHeapSpaceInBytes = heap.free,
        .xSizeOfLargestFreeBlockInBytes = heap.largest_free,
        .xMinimumEverFreeBytesRemaining = heap.free + heap.used - heap.peak,
    };
}

__attribute__((weak)) void vPortDefineHeapRegions(const HeapRegion_t *const regions)
{
    for (const HeapRegion_t *region = regions; region->xSizeInBytes; region++) {
        if (!keel_heap_add(keel_heap_main(), region->pucStartAddress, region->xSizeInBytes)) {
            keel_panic(KEEL_PANIC_MISUSE, "a heap region is too small, or the heap already has it");
        }
    }
}
#endif
