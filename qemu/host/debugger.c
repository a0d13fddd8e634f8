#include "qemu/host/debugger.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "host/util.h"

/* Not below $TMPDIR: a socket's path must be short, and gdb cannot take a space in it. */
#define FOLDER "/tmp/keel-gdb-XXXXXX"

static char folder[sizeof FOLDER];
static struct sockaddr_un address = {.sun_family = AF_UNIX};

void debugger_clean_up(void)
{
    unlink(address.sun_path);
    rmdir(folder);
}

static void need(bool success)
{
    if (!success) {
        const char *cause = strerror(errno);
        debugger_clean_up();
        die("cannot open a socket for the debugger: %s", cause);
    }
}

static const char *shell_quoted(const char *word)
{
    const char *quote = strchr(word, '\'');
    return quote ? text("'%.*s'\\'%s", (int)(quote - word), word, shell_quoted(quote + 1))
                 : text("'%s'", word);
}

int debugger_await(const char *image)
{
    need(mkdtemp(memcpy(folder, FOLDER, sizeof folder)));
    snprintf(address.sun_path, sizeof address.sun_path, "%s/socket", folder);
    int listener = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    need(listener >= 0 && bind(listener, (struct sockaddr *)&address, sizeof address) == 0 &&
         listen(listener, 1) == 0);
    fprintf(stderr,
            "keel-run: waiting for a debugger; attach with\n"
            "  gdb-multiarch %s -ex 'target remote %s'\n",
            shell_quoted(realpath(image, NULL) ?: image), address.sun_path);
    int connection = accept4(listener, NULL, NULL, SOCK_CLOEXEC);
    need(connection >= 0);
    close(listener);
    debugger_clean_up();
    return connection;
}
