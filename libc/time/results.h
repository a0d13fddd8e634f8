/* Where gmtime, localtime and asctime leave their results. A program has one of each
 * (results.c), unless it gives its tasks thread-local data (task_results.c). */
#pragma once

#include <time.h>

#include "crt/runtime.h"

/* Room for any year, since newlib's asctime_r does not check it. */
enum { DATE_TEXT_SIZE = sizeof "Thu Jan  1 00:00:00 -2147483648\n" };

struct tm *__keel_date_result(void);
char *__keel_text_result(void);
