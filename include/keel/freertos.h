/* Makes FreeRTOS and keel one system. Include it as the last line of FreeRTOSConfig.h, and leave
 * heap_N.c out of the build. docs/rtos.md says what each task gains.
 * This half hooks the kernel's macros. <keel/freertos_tasks.h> is compiled at the end of tasks.c.
 */
#if !defined KEEL_FREERTOS_H && !defined __ASSEMBLER__
#define KEEL_FREERTOS_H

#if defined configNUMBER_OF_CORES && configNUMBER_OF_CORES > 1
#error "keel runs on one core: set configNUMBER_OF_CORES to 1"
#endif

#if defined configINCLUDE_FREERTOS_TASK_C_ADDITIONS_H && !defined KEEL_FREERTOS_OWN_ADDITIONS
#if configINCLUDE_FREERTOS_TASK_C_ADDITIONS_H
#error                                                                                             \
    "include <keel/freertos_tasks.h> in your freertos_tasks_c_additions.h, and define KEEL_FREERTOS_OWN_ADDITIONS in FreeRTOSConfig.h"
#endif
#endif
#undef configINCLUDE_FREERTOS_TASK_C_ADDITIONS_H
#define configINCLUDE_FREERTOS_TASK_C_ADDITIONS_H 1

/* pxEndOfStack leads to keel's record of the task. */
#undef configRECORD_STACK_HIGH_ADDRESS
#define configRECORD_STACK_HIGH_ADDRESS 1

/* A task is suspended while another runs its destructors. */
#undef INCLUDE_vTaskSuspend
#define INCLUDE_vTaskSuspend 1
#undef INCLUDE_vTaskDelay
#define INCLUDE_vTaskDelay 1

/* The usual definition spins with the motors on. The report gives the file and line, so the image
 * need not hold some hundreds of expressions. */
#ifdef __cplusplus
extern "C"
#endif
    __attribute__((noreturn)) void
    __assert_func(const char *, int, const char *, const char *);
#undef configASSERT
#define configASSERT(condition)                                                                    \
    ((condition) ? (void)0 : __assert_func(__FILE__, __LINE__, 0, "configASSERT"))

/* The kernel's sources define this, and the program's do not. */
#ifdef MPU_WRAPPERS_INCLUDED_FROM_API_FILE

/* The one place, in every version, where a new task's stack can still be shortened. The first
 * token tells the call in tasks.c from the port's declaration and definition. */
#define pxPortInitialiseStack(first, ...) pxPortInitialiseStack(KEEL_TOP_##first, __VA_ARGS__)
#define KEEL_TOP_StackType_t              StackType_t
#define KEEL_TOP_pxTopOfStack             keel_freertos_create(pxNewTCB, pxTopOfStack)

/* A tracer's definitions are put aside, and run after keel's. */
#ifndef traceTASK_SWITCHED_IN
#define traceTASK_SWITCHED_IN()
#endif
#ifndef traceTASK_DELETE
#define traceTASK_DELETE(task)
#endif
#pragma push_macro("traceTASK_SWITCHED_IN")
#pragma push_macro("traceTASK_DELETE")
#undef traceTASK_SWITCHED_IN
#undef traceTASK_DELETE
#define traceTASK_SWITCHED_IN() keel_freertos_switch()
#define traceTASK_DELETE(task)  keel_freertos_deleted(task)

/* Destructors cannot run in the kernel's own hooks, which are inside a critical section. */
#define vTaskDelete keel_freertos_delete

/* The ARM7 ports must start in Supervisor mode, and main runs in System mode. */
#if __ARM_ARCH == 4
#define xPortStartScheduler(parameters) KEEL_START_##parameters
#define KEEL_START_void                 xPortStartScheduler(void)
#define KEEL_START_                     keel_freertos_start()
long keel_freertos_start(void);
#endif

void *keel_freertos_create(void *task, void *top);
void keel_freertos_switch(void);
void keel_freertos_deleted(void *task);

#endif
#endif
