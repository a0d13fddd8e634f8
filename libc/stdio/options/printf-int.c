/* --printf=int: takes the place of the floating-point conversions of printf and scanf. */
#include "libc/stdio/printer.h"
#include "libc/stdio/scanner.h"

void __keel_format_float(struct printer *out)
{
    (void)out;
    PANIC(KEEL_PANIC_NO_FLOAT, NULL, 0, CALLER);
}

uint64_t __keel_scan_real(struct reader *in, unsigned form)
{
    (void)in;
    (void)form;
    PANIC(KEEL_PANIC_NO_FLOAT, NULL, 0, CALLER);
}
