#include "host/capture.h"

#include <errno.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/linux.h"

static char *contents(int file, size_t *size)
{
    char *bytes = read_file(text("/dev/fd/%d", file), size);
    close(file);
    return bytes;
}

struct captured capture(strings argv)
{
    int out = anonymous_file(false), err = anonymous_file(false);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, out, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, err, STDERR_FILENO);
    pid_t child;
    int status;
    int error = posix_spawnp(&child, argv.at[0], &actions, NULL, (char **)argv.at, environ);
    posix_spawn_file_actions_destroy(&actions);
    if (error || waitpid(child, &status, 0) < 0) {
        die("cannot run %s: %s", argv.at[0], strerror(error ? error : errno));
    }
    struct captured result = {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
                              NULL, contents(err, NULL), 0};
    result.out = contents(out, &result.out_size);
    return result;
}
