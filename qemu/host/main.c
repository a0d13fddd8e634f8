/* keel-run: runs an image on QEMU and gives its verdict. docs/running.md is the manual.
 *
 * QEMU gets a patched copy of the image, with the garbage for RAM as further segments. keel-run
 * holds QEMU's debug stub on a private socket. It stops the machine at __keel_stop, and for a
 * profile or coverage also at _Exit and keel_reset, to read the stack, the crash record and the
 * counters. session.c is one life of the machine, explain/ turns addresses and reports into words,
 * and profile/ reads QEMU's trace as it is written. qemu/device/protocol.h says how tests outlast a
 * crash. */
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "qemu/host/coverage/coverage.h"
#include "qemu/host/expect.h"
#include "qemu/host/explain/explain.h"
#include "qemu/host/memory.h"
#include "qemu/host/session.h"

/* A closed stdin reads as empty. Left closed, its number would go to one of QEMU's pipes. Some
 * parents leave these files non-blocking, and a pause would then pass for an end or an error. */
static void mend_standard_files(void)
{
    for (int file = STDIN_FILENO; file <= STDERR_FILENO; file++) {
        int flags = fcntl(file, F_GETFL);
        if (flags < 0) {
            open("/dev/null", O_RDWR);
        } else {
            fcntl(file, F_SETFL, flags & ~O_NONBLOCK);
        }
    }
}

static void prepare_profile(struct run *run)
{
    if (!run->image->symbols.count) {
        die("%s: a profile needs an image that is not stripped", run->image->path);
    }
    run->trace = trace_new(run->image, run->board.core);
    run->profile = profile_new(run->board.machine);
    profile_raise(&run->profile, FLASH, memory_flash_size(run->image));
    if (run->options.baseline) {
        run->baseline = profile_load(run->options.baseline);
        if (strcasecmp(run->baseline.machine, run->board.machine) != 0) {
            die("%s: a profile from %s, but this image runs on %s", run->options.baseline,
                run->baseline.machine, run->board.machine);
        }
    }
}

static void prepare(struct run *run)
{
    run->board = board_of(run->image, run->options.board);
    if (run->options.icount >= 0) {
        run->board.icount = run->options.icount;
    }
    if (options_need_trace(&run->options)) {
        prepare_profile(run);
    }
    run->has_coverage = coverage_is_counted(run->image);
    run->arguments = patch_arguments(run->image, run->options.arguments);
    /* A debugger should see the code as it is. */
    if (!run->options.gdb) {
        run->panic_trap = patch_trap(run->image, "__keel_stop");
    }
    if (run->options.reset_on_panic && !run->panic_trap.entry) {
        die("--reset-on-panic needs an image that is not stripped, and no --gdb");
    }
    if (!run->options.gdb && (run->trace || run->has_coverage)) {
        run->exit_trap = patch_trap(run->image, "_Exit");
        run->reset_trap = patch_trap(run->image, "keel_reset");
    }
    run->tests = tests_of(run->image);
    run->console.tests = &run->tests;
    run->console.sanitized = image_symbol(run->image, "__keel_shadow_start") ? run->image : NULL;
    run->console.trusting = !run->panic_trap.entry && !run->board.semihosting;
}

/* Returns what the test in which a session ended adds to the run's status. */
static int abandon_test(struct run *run, int status)
{
    const struct tests *tests = &run->tests;
    struct scene scene = {.image = run->image, .test = tests->name};
    if (tests->stranded) {
        status = 0;
    } else if (tests->was_reset) {
        explain(scene, "the program was reset");
        status = FAILED;
    } else if (status != PANICKED && status != TIMED_OUT && status != NOT_RUN) {
        explain(scene, text("the program exited with status %d", status));
    }
    console_print_line(&run->console, tests_abandon(&run->tests));
    return status;
}

/* The first test that does not end gives the status. */
static int run_to_the_end(struct run *run)
{
    int first = 0;
    for (bool again = true; again;) {
        int status = session_run(run);
        again = run->tests.name;
        status = again ? abandon_test(run, status) : status;
        first = first ? first : status;
        again &= !run->options.gdb;
    }
    if (!first && tests_were_skipped(&run->tests, run->options.arguments)) {
        explain((struct scene){.image = run->image},
                "the program exited before its first test; its main must call keel_test_main");
        return FAILED;
    }
    return first ? first : run->tests.any_failed;
}

static bool are_one_file(const char *a, const char *b)
{
    const char *real_a = a ? realpath(a, NULL) : NULL, *real_b = b ? realpath(b, NULL) : NULL;
    return real_a && real_b && strcmp(real_a, real_b) == 0;
}

static bool conclude_profile(struct run *run, int status)
{
    const struct options *options = &run->options;
    profile_add_trace(&run->profile, run->trace);
    if (options->profile) {
        profile_print(&run->profile);
    }
    bool holds =
        !options->baseline || profile_holds(&run->profile, &run->baseline, options->tolerance);
    /* A run that fails must not become the baseline, or the next one would pass. */
    if (options->save_profile &&
        ((holds && !status) || !are_one_file(options->save_profile, options->baseline))) {
        profile_save(&run->profile, options->save_profile);
    }
    return holds;
}

int main(int argc, char **argv)
{
    failure_status = NOT_RUN;
    mend_standard_files();
    struct run run = {.options = options_parse(argc, argv)};
    run.image = image_open(run.options.image);
    if (run.options.decode) {
        return explain_pasted(run.image, run.options.decode) ? 0 : FAILED;
    }
    prepare(&run);
    struct expectation *expected = run.options.expect ? expectation_new(run.options.expect) : NULL;
    run.console.copy = expected ? expected->output : NULL;

    int status = run_to_the_end(&run);
    if (expected || run.trace) {
        console_make_way(&run.console);
    }
    bool holds = !expected || expectation_is_met(expected);
    holds &= !run.trace || conclude_profile(&run, status);
    return status ? status : !holds;
}
