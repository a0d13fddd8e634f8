#include "host/scratch.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static char *folder;
static strings files;

static void remove_all(void)
{
    for (size_t i = 0; i < files.count; i++) {
        unlink(files.at[i]);
    }
    rmdir(folder);
}

static void interrupted(int number)
{
    remove_all();
    signal(number, SIG_DFL);
    raise(number);
}

const char *scratch_file(const char *name, const void *bytes, size_t size)
{
    if (!folder) {
        const char *parent = getenv("TMPDIR");
        folder = text("%s/keel-XXXXXX", parent && *parent ? parent : "/tmp");
        if (!mkdtemp(folder)) {
            die("%s: %s", folder, strerror(errno));
        }
        atexit(remove_all);
        signal(SIGINT, interrupted);
        signal(SIGTERM, interrupted);
    }
    const char *path = text("%s/%s", folder, name);
    APPEND(files, path);
    write_file(path, bytes, size);
    return path;
}

const char *scratch_text(const char *name, const char *contents)
{
    return scratch_file(name, contents, strlen(contents));
}

strings scratch_adopt(void)
{
    strings names = folder ? folder_entries(folder) : (strings){0}, others = {0};
    for (size_t i = 0; i < names.count; i++) {
        const char *path = text("%s/%s", folder, names.at[i]);
        if (!contains(files, path)) {
            APPEND(others, path);
        }
    }
    extend(&files, others);
    return others;
}
