/* The RP2040's second stage. The boot ROM copies these 256 bytes from the start of flash to RAM,
 * checks their CRC and runs them. They map the flash with the plain read command, which every chip
 * has, and start the image whose vectors follow.
 * Not C: it must be position-independent, and its bytes must not change with the compiler.
 * In:    lr = 0 from the ROM. Code that has written to flash may call a copy, to map it again. */
#include "crt/asm.h"
#include "scb.h"

#define VECTORS 0x10000100

#define SSI        0x18000000
#define CTRLR0     0x00
#define CTRLR1     0x04
#define SSIENR     0x08
#define BAUDR      0x14
#define SPI_CTRLR0 0xf4

/* Each transfer reads one frame of 32 bits, after an 8-bit command and a 24-bit address. */
#define READ_WORDS   (31 << 16 | 3 << 8)
#define READ_COMMAND (0x03 << 24 | 2 << 8 | 6 << 2)

/* A quarter of the system clock, since flash chips allow that command about 50 MHz. */
#define DIVIDER 4

.section .keel.boot2, "a", %progbits
.thumb
.balign 4
.Lstart:
    adr     r0, 1f
    ldm     r0, {r0, r1, r2}
    movs    r3, #0
    str     r3, [r0, #SSIENR]       /* the other registers are locked while it is on */
    str     r3, [r0, #CTRLR1]
    str     r1, [r0, #CTRLR0]
    movs    r3, #SPI_CTRLR0
    str     r2, [r0, r3]
    movs    r3, #DIVIDER
    str     r3, [r0, #BAUDR]
    movs    r3, #1
    str     r3, [r0, #SSIENR]

    mov     r3, lr
    cmp     r3, #0
    beq     2f
    bx      lr
2:  adr     r0, 3f
    ldm     r0, {r0, r1}
    str     r0, [r1]
    ldm     r0, {r0, r1}
    mov     sp, r0
    bx      r1

.balign 4, 0
1:  .word   SSI, READ_WORDS, READ_COMMAND
3:  .word   VECTORS, SCB + VTOR

/* CRC-32/MPEG-2 of all that is above. tests/devices/boot.bats prints the right value. */
.org .Lstart + 252, 0
    .word   0xeec813cc
