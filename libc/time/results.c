/* These are not thread-local, since that would need the support of a program's own script. */
#include "results.h"

REPLACEABLE struct tm *__keel_date_result(void)
{
    static struct tm date;
    return &date;
}

REPLACEABLE char *__keel_text_result(void)
{
    static char text[DATE_TEXT_SIZE];
    return text;
}
