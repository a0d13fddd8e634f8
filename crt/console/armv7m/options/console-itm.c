/* --console=itm: stimulus port 0, which a debug probe turns on and reads from the SWO pin. */
#include <keel/console.h>

#include "crt/runtime.h"

#define ITM_PORT_0 ((volatile uint32_t *)0xe0000000U)
#define ITM_TER    (*(volatile uint32_t *)0xe0000e00U)
#define ITM_TCR    (*(volatile uint32_t *)0xe0000e80U)

/* Far more polls than a byte takes. The queue never drains once the trace clock has stopped. */
enum { ENABLED = 1, READY = 1, PATIENCE = 1 << 18 };

REPLACEABLE void keel_console_write(const char *bytes, size_t length)
{
    for (uint32_t patience = PATIENCE; length && (ITM_TCR & ITM_TER & ENABLED);) {
        /* A handler that prints must not take the room between the test and the store. */
        uint32_t mask = port_mask();
        if (*ITM_PORT_0 & READY) {
            *(volatile char *)ITM_PORT_0 = *bytes++;
            length--;
            patience = PATIENCE;
        } else if (!--patience) {
            ITM_TER &= ~(uint32_t)ENABLED;
        }
        port_restore(mask);
    }
}

REPLACEABLE int keel_console_read(void)
{
    return -1;
}
