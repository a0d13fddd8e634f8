/* Any one conversion of printf's: takes its arguments, and prints it unless it is a double. */
#include <limits.h>

#include "printer.h"

/* What a conversion prints, apart from the padding. */
struct field {
    uint32_t prefix;
    unsigned least; /* the length that leading zeros make up */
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
        if (!KEEL_SMALL && size == 4 && base == 10 && value->word) {
            return __keel_write_decimal(end, value->word);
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
        field->prefix = sign_for(out, negative);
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
    field->least = 1;
    if (conversion->precision >= 0) {
        field->least = (unsigned)conversion->precision;
        conversion->flags &= ~FLAG('0');
    }
    field->text = text;
    field->length = (unsigned)(end - text);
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
    __keel_open_field(out, field.prefix, field.length > field.least ? field.length : field.least);
    __keel_repeat(out, '0', (int)(field.least - field.length));
    for (; field.length; field.length--, field.text += field.stride) {
        put(out, (unsigned char)*field.text);
    }
    return true;
}

/* Puts the next argument, which is for that `part` of a conversion, in out->value. */
__attribute__((noinline)) static void take_next(struct printer *out,
                                                const struct conversion *conversion, unsigned part)
{
    unsigned kind = conversion->kind;
    if (part != VALUE || kind < REAL || (kind > REAL && conversion->length != WIDEST_LENGTH)) {
        out->value.pointer = va_arg(out->rest, char *);
    } else if (sizeof(va_list) > sizeof(char *) && kind == REAL) {
        /* Only a host, where the tests run this, keeps doubles apart from other arguments. */
        out->value.real = va_arg(out->rest, double);
    } else {
        out->value.bits = va_arg(out->rest, uint64_t);
    }
}

/* Makes the argument at `position` the next. It has to pass those before, so it fails if the format
 * does not give the type of each. Not inlined, so that the common path does not pay for its stack.
 */
__attribute__((noinline)) static bool seek(struct printer *out, int position)
{
    va_end(out->rest);
    va_copy(out->rest, out->all);
    const char *format = out->format;
    for (int passed = 1; passed < position;) {
        if (!*format) {
            return false;
        }
        if (*format++ == '%') {
            struct conversion use;
            format = __keel_parse_conversion(&use, format);
            if (use.kind == INVALID) {
                return false;
            }
            for (unsigned part = WIDTH; part <= VALUE; part++) {
                if (use.sources[part] == passed) {
                    take_next(out, &use, part);
                    format = out->format;
                    passed++;
                    break;
                }
            }
        }
    }
    return true;
}

static bool take_arguments(struct printer *out)
{
    struct conversion *conversion = &out->conversion;
    for (unsigned part = WIDTH; part <= VALUE; part++) {
        int source = conversion->sources[part];
        if (source != NO_ARGUMENT) {
            if (source > 0 && !seek(out, source)) {
                return false;
            }
            take_next(out, conversion, part);
            /* For the value, this overwrites a source that is spent. */
            conversion->numbers[part] = (int)out->value.word;
        }
    }
    /* A negative width means '-'. INT_MIN has no magnitude. */
    if (conversion->width < 0) {
        conversion->flags |= FLAG('-');
        conversion->width = (int)-(unsigned)conversion->width;
    }
    return conversion->width >= 0;
}

const char *__keel_convert(struct printer *out, const char *format)
{
    struct conversion *conversion = &out->conversion;
    format = __keel_parse_conversion(conversion, format);
    unsigned kind = conversion->kind;
    if (kind == PERCENT) {
        __keel_count(out, 1);
        __keel_repeat(out, '%', 1);
        return format;
    }
    if (kind < CHARACTER || !take_arguments(out)) {
        return NULL;
    }
    if (kind == COUNT) {
        __keel_store(out->value.pointer, size_of(conversion), (unsigned)out->count);
        return format;
    }
    if (kind == REAL) {
        __keel_format_float(out);
    } else if (!put_field(out)) {
        return NULL;
    }
    __keel_pad(out, ' ');
    return format;
}
