/* The record of the last panic, which survives a reset. Images built with --small keep none.
 * Format 2 is the 50 little-endian words of struct keel_crash, and format 1 is the first 17.
 * Each checksum covers all the words before it: from 0, sum = sum * 31 + word, modulo 2^32.
 * keel's crt/report.h gives the line that a panic prints, and the packing of return addresses. */
#ifndef KEEL_CRASH_H
#define KEEL_CRASH_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* "keC" and the format's version. */
#define KEEL_CRASH_FORMAT   0x6b654302U
#define KEEL_CRASH_FORMAT_1 0x6b654301U /* release 0.1's, which ends with `checksum` */

struct keel_crash {
    uint32_t format;
    uint32_t code;    /* KEEL_PANIC_* */
    uint32_t message; /* the text's address in the image that crashed, or 0 */
    uint32_t detail;  /* see the codes in <keel/panic.h> */
    /* The CPU's registers at a fault or an unhandled interrupt. They are 0 for other panics and
     * where the stack was lost, but for r[0] of a failed assert, the address of the file's name,
     * and for the values of a C++ exception's message. */
    uint32_t r[4], r12, lr;
    uint32_t pc;  /* the faulting instruction, or the return address of the call that failed */
    uint32_t psr; /* xPSR, or CPSR on ARM7 */
    uint32_t sp;
    /* Cortex-M: the exception's number, 0 in thread mode. ARM7: the vector's index, else 0. */
    uint32_t exception;
    uint32_t cfsr, hfsr; /* 0 on cores without them */
    uint32_t checksum;   /* over the words above */

    /* These mean nothing in a record of format 1. */
    uint32_t build[2];      /* the start of the image's build ID */
    uint32_t hook_finished; /* 1 once keel_on_panic has returned */
    uint32_t time[2];       /* keel_clock_us, the low word first; 0 if there is no clock */
    char task[16];          /* the running task's name, or "" */
    /* The return addresses on the stack, the innermost first, packed for `keel-run --decode`. */
    uint32_t calls[23];
    uint32_t last_checksum; /* over all the words above */
};

/* Returns the record that a panic left before the last reset, or NULL if there is none.
 * Context: any.
 * Cost:    one pass over the record.
 * Failure: a damaged record, or RAM as it is at power-on, gives NULL. */
const struct keel_crash *keel_crash_last(void);

/* Forgets the record.
 * Context: any. Cost: one store. Failure: none. */
void keel_crash_clear(void);

/* Writes the record to the console as the line that `keel-run --decode` reads.
 * Context: wherever the console may be used. Cost: about 450 characters. Failure: none. */
void keel_crash_print(const struct keel_crash *crash);

/* Returns the bytes that identify this very image, and stores their number, which is usually 16.
 * Context: any. Cost: constant.
 * Failure: the number is 0 under --no-startup, and under --small unless the link has --build-id. */
const uint8_t *keel_build_id(size_t *size);

#ifdef __cplusplus
}
#endif
#endif
