/* The few commands of GDB's remote protocol that keel-run gives to QEMU's stub.
 * Those that return a bool return false if QEMU refuses, has gone or does not answer. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { STUB_PACKET_SIZE = 4096 };

struct stub {
    int socket;
    char reply[STUB_PACKET_SIZE + 8];
};

enum { FP_THUMB = 7, FP_ARM = 11, SP = 13, LR = 14, PC = 15 };

struct registers {
    uint32_t r[16];
    uint32_t psr;
};

/* Waits until QEMU has built the machine. */
bool stub_greet(struct stub *stub);

/* These need a machine that is stopped. */
bool stub_read(struct stub *stub, uint32_t address, void *bytes, uint32_t size);
bool stub_write(struct stub *stub, uint32_t address, const void *bytes, uint32_t size);
bool stub_registers(struct stub *stub, struct registers *registers);
bool stub_break_at(struct stub *stub, uint32_t address);
void stub_reset(struct stub *stub);
void stub_continue(struct stub *stub);
void stub_continue_at(struct stub *stub, uint32_t address);

/* Clears the breakpoints and lets the machine run, whatever its state. */
void stub_detach(struct stub *stub);

/* Asks a running machine to stop. */
void stub_interrupt(struct stub *stub);

/* Takes the packet that ends a run. Returns true if the machine has stopped, not exited. */
bool stub_stopped(struct stub *stub);
