// VTOR and the interrupt mask outlast SystemInit, the FPU precedes it, and handlers are aligned.
// boards: lm3s6965evb mps2-an386 mps2-an500 mps2-an505 mps3-an547 netduinoplus2
// small: lm3s6965evb mps3-an547
#include "support/machine.h"

extern char __keel_vectors[], __stack_bottom[];
static volatile float half = 0.5F, early, in_handler;
static volatile uintptr_t misalignment = 1;

void SystemInit(void)
{
    early = half * 3;
    __asm__ volatile("cpsid i");
    VTOR = (uintptr_t)__stack_bottom;
}

void SVC_Handler(void)
{
    _Alignas(8) volatile char local[8];
    volatile uintptr_t address = (uintptr_t)local;
    misalignment = address % 8;
    in_handler = half * 5;
}

int main(void)
{
    REQUIRE(VTOR == (uintptr_t)__keel_vectors && (CCR & 1 << 9));
    __asm__ volatile("push {r0}\n svc 0\n pop {r0}" ::: "memory");
    REQUIRE(misalignment == 0 && early == 1.5F && in_handler == 2.5F);
    return 0;
}
