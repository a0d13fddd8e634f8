/* ../task_switch.c in a third fewer cycles. Not C: GCC runs out of scratch registers. */
#include "libc/threads/task.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

/* clang-format off */
__attribute__((naked)) void keel_task_switch(struct keel_task *next, uintptr_t sp)
{
    __asm__(".macro swap_state\n" /* from the task in r2 to that in r0 */
            "   ldr     r1, =__keel_reent_head\n"
            "   ldr     ip, [r1, %[live_errno]]\n"
            "   str     ip, [r2, %[saved_errno]]\n"
            "   add     r2, r0, %[tls]\n"
            "   str     r2, [r3]\n"
            "   str     r0, [r3, %[task]]\n"
            "   ldr     ip, [r0, %[saved_errno]]\n"
            "   str     ip, [r1, %[live_errno]]\n"
            ".endm\n"

            "   ldr     r3, =__keel_running\n"
            "   ldr     r2, [r3, %[task]]\n"
            "   ldr     ip, [r3, %[kind]]\n"
            "   cbz     r2, 4f\n"
            "   cmp     ip, %[mpu]\n"
            "   ldr     ip, [r2, %[limit]]\n"
            "   blo     2f\n"
            "   cmp     r1, ip\n"
            "   blo     5f\n"
            "1: swap_state\n"
            "   ldr     r1, [r0, %[rbar]]\n"
            "   ldr     r2, [r0, %[rbar] + 4]\n"
            "   ldr     r3, =%c[mpu_rbar]\n"
            "   mrs     r0, primask\n"
            "   cpsid   i\n"
            "   str     r1, [r3]\n"
            "   str     r2, [r3, #4]\n"
            "   msr     primask, r0\n"
            "   bx      lr\n"

            /* With no region. */
            "2: cmp     r1, ip\n"
            "   blo     5f\n"
            "   ldr     r1, [ip, #-4]\n"
            "   ldr     ip, [ip, %[far_canary]]\n"
            "   cmp     r1, %[canary]\n"
            "   it      eq\n"
            "   cmpeq   r1, ip\n"
            "   bne     5f\n"
            "3: swap_state\n"
            "   ldr     r1, [r3, %[kind]]\n"
            "   cmp     r1, %[psplim]\n"
            "   it      ne\n"
            "   bxne    lr\n"
            "   ldr     r0, [r0, %[limit]]\n"
            "   .inst.w 0xf380880b\n" /* msr psplim, r0: by value, to keep this object ARMv7-M */
            "   bx      lr\n"

            /* The first task takes over from main. */
            "4: ldr     r2, =__keel_main_tls - %c[tls]\n"
            "   cmp     ip, %[mpu]\n"
            "   bhs     1b\n"
            "   b       3b\n"

            "5: mov     r0, lr\n"
            "   b       __keel_task_overflow\n"
            "   .ltorg"
            :
            : [task] "i"(offsetof(struct running, task)),
              [kind] "i"(offsetof(struct running, guard)),
              [live_errno] "i"(offsetof(struct context_head, shared_errno)),
              [tls] "i"(offsetof(struct task, tls)),
              [saved_errno] "i"(offsetof(struct task, tls.saved_errno)),
              [limit] "i"(offsetof(struct task, guard.limit)),
              [rbar] "i"(offsetof(struct task, guard.rbar)),
              [far_canary] "i"(-LEAST_GUARD), [canary] "i"(CANARY),
              [mpu] "i"(GUARD_MPU), [psplim] "i"(GUARD_LIMIT), [mpu_rbar] "i"(SCB + MPU_RBAR));
}
/* clang-format on */
