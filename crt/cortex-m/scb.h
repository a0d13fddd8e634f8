/* The System Control Space, as offsets from the System Control Block. */
#pragma once

#define SCB 0xe000ed00

#define SYST_CSR  (-0xcf0)
#define NVIC_ICER (-0xb80)
#define NVIC_ICPR (-0xa80)
#define ICSR      0x04
#define VTOR      0x08
#define AIRCR     0x0c
#define CCR       0x14
#define CFSR      0x28
#define HFSR      0x2c
#define MMFAR     0x34
#define BFAR      0x38
#define CPACR     0x88
#define MPU_TYPE  0x90
#define MPU_CTRL  0x94
#define MPU_RNR   0x98
#define MPU_RBAR  0x9c
#define MPU_RASR  0xa0
#define FPCCR     0x234
#define ICIALLU   0x250
#define DCCMVAC   0x268

#define CPACR_FPU   (0xf << 20)
#define CFSR_STKOF  (1 << 20)
#define FRAME_WORDS 8

#ifndef __ASSEMBLER__
#include <stdint.h>

#define SCB_REGISTER(offset) (((volatile uint32_t *)SCB)[(offset) / 4])

static inline __attribute__((always_inline)) void scb_barrier(void)
{
    __asm__ volatile("dsb\n isb" ::: "memory");
}
#endif
