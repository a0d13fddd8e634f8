/* Hides a value from the optimiser, which then keeps it in a register. Otherwise it may load the
 * value or work it out again at each use, and reach each of an address's neighbours by a literal of
 * its own. */
#pragma once

#define OPAQUE(value)                                                                              \
    __extension__({                                                                                \
        __auto_type hidden = (value);                                                              \
        __asm__("" : "+r"(hidden));                                                                \
        hidden;                                                                                    \
    })
