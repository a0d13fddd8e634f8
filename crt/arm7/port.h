/* What portable code needs from an ARM7TDMI, in ARM or Thumb state. */
#pragma once

#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Thumb code cannot reach the CPSR, so these two are ARM functions in mask.S. */
uint32_t __keel_mask(void);
void __keel_restore(uint32_t before);

/* Panics if a canary has died. It does nothing if keel did not set up the stacks. */
void __keel_check_stacks(void);

#ifdef __cplusplus
}
#endif

/* The bit of a mask that is set while interrupts are masked. */
#define PORT_MASKED 0x80

/* Masks IRQ and FIQ and returns the mask as it was. */
static inline __attribute__((always_inline)) uint32_t port_mask(void)
{
#ifdef __thumb__
    return __keel_mask();
#else
    uint32_t before;
    __asm__ volatile("mrs %0, cpsr" : "=r"(before));
    __asm__ volatile("msr cpsr_c, %0" ::"r"(before | 0xc0) : "memory");
    return before;
#endif
}

static inline __attribute__((always_inline)) void port_restore(uint32_t before)
{
#ifdef __thumb__
    __keel_restore(before);
#else
    __asm__ volatile("msr cpsr_c, %0" ::"r"(before) : "memory");
#endif
}

#ifdef __thumb__
#define PORT_SEMIHOST_TRAP "svc 0xab"
#else
#define PORT_SEMIHOST_TRAP "svc 0x123456"
#endif

/* The trap overwrites lr when it is taken from Supervisor mode. */
static inline __attribute__((always_inline)) uintptr_t port_semihost(uintptr_t operation,
                                                                     const void *block)
{
    register uintptr_t r0 __asm__("r0") = operation;
    register const void *r1 __asm__("r1") = block;
    __asm__ volatile(PORT_SEMIHOST_TRAP : "+r"(r0) : "r"(r1) : "lr", "memory");
    return r0;
}

/* The core has no instruction that sleeps. */
static inline __attribute__((always_inline)) void port_idle(void) {}

static inline __attribute__((always_inline)) uintptr_t port_sp(void)
{
    uintptr_t sp;
    __asm__ volatile("mov %0, sp" : "=r"(sp));
    return sp;
}

/* The core does not say which exception it is handling. */
static inline __attribute__((always_inline)) uint32_t port_exception(void)
{
    return 0;
}

/* A number for the interrupt handler that is running, or 0 in a thread: the IRQ or FIQ mode. */
static inline __attribute__((always_inline)) uint32_t port_handler(void)
{
    uint32_t status = port_mask(), mode = status & 0xf;
    port_restore(status);
    return mode == 1 || mode == 2 ? mode : 0;
}

static inline __attribute__((always_inline)) void port_check_stacks(void)
{
    __keel_check_stacks();
}

/* Whether `address`, which is in the image's code, could follow a BL, or a BX that makes a call. */
static inline __attribute__((always_inline)) int port_follows_call(uint32_t address)
{
    uint32_t top = ((const uint16_t *)(address & ~1U))[-1];
    return address & 1 ? top >> 11 == 0x1f : (top >> 8 & 15) == 11 || (top & 0xfff) == 0x12f;
}

/* The core makes its accesses in order. */
static inline __attribute__((always_inline)) void port_publish(void) {}
