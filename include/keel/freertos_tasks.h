/* The half of <keel/freertos.h> that is compiled at the end of tasks.c, where the kernel's private
 * types are known. It is the port of <keel/task.h>. */
#ifndef KEEL_FREERTOS_TASKS_H
#define KEEL_FREERTOS_TASKS_H

#include <keel/clock.h>
#include <keel/panic.h>
#include <keel/stack.h>
#include <keel/task.h>

#if configSUPPORT_DYNAMIC_ALLOCATION
#include <keel/freertos_heap.h>
#endif

/* Some ports store a word at the top of the stack, and others start below it. */
#define KEEL_GAP_WORDS 2

static inline struct keel_task *keel_freertos_task(const TCB_t *tcb)
{
    return (struct keel_task *)(void *)(tcb->pxEndOfStack + KEEL_GAP_WORDS);
}

/* The tasks in keel_kernel_wait. The kernel takes one off at its timeout or deletion. */
static List_t keel_waiting;

void *keel_freertos_create(void *task, void *top)
{
    TCB_t *tcb = task;
    if (!listLIST_IS_INITIALISED(&keel_waiting)) {
        vListInitialise(&keel_waiting);
#if portUSING_MPU_WRAPPERS
        keel_stack_guard_release();
#endif
    }
    void *record = keel_task_create(tcb, tcb->pcTaskName, tcb->pxStack, top);
    tcb->pxEndOfStack = (StackType_t *)record - KEEL_GAP_WORDS;
    return tcb->pxEndOfStack;
}

#if __ARM_ARCH == 4
#undef xPortStartScheduler
__attribute__((naked, target("arm"))) long keel_freertos_start(void)
{
    __asm__("msr cpsr_c, #0xd3\n b %c0" ::"i"(xPortStartScheduler));
}

void vPortYieldProcessor(void);
void SWI_Entry(void);

__attribute__((weak, naked, target("arm"))) void SWI_Entry(void)
{
    __asm__("b %c0" ::"i"(vPortYieldProcessor));
}
#endif

/* The stack pointer of the task that is being switched out. */
static inline __attribute__((always_inline)) uintptr_t keel_freertos_last_sp(void)
{
#if portUSING_MPU_WRAPPERS
    /* System calls may run on a stack of their own, so only the canaries can tell. */
    return UINTPTR_MAX;
#elif __ARM_ARCH == 4
    struct keel_task *last = keel_task_current();
    return last ? (uintptr_t)((TCB_t *)last->handle)->pxTopOfStack : 0;
#else
    uintptr_t sp;
    __asm__ volatile("mrs %0, psp" : "=r"(sp));
    return sp;
#endif
}

#pragma pop_macro("traceTASK_SWITCHED_IN")

inline __attribute__((always_inline)) void keel_freertos_switch(void)
{
    keel_task_switch(keel_freertos_task(pxCurrentTCB), keel_freertos_last_sp());
    traceTASK_SWITCHED_IN();
}

#if INCLUDE_vTaskDelete
#undef vTaskDelete
void vTaskDelete(TaskHandle_t task);

/* The MPU ports' wrappers pass this by. An unprivileged task can write its list of destructors, so
 * the kernel must not run them. */
void vTaskDelete(TaskHandle_t task)
{
    TCB_t *tcb = task ? task : pxCurrentTCB;
    if (tcb != pxCurrentTCB) {
        vTaskSuspend(tcb);
    }
    keel_task_finish(keel_freertos_task(tcb));
    keel_freertos_delete(task);
}

#pragma pop_macro("traceTASK_DELETE")

void keel_freertos_deleted(void *task)
{
    TCB_t *pxTCB = task;
    if (!keel_task_is_finished(keel_freertos_task(pxTCB))) {
        keel_panic(KEEL_PANIC_MISUSE, "call keel_tls_finish and unlock before the task is deleted");
    }
    traceTASK_DELETE(pxTCB);
}
#endif

/* Takes no lock, since handlers and the panic path ask too. */
static inline void keel_freertos_read_tick(TimeOut_t *now)
{
#if portUSING_MPU_WRAPPERS
    uint32_t control, exception;
    __asm__ volatile("mrs %0, control\n mrs %1, ipsr" : "=r"(control), "=r"(exception));
    if (control & 1 && !exception) {
        extern void MPU_vTaskSetTimeOutState(TimeOut_t *);
        MPU_vTaskSetTimeOutState(now);
        return;
    }
#endif
    do {
        *now = (TimeOut_t){xNumOfOverflows, xTickCount};
    } while (now->xOverflowCount != xNumOfOverflows || now->xTimeOnEntering != xTickCount);
}

