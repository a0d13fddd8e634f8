#include "qemu/device/framework.h"
#include "scb.h"

void __keel_test_mend_core(void)
{
    /* A status bit stays set until a 1 is written to it. */
    if (__ARM_ARCH_ISA_THUMB == 2) {
        SCB_REGISTER(CFSR) = ~0U;
        SCB_REGISTER(HFSR) = ~0U;
    }
}

uint32_t __keel_test_context(void)
{
    return port_exception();
}
