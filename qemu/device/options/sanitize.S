/* --sanitize. The shadow must be clear before any of the program runs, but after the step that sets
 * the RAM's supply, which has the same number and sorts first. Not C: see crt/steps.h. */
#include "crt/steps.h"

step 27, wipe_shadow, __keel_shadow_start, __keel_shadow_end
    ldm     r7!, {r0, r1}
    movs    r3, #0
    fill_words

/* Loads what the test framework refers to weakly. */
.globl keel_print_blocks
