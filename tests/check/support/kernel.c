/* As much of a kernel as keel-check looks at, under the names of FreeRTOS and CMSIS-RTOS. */
#include "kernel.h"

void *volatile pxCurrentTCB;
static struct {
    task_function *entry;
    unsigned words;
} volatile created;

__attribute__((noinline)) void xTaskCreate(task_function *pxTaskCode, const char *name,
                                           uint16_t usStackDepth)
{
    pxCurrentTCB = (void *)name;
    created.entry = pxTaskCode;
    created.words = usStackDepth;
}

void osThreadNew(task_function *entry, void *argument, const struct attributes *attributes)
{
    unsigned words = attributes && attributes->stack_size ? attributes->stack_size / 4 : 100;
    xTaskCreate(entry, argument, (uint16_t)words);
}

static void idle(void *argument)
{
    for (;;) {
        pxCurrentTCB = argument;
    }
}

__attribute__((noipa)) static void ask_for_idle_memory(uint32_t *words)
{
    *words = 77;
}

void start_kernel(void)
{
    uint32_t words;
    ask_for_idle_memory(&words);
    xTaskCreate(idle, "idle", (uint16_t)words);
}

__attribute__((naked)) void PendSV_Handler(void)
{
    __asm__("ldm r0!, {r2, r3}\n msr psp, r0\n bx r3");
}
