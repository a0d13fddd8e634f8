/* Read ahead of every runtime source. Outside float_abi.h, no function takes a float or has an enum
 * or a wchar_t in a struct, so one build links with every float ABI and with clang's objects. */
#ifdef __ASSEMBLER__
/* clang-format off */
.eabi_attribute Tag_ABI_VFP_args, 3
.eabi_attribute Tag_ABI_align_preserved, 1
/* clang-format on */
#else
__asm__(".eabi_attribute Tag_ABI_VFP_args, 3\n"
        ".eabi_attribute Tag_ABI_enum_size, 0\n"
        ".eabi_attribute Tag_ABI_PCS_wchar_t, 0");
#endif
