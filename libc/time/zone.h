/* The time zone that the TZ variable describes. It is read afresh for each call, so there is no
 * state to allocate or to lock. */
#pragma once

#include "calendar.h"

struct zone {
    /* Standard time, then daylight time, which is a copy in a zone that has none. */
    struct zone_part {
        const char *name;
        size_t name_length;
        int west;     /* seconds behind UTC */
        time_t until; /* when it gives way to the other, in the year that was asked for */
    } parts[2];
    bool has_daylight;
};

/* `year` is as in a struct tm. A TZ that is absent or not in POSIX's form means UTC. */
void __keel_read_zone(struct zone *zone, int year);
