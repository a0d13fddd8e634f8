/* The RP2040 and RP2350. There SYSRESETREQ resets one core and leaves the other core and the
 * peripherals running, a motor's PWM among them. The watchdog resets them all. */
#include <keel/start.h>

#include "crt/panic.h"

#define IS_RP2040 (__ARM_ARCH_ISA_THUMB == 1)

#define PSM_WDSEL (*(volatile uint32_t *)(IS_RP2040 ? 0x40010008U : 0x40018008U))
#define WATCHDOG  ((volatile uint32_t *)(IS_RP2040 ? 0x40058000U : 0x400d8000U))
enum { CTRL = 0, SCRATCH4 = 7 };

#define ALL_BUT_OSCILLATORS (IS_RP2040 ? 0x0001fffcU : 0x01fffff3U)
#define TRIGGER             0x80000000U

REPLACEABLE void keel_reset(void)
{
    /* A key left in this register would send the boot ROM to an address other than flash. */
    WATCHDOG[SCRATCH4] = 0;
    PSM_WDSEL = ALL_BUT_OSCILLATORS;
    WATCHDOG[CTRL] = TRIGGER;
    for (;;) {
    }
}
