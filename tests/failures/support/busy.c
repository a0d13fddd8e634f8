/* A part's firmware with two tasks, an interrupt and a _write that waits for a lock. At each start,
 * a timer makes it fail one instruction later. It ends QEMU with 0 if every failure ran the hook,
 * reached the reset and ran nothing else of the program's. */
#include <keel/crash.h>
#include <keel/panic.h>
#include <stdio.h>

#include "support/machine.h"

enum { MAGIC = 0x600d600d, KINDS = 3, PENDSV = 1 << 28, NMI = 1U << 31, ROUNDS = 2 };

static __attribute__((section(".noinit"))) volatile struct {
    uint32_t magic, starts, hooks, has_failed, ran_after;
} kept;

static _Alignas(8) uint32_t stacks[2][128];
static volatile int locked, report_bytes;
uint32_t *volatile waiting_sp;

static void leave(int status)
{
    const int block[] = {0x20026, status};
    __asm__ volatile("movs r0, #0x20\n mov r1, %0\n bkpt 0xab" ::"r"(block) : "r0", "r1", "memory");
}

static void running(void)
{
    kept.ran_after |= kept.has_failed;
}

/* As a kernel's does on ARMv6-M, this unmasks. */
static void yield(void)
{
    running();
    ICSR = PENDSV;
    __asm__ volatile("cpsie i" ::: "memory");
    barrier();
    running();
}

int _write(int file, const char *bytes, int length)
{
    while (locked) {
        yield();
    }
    locked = 1;
    running();
    report_bytes += length;
    if (waiting_sp) {
        yield();
    }
    locked = 0;
    return length;
}

void keel_on_panic(int code, const char *message)
{
    puts("this must not reach _write");
    kept.hooks++;
}

void INTERRUPT_HANDLER(void)
{
    running();
}

void SysTick_Handler(void)
{
    SYST_CSR = 0;
    kept.has_failed = 1;
    if (kept.starts % KINDS == 0) {
        keel_panic(KEEL_PANIC_PROGRAM, "stalled");
    } else if (kept.starts % KINDS == 1) {
        ICSR = NMI;
        barrier();
    }
    __builtin_trap();
}

__attribute__((naked)) void PendSV_Handler(void)
{
    __asm__(".syntax unified\n mrs r0, psp\n subs r0, #32\n ldr r2, =waiting_sp\n ldr r1, [r2]\n"
            "str r0, [r2]\n stm r0!, {r4-r7}\n mov r4, r8\n mov r5, r9\n mov r6, r10\n"
            "mov r7, r11\n stm r0!, {r4-r7}\n adds r1, #16\n ldm r1!, {r4-r7}\n mov r8, r4\n"
            "mov r9, r5\n mov r10, r6\n mov r11, r7\n msr psp, r1\n subs r1, #32\n"
            "ldm r1!, {r4-r7}\n bx lr\n .ltorg");
}

static void task(void)
{
    for (int i = 0; i < ROUNDS; i++) {
        putchar('x');
        raise_interrupt();
    }
    /* The timer has now been at every instruction. */
    leave(kept.starts > 300 ? 0 : 4);
}

static void check_last_start(void)
{
    putchar('x');
    if (kept.hooks != kept.starts) {
        leave(1);
    }
    if (kept.ran_after) {
        leave(2);
    }
    /* The report was owed, and has come ahead of that character. */
    if (kept.starts && report_bytes < 4) {
        leave(3);
    }
}

int main(void)
{
    if (kept.magic != MAGIC) {
        kept.starts = kept.hooks = kept.ran_after = 0;
        kept.magic = MAGIC;
    }
    kept.has_failed = 0;
    check_last_start();
    kept.starts++;

    uint32_t *frame = stacks[1] + 128 - 16;
    frame[14] = (uintptr_t)task & ~1U;
    frame[15] = 1 << 24;
    waiting_sp = frame;
    REGISTER(0xe000ed20) = 0xff << 16; /* PendSV and the interrupt rank below the timer */
    REGISTER(0xe000e404) = 0x80 << 8;
    SYST_RVR = kept.starts + 1;
    REGISTER(0xe000e018) = 0;
    SYST_CSR = 7;
    __asm__ volatile("msr psp, %0\n msr control, %1\n isb\n bx %2" ::"r"(stacks[0] + 128), "r"(2),
                     "r"(task));
    return 1;
}
