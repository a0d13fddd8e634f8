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

void __keel_pad(struct printer *out, uint32_t byte)
{
    int times = out->conversion.width;
    if (KEEL_SMALL || times) {
        out->conversion.width = 0;
        __keel_repeat(out, byte, times);
    }
}

void __keel_open_field(struct printer *out, uint32_t prefix, unsigned length)
{
    struct conversion *conversion = &out->conversion;
    if (!(uint8_t)prefix) {
        prefix >>= 8;
    }
    for (uint32_t rest = prefix; rest; rest >>= 8) {
        length++;
    }
    unsigned width = (unsigned)conversion->width;
    width = width > length ? width : length;
    conversion->width = (int)(width - length);
    __keel_count(out, width);
    if (!(conversion->flags & (FLAG('-') | FLAG('0')))) {
        __keel_pad(out, ' ');
    }
    for (; prefix; prefix >>= 8) {
        __keel_repeat(out, prefix, 1);
    }
    if (!(conversion->flags & FLAG('-'))) {
        __keel_pad(out, '0');
    }
}
