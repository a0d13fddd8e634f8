/* The files and folders of host/util.h. */
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "host/system.h"

char *read_file(const char *path, size_t *length)
{
    enum { LIMIT = 256 << 20 };
    FILE *file = fopen(path, "rb");
    char *bytes = NULL;
    size_t size = 0;
    for (size_t room = 1 << 16; file && !feof(file) && !ferror(file); room *= 2) {
        if (room > LIMIT) {
            die("%s: larger than %d MiB", path, LIMIT >> 20);
        }
        bytes = reallocate(bytes, room + 1, 1);
        size += fread(bytes + size, 1, room - size, file);
    }
    if (!bytes || ferror(file)) {
        die("%s: %s", path, strerror(errno));
    }
    fclose(file);
    bytes[size] = '\0';
    if (length) {
        *length = size;
    }
    return bytes;
}

void write_file(const char *path, const void *bytes, size_t length)
{
    FILE *file = create_file(path);
    fwrite(bytes, 1, length, file);
    close_file(file, path);
}

FILE *create_file(const char *path)
{
    FILE *file = fopen(path, "wb");
    if (!file) {
        die("%s: %s", path, strerror(errno));
    }
    return file;
}

void close_file(FILE *file, const char *path)
{
    bool failed = ferror(file);
    if (fclose(file) != 0 || failed) {
        die("%s: %s", path, strerror(errno));
    }
}

bool is_readable(const char *path)
{
    FILE *file = fopen(path, "rb");
    return file && fclose(file) == 0;
}

const char *file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

char *folder_of(const char *path)
{
    int length = (int)(file_name(path) - path);
    return length ? text("%.*s", length - 1, path) : text(".");
}

static int by_name(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

strings folder_entries(const char *path)
{
    strings names = {0};
    DIR *folder = opendir(path);
    if (!folder) {
        return names;
    }
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (entry->d_name[0] != '.') {
            APPEND(names, text("%s", entry->d_name));
        }
    }
    closedir(folder);
    if (names.count) {
        qsort(names.at, names.count, sizeof *names.at, by_name);
    }
    return names;
}

char *installed_root(int depth)
{
    char *path = own_path();
    if (!path) {
        die("cannot find where keel is installed");
    }
    for (int i = 0; i <= depth; i++) {
        path = folder_of(path);
    }
    return path;
}
