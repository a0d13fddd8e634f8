/* Memory for the runtime's own records, which never loads malloc. */
#pragma once

#include <stddef.h>

/* Small enough that no address in RAM wraps when it is added. */
#define FOREVER_LIMIT 0x10000000

/* Returns `size` bytes, aligned to 8, that nothing ever takes back. `size` is above 0 and below
 * FOREVER_LIMIT. The seal does not apply. A program's own malloc supplies them.
 * Context: thread or maskable interrupt.
 * Failure: NULL if RAM is full. */
void *__keel_take_forever(size_t size);

/* The same, by the name that keel's malloc replaces when it is linked. */
void *__keel_take_record(size_t size);
