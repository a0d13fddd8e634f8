/* See gate.h. Not C: a compiler may emit sections in any order. These keep theirs under any script,
 * since they agree in alignment and their names are in order too. */

.macro mark name, rank
    .section .rodata.__keel_watched.\rank, "a", %progbits
    .globl  \name
\name:
    .byte   0
.endm

mark __keel_before_watched, 1
mark __keel_watched, 2
mark __keel_after_watched, 3
