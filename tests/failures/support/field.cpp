// lint: -DOFFSET=1
/* A part's firmware whose task runs out of memory, with its console on the LM3S6965's UART. The
 * UART holds back its last bytes, as a queue does, and a reset loses those. */
#include <keel/clock.h>
#include <keel/console.h>
#include <keel/crash.h>
#include <stdio.h>
#include <vector>

#include "support/machine.h"

static char queue[33];
static unsigned queued;
static std::vector<int> path;

static void send(char byte)
{
    char &slot = queue[queued++ % sizeof queue];
    if (slot) {
        REGISTER(0x4000c000) = slot;
    }
    slot = byte;
}

#ifdef ADOPTED
extern "C" int ADOPTED(int byte)
{
    send(static_cast<char>(byte));
    return byte;
}
#else
extern "C" void keel_console_write(const char *bytes, size_t length)
{
    while (length--) {
        send(*bytes++);
    }
}
#endif

extern "C" uint64_t keel_clock_us()
{
    return 5000000123456;
}

__attribute__((noipa)) void record_waypoint(int n)
{
    volatile char frame[600];
    frame[0] = 0;
    path.push_back(n + OFFSET); // grows
    frame[1] = 0;
}

__attribute__((noipa)) void explore()
{
    for (int n = 0;; n++) {
        record_waypoint(n); // records
    }
}

int main()
{
    if (!keel_crash_last()) {
        explore();
    }
    keel_crash_clear();
    size_t size;
    const uint8_t *id = keel_build_id(&size);
    printf("again, as ");
    while (size--) {
        printf("%02x", *id++);
    }
    printf("\n%*s", static_cast<int>(sizeof queue), "");
    __asm__ volatile("movs r0, #0x18\n ldr r1, =0x20026\n bkpt 0xab" ::: "r0", "r1");
}
