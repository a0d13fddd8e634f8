/* The compilers pass this address along with each static destructor. It takes no room. */
.section .rodata.__dso_handle, "a"
.weak __dso_handle
__dso_handle:
