/* Start-up is a chain of steps, each in a section of its own. The script sorts them by number and
 * each falls into the next, so --gc-sections can drop any that an image does not need.
 * Not C: a step must run without a stack or initialised RAM, and end without returning.
 *
 * Steps are Thumb code on every core. r7 walks a table of their operands, since a literal pool
 * cannot sit in a fall-through. A step may use every other register, except that on Cortex-M the
 * steps before 30 share r4 = 0, r5 = the System Control Block and r6 = the vector table. */
#pragma once

#include "crt/asm.h"

/* clang-format off */
/* A step may come in parts, with other steps between them. --gc-sections keeps all of its parts and
 * operands if anything refers to __keel_step_NAME: the options' script, or live code that says
 * NEEDS_STEP(NAME). */
.macro step number, name, operands:vararg
    .section .keel.reset.2.\number\().\name, "ax", %progbits
    .thumb
    .ifndef __keel_step_\name
    entry __keel_step_\name
    .else
    entry __keel_step_\name\()_\number, local
    .reloc __keel_step_\name, R_ARM_NONE, __keel_step_\name\()_\number
    .endif
    .ifnb \operands
    .reloc ., R_ARM_NONE, .Loperands_\number
    .pushsection .keel.reset.1.\number\().\name, "a", %progbits
    .balign 4
.Loperands_\number:
    .word \operands
    .popsection
    .endif
.endm

/* Ends the function `name` and its section, which the operand table follows. */
.macro enter_steps name
    adr     r7, 1f
    b.n     .Lfirst_step
    .balign 4
1:
    end \name
    .section .keel.reset.2.00, "ax", %progbits
.Lfirst_step:
.endm

/* Stores r3 to the words from r0 up to r1. */
.macro fill_words
    b       2f
1:  stm     r0!, {r3}
2:  cmp     r0, r1
    blo     1b
.endm

/* Copies words from r2 to r0, up to r1. Clobbers r3. */
.macro copy_words
    b       2f
1:  ldm     r2!, {r3}
    stm     r0!, {r3}
2:  cmp     r0, r1
    blo     1b
.endm
