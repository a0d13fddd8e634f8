/* The least start-up code that runs a peer, in the layout of picolibc's linker script. It has no
 * fault report and no stack guard. */
#include <stdint.h>
#include <string.h>
#include <unistd.h>

#include "port.h"

extern char __data_start[], __data_source[], __data_end[], __bss_start[], __bss_end[], __stack[];
extern void (*const __init_array_start[])(void), (*const __init_array_end[])(void);

int main(void);
void _start(void);

/* Linked only if the program registers a destructor. */
__attribute__((weak)) void __call_exitprocs(int status, void *object);

static void prepare_ram(void)
{
#ifdef __OPTIMIZE_SIZE__
    const char *source = __data_source;
    for (volatile char *at = __data_start; at < __bss_end; at++) {
        *at = at < __data_end ? *source++ : '\0';
    }
#else
    memcpy(__data_start, __data_source, (size_t)(__data_end - __data_start));
    memset(__bss_start, 0, (size_t)(__bss_end - __bss_start));
#endif
}

void _exit(int status)
{
    enum { SYS_EXIT_EXTENDED = 0x20, APPLICATION_EXIT = 0x20026 };
    port_semihost(SYS_EXIT_EXTENDED, (int[]){APPLICATION_EXIT, status});
    __builtin_unreachable();
}

__attribute__((used)) static void run(void)
{
#ifdef __ARM_FP
    *(volatile uint32_t *)0xe000ed88 = 0xf << 20; /* CPACR, which turns the FPU on */
    __asm__ volatile("isb" ::: "memory");
#endif
    prepare_ram();
    for (void (*const *step)(void) = __init_array_start; step != __init_array_end; step++) {
        (*step)();
    }
    int status = main();
    if (__call_exitprocs) {
        __call_exitprocs(status, NULL);
    }
    _exit(status);
}

#if __ARM_ARCH_PROFILE == 'M'
__attribute__((alias("run"))) void _start(void);
__attribute__((section(".init"), used)) const void *const __interrupt_vector[] = {__stack, _start};
#else
__attribute__((naked, section(".init"))) void _start(void)
{
    __asm__("ldr sp, =__stack\n b run");
}
#endif

/* picolibc keeps errno in thread-local storage. */
__attribute__((naked)) void __aeabi_read_tp(void)
{
    __asm__("ldr r0, =__tls_base - 8\n bx lr");
}
