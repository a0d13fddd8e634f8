/* One run of ld. */
#pragma once

#include "host/capture.h"
#include "linker/host/front/link.h"

/* What stays the same in every pass. */
struct fixed {
    const char *library; /* the variant's folder */
    strings members;     /* taken out of the user's libraries */
    const char *script, *facts;
};

/* Exits, with ld's messages and their remedies, if the link fails. Otherwise it shows nothing,
 * since only the last pass's warnings are wanted. `more` is for further options. */
struct captured pass_run(const struct link *link, const struct fixed *fixed,
                         const struct plan *plan, strings more);
void pass_show(struct captured run);
bool pass_overflowed(struct captured run);

/* gather.c: adds to the script the bounds of each writable section that the program walks. */
void gather_sections(const struct link *link, struct fixed *fixed);
