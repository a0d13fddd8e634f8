/* Finds reports in what a user has saved or pasted from a serial terminal. */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/text_file.h"
#include "qemu/device/protocol.h"
#include "qemu/host/board.h"
#include "qemu/host/explain/explain.h"
#include "qemu/host/search.h"

enum { WORD_DIGITS = 8, RECORD_DIGITS = CRASH_WORDS * WORD_DIGITS, WIDEST_MARGIN = 64 };

/* A record's digits, as far as they go. */
struct reading {
    char digits[RECORD_DIGITS + 1];
    const char *end;
};

/* Drops colour codes, and makes spaces of no-break spaces and of the noise that a reset often puts
 * on the line. */
static void clean(char *log, size_t size)
{
    char *kept = log;
    for (const char *at = log; at < log + size; at++) {
        if (starts_with(at, "\033[")) {
            at += 2 + strspn(at + 2, "0123456789;");
        } else if (starts_with(at, "\xc2\xa0")) {
            *kept++ = ' ';
            at++;
        } else {
            *kept++ = (char)(*at ? *at : ' ');
        }
    }
    *kept = '\0';
}

/* A bare "!A" could end any sentence, so it must not follow a word. Some terminals spell the mark
 * as "^U". */
static bool is_set_apart(const char *start, const char *at)
{
    return at == start || !isalnum((uint8_t)at[-1]) ||
           (at - start > 1 && starts_with(at - 2, "^U"));
}

static const char *past_line_ends(const char *at, size_t margin)
{
    while (*at == '\n' || *at == '\r') {
        at++;
        for (size_t i = 0; i < margin && *at && *at != '\n' && *at != '\r'; i++) {
            at++;
        }
    }
    return at;
}

static size_t digits_wanted(const char *digits)
{
    return starts_with(digits, "6b654301") ? CRASH_WORDS_1 * WORD_DIGITS : RECORD_DIGITS;
}

/* A terminal may wrap the line anywhere, and start each row with `margin` characters of its own. */
static struct reading read_digits(const char *mark, size_t margin)
{
    struct reading reading = {.end = past_line_ends(mark + 1, margin)};
    reading.end += *reading.end != '\0'; /* the code, which the record repeats */
    for (size_t count = 0; count < digits_wanted(reading.digits); reading.end++) {
        reading.end = past_line_ends(reading.end, margin);
        if (isxdigit((uint8_t)*reading.end)) {
            reading.digits[count++] = (char)tolower(*reading.end);
        } else if (!isblank((uint8_t)*reading.end)) {
            break;
        }
    }
    return reading;
}

static bool is_record(const struct reading *reading)
{
    char format[WORD_DIGITS + 1];
    snprintf(format, sizeof format, "%06x", KEEL_CRASH_FORMAT >> 8);
    return starts_with(reading->digits, format);
}

static struct report report_of(const struct reading *reading)
{
    struct report report = {.words = strlen(reading->digits) / WORD_DIGITS};
    for (size_t i = 0; i < report.words; i++) {
        char word[WORD_DIGITS + 1] = {0};
        memcpy(word, reading->digits + i * WORD_DIGITS, WORD_DIGITS);
        ((uint32_t *)&report.crash)[i] = (uint32_t)strtoul(word, NULL, 16);
    }
    return report;
}

static bool has_sound_head(const struct report *report)
{
    return HAS(report, checksum) &&
           report->crash.checksum == crash_checksum(&report->crash, CRASH_WORDS_1);
}

/* The checksums tell how wide the margin is, which may be a timestamp or the "> " of a quotation.
 */
static struct reading best_reading(const char *mark)
{
    struct reading best = read_digits(mark, 0);
    for (size_t margin = WIDEST_MARGIN + 1; margin-- > 0;) {
        struct reading reading = read_digits(mark, margin);
        struct report report = report_of(&reading);
        if (crash_is_whole(&report.crash)) {
            return reading;
        }
        best = has_sound_head(&report) ? reading : best;
    }
    return best;
}

/* NULL if the image has the message, which is then whole even if the terminal wrapped it. */
static const char *message_after(const struct image *image, const char *end, uint32_t address)
{
    end += strspn(end, " \t");
    size_t length = strcspn(end, "\r\n");
    /* The reset may have come within the padding, and the next start's output then follows. */
    const char *padding = strstr(text("%.*s", (int)length, end), "        ");
    length = padding ? length - strlen(padding) : length;
    while (length && isblank((uint8_t)end[length - 1])) {
        length--;
    }
    const char *stored = image_string(image, address) ?: "";
    return !address || strncmp(stored, end, length) == 0 ? NULL : text("%.*s", (int)length, end);
}

