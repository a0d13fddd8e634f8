/* Unwind tables name these routines, and libgcc's would bring in the whole unwinder, though only
 * that calls them. --wrap leads the tables here, and leaves the unwinder's own calls alone. */
.section .rodata.__keel_no_unwinder, "a"
.irp number, 0, 1, 2
.globl __wrap___aeabi_unwind_cpp_pr\number
__wrap___aeabi_unwind_cpp_pr\number:
.endr
