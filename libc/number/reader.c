#include "reader.h"

int __keel_peek(struct reader *in)
{
    if (in->at == in->limit) {
        return NO_BYTE;
    }
    if (in->fetch) {
        return in->fetch(in);
    }
    int c = *(const unsigned char *)in->at;
    return c ? c : NO_BYTE;
}

int __keel_advance(struct reader *in)
{
    in->at++;
    return __keel_peek(in);
}

int __keel_accept(struct reader *in)
{
    in->accepted = ++in->at;
    return __keel_peek(in);
}

int __keel_take_sign(struct reader *in, int c)
{
    in->negative = c == '-';
    return c == '-' || c == '+' ? __keel_advance(in) : c;
}

int __keel_skip_space(struct reader *in)
{
    int c = __keel_peek(in);
    while (ASCII_IS_SPACE(c)) {
        c = __keel_advance(in);
    }
    return c;
}
