#include "qemu/host/expect.h"

#include <string.h>

#include "host/capture.h"
#include "host/linux.h"
#include "host/text_file.h"

#define SPACES " \t\r\n"

struct expectation *expectation_new(const char *path)
{
    struct expectation *expectation = allocate(1, sizeof *expectation);
    expectation->path = path;
    expectation->wanted = read_saved_text(path, &expectation->wanted_size);
    expectation->output = open_memstream(&expectation->got, &expectation->got_size);
    return expectation;
}

/* A file that a child process can open, and that goes with this one. */
static const char *passing_file(const char *bytes, size_t size)
{
    const char *path = text("/dev/fd/%d", anonymous_file(true));
    write_file(path, bytes, size);
    return path;
}

/* A diff does not show such a difference to the eye. */
static bool differ_in_spaces(const struct expectation *e)
{
    for (size_t got = 0, wanted = 0;; got++, wanted++) {
        got += strspn(e->got + got, SPACES);
        wanted += strspn(e->wanted + wanted, SPACES);
        if (got == e->got_size || wanted == e->wanted_size || e->got[got] != e->wanted[wanted]) {
            return got == e->got_size && wanted == e->wanted_size;
        }
    }
}

bool expectation_is_met(struct expectation *e)
{
    fclose(e->output);
    e->got_size = drop_carriage_returns(e->got, e->got_size);
    if (e->got_size == e->wanted_size && memcmp(e->got, e->wanted, e->got_size) == 0) {
        return true;
    }
    fprintf(stderr, "keel-run: the output differs from %s%s\n", e->path,
            differ_in_spaces(e) ? ", only in spaces, blank lines or line ends" : "");
    strings command = {0};
    EXTEND(command, "diff", "--unified", "--text", "--label", e->path, "--label", "output",
           passing_file(e->wanted, e->wanted_size), passing_file(e->got, e->got_size));
    struct captured diff = capture(command);
    fwrite(diff.out, 1, diff.out_size, stderr);
    return false;
}
