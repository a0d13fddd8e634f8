/* Tells keel-check how much of the image is keel's and how much other libraries'. Only ld's map
 * shows where each byte came from, so its sums are written over two facts that wait for them. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "linker/host/front/link.h"

struct share {
    const char *fact;
    uint32_t flash, ram;
};

struct piece {
    uint32_t address, size;
    struct share *owner; /* NULL for the program */
    const struct section *section;
};

static const char *users_map(const struct link *link)
{
    const char *path = NULL;
    for (const char **word = link->command->program.at; word && *word; word++) {
        const char *option = *word + strspn(*word, "-");
        if (**word == '-' && (strcmp(option, "M") == 0 || strcmp(option, "print-map") == 0)) {
            path = "";
        } else if (**word == '-' && strcmp(option, "Map") == 0 && word[1]) {
            path = word[1];
        } else if (**word == '-' && starts_with(option, "Map=")) {
            path = option + strlen("Map=");
        }
    }
    return path;
}

static const char *own_map(void)
{
    static const char *path;
    return path = path ? path : scratch_text("link.map", "");
}

strings usage_flags(const struct link *link)
{
    strings flags = {0};
    /* With --cref alone, the user expects the table on the standard output. */
    if (!link->command->is_lld && !users_map(link) && !contains(link->command->program, "--cref")) {
        APPEND(flags, text("-Map=%s", own_map()));
    }
    return flags;
}

/* Strings that the linker has merged away are listed with the size that they had. */
static void credit(const struct image *image, struct piece piece, uint32_t next)
{
    uint32_t size = next - piece.address < piece.size ? next - piece.address : piece.size;
    if (piece.owner && piece.section && (piece.section->flags & SHF_ALLOC)) {
        piece.owner->flash += piece.section->bytes ? size : 0;
        piece.owner->ram += image_is_ram(image, piece.section) ? size : 0;
    }
}

/* An input section's line is " NAME ADDRESS SIZE FILE", with a long NAME on the line before. */
static bool read_piece(char *line, struct piece *piece, const char **file)
{
    char *numbers = line[1] == ' ' ? line : strchrnul(line + 1, ' '), *end;
    numbers += strspn(numbers, " ");
    piece->address = (uint32_t)strtoul(numbers, &end, 16);
    if (!starts_with(numbers, "0x") || !starts_with(end + strspn(end, " "), "0x")) {
        return false;
    }
    piece->size = (uint32_t)strtoul(end, &end, 16);
    *file = end + strspn(end, " ");
    return piece->size > 0;
}

static void add_up(const struct image *image, char *map, const char *library, struct share *keel,
                   struct share *others)
{
    struct piece last = {0}, piece = {0};
    for (char *line; (line = strsep(&map, "\n"));) {
        const char *file;
        bool opens_section = line[0] && line[0] != ' ';
        if (opens_section) {
            piece.section = image_section(image, strsep(&line, " "));
        } else if (line[0] && piece.section && read_piece(line, &piece, &file)) {
            credit(image, last,
                   piece.section == last.section ? piece.address : last.address + last.size);
            bool is_member = ends_with(file, ")") && !strstr(file, " 0x"); /* not LONG 0x... (x) */
            piece.owner = starts_with(file, library) ? keel : is_member ? others : NULL;
            last = piece;
        }
    }
    credit(image, last, last.address + last.size);
}

const char *map_path(const struct link *link)
{
    const char *path = users_map(link) ? users_map(link) : own_map();
    struct stat status;
    bool exists = stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size != 0;
    return exists && !link->command->is_lld ? path : NULL;
}

void usage_record(const struct link *link, const struct image *image)
{
    const char *path = map_path(link);
    if (!path) {
        return;
    }
    struct share shares[] = {{"keel-uses", 0, 0}, {"libraries-use", 0, 0}};
    add_up(image, read_file(path, NULL), link->library, &shares[0], &shares[1]);
    for (size_t i = 0; i < COUNT(shares); i++) {
        char *fact = (char *)image_fact(image, shares[i].fact);
        if (fact && strcmp(fact, USAGE_UNKNOWN) == 0) {
            snprintf(fact, sizeof USAGE_UNKNOWN, "0x%08x,0x%08x", shares[i].flash, shares[i].ram);
        }
    }
}
