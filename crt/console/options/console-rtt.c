/* --console=rtt: two rings in RAM, which a debug probe finds by their marker and reads and writes
 * while the core runs. The layout is the one that probes' software expects of SEGGER's RTT. */
#include <keel/console.h>

#include "crt/console/owed.h"

enum { UP_SIZE = 1024, DOWN_SIZE = 32, MODE_BITS = 3, WAIT_IF_FULL = 2, PATIENCE = 1 << 22 };

struct ring {
    const char *name;
    volatile char *bytes;
    uint32_t size;
    volatile uint32_t written, read, flags;
};

static char up_bytes[UP_SIZE], down_bytes[DOWN_SIZE];

/* A probe that has the ELF file looks for this name. */
struct {
    char marker[16];
    uint32_t up_count, down_count;
    struct ring up, down;
} _SEGGER_RTT = {"SEGGER RTT",
                 1,
                 1,
                 {"Terminal", up_bytes, UP_SIZE, 0, 0, 0},
                 {"Terminal", down_bytes, DOWN_SIZE, 0, 0, 0}};

/* Returns false if the ring is full. */
static bool put(struct ring *up, char byte)
{
    uint32_t mask = port_mask(), at = up->written, next = (at + 1) % UP_SIZE;
    bool fits = next != up->read;
    if (fits) {
        up->bytes[at] = byte;
        port_publish();
        up->written = next;
    }
    port_restore(mask);
    return fits;
}

REPLACEABLE void keel_console_write(const char *bytes, size_t length)
{
    struct ring *up = &_SEGGER_RTT.up;
    /* The reset comes before a probe could poll, and start-up empties the ring. */
    (void)settle_report();
    for (uint32_t patience = PATIENCE; length;) {
        if (put(up, *bytes)) {
            bytes++;
            length--;
            patience = PATIENCE;
        } else if ((up->flags & MODE_BITS) != WAIT_IF_FULL || !--patience) {
            /* A probe that asked to be waited for has gone. */
            up->flags &= ~(uint32_t)WAIT_IF_FULL;
            return;
        }
    }
}

REPLACEABLE int keel_console_read(void)
{
    struct ring *down = &_SEGGER_RTT.down;
    while (down->read == down->written) {
    }
    port_publish();
    uint8_t byte = (uint8_t)down->bytes[down->read];
    down->read = (down->read + 1) % DOWN_SIZE;
    return byte;
}
