#include "reader.h"

int __keel_peek(struct reader *in)
{
    int c = raw_peek(in);
    return c || in->fetch ? c : NO_BYTE;
}

int __keel_advance(struct reader *in)
{
    in->at++;
    return __keel_peek(in);
}

int __keel_skip_space(struct reader *in)
{
    int c = __keel_peek(in);
    while (ASCII_IS_SPACE(c)) {
        c = __keel_advance(in);
    }
    return c;
}
