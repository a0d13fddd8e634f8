#include "qemu/host/session.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "qemu/host/coverage/coverage.h"
#include "qemu/host/debugger.h"
#include "qemu/host/explain/explain.h"
#include "qemu/host/memory.h"
#include "qemu/host/profile/peaks.h"
#include "qemu/host/search.h"
#include "qemu/host/terminal.h"
#include "qemu/host/traffic.h"

enum { MOST_RESETS = 100, UNDECIDED = -1 };

/* In seconds. */
#define STOP_PATIENCE 2.0

struct session {
    struct run *run;
    struct machine machine;
    struct traffic traffic;
    double deadline;
    uint32_t timed_test;
    bool stopped;    /* the stub can be asked about the machine */
    bool has_exited; /* a part then idles */
};

/* For a report that is about to be printed. */
static struct scene scene_of(struct session *s)
{
    console_make_way(&s->run->console);
    return (struct scene){s->run->image, s->stopped ? &s->machine.stub : NULL, s->run->tests.name};
}

static void start_clock(struct session *s)
{
    double limit = s->run->options.timeout;
    s->deadline = limit > 0 ? now() + limit : INFINITY;
    s->timed_test = s->run->tests.number;
}

/* Takes the figures that are in RAM, before an exit or a reset loses them. */
static void inspect(struct session *s)
{
    struct run *run = s->run;
    if (!s->stopped || s->has_exited) {
        return;
    }
    if (run->trace) {
        peaks_measure(&run->profile, run->image, &s->machine.stub);
    }
    if (run->has_coverage) {
        coverage_save(run->image, &s->machine.stub);
    }
}

/* QEMU cannot answer while the program waits in a semihosting call. */
static void stop(struct session *s)
{
    if (!s->run->options.gdb) {
        stub_interrupt(&s->machine.stub);
        double until = now() + STOP_PATIENCE;
        bool spoke = false;
        while (!spoke && now() < until) {
            spoke = traffic_serve(&s->traffic, until);
        }
        s->stopped = spoke && stub_stopped(&s->machine.stub);
    }
    if (!s->stopped) {
        machine_kill();
    }
    traffic_drain(&s->traffic);
}

/* NULL if it is not there. The image has any message that is in the flash. */
static const char *string_in_ram(struct session *s, uint32_t address)
{
    enum { LONGEST = 255 };
    const struct region *ram = &s->run->board.ram;
    uint32_t offset = address - ram->origin, left = ram->size - offset;
    char *string = allocate(LONGEST + 1, 1);
    return offset < ram->size &&
                   stub_read(&s->machine.stub, address, string, left < LONGEST ? left : LONGEST)
               ? string
               : NULL;
}

/* The console may go nowhere, or may itself have failed, but the record is still in RAM. */
static int panicked(struct session *s)
{
    struct console *console = &s->run->console;
    struct report report = console->report;
    const struct symbol *record = image_symbol(s->run->image, "__keel_crash");
    const struct symbol *state = image_symbol(s->run->image, "__keel_panic_state");
    if (!console->has_report) {
        report = (struct report){0};
        if (record && s->stopped &&
            stub_read(&s->machine.stub, record->value, &report.crash,
                      record->size < sizeof report.crash ? record->size : sizeof report.crash)) {
            report.words = crash_words(&report.crash);
            report.message = string_in_ram(s, report.crash.message);
        } else if (state && s->stopped) {
            stub_read(&s->machine.stub, state->value + 4, &report.crash.code, 4);
        }
    }
    console_finish(console, true);
    explain_panic(scene_of(s), &report);
    return PANICKED;
}

static int timed_out(struct session *s)
{
    struct run *run = s->run;
    stop(s);
    if (run->console.has_report && run->console.report.words) {
        return panicked(s);
    }
    console_finish(&run->console, false);
    bool reading = !s->stopped && !run->options.gdb && s->machine.uart < 0;
    explain_interruption(scene_of(s), text("timed out after %g s%s", run->options.timeout,
                                           reading                  ? ", waiting for input"
                                           : run->board.semihosting ? ""
                                                                    : "; a part never exits"));
    return TIMED_OUT;
}

static int reset_too_often(struct session *s)
{
    console_finish(&s->run->console, false);
    explain(scene_of(s), text("reset loop: the program reset more than %d times", MOST_RESETS));
    return NOT_RUN;
}

