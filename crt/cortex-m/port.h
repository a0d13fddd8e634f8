/* What portable code needs from a Cortex-M core. */
#pragma once

#include <stdint.h>

/* The bit of a mask that is set while interrupts are masked. */
#define PORT_MASKED 1

/* Masks every maskable interrupt and returns the mask as it was. */
static inline __attribute__((always_inline)) uint32_t port_mask(void)
{
    uint32_t before;
    __asm__ volatile("mrs %0, primask\n cpsid i" : "=r"(before)::"memory");
    return before;
}

static inline __attribute__((always_inline)) void port_restore(uint32_t before)
{
    __asm__ volatile("msr primask, %0" ::"r"(before) : "memory");
}

static inline __attribute__((always_inline)) uintptr_t port_semihost(uintptr_t operation,
                                                                     const void *block)
{
    register uintptr_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = block;
    __asm__ volatile("bkpt 0xab" : "+r"(r0) : "r"(r1) : "memory");
    return r0;
}

static inline __attribute__((always_inline)) void port_idle(void)
{
    __asm__ volatile("wfi");
}

static inline __attribute__((always_inline)) uintptr_t port_sp(void)
{
    uintptr_t sp;
    __asm__ volatile("mov %0, sp" : "=r"(sp));
    return sp;
}

/* The number of the exception being handled, or 0. */
static inline __attribute__((always_inline)) uint32_t port_exception(void)
{
    uint32_t number;
    __asm__ volatile("mrs %0, ipsr" : "=r"(number));
    return number;
}

/* A number for the interrupt handler that is running, or 0 in a thread. */
static inline __attribute__((always_inline)) uint32_t port_handler(void)
{
    return port_exception();
}

/* The hardware guards the stack. */
static inline __attribute__((always_inline)) void port_check_stacks(void) {}

/* Whether `address`, which is in the image's code, could follow a BLX or a BL of under 4 MiB. */
static inline __attribute__((always_inline)) int port_follows_call(uint32_t address)
{
    const uint16_t *after = (const uint16_t *)(address - 1);
    return (address & 1) && (after[-1] >> 7 == 0x8f || after[-1] >> 11 == 0x1f);
}

/* Orders accesses as another bus master, such as a debug probe, sees them. */
static inline __attribute__((always_inline)) void port_publish(void)
{
    __asm__ volatile("dmb" ::: "memory");
}
