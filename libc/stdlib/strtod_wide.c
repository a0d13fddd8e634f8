/* The wcstod family. newlib's copies the text to the heap first. Every name of its member is here,
 * so that none brings it into the link. */
#define _GNU_SOURCE
#include <wchar.h>

#include "libc/number/reader.h"

struct wide_reader {
    struct reader reader;
    const wchar_t *text;
};

static int fetch(struct reader *reader)
{
    uint32_t c = (uint32_t)((struct wide_reader *)reader)->text[reader->at - 1];
    return c - 1 < INT8_MAX ? (int)c : NO_BYTE;
}

static union real parse(const wchar_t *text, wchar_t **end, unsigned form)
{
    struct wide_reader in;
    in.reader.at = 1;
    in.reader.limit = 0;
    in.reader.fetch = fetch;
    in.text = text;
    union real number = {__keel_read_real(&in.reader, form)};
    if (end) {
        *end = (wchar_t *)text + (in.reader.accepted ? in.reader.accepted - 1 : 0);
    }
    return number;
}

REPLACEABLE double wcstod(const wchar_t *restrict text, wchar_t **restrict end)
{
    return parse(text, end, NUMBER_WIDE).wide;
}

REPLACEABLE float wcstof(const wchar_t *restrict text, wchar_t **restrict end)
{
    return parse(text, end, 0).narrow;
}

REPLACEABLE double wcstod_l(const wchar_t *text, wchar_t **end, locale_t locale)
{
    (void)locale;
    return wcstod(text, end);
}

REPLACEABLE float wcstof_l(const wchar_t *text, wchar_t **end, locale_t locale)
{
    (void)locale;
    return wcstof(text, end);
}

REPLACEABLE double _wcstod_r(struct _reent *context, const wchar_t *text, wchar_t **end)
{
    (void)context;
    return wcstod(text, end);
}

REPLACEABLE float _wcstof_r(struct _reent *context, const wchar_t *text, wchar_t **end)
{
    (void)context;
    return wcstof(text, end);
}

REPLACEABLE double _wcstod_l(struct _reent *context, const wchar_t *text, wchar_t **end,
                             locale_t locale)
{
    (void)locale;
    return _wcstod_r(context, text, end);
}
