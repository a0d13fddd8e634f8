#include "qemu/device/framework.h"
#include "scb.h"

enum { ON_PROCESS_STACK = 2 };

void __keel_test_note_stacks(struct __keel_expectation *expectation)
{
    uint32_t control;
    __asm__ volatile("mrs %0, control\n mrs %1, msp" : "=r"(control), "=r"(expectation->main_sp));
    expectation->task_sp = control & ON_PROCESS_STACK ? port_sp() : 0;
}

void __keel_test_mend_core(struct __keel_expectation *expectation)
{
    /* A status bit stays set until a 1 is written to it. */
    if (__ARM_ARCH_ISA_THUMB == 2) {
        SCB_REGISTER(CFSR) = ~0U;
        SCB_REGISTER(HFSR) = ~0U;
    }
    /* Unprivileged code reads MSP as 0. */
    uint32_t main_sp = expectation->main_sp ? expectation->main_sp : port_sp();
    if (expectation->task_sp) {
        __asm__ volatile("msr psp, %0\n msr control, %1\n isb\n msr msp, %2"
                         :
                         : "r"(expectation->task_sp), "r"(ON_PROCESS_STACK), "r"(main_sp)
                         : "memory");
    }
    __keel_test_resume(expectation);
}

uint32_t __keel_test_context(void)
{
    return port_exception();
}
