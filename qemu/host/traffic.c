#include "qemu/host/traffic.h"

#include <math.h>
#include <sys/socket.h>
#include <time.h>
#include <unistd.h>

#include "qemu/host/terminal.h"

/* QEMU writes a byte or a line at a time, and waking for each would double the cost. */
#define GATHER_SECONDS 0.002

/* A UART drops what comes before the program has set it up, so input waits for the program's first
 * output, or for this long. */
#define UART_PATIENCE_SECONDS 0.5

#define PARTING_SECONDS 5.0

static double stalled;

double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9 - stalled;
}

static void wait_until(double time, struct pollfd *files, size_t count)
{
    double left = time - now();
    poll(files, count, isinf(left) ? -1 : left <= 0 ? 0 : (int)(left * 1000) + 1);
}

/* Returns true if there may be more to read at once. */
static bool read_output(struct traffic *traffic)
{
    char bytes[1 << 16];
    ssize_t got = read(traffic->machine->output, bytes, sizeof bytes);
    traffic->ended = got == 0;
    if (got > 0) {
        double before = now();
        console_feed(traffic->console, bytes, (size_t)got);
        stalled += now() - before;
        traffic->input_from = 0;
    }
    return got == sizeof bytes;
}

void traffic_drain(struct traffic *traffic)
{
    while (read_output(traffic) || log_read(&traffic->log, traffic->machine->log)) {
    }
}

/* It has yet to hear of the exit, and takes it for an error if its answer cannot be sent. */
static void part_from_debugger(struct traffic *traffic)
{
    struct relay *relay = &traffic->to_debugger;
    struct pollfd file = relay_interest(relay);
    for (; poll(&file, 1, 0) > 0; file = relay_interest(relay)) {
        relay_advance(relay);
    }
    shutdown(relay->to, SHUT_WR);
    wait_until(now() + PARTING_SECONDS, &(struct pollfd){.fd = relay->to}, 1);
}

void traffic_drain_to_end(struct traffic *traffic)
{
    while (!traffic->ended) {
        struct pollfd files[] = {{.fd = traffic->machine->output, .events = POLLIN},
                                 {.fd = traffic->machine->log, .events = POLLIN}};
        wait_until(INFINITY, files, COUNT(files));
        traffic_drain(traffic);
    }
    traffic_drain(traffic);
    if (traffic->has_debugger) {
        part_from_debugger(traffic);
    }
}

void traffic_open(struct traffic *traffic, struct machine *machine, struct console *console)
{
    traffic->machine = machine;
    traffic->console = console;
    traffic->input.from = machine->uart >= 0 && terminal_is_readable() ? STDIN_FILENO : -1;
    traffic->input.to = machine->uart;
    traffic->input_from = now() + UART_PATIENCE_SECONDS;
    traffic->from_debugger.from = traffic->to_debugger.from = -1;
    traffic_drain(traffic);
    traffic->log.resets = 0;
}

void traffic_join_debugger(struct traffic *traffic, int connection)
{
    traffic->has_debugger = true;
    traffic->input_from = INFINITY;
    traffic->from_debugger.from = traffic->to_debugger.to = connection;
    traffic->from_debugger.to = traffic->to_debugger.from = traffic->machine->stub.socket;
}

bool traffic_serve(struct traffic *traffic, double until)
{
    enum { STUB, LOG, OUTPUT, RELAYS };
    struct machine *machine = traffic->machine;
    struct relay *relays[] = {&traffic->to_debugger, &traffic->from_debugger, &traffic->input};
    struct pollfd files[RELAYS + COUNT(relays)] = {
        {.fd = traffic->has_debugger ? -1 : machine->stub.socket, .events = POLLIN},
        {.fd = machine->log, .events = POLLIN},
        {.fd = machine->output, .events = POLLIN}};
    bool holding_input = now() < traffic->input_from;
    size_t relay_count = holding_input ? COUNT(relays) - 1 : COUNT(relays);
    for (size_t i = 0; i < relay_count; i++) {
        files[RELAYS + i] = relay_interest(relays[i]);
    }
    wait_until(holding_input && traffic->input_from < until ? traffic->input_from : until, files,
               RELAYS + relay_count);

    for (size_t i = 0; i < relay_count; i++) {
        if (files[RELAYS + i].revents) {
            relay_advance(relays[i]);
        }
    }
    /* A debugger that has gone may have left the machine stopped. */
    if (files[RELAYS + 1].revents && traffic->from_debugger.from < 0) {
        stub_detach(&machine->stub);
    }
    bool busy = files[LOG].revents && log_read(&traffic->log, machine->log);
    busy |= files[OUTPUT].revents && read_output(traffic);
    if ((files[OUTPUT].revents || files[LOG].revents) && !busy && !traffic->ended) {
        wait_until(now() + GATHER_SECONDS, files, 1);
    }
    return files[STUB].revents || traffic->ended;
}
