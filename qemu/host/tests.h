/* Follows the tests of <keel/test.h> from the host, so that one that never ends hides no other. */
#pragma once

#include "host/image.h"

struct tests {
    uint8_t *restart; /* the word in the image, or NULL if it has no tests */
    uint32_t number;  /* of the last test to start */
    const char *name; /* NULL between tests */
    bool passed;      /* the verdict, if the test has given one */
    bool stranded;    /* it has given one, but cannot return */
    bool was_reset;   /* the program started again within it */
    bool any_failed;
    bool are_present;  /* the image has a test, even if nothing calls it */
    bool may_be_heard; /* it has tests or checks, whose marks are then not its output */
};

struct tests tests_of(const struct image *image);

/* Whether a run that should have been one of tests has started none. */
bool tests_were_skipped(const struct tests *tests, strings arguments);

/* Takes a line without its marks. Returns false if it is not the framework's. */
bool tests_follow(struct tests *tests, const char *line);

/* Closes the test in which a run ended, prepares the image to start at the next, and returns the
 * closed test's line of TAP. */
const char *tests_abandon(struct tests *tests);