static int exited(struct session *s)
{
    traffic_drain_to_end(&s->traffic);
    const struct log *log = &s->traffic.log;
    /* The verdict must not depend on how far behind the log was read. */
    if (log->resets > MOST_RESETS) {
        return reset_too_often(s);
    }
    siginfo_t end = machine_wait();
    bool by_itself = end.si_code == CLD_EXITED && !log->terminated;
    if (s->run->console.has_report && (!by_itself || end.si_status == PANICKED)) {
        return panicked(s);
    }
    console_finish(&s->run->console, false);
    if (by_itself) {
        return end.si_status;
    }
    if (log->locked_up) {
        explain_lockup(scene_of(s), &log->registers);
    } else {
        explain(scene_of(s), text("QEMU ended before the program gave a verdict: %s",
                                  log->terminated     ? "it was told to quit"
                                  : log->complaint[0] ? log->complaint
                                                      : strsignal(end.si_status)));
    }
    return NOT_RUN;
}

static int reset(struct session *s)
{
    inspect(s);
    stub_reset(&s->machine.stub);
    stub_continue(&s->machine.stub);
    s->stopped = false;
    return UNDECIDED;
}

static int go_on_to_exit(struct session *s)
{
    const struct trap *trap = &s->run->exit_trap;
    inspect(s);
    s->has_exited = true;
    s->traffic.log.trace = NULL;
    stub_write(&s->machine.stub, trap->entry & ~1U, trap->original, sizeof trap->original);
    stub_continue_at(&s->machine.stub, trap->entry);
    s->stopped = false;
    return UNDECIDED;
}

static int trapped(struct session *s)
{
    const struct run *run = s->run;
    struct registers registers = {0};
    traffic_drain(&s->traffic);
    if (console_is_closed(&run->console)) {
        return FAILED;
    }
    stub_registers(&s->machine.stub, &registers);
    if (run->exit_trap.entry && registers.r[PC] == run->exit_trap.landing) {
        return go_on_to_exit(s);
    }
    if (run->reset_trap.entry && registers.r[PC] == run->reset_trap.landing) {
        return reset(s);
    }
    int status = panicked(s);
    /* A test that panics has failed, whatever the options. */
    return run->options.reset_on_panic && !run->tests.name ? reset(s) : status;
}

static int step(struct session *s)
{
    struct run *run = s->run;
    if (s->traffic.log.resets > MOST_RESETS) {
        return reset_too_often(s);
    }
    if (run->tests.number > s->timed_test) {
        start_clock(s);
    }
    /* A verdict that is already there counts, however late a busy host lets us read it. */
    bool late = now() >= s->deadline;
    if (traffic_serve(&s->traffic, s->deadline)) {
        s->stopped = !run->options.gdb && stub_stopped(&s->machine.stub);
        return s->stopped ? trapped(s) : exited(s);
    }
    if (console_is_closed(&run->console)) {
        stop(s);
        return run->console.has_report ? panicked(s) : FAILED;
    }
    return late && run->tests.number == s->timed_test ? timed_out(s) : UNDECIDED;
}

static void power_on(struct session *s)
{
    struct run *run = s->run;
    /* A program can read through semihosting only after it has opened the file ":tt". */
    struct machine_setup setup = {.board = &run->board,
                                  .memory = memory_file(run->image, &run->board, run->arguments),
                                  .uart_input = !image_holds(run->image, ":tt"),
                                  .trace = run->trace};
    s->machine = machine_start(&setup);
    close(setup.memory);
    bool answers = stub_greet(&s->machine.stub);
    traffic_open(&s->traffic, &s->machine, &run->console);
    if (!answers) {
        die("QEMU cannot run %s: %s", run->image->path,
            s->traffic.log.complaint[0] ? s->traffic.log.complaint : "it did not start");
    }
    /* The terminal is left alone unless the program has a console of its own to read keys. */
    const struct symbol *reader = image_symbol(run->image, "keel_console_read");
    if (setup.uart_input && reader && reader->binding != STB_WEAK) {
        terminal_go_serial();
    }
    s->traffic.log.trace = run->trace;
    memory_soil_kept(run->image, &s->machine.stub);
}

static void set_going(struct session *s)
{
    const struct trap *traps[] = {&s->run->panic_trap, &s->run->exit_trap, &s->run->reset_trap};
    for (size_t i = 0; i < COUNT(traps); i++) {
        if (traps[i]->entry) {
            stub_break_at(&s->machine.stub, traps[i]->landing);
        }
    }
    if (s->run->options.gdb) {
        traffic_join_debugger(&s->traffic, debugger_await(s->run->image->path));
    } else {
        stub_continue(&s->machine.stub);
    }
    start_clock(s);
}

int session_run(struct run *run)
{
    struct session s = {.run = run};
    power_on(&s);
    set_going(&s);
    int status = UNDECIDED;
    while (status == UNDECIDED) {
        status = step(&s);
    }
    inspect(&s);
    if (run->trace) {
        trace_close(run->trace);
    }
    machine_finish(&s.machine);
    return status;
}
