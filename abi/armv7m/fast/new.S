/* abi/new.cpp. Not C: GCC keeps the size and the caller in registers that it must first save, which
 * doubles what new adds to malloc. */
#include <keel/panic.h>

#include "crt/asm.h"

.thumb

function _Znwj, weak
entry __keel_new, weak
    .cfi_sections .debug_frame
    .cfi_startproc
    push    {r0, lr}
    .cfi_def_cfa_offset 8
    .cfi_offset lr, -4
2:  bl      malloc
    cbz     r0, 1f
    pop     {r1, pc}
    .weak   __keel_call_new_handler
1:  bl      __keel_call_new_handler /* a call to a missing weak function does nothing */
    cmp     r0, #0
    ldr     r0, [sp]
    bne     2b
    ldrd    r2, r3, [sp]
    movs    r1, #0
    movs    r0, #KEEL_PANIC_OUT_OF_MEMORY
    bl      __keel_panic
    .cfi_endproc
end _Znwj
