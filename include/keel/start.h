/* Reset, and start-up in single steps for a program with its own reset code (--no-startup).
 * The steps are plain functions that assembler can call, in the order given here, once SP is set
 * and 8-byte aligned, from either state on ARM7. docs/startup.md has an example. */
#ifndef KEEL_START_H
#define KEEL_START_H

#ifdef __cplusplus
extern "C" {
#endif

/* A hook that the program may define, for what cannot wait: a power supply, a watchdog, or writing
 * RAM that has ECC. keel's start-up calls it before it has written to RAM, apart from one word of
 * each stack on ARM7.
 * Context: interrupts masked, the FPU on. No variable has its value yet, and its own locals may use
 * the stack. Cost: nothing unless defined. */
void keel_before_ram(void);

/* Turns on the FPU and MVE. It does nothing on a core that cannot have them.
 * Context: privileged, before any floating-point instruction. Cost: constant. Failure: none. */
void keel_start_fpu(void);

/* Copies .data from flash and clears .bss. The script must define __data_start, __data_end,
 * __data_load, __bss_start and __bss_end.
 * Context: before any C code that uses a variable. Cost: memcpy's and memset's. Failure: none. */
void keel_start_ram(void);

/* Runs the preinit and init arrays. The script must define __init_array_start and __init_array_end,
 * and the same for preinit_array if there is one. exit likewise needs those of a fini_array.
 * Context: once, after keel_start_ram. Cost: the constructors'. Failure: theirs. */
void keel_start_constructors(void);

/* Resets the chip; .noinit keeps its contents. On an ARM7 whose way to reset keel does not know,
 * the program defines this function.
 * Context: privileged. Cost: does not return. Failure: unprivileged code faults. */
__attribute__((noreturn)) void keel_reset(void);

#ifdef __cplusplus
}
#endif
#endif
