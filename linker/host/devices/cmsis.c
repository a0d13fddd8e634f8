/* Reads the IRQn enumeration of a vendor's CMSIS header. The header's includes are not to hand, so
 * it is not preprocessed: every branch of an #if is read, and must agree with the others. */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "host/text_file.h"
#include "linker/host/devices/draft.h"

#define SUFFIX "_IRQn"
#define REMEDY "give the header as preprocessed for the part, by `arm-none-eabi-gcc -E -DPART ...`"

struct enumerator {
    const char *name;
    long value;
};

struct reader {
    const char *at;
    struct source source;
    const char *token;
    size_t length;     /* of the token; 0 at the end of the file */
    bool passed_an_if; /* since the last value that was spelt out */
    LIST(struct enumerator) enumerators;
};

static bool is_word_character(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

/* The end of the white space, comment or directive at `at`; `at` itself if a token is there. */
static const char *after_blank(const char *at)
{
    if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        return end != NULL ? end + 2 : strchr(at, '\0');
    }
    if (at[0] == '/' && at[1] == '/') {
        return at + strcspn(at, "\r\n");
    }
    if (*at != '#') {
        return at + strspn(at, " \t\r\n\f\v");
    }
    for (at++; *at != '\0' && *at != '\r' && *at != '\n';) {
        bool is_comment = at[0] == '/' && (at[1] == '*' || at[1] == '/');
        at = is_comment ? after_blank(at) : at + 1 + (*at == '\\' ? strspn(at + 1, "\r\n") : 0);
    }
    return at;
}

static void advance(struct reader *reader)
{
    for (const char *end; (end = after_blank(reader->at)) != reader->at;) {
        if (*reader->at == '#') {
            const char *word = reader->at + strspn(reader->at, "# \t");
            reader->passed_an_if |=
                starts_with(word, "if") || starts_with(word, "el") || starts_with(word, "endif");
        }
        for (; reader->at != end; reader->at++) {
            reader->source.line += *reader->at == '\n';
        }
    }
    reader->token = reader->at;
    while (is_word_character(*reader->at)) {
        reader->at++;
    }
    reader->at += reader->at == reader->token && *reader->at != '\0';
    reader->length = (size_t)(reader->at - reader->token);
}

static bool token_is(const struct reader *reader, const char *word)
{
    return strlen(word) == reader->length && memcmp(reader->token, word, reader->length) == 0;
}

static bool accept(struct reader *reader, const char *word)
{
    bool found = token_is(reader, word);
    if (found) {
        advance(reader);
    }
    return found;
}

static bool read_term(struct reader *reader, long *value)
{
    if (isdigit((unsigned char)*reader->token)) {
        *value = strtol(reader->token, NULL, 0);
        return *value <= INT32_MAX;
    }
    for (size_t i = 0; i < reader->enumerators.count; i++) {
        if (token_is(reader, reader->enumerators.at[i].name)) {
            *value = reader->enumerators.at[i].value;
            return true;
        }
    }
    return false;
}

/* Reads a sum of numbers and earlier names. Brackets may not follow a minus sign. */
static bool read_value(struct reader *reader, long *value)
{
    *value = 0;
    do {
        while (accept(reader, "(")) {
        }
        long sign = accept(reader, "-") ? -1 : 1;
        long term = 0;
        if (!read_term(reader, &term)) {
            return false;
        }
        *value += sign * term;
        advance(reader);
        while (accept(reader, ")")) {
        }
    } while (token_is(reader, "-") || accept(reader, "+"));
    return token_is(reader, ",") || token_is(reader, "}") || is_word_character(*reader->token);
}

static void add_interrupt(struct device *device, const char *header, struct source source,
                          struct enumerator enumerator)
{
    /* Microchip ends its lists with PERIPH_COUNT_IRQn or PERIPH_MAX_IRQn. */
    if (enumerator.value < 0 || starts_with(enumerator.name, "PERIPH_")) {
        return;
    }
    if (enumerator.value >= MAX_INTERRUPTS) {
        die_at(source, "%s is %ld: no core has that many interrupts", enumerator.name,
               enumerator.value);
    }
    /* Vendors that use the shorter suffix declare their handlers in the header. */
    int stem = (int)(strlen(enumerator.name) - strlen(SUFFIX));
    bool is_short =
        header != NULL && strstr(header, text("void %.*s_Handler", stem, enumerator.name));
    const char *handler =
        text("%.*s%s", stem, enumerator.name, is_short ? "_Handler" : device->handler_suffix);
    if (!add_handler(device, (unsigned)enumerator.value, handler)) {
        die_at(source, "%s has two numbers, for different parts; " REMEDY, enumerator.name);
    }
}

