/* Marks an object with the registers in which it passes floats. The linker script refuses a link
 * that has both marks, since lld, unlike GNU ld, would mix such objects in silence. Programs get
 * this through the C library's headers. It costs no flash or RAM. */
#ifndef KEEL_FLOAT_ABI_H
#define KEEL_FLOAT_ABI_H

#ifdef __ARM_PCS_VFP
#define KEEL_FLOAT_ABI_MARK "__keel_floats_in_fpu_registers"
#else
#define KEEL_FLOAT_ABI_MARK "__keel_floats_in_core_registers"
#endif

/* Most of the runtime, whose build defines KEEL_SMALL, fits every float ABI. */
#if defined __arm__ && !defined __ASSEMBLER__ && !defined KEEL_SMALL
__asm__(".weak " KEEL_FLOAT_ABI_MARK "\n.set " KEEL_FLOAT_ABI_MARK ", 1");
#endif

#endif
