// A weak handler that does real work runs, whatever it is called.
// boards: lm3s6965evb
static volatile int served;
void Default_Handler(void)
{
    served++;
}
void PendSV_Handler(void) __attribute__((weak, alias("Default_Handler")));

int main(void)
{
    *(volatile unsigned *)0xe000ed04 = 1u << 28;
    __asm__ volatile("dsb\n isb" ::: "memory");
    return served != 1;
}
