#include "results.h"

/* The code that sets up a task's thread-local data names this, and so loads the member. */
const char __keel_results_for_each_task = 1;

struct tm *__keel_date_result(void)
{
    static _Thread_local struct tm date;
    return &date;
}

char *__keel_text_result(void)
{
    static _Thread_local char text[DATE_TEXT_SIZE];
    return text;
}
