/* The start-up steps that every core shares, from initialising RAM to calling main. */
#include "crt/stack_paint.h"
#include "crt/steps.h"
#include "core_steps.h"

/* Stores so many `bytes` a turn, loaded through `source` if there is one, while that many are left
 * between r0 and r1. */
.macro in_bursts bytes, source
    subs    r1, #\bytes
    b       2f
1:  .rept \bytes / BURST_BYTES
    .ifnb \source
    ldm     \source!, {BURST}
    .endif
    stm     r0!, {BURST}
    .endr
2:  cmp     r0, r1
    bls     1b
    adds    r1, #\bytes
.endm

/* Before ARMv6, only movs takes two low registers. Only mov is short for the others. */
.macro copy_r3 register
#if __ARM_ARCH < 6
    movs    \register, r3
#else
    mov     \register, r3
#endif
.endm

/* lld puts a section that the script does not name beside the most similar one that has any input.
 * These two make sure of .data and .bss, so that it cannot choose a place that start-up skips. */
.section .data.__keel_anchor, "aw", %progbits
.Ldata_anchor:
.section .bss.__keel_anchor, "aw", %nobits
.Lbss_anchor:

.thumb
function __keel_no_hook
    bx      lr
end __keel_no_hook

/* ST's name for choosing an STM32H7's supply, which must be done before RAM is written. */
step 27, supply
    bl      ExitRun0Mode

step 28, before_ram
    bl      keel_before_ram

step 30, data, __data_start, __data_end, __data_load
    .reloc  ., R_ARM_NONE, .Ldata_anchor
    .reloc  ., R_ARM_NONE, .Lbss_anchor
    ldm     r7!, {r0, r1, r2}

step 31, data_bursts
    in_bursts 80, r2

step 32, data
    copy_words

step 35, bss, __bss_start, __bss_end
    ldm     r7!, {r0, r1}
    movs    r3, #0

step 36, bss_bursts
    .irp register, BURST_BUT_R3
    copy_r3 \register
    .endr
    in_bursts 160

step 37, bss
    fill_words

step 40, tls, __tls_block, __tls_data_size, __tls_image, __tls_block_end
    ldm     r7!, {r0, r1, r2, r4}
    adds    r1, r0
    copy_words
    movs    r1, r4
    movs    r3, #0
    fill_words

step 42, paint, __stack_bottom, STACK_PAINT
    ldm     r7!, {r0, r3}
    mov     r1, sp
    fill_words

step 44, publish_code
    bl      __keel_publish_code

/* Only a program that has the heap asks for this. */
.weak __keel_prepare_heap
step 45, heap
    bl      __keel_prepare_heap

step 46, count_starts
    bl      __keel_begin_start

/* From here on the machine is as a reset leaves it, but for RAM: SystemInit keeps what it writes to
 * its variables, and it and the constructors may wait for interrupts. */
step 50, unmask
    unmask

step 55, system_init
    bl      SystemInit
    unmask

/* Each row of the script's table gives a bank's start, the end of its data, their place in flash,
 * and the end of its zeros. */
step 60, banks, __keel_banks_start, __keel_banks_end
    ldm     r7!, {r4, r5}
3:  ldm     r4!, {r0, r1, r2, r6}
    copy_words
    movs    r1, r6
    movs    r3, #0
    fill_words
    cmp     r4, r5
    blo     3b

step 62, publish_code
    bl      __keel_publish_code

step 70, constructors, __preinit_array_start, __init_array_end
    ldm     r7!, {r4, r5}
    b       2f
1:  ldm     r4!, {r0}
    call_r0
2:  cmp     r4, r5
    blo     1b

step 80, count_starts
    bl      __keel_finish_start

/* The operand is argv[0]. keel-run rewrites the first two instructions to pass arguments. */
step 99, main, 0
    .globl __keel_arguments
__keel_arguments:
    movs    r0, #0
    movs    r1, r7
    bl      main
    bl      exit
