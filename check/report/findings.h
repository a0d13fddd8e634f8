/* What a check has to say. A finding makes its status 1, and a note does not. */
#pragma once

#include "host/util.h"

struct finding {
    const char *kind, *message, *remedy;
};
typedef LIST(struct finding) findings;

struct verdict {
    findings findings, notes;
};
