/* Stores the formatter's output, and pads its fields. */
#include <keel/console.h>

#include "printer.h"

REPLACEABLE void __keel_send_batch(struct printer *out)
{
    char *batch = out->batch;
    size_t length = (size_t)(out->next - batch);
    out->next = batch;
    keel_console_write(batch, length);
}

void __keel_repeat(struct printer *out, uint32_t byte, int times)
{
    if (times <= 0) {
        return;
    }
    /* A sum past INT_MAX turns negative, and so fails the call. */
    if (out->count >= 0) {
        out->count = (int)((unsigned)out->count + (unsigned)times);
    }
    do {
        if (out->next == out->end) {
            if (!out->batch) {
                return;
            }
            __keel_send_batch(out);
        }
        *out->next++ = (char)byte;
    } while (--times);
}

void __keel_open_field(struct printer *out, uint32_t prefix, unsigned length)
{
    for (uint32_t rest = prefix; rest; rest >>= 8) {
        length++;
    }
    int padding = (int)((unsigned)out->conversion.width - length);
    if (!(out->conversion.flags & (FLAG('-') | FLAG('0')))) {
        __keel_repeat(out, ' ', padding);
        padding = 0;
    }
    for (; prefix; prefix >>= 8) {
        __keel_repeat(out, prefix, 1);
    }
    if (!(out->conversion.flags & FLAG('-'))) {
        __keel_repeat(out, '0', padding);
        padding = 0;
    }
    out->conversion.width = padding;
}
