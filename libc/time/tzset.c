/* Copies the time zone to where the program and newlib's strftime look for it. newlib's tzset would
 * allocate a copy of TZ, and bring in sscanf. */
#define _DEFAULT_SOURCE
#include "zone.h"

#if __has_include(<sys/_tz_structs.h>)
#include <sys/_tz_structs.h>
#endif

/* While TZ stays the same, each store repeats what is there, so tasks need no lock. */
REPLACEABLE void tzset(void)
{
    static char names[2][11];
    struct zone zone;
    __keel_read_zone(&zone, 0);
    for (int i = 0; i < 2; i++) {
        const struct zone_part *part = &zone.parts[i];
        for (size_t at = 0; at < sizeof names[i] - 1; at++) {
            names[i][at] = at < part->name_length ? part->name[at] : '\0';
        }
        _tzname[i] = names[i];
        __gettzinfo()->__tzrule[i].offset = part->west;
    }
    _timezone = zone.parts[0].west;
    _daylight = zone.has_daylight;
}

/* strftime's name for it. */
REPLACEABLE void _tzset_unlocked(void) ALIAS(tzset);
