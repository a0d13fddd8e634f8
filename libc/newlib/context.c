/* newlib stores errors straight into the context, so errno has to be its first field. So that errno
 * does not cost the whole struct, three sections hold it, which every linker keeps in this order:
 *   1. Nothing but newlib's names for what follows, and references that keep 2 and 3.
 *   2. _impure_ptr, then errno. keel's own errno code keeps only this one.
 *   3. The other fields. */
#include "libc/newlib/context.h"

#define PART(number) ".data.__keel_reent." #number

/* clang-format off */
__asm__(".section " PART(1) ", \"aw\"\n"
        "   .balign 4\n"
        "   .weak   _impure_ptr, _impure_data\n"
        "_impure_ptr:\n"
        "   .set    _impure_data, . + 4\n"
        "   .reloc  ., R_ARM_NONE, __keel_reent_head\n"
        "   .reloc  ., R_ARM_NONE, __keel_reent_tail\n"
        ".section " PART(2) ", \"aw\"\n"
        ".section " PART(3) ", \"aw\"\n"
        ".text");
/* clang-format on */

/* Until newlib's FILEs are linked, only the addresses of the standard streams matter. They are the
 * ones that _REENT_INIT_PTR gives a kernel's contexts. */
#if defined _REENT_STDIN || defined _REENT_GLOBAL_STDIO_STREAMS
REPLACEABLE const int streams __asm__("__sf") = 0;
#define STREAMS &__sf[0], &__sf[1], &__sf[2]
#else
REPLACEABLE const int input __asm__("__sf_fake_stdin") = 0;
REPLACEABLE const int output __asm__("__sf_fake_stdout") = 0;
REPLACEABLE const int errors __asm__("__sf_fake_stderr") = 0;
#define STREAMS &input, &output, &errors
#endif

__attribute__((section(PART(2)))) struct context_head __keel_reent_head = {
    .current = (struct _reent *)&__keel_reent_head.shared_errno,
};

__attribute__((section(PART(3))))
const void *__keel_reent_tail[(sizeof(struct _reent) - sizeof(int)) / sizeof(void *)] = {STREAMS};

_Static_assert(offsetof(struct _reent, _stdin) == 4 && offsetof(struct _reent, _stderr) == 12 &&
                   _Alignof(struct _reent) == 4,
               "errno and the three streams must start the context");

/* What newlib before 4.3 calls the shared context. */
extern struct _reent _impure_data;
REPLACEABLE struct _reent *const _global_impure_ptr = &_impure_data;
