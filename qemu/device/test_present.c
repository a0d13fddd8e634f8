/* Every KEEL_TEST loads this. Its section tells keel-run that the image has tests to run, even if
 * nothing calls them and the linker has dropped them. */
#include "crt/runtime.h"
#include "qemu/device/protocol.h"

const char __keel_has_tests __attribute__((section(PRESENT_SECTION))) = 1;

/* A constructor is all that --gc-sections spares under any script. */
static __attribute__((constructor)) void keep(void)
{
    __asm__("" ::"r"(&__keel_has_tests));
}
