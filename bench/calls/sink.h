/* A console that costs every runtime the same: a store for each byte, as to a UART that is ready.
 */
#pragma once

#include "include/keel/console.h"

static volatile char uart;

void keel_console_write(const char *bytes, size_t length)
{
    while (length--) {
        uart = *bytes++;
    }
}
