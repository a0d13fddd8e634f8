/* Says on stderr why a run ended, and where in the source. */
#pragma once

#include "host/image.h"
#include "qemu/host/explain/report.h"
#include "qemu/host/stub.h"

struct scene {
    const struct image *image;
    struct stub *stub; /* the stopped machine, or NULL if it is not there to be asked */
    const char *test;  /* the test that was running, or NULL */
};

/* The headline alone. */
void explain(struct scene scene, const char *cause);

/* A line of the sanitizer's, with the calls that it names. */
void explain_note(struct scene scene, const char *words);

void explain_panic(struct scene scene, const struct report *report);
void explain_lockup(struct scene scene, const struct registers *registers);

/* For a program that keel-run has stopped, or has failed to stop. */
void explain_interruption(struct scene scene, const char *cause);

/* Explains each report in a terminal's log; "-" is stdin. Returns false if one is damaged. */
bool explain_pasted(const struct image *image, const char *path);