/* The reader is just inside the braces of an enumeration. */
static void read_enumeration(struct reader *reader, struct device *device, const char *header)
{
    long value = -1;
    bool is_known = true;
    reader->passed_an_if = false;
    while (is_word_character(*reader->token)) {
        const struct source source = reader->source;
        const char *name = text("%.*s", (int)reader->length, reader->token);
        bool is_conditional = reader->passed_an_if;
        advance(reader);
        if (accept(reader, "=")) {
            reader->passed_an_if = false;
            is_known = read_value(reader, &value);
        } else {
            is_known = is_known && !is_conditional;
            value++;
        }
        if (ends_with(name, SUFFIX)) {
            if (!is_known) {
                die_at(source, "the number of %s depends on macros; " REMEDY, name);
            }
            APPEND(reader->enumerators, (struct enumerator){name, value});
            add_interrupt(device, header, source, (struct enumerator){name, value});
        }
        while (!is_known && reader->length != 0 && !strchr(",}", *reader->token)) {
            advance(reader);
        }
        accept(reader, ",");
    }
    if (reader->length == 0) {
        die_at(reader->source, "the file ends inside an enumeration");
    }
}

static void check_core(const struct device *device, const char *header, const char *path)
{
    const char *number = starts_with(device->core, "cortex-m") ? strchr(device->core, '-') + 2 : "";
    const char *included = strstr(header, "core_cm");
    if (included != NULL && strstr(header, text("core_cm%s.h", number)) == NULL) {
        die("%s is for another core: it includes %.*s.h, but %s is a %s", path,
            (int)strcspn(included, ". \r\n"), included, device->name, device->core);
    }
}

/* A dual-core part's header also lists the interrupts of its Cortex-M0, which has no bus fault. */
static bool is_for_other_core(const struct device *device, const char *header, const char *list)
{
    list = text("%.*s", (int)strcspn(list, "}"), list);
    return device->architecture == ARMV7M && strstr(list, "HardFault" SUFFIX) != NULL &&
           strstr(list, "BusFault" SUFFIX) == NULL && strstr(header, "BusFault" SUFFIX) != NULL;
}

static void read_interrupts(struct device *device, const char *path)
{
    const char *header = read_text(path);
    const char *declarations = strstr(header, "_Handler") != NULL ? header : NULL;
    struct reader reader = {.at = header, .source = {path, 1}};
    for (advance(&reader); reader.length != 0; advance(&reader)) {
        if (accept(&reader, "enum")) {
            while (is_word_character(*reader.token) || token_is(&reader, ":")) {
                advance(&reader);
            }
            if (accept(&reader, "{") && !is_for_other_core(device, header, reader.token)) {
                read_enumeration(&reader, device, declarations);
            }
        }
    }
    if (device->interrupts.count != 0) {
        check_core(device, header, path);
    }
}

/* Whether a header called `stem`.h is named for the part. Vendors write x for any character, and
 * leave off the "at" of a SAM's name. */
static bool is_named_for(const char *part, const char *stem)
{
    part += starts_with(part, "atsam") ? strlen("at") : 0;
    for (; *stem != '\0' && *part != '\0'; stem++, part++) {
        if (*stem != 'x' && *stem != *part) {
            return false;
        }
    }
    return stem[strspn(stem, "x")] == '\0';
}

/* Of the files beside `path` that it includes, the one whose name says most of the part; or NULL.
 */
static const char *own_header(const char *part, const char *path)
{
    const char *best = NULL;
    size_t best_score = 0;
    for (const char *at = read_text(path); (at = strstr(at, "include")) != NULL;) {
        at += strlen("include");
        at += strspn(at, " \t\"<");
        const char *stem = lower_case(text("%.*s", (int)strcspn(at, ".\r\n"), at));
        const char *file =
            text("%.*s%.*s", (int)(file_name(path) - path), path, (int)strcspn(at, "\">\r\n"), at);
        size_t score = 0;
        for (const char *c = stem; *c != '\0'; c++) {
            score += *c != 'x';
        }
        if (score > best_score && is_named_for(part, stem) && is_readable(file)) {
            best = file;
            best_score = score;
        }
    }
    return best;
}

void read_cmsis_header(struct device *device, const char *path)
{
    read_interrupts(device, path);
    const char *own = device->interrupts.count == 0 ? own_header(device->name, path) : NULL;
    if (own != NULL) {
        read_interrupts(device, own);
    }
    if (device->interrupts.count == 0) {
        die("%s lists no interrupts (NAME_IRQn = NUMBER), and nor does a header beside it that is "
            "named for %s. "
            "Name the one that does: stm32f103xb.h, say, rather than stm32f1xx.h",
            path, device->name);
    }
}