static const char *in_hex(const void *bytes, size_t size)
{
    const char *hex = "";
    for (size_t i = 0; i < size; i++) {
        hex = text("%s%02x", hex, ((const uint8_t *)bytes)[i]);
    }
    return hex;
}

/* Another image's addresses would blame the wrong functions. Returns NULL if it may be this one. */
static const char *other_image(const struct image *image, const struct report *report)
{
    enum { ID_AT = 16 };
    const uint32_t *build = report->crash.build;
    const struct section *note = image_section(image, ".note.gnu.build-id");
    size_t size = sizeof report->crash.build;
    bool has_id = note && note->bytes && note->size >= ID_AT + size;
    if (!HAS(report, build) || !has_id || memcmp(note->bytes + ID_AT, build, size) == 0) {
        return NULL;
    }
    return text("a report is from the image whose build ID starts %s, but %s's starts %s",
                in_hex(build, size), image->path, in_hex(note->bytes + ID_AT, size));
}

static bool explain_record(struct scene scene, const struct reading *reading)
{
    struct report report = report_of(reading);
    uint32_t format = report.crash.format;
    if (report.words && format != KEEL_CRASH_FORMAT && format != KEEL_CRASH_FORMAT_1) {
        explain(scene, "a report is in a format that needs a newer keel");
        return false;
    }
    bool whole = crash_is_whole(&report.crash), cut = report.words < crash_words(&report.crash);
    if (other_image(scene.image, &report)) {
        explain(scene, has_sound_head(&report)
                           ? other_image(scene.image, &report)
                           : "a report is too damaged to tell which image it is from");
        return false;
    }
    if (cut) {
        explain(scene, HAS(&report, build)
                           ? "the next report is cut short"
                           : "the next report is cut short, before it says which image it is from");
    } else if (!whole) {
        explain(scene, "the next report fails its checksum, so some of it is wrong");
    }
    report.message = cut ? NULL : message_after(scene.image, reading->end, report.crash.message);
    /* Firmware may print the record that the image before it has left. */
    const struct symbol *own = image_symbol(scene.image, "__keel_crash");
    if (format == KEEL_CRASH_FORMAT_1 && own && own->size > CRASH_WORDS_1 * sizeof(uint32_t)) {
        explain(scene, text("the next report is from an image built with keel 0.1, which %s is "
                            "not; only that image gives the right place and message",
                            scene.image->path));
        report.crash.message = 0;
    }
    if (HAS(&report, code)) {
        explain_panic(scene, &report);
    }
    return whole && !cut;
}

/* A terminal may have dropped a note's mark, so a note is known by the call that it names. */
static bool explain_notes(struct scene scene, const char *log)
{
    bool found = false;
    char *rest = text("%s", log);
    for (const char *line; (line = split_off(&rest, "\r\n"));) {
        const char *note = strchr(line, NOTE_MARK);
        if (note && isdigit((uint8_t)note[1]) && strstr(note, TRACE_OPENS)) {
            explain_note(scene, note + 1);
            found = true;
        }
    }
    return found;
}

bool explain_pasted(const struct image *image, const char *path)
{
    bool from_stdin = strcmp(path, "-") == 0, whole = true;
    size_t size;
    char *log = read_saved_text(from_stdin ? "/dev/stdin" : path, &size);
    clean(log, size);
    struct scene scene = {.image = image};
    bool found = explain_notes(scene, log);
    for (const char *at = strchr(log, '!'); at; at = strchr(at + 1, '!')) {
        struct report report;
        struct reading reading = best_reading(at);
        if (is_record(&reading)) {
            whole &= explain_record(scene, &reading);
            found = true;
        } else if (fact_is(image, "small", "yes") && isalpha((uint8_t)at[1]) &&
                   is_set_apart(log, at) && report_parse(&report, at, strcspn(at, "\r\n"))) {
            explain_panic(scene, &report);
            found = true;
        }
    }
    if (!found) {
        die("%s holds no report, which is a line that starts with '!' and a letter",
            from_stdin ? "the input" : path);
    }
    return whole;
}
