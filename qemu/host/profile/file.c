/* A profile as a file. Users keep these as baselines, so every version of the format must load. */
#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "host/text_file.h"
#include "qemu/host/profile/profile.h"

#define MAGIC  "keel-profile"
#define BLANKS " \t\r"

enum { VERSION = 1 };

static const char *const keys[FIGURES] = {
    "flash", "stack", "heap", "instructions", "cycles", "start-instructions", "start-cycles"};

void profile_save(const struct profile *profile, const char *path)
{
    char *bytes;
    size_t size;
    FILE *out = open_memstream(&bytes, &size);
    fprintf(out, MAGIC "\t%d\nmachine\t%s\n", VERSION, profile->machine);
    for (int i = 0; i < FIGURES; i++) {
        if (profile->figures[i] != UNKNOWN) {
            fprintf(out, "%s\t%" PRIu64 "\n", keys[i], profile->figures[i]);
        }
    }
    fputs("#\tcalls\tinstructions\tcycles\tworst-instructions\tworst-cycles\tself-cycles\tname\n",
          out);
    for (size_t i = 0; i < profile->functions.count; i++) {
        const struct function *row = &profile->functions.at[i];
        fprintf(out,
                "function\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64 "\t%" PRIu64
                "\t%" PRIu64 "\t%s\n",
                row->calls, row->total.instructions, row->total.cycles, row->worst.instructions,
                row->worst.cycles, row->self_cycles, row->name);
    }
    fclose(out);
    write_file(path, bytes, size);
    free(bytes);
}

static bool take_number(char **rest, uint64_t *number)
{
    *rest += strspn(*rest, BLANKS);
    if (!isdigit((uint8_t)(*rest)[0])) {
        return false;
    }
    errno = 0;
    *number = strtoull(*rest, rest, 10);
    return !errno && (!**rest || isspace((uint8_t)(*rest)[0]));
}

static bool load_function(struct profile *profile, char *rest)
{
    struct function row = {0};
    uint64_t *columns[] = {&row.calls,        &row.total.instructions,
                           &row.total.cycles, &row.worst.instructions,
                           &row.worst.cycles, &row.self_cycles};
    for (size_t i = 0; i < COUNT(columns); i++) {
        if (!take_number(&rest, columns[i])) {
            return false;
        }
    }
    row.name = rest + strspn(rest, BLANKS);
    APPEND(profile->functions, row);
    return row.calls && *row.name;
}

static bool load_entry(struct profile *profile, const char *key, char *rest)
{
    for (int i = 0; i < FIGURES; i++) {
        if (strcasecmp(key, keys[i]) == 0) {
            return take_number(&rest, &profile->figures[i]) && !*rest;
        }
    }
    if (strcasecmp(key, "machine") == 0) {
        profile->machine = rest + strspn(rest, BLANKS);
        return true;
    }
    return strcasecmp(key, "function") == 0 && load_function(profile, rest);
}

static char *trimmed(char *line)
{
    for (char *end = strchr(line, '\0'); end > line && isspace((uint8_t)end[-1]);) {
        *--end = '\0';
    }
    return line + strspn(line, BLANKS);
}

struct profile profile_load(const char *path)
{
    struct profile profile = profile_new(NULL);
    size_t size;
    char *lines = read_saved_text(path, &size), *rest;
    if (strlen(lines) != size) {
        die("%s: not a profile, nor text", path);
    }
    uint64_t version = 0;
    for (int number = 1; (rest = strsep(&lines, "\n")); number++) {
        rest = trimmed(rest);
        const char *key = strsep(&rest, BLANKS);
        if (!*key || *key == '#') {
            continue;
        }
        if (version) {
            if (!rest || !load_entry(&profile, key, rest)) {
                die("%s:%d: not a line of a profile", path, number);
            }
        } else if (!rest || strcasecmp(key, MAGIC) != 0 || !take_number(&rest, &version)) {
            break;
        } else if (version != VERSION) {
            die("%s: a profile of version %" PRIu64 ", which needs a newer keel", path, version);
        }
    }
    if (!version || !profile.machine) {
        die("%s: not a profile; --save-profile=FILE writes one", path);
    }
    return profile;
}
