/* For Cortex-M7 and M55, where a store may still be in the cache at a reset or a fetch. */
#include "crt/panic.h"
#include "scb.h"

enum { LINE = 32, CCR_DC = 1 << 16 };

extern char __noinit_start[], __noinit_end[], __data_start[], __data_end[];

/* A row of the script's table. */
struct bank {
    const char *start, *data_end, *load, *bss_end;
};
extern const struct bank __keel_banks_start[], __keel_banks_end[];

/* Until the program invalidates the cache and switches it on, its tags are random, and cleaning
 * would write their lines to memory. */
static void clean(const char *start, const char *end)
{
    scb_barrier();
    if (SCB_REGISTER(CCR) & CCR_DC) {
        for (uintptr_t line = (uintptr_t)start & -(uintptr_t)LINE; line < (uintptr_t)end;
             line += LINE) {
            SCB_REGISTER(DCCMVAC) = line;
        }
    }
    scb_barrier();
}

void __keel_write_back(void)
{
    /* RAM with 64-bit ECC, such as an STM32H7's, holds a narrower store in a buffer that a reset
     * loses. A store to another word of that RAM sends it on. */
    volatile uint64_t push_out = 0;
    (void)push_out;
    clean(__noinit_start, __noinit_end);
}

/* A bootloader or SystemInit may have the caches on while start-up copies code to RAM. */
void __keel_publish_code(void)
{
    clean(__data_start, __data_end);
    for (const struct bank *bank = __keel_banks_start; bank != __keel_banks_end; bank++) {
        clean(bank->start, bank->data_end);
    }
    SCB_REGISTER(ICIALLU) = 0;
    scb_barrier();
}
