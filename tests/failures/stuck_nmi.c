// The hook runs although NMI stays asserted. QEMU's NMI is a pulse, so a stub re-arms it.
// boards: lm3s6965evb mps2-an505
// expect: panic interrupt
// stdout: motors off
#include <keel/panic.h>
#include <stdint.h>
#include <stdio.h>

#define VTOR (*(volatile uint32_t *)0xe000ed08)
static _Alignas(512) volatile uint32_t table[16];
volatile uint32_t runtimes_entry;

void keel_on_panic(int code, const char *message)
{
    puts("motors off");
}

__attribute__((naked)) static void still_asserted(void)
{
    __asm__("ldr r0, =0xe000ed04\n ldr r1, =0x80000000\n str r1, [r0]\n"
            "ldr r0, =runtimes_entry\n ldr r0, [r0]\n bx r0\n .ltorg");
}

int main(void)
{
    for (int i = 0; i < 16; i++) {
        table[i] = ((volatile uint32_t *)VTOR)[i];
    }
    runtimes_entry = table[2];
    table[2] = (uint32_t)still_asserted;
    VTOR = (uint32_t)table;
    *(volatile uint32_t *)0xe000ed04 = 1u << 31;
    for (;;) {
    }
}
