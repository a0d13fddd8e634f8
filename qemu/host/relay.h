/* Copies one file to a socket without ever blocking, as a part of a poll loop. */
#pragma once

#include <poll.h>
#include <stdbool.h>

struct relay {
    int from, to; /* `from` becomes -1 at its end */
    unsigned sent, size;
    char bytes[4096];
};

/* What the relay is waiting for. */
struct pollfd relay_interest(const struct relay *relay);

/* Call this when that has come. */
void relay_advance(struct relay *relay);
