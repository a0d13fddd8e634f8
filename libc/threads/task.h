/* keel's record of a task. It lies just above the task's stack, out of reach of an overflow. */
#pragma once

#include <keel/task.h>

#include "abi/tls.h"

/* The bytes of a guard. Two canaries mark the ends of the least. */
enum { LEAST_GUARD = 32, MOST_GUARD = 256 };

/* FreeRTOS fills its stacks with this too, so the guard counts as unused stack. */
#define CANARY 0xa5a5a5a5u

#if __ARM_ARCH_PROFILE == 'M'
#include "cortex-m/guard.h"
#else
#include "arm7/guard.h"
#endif

struct task {
    struct keel_task shared;
    struct keel_tls tls;
    struct guard guard;
    char name[16];
};

INLINE bool canaries_died(const uint32_t *limit)
{
    return limit[-1] != CANARY || limit[-LEAST_GUARD / 4] != CANARY;
}

_Noreturn void __keel_task_overflow(const void *pc);

/* The other half of stack_check.h. */
void __keel_check_task_stack(void);
