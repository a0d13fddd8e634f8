#include "crt/stack_paint.h"
#include "modes.h"
#include "qemu/device/framework.h"

/* Weak, since a program's own script has no such stack. */
extern uint32_t __stack_bottom[] __attribute__((weak));

/* longjmp restores the one stack pointer that a task has. */
void __keel_test_note_stacks(struct __keel_expectation *expectation)
{
    (void)expectation;
}

void __keel_test_mend_core(struct __keel_expectation *expectation)
{
    if (__stack_bottom) {
        __stack_bottom[0] = STACK_PAINT;
    }
    __keel_test_resume(expectation);
}

uint32_t __keel_test_context(void)
{
    uint32_t status = port_mask();
    port_restore(status);
    return (status & MODE_BITS) == MODE_USER ? MODE_SYSTEM : status & MODE_BITS;
}
