/* The one path that every failure takes. */
#ifndef KEEL_PANIC_H
#define KEEL_PANIC_H

/* A code is a letter, so that a report can be read on a bare terminal. Upper case is keel's, and
 * these values never change. 'a' to 'z' are free for the program's own causes.
 * After each code: what the crash record's `detail` holds. */
#define KEEL_PANIC_ABORT          'A'
#define KEEL_PANIC_ASSERT         'B' /* the line; the message is the expression */
#define KEEL_PANIC_HEAP_CORRUPT   'C' /* the address of the damage */
#define KEEL_PANIC_DOUBLE_FREE    'D' /* the pointer */
#define KEEL_PANIC_EXCEPTION      'E' /* 1 if the message is a format, whose values are in r */
#define KEEL_PANIC_FAULT          'F' /* the fault address, where the core gives one */
#define KEEL_PANIC_STACK_SMASHED  'G'
#define KEEL_PANIC_HEAP_SEALED    'H' /* the size asked for */
#define KEEL_PANIC_UNHANDLED      'I'
#define KEEL_PANIC_INVALID_FREE   'J' /* the pointer */
#define KEEL_PANIC_MISUSE         'K' /* a call broke its contract; the message says how */
#define KEEL_PANIC_DELETED_CALL   'L'
#define KEEL_PANIC_OUT_OF_MEMORY  'M' /* the size asked for */
#define KEEL_PANIC_NO_FLOAT       'N' /* a floating-point conversion under --printf=int */
#define KEEL_PANIC_PROGRAM        'P' /* for the program's use */
#define KEEL_PANIC_RECURSIVE_INIT 'R' /* the guard's address */
#define KEEL_PANIC_STACK_OVERFLOW 'S'
#define KEEL_PANIC_TERMINATE      'T'
#define KEEL_PANIC_NO_TASK_STATE  'U' /* a task used state that the scheduler does not switch */
#define KEEL_PANIC_PURE_VIRTUAL   'V'
#define KEEL_PANIC_UNPRIVILEGED   'W' /* unprivileged code needed to mask interrupts */
#define KEEL_PANIC_BAD_ACCESS     'X' /* the address, under --sanitize */
#define KEEL_PANIC_UNDEFINED      'Y' /* under -fsanitize=undefined */
#define KEEL_PANIC_DIVIDE_BY_ZERO 'Z'

#ifndef __ASSEMBLER__
#ifdef __cplusplus
extern "C" {
#endif

/* Masks interrupts, stores a crash record, calls keel_on_panic and reports on the console. Then a
 * part resets and a board exits with status 70. `message` may be NULL.
 * Context: any, also a handler, unprivileged code and keel_on_panic itself.
 * Cost:    the report, about 500 characters.
 * Failure: none. A fault in the hook or the console skips the rest of that step. */
__attribute__((noreturn)) void keel_panic(int code, const char *message);

/* Define this to make the machine safe, for example to stop its motors. It runs before the report.
 * `message` is NULL if the failure has none, and always under --small.
 * Context: privileged, on the main stack, with interrupts masked. It must poll, and must not call
 *          an RTOS or unmask.
 * Cost:    yours; the reset waits for it.
 * Failure: if a stack overflow or an NMI cuts it short, it starts once more, with 512 bytes of
 * stack. If it faults or panics, the first failure is still reported. */
void keel_on_panic(int code, const char *message);

#ifdef __cplusplus
}
#endif
#endif
#endif
