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

void __keel_count(struct printer *out, unsigned length)
{
    unsigned count = (unsigned)out->count;
    out->count = (int)((count + length) | ((count | length) & 1u << 31));
}

void __keel_repeat(struct printer *out, uint32_t byte, int times)
{
    for (; times > 0; times--) {
        if (out->next == out->end) {
            if (!out->batch) {
                return;
            }
            __keel_send_batch(out);
        }
        *out->next++ = (char)byte;
    }
}

void __keel_open_field(struct printer *out, uint32_t prefix, unsigned length)
{
    for (uint32_t rest = prefix; rest; rest >>= 8) {
        length++;
    }
    unsigned width = (unsigned)out->conversion.width, flags = out->conversion.flags;
    width = width > length ? width : length;
    __keel_count(out, width);
    int padding = (int)(width - length);
    out->conversion.width = 0;
    if (flags & FLAG('-')) {
        out->conversion.width = padding;
        padding = 0;
    }
    if (padding && !(flags & FLAG('0'))) {
        __keel_repeat(out, ' ', padding);
        padding = 0;
    }
    for (; prefix; prefix >>= 8) {
        __keel_repeat(out, prefix, 1);
    }
    if (padding) {
        __keel_repeat(out, '0', padding);
    }
}
