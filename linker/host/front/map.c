/* Reads ld's map, which alone shows where each byte of the image came from. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "linker/host/front/link.h"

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

strings map_flags(const struct link *link)
{
    strings flags = {0};
    /* With --cref alone, the user expects the table on the standard output. */
    if (!link->command->is_lld && !users_map(link) && !contains(link->command->program, "--cref")) {
        APPEND(flags, text("-Map=%s", own_map()));
    }
    return flags;
}

static const char *map_path(const struct link *link)
{
    const char *path = users_map(link) ? users_map(link) : own_map();
    struct stat status;
    bool exists = stat(path, &status) == 0 && S_ISREG(status.st_mode) && status.st_size != 0;
    return exists && !link->command->is_lld ? path : NULL;
}

/* An input section's line is " NAME ADDRESS SIZE FILE", with a long NAME on the line before. */
static bool read_piece(char *line, struct piece *piece)
{
    char *numbers = line + 1, *end;
    if (*numbers != ' ') {
        piece->name = strsep(&numbers, " ");
    }
    numbers = numbers ? numbers + strspn(numbers, " ") : line;
    piece->address = (uint32_t)strtoul(numbers, &end, 16);
    if (!starts_with(numbers, "0x") || !starts_with(end + strspn(end, " "), "0x")) {
        return false;
    }
    piece->size = (uint32_t)strtoul(end, &end, 16);
    piece->file = end + strspn(end, " ");
    return true;
}

pieces map_read(const struct link *link, const struct image *image)
{
    const char *path = map_path(link);
    char *rest = path ? read_file(path, NULL) : NULL;
    pieces all = {0};
    struct piece piece = {.name = ""};
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (line[0] && line[0] != ' ') {
            piece.is_dropped = starts_with(line, "Discarded input sections");
            piece.section = image_section(image, strsep(&line, " "));
        } else if (line[0] && (piece.section || piece.is_dropped) && read_piece(line, &piece) &&
                   piece.size) {
            APPEND(all, piece);
        }
    }
    return all;
}