/* The tick is the clock, unless the program has a better one. */
static uint64_t keel_freertos_clock(void)
{
    TimeOut_t now;
    keel_freertos_read_tick(&now);
    uint64_t ticks =
        (uint64_t)now.xOverflowCount * ((uint64_t)portMAX_DELAY + 1) + now.xTimeOnEntering;
    return 1000000 % (configTICK_RATE_HZ) ? ticks * 1000000 / (configTICK_RATE_HZ)
                                          : ticks * (1000000 / (configTICK_RATE_HZ));
}
uint64_t keel_clock_us(void) __attribute__((weak, alias("keel_freertos_clock")));

/* Whether a task is calling. Until then, nothing may wait for the tick. */
static inline bool keel_freertos_has_started(void)
{
    uint64_t (*volatile clock)(void) = keel_clock_us;
    if (!keel_task_current() && clock == keel_freertos_clock) {
        keel_panic(KEEL_PANIC_MISUSE, "a wait began before the scheduler and its clock");
    }
    return keel_task_current();
}

#if portUSING_MPU_WRAPPERS

/* Unprivileged tasks can neither join the kernel's lists nor wake a task on one, so all poll. */
void keel_kernel_wait(const volatile uint32_t *word, uint32_t expected, uint32_t microseconds,
                      struct keel_task *holder)
{
    extern void MPU_vTaskDelay(TickType_t);
    (void)microseconds;
    (void)holder;
    if (keel_freertos_has_started() && *word == expected) {
        MPU_vTaskDelay(1);
    }
}

#else

/* The tick that is under way does not count. */
static inline TickType_t keel_freertos_ticks(uint32_t microseconds)
{
    if (microseconds == KEEL_FOREVER) {
        return portMAX_DELAY;
    }
    const uint32_t period = 1000000 / (configTICK_RATE_HZ);
    uint32_t ticks = (microseconds + period - 1) / period + 1;
    return ticks < portMAX_DELAY ? (TickType_t)ticks : portMAX_DELAY - 1;
}

void keel_kernel_wait(const volatile uint32_t *word, uint32_t expected, uint32_t microseconds,
                      struct keel_task *holder)
{
    if (!keel_freertos_has_started()) {
        return;
    }
    TickType_t ticks = keel_freertos_ticks(microseconds);
    taskENTER_CRITICAL();
    /* A task that is still on the list did not block when it last tried. */
    if (uxSchedulerSuspended || listLIST_ITEM_CONTAINER(&pxCurrentTCB->xEventListItem)) {
        keel_panic(KEEL_PANIC_MISUSE, "a task waited in a critical section or vTaskSuspendAll");
    }
    if (*word == expected) {
#if configUSE_MUTEXES
        /* To the kernel, all of keel's locks that a task holds are one mutex. */
        if (holder) {
            ((TCB_t *)holder->handle)->uxMutexesHeld += !holder->borrowed_priority;
            holder->borrowed_priority = true;
            (void)xTaskPriorityInherit(holder->handle);
        }
#else
        (void)holder;
#endif
        keel_task_current()->waits_on = word;
        vTaskPlaceOnEventList(&keel_waiting, ticks);
        portYIELD_WITHIN_API();
    }
    taskEXIT_CRITICAL();
}

/* Returns whether a task that it woke outranks the caller. */
static bool keel_freertos_wake(const volatile uint32_t *word)
{
    bool outranked = false;
    ListItem_t *item = listGET_HEAD_ENTRY(&keel_waiting), *next;
    for (; item != listGET_END_MARKER(&keel_waiting); item = next) {
        next = listGET_NEXT(item);
        if (keel_freertos_task(listGET_LIST_ITEM_OWNER(item))->waits_on == word) {
            /* The kernel wakes only the head of a list. */
            List_t alone;
            vListInitialise(&alone);
            (void)uxListRemove(item);
            vListInsertEnd(&alone, item);
            outranked |= xTaskRemoveFromEventList(&alone) != pdFALSE;
        }
    }
    return outranked && configUSE_PREEMPTION;
}

void keel_kernel_wake(const volatile uint32_t *word, bool in_handler)
{
    if (listLIST_IS_EMPTY(&keel_waiting)) {
        return;
    }
    if (!in_handler) {
        taskENTER_CRITICAL();
        if (keel_freertos_wake(word)) {
            portYIELD_WITHIN_API();
        }
        taskEXIT_CRITICAL();
        return;
    }
    portASSERT_IF_INTERRUPT_PRIORITY_INVALID();
    UBaseType_t mask = portSET_INTERRUPT_MASK_FROM_ISR();
    /* On ARM7, the handler's own exit or the next tick makes the switch. */
    if (keel_freertos_wake(word) && __ARM_ARCH != 4) {
        portYIELD_WITHIN_API();
    }
    portCLEAR_INTERRUPT_MASK_FROM_ISR(mask);
}

#if configUSE_MUTEXES
void keel_kernel_restore_priority(struct keel_task *task)
{
    taskENTER_CRITICAL();
    if (xTaskPriorityDisinherit(task->handle) && configUSE_PREEMPTION) {
        portYIELD_WITHIN_API();
    }
    taskEXIT_CRITICAL();
}
#endif

#endif
#endif
