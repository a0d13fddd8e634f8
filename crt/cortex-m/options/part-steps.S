/* Start-up steps that only some Cortex-M parts need. The device rules choose them. */
#include "crt/steps.h"

/* A Kinetis resets unless its watchdog is unlocked within 256 bus cycles of the start. It is left
 * off, and open to the program's own set-up. */
#define KINETIS_WDOG 0x40052000
#define STCTRLH      0x00
#define UNLOCK       0x0e

step 02, kinetis_watchdog, KINETIS_WDOG, 0xc520, 0xd928, 0x01d2
    ldm     r7!, {r0, r1, r2, r3}
    strh    r1, [r0, #UNLOCK]
    strh    r2, [r0, #UNLOCK]
    ldrh    r1, [r0, #STCTRLH]      /* it takes a bus cycle to open */
    strh    r3, [r0, #STCTRLH]

/* An S32K1's allows 8 ms, which constructors can outlast. It is left off and open too. */
#define S32K_WDOG 0x40052000
#define CS        0x00
#define CNT       0x04
#define TOVAL     0x08

step 03, s32k, S32K_WDOG, 0xd928c520, 0x2120, 0xffff
    ldm     r7!, {r0, r1, r2, r3}
    str     r1, [r0, #CNT]
    ldr     r1, [r0, #CNT]          /* so that the key has arrived */
    str     r2, [r0, #CS]
    str     r3, [r0, #TOVAL]

/* After power-on, a byte store to its RAM faults until the whole word has been written. Any other
 * reset leaves the error-correcting codes valid, and must leave .noinit alone. */
#define RCM_SRS    0x4007f008
#define POR_OR_LVD 0x82

step 04, s32k, __keel_ecc_start, __keel_ecc_end, RCM_SRS
    ldm     r7!, {r0, r1, r2}
    ldr     r2, [r2]
    movs    r3, #POR_OR_LVD
    tst     r2, r3
    beq     3f
    movs    r3, #0
    fill_words
3:

step 05, set_bits, __keel_bits_address, __keel_bits
    ldm     r7!, {r0, r1}
    ldr     r2, [r0]
    orrs    r2, r1
    str     r2, [r0]
