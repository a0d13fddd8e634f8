/* Follows a printf format, and converts everything but floating-point numbers. */
#include <limits.h>

#include "printer.h"

/* A call's format and arguments. */
struct call {
    const char *format;
    va_list all, rest;
};

/* What a conversion prints, apart from the padding. */
struct field {
    uint32_t prefix;
    int zeros;
    const char *text;
    unsigned length;
    unsigned stride; /* from one character of the text to the next */
};

enum { MOST_DIGITS = 64 };

/* Writes the digits of the value's lowest `size` bytes so that they stop at `end`, and returns
 * where they start. Zero has none. Long division by bytes serves every size with one loop. */
static char *write_digits(union value *value, unsigned size, unsigned base, unsigned letter,
                          char *end)
{
    while (size) {
        if (!KEEL_SMALL && size == 4 && base >= 10 && value->word) {
            return __keel_write_word(value->word, base, letter, end);
        }
        if (!value->bytes[size - 1]) {
            size--;
            continue;
        }
        unsigned rest = 0, i = size;
        do {
            rest = rest << 8 | value->bytes[--i];
            unsigned quotient = divide_short(rest, base);
            value->bytes[i] = (uint8_t)quotient;
            rest -= quotient * base;
        } while (i);
        *--end = (char)digit_character(rest, letter);
    }
    return end;
}

static void describe_integer(struct printer *out, char *end, struct field *field)
{
    struct conversion *conversion = &out->conversion;
    unsigned size = size_of(conversion), base = base_of(conversion);
    if (is_signed(conversion)) {
        bool negative = out->value.bytes[size - 1] > INT8_MAX;
        field->prefix = sign_for(conversion->flags, negative);
        if (negative) {
            out->value.bits = -out->value.bits;
        }
    }
    char *text = write_digits(&out->value, size, base, conversion->letter, end);
    if (conversion->kind == POINTER) {
        field->prefix = PAIR('0', 'x');
    } else if (conversion->flags & FLAG('#')) {
        if (base == 8) {
            *--text = '0';
        } else if (base != 10 && text != end) {
            field->prefix = PAIR('0', conversion->letter);
        }
    }
    int least = conversion->precision;
    if (least < 0) {
        least = 1;
    } else {
        conversion->flags &= ~FLAG('0');
    }
    field->text = text;
    field->length = (unsigned)(end - text);
    int zeros = least - (int)field->length;
    field->zeros = zeros < 0 ? 0 : zeros;
}

/* %c is taken as a string of one character, which may be NUL. Returns false for a wide character
 * that the "C" locale has no byte for. */
static bool describe_text(struct printer *out, struct field *field)
{
    unsigned most = (unsigned)out->conversion.precision;
    field->text = out->value.pointer;
    bool single = out->conversion.kind == CHARACTER;
    if (single) {
        field->text = (const char *)out->value.bytes;
        most = 1;
    }
    if (!field->text) {
        field->text = "(null)";
    } else if (out->conversion.length == LONG_LENGTH) {
        field->stride = sizeof(wchar_t);
    }
    for (; field->length != most; field->length++) {
        uint32_t c = field->stride == 1 ? (unsigned char)field->text[field->length]
                                        : (uint32_t)((const wchar_t *)field->text)[field->length];
        if (c > UCHAR_MAX) {
            return false;
        }
        if (!c && !single) {
            break;
        }
    }
    return true;
}

/* Prints an integer or text, and leaves the field open. Not inlined, so that its digits are not on
 * the stack beneath a double's. */
__attribute__((noinline)) static bool put_field(struct printer *out)
{
    char digits[MOST_DIGITS];
    struct field field = {.stride = 1};
    if (out->conversion.kind >= POINTER) {
        describe_integer(out, digits + sizeof digits, &field);
    } else if (!describe_text(out, &field)) {
        return false;
    }
    __keel_open_field(out, field.prefix, field.length + (unsigned)field.zeros);
    __keel_repeat(out, '0', field.zeros);
    for (; field.length; field.length--, field.text += field.stride) {
        put(out, (unsigned char)*field.text);
    }
    return true;
}

