/* What --sanitize adds for a program to call. docs/sanitizers.md is the guide. */
#ifndef KEEL_SANITIZE_H
#define KEEL_SANITIZE_H

#ifdef __cplusplus
extern "C" {
#endif

/* Prints a line for each place from which live blocks were allocated, with their number and their
 * bytes. `keel-run` and its --decode give the places as files and lines.
 * Context: wherever the console may be used.
 * Cost:    for each place, one pass over the blocks under the heap's lock.
 * Failure: without --sanitize, the link fails. */
void keel_print_blocks(void);

#ifdef __cplusplus
}
#endif
#endif
