/* Read after attributes.h, ahead of each source whose functions take or return a float or a double.
 * Such an object fits one calling convention only, and says which, so that the linker refuses the
 * other. */
#ifdef __ARM_PCS_VFP
__asm__(".eabi_attribute Tag_ABI_VFP_args, 1");
#else
__asm__(".eabi_attribute Tag_ABI_VFP_args, 0");
#endif