/* Finds a conversion that names the argument at `position`. If that is its width or its precision,
 * it is made into one that takes an int. */
static bool find_use(const char *format, int position, struct conversion *use)
{
    while (*format) {
        if (*format++ == '%') {
            format = __keel_parse_conversion(use, format);
            if (use->kind == INVALID) {
                break;
            }
            if (use->sources[VALUE] == position) {
                return true;
            }
            if (use->sources[WIDTH] == position || use->sources[PRECISION] == position) {
                use->kind = CHARACTER;
                return true;
            }
        }
    }
    return false;
}

/* Puts in out->value the argument for one `part` of the conversion. To reach a position it passes
 * those before, so it fails if the format does not give the type of each. */
static bool take_argument(struct printer *out, struct call *call, int part)
{
    int position = out->conversion.sources[part];
    if (position != NEXT_ARGUMENT) {
        va_end(call->rest);
        va_copy(call->rest, call->all);
    }
    for (int i = 1;; i++) {
        struct conversion earlier;
        const struct conversion *use = i < position ? &earlier : &out->conversion;
        unsigned kind = part == VALUE ? use->kind : CHARACTER;
        if (use == &earlier) {
            if (!find_use(call->format, i, &earlier)) {
                return false;
            }
            kind = earlier.kind;
        }
        if (kind == REAL) {
            out->value.real = va_arg(call->rest, double);
        } else if (kind > REAL && use->length == WIDEST_LENGTH) {
            out->value.bits = va_arg(call->rest, uint64_t);
        } else {
            out->value.pointer = va_arg(call->rest, char *);
        }
        if (use != &earlier) {
            return true;
        }
    }
}

/* Does the conversion that has been parsed, or returns false with nothing printed. */
static bool convert(struct printer *out, struct call *call)
{
    struct conversion *conversion = &out->conversion;
    unsigned kind = conversion->kind;
    if (kind == PERCENT) {
        __keel_repeat(out, '%', 1);
        return true;
    }
    if (kind < CHARACTER) {
        return false;
    }
    for (int part = WIDTH; part <= VALUE; part++) {
        if (conversion->sources[part] != NO_ARGUMENT) {
            if (!take_argument(out, call, part)) {
                return false;
            }
            if (part != VALUE) {
                conversion->numbers[part] = (int)out->value.word;
            }
        }
    }
    /* A negative width means '-'. INT_MIN has no magnitude. */
    if (conversion->width < 0) {
        conversion->flags |= FLAG('-');
        conversion->width = (int)-(unsigned)conversion->width;
        if (conversion->width < 0) {
            return false;
        }
    }
    if (kind == COUNT) {
        store_bytes(out->value.pointer, (unsigned)out->count, size_of(conversion));
        return true;
    }
    if (kind == REAL) {
        __keel_format_float(out, conversion->letter);
    } else if (!put_field(out)) {
        return false;
    }
    __keel_repeat(out, ' ', conversion->width);
    return true;
}

/* After a failure no argument can be trusted, so the rest of the format goes out as it stands. */
void __keel_format(struct printer *out, const char *format, va_list arguments)
{
    struct call call;
    call.format = format;
    va_copy(call.all, arguments);
    va_copy(call.rest, arguments);
    out->count = 0;
    for (;;) {
        if (!KEEL_SMALL && out->count >= 0) {
            format = __keel_format_plain(out, format, &call.rest);
        }
        unsigned c = (unsigned char)*format++;
        if (!c) {
            break;
        }
        if (c == '%' && out->count >= 0) {
            const char *rest = __keel_parse_conversion(&out->conversion, format);
            if (convert(out, &call)) {
                format = rest;
                continue;
            }
            out->count = -1;
        }
        __keel_repeat(out, c, 1);
    }
    va_end(call.rest);
    va_end(call.all);
}
