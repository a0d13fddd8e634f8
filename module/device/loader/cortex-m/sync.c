#include <keel/module_call.h>

#include "module/platform.h"

#define CCR     (*(volatile uint32_t *)0xe000ed14)
#define ICIMVAU ((volatile uint32_t *)0xe000ef58) /* invalidates an instruction line */
#define DCCMVAC ((volatile uint32_t *)0xe000ef68) /* cleans a data line */

enum { CCR_DC = 1 << 16, CCR_IC = 1 << 17, LINE_SIZE = 32 };

static void maintain(volatile uint32_t *operation, uint32_t cache, uintptr_t start, uintptr_t end)
{
    /* A cache that is off may never have been invalidated, and cleaning it would store garbage. */
    if (CCR & cache) {
        for (uintptr_t line = start & -(uintptr_t)LINE_SIZE; line < end; line += LINE_SIZE) {
            *operation = line;
        }
        __asm__ volatile("dsb" ::: "memory");
    }
}

void keel_sync_code(const void *code, size_t size)
{
    __asm__ volatile("dsb" ::: "memory");
    /* Unprivileged code cannot read CCR, so cores without caches must not try. */
    if (__keel_module_platform.has_caches) {
        maintain(DCCMVAC, CCR_DC, (uintptr_t)code, (uintptr_t)code + size);
        maintain(ICIMVAU, CCR_IC, (uintptr_t)code, (uintptr_t)code + size);
    }
    __asm__ volatile("isb" ::: "memory");
}
