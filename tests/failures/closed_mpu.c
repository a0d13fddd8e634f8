// The hook runs although the program's MPU forbids all code, keel's included.
// boards: lm3s6965evb mps2-an505
// options: --stack-guard=off
// expect: exit 70
// stdout: motors off
#include <keel/panic.h>
#include <stdint.h>
#include <stdio.h>

#define MPU_CTRL (*(volatile uint32_t *)0xe000ed94)

void keel_on_panic(int code, const char *message)
{
    puts("motors off");
}

int main(void)
{
    MPU_CTRL = 1;
    __asm__ volatile("dsb\n isb");
    return 0;
}
