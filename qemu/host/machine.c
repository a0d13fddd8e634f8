#include "qemu/host/machine.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "host/linux.h"
#include "qemu/host/debugger.h"
#include "qemu/host/profile/trace.h"
#include "qemu/host/terminal.h"

#define QEMU "qemu-system-arm"

enum { TRACE_PIPE_SIZE = 1 << 20 };

static volatile pid_t process;

void machine_kill(void)
{
    if (process > 0) {
        kill(process, SIGKILL);
    }
}

static void end_with_qemu(int signal_number)
{
    machine_kill();
    machine_wait();
    debugger_clean_up();
    terminal_restore();
    raise(signal_number);
}

static void watch_signals(void)
{
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM};
    const struct sigaction action = {.sa_handler = end_with_qemu, .sa_flags = (int)SA_RESETHAND};
    for (size_t i = 0; i < COUNT(fatal); i++) {
        struct sigaction before;
        if (sigaction(fatal[i], NULL, &before) == 0 && before.sa_handler != SIG_IGN) {
            sigaction(fatal[i], &action, NULL);
        }
    }
    /* An inherited SIG_IGN would throw QEMU's status away. */
    signal(SIGCHLD, SIG_DFL);
}

/* No text of the user's goes in here, so no path needs its commas escaped. */
static strings command_line(const struct machine_setup *setup, int stub)
{
    strings argv = {0};
    EXTEND(argv, QEMU, "-M", setup->board->machine, "-nodefaults", "-no-user-config");
    EXTEND(argv, "-nic", "none", "-display", "none");
    EXTEND(argv, "-icount", text("shift=%d,sleep=off", setup->board->icount));
    EXTEND(argv, "-rtc", "base=2000-01-01,clock=vm", "-seed", "1");
    EXTEND(argv, "-kernel", text("/dev/fd/%d", setup->memory));
    EXTEND(argv, "-chardev", "file,id=console,path=/dev/fd/1", "-semihosting-config",
           "enable=on,target=native,userspace=on,chardev=console,arg=image");
    EXTEND(argv, "-chardev",
           setup->uart_input ? "stdio,id=uart,signal=off" : "file,id=uart,path=/dev/fd/1");
    EXTEND(argv, "-serial", "chardev:uart");
    EXTEND(argv, "-chardev", text("socket,id=stub,fd=%d", stub), "-gdb", "chardev:stub", "-S");
    if (setup->trace) {
        extend(&argv, trace_arguments(QEMU, setup->board->core, "cpu_reset"));
    } else {
        EXTEND(argv, "-d", "cpu_reset");
    }
    if (setup->board->arm7) {
        EXTEND(argv, "-cpu", "ti925t", "-audiodev", "none,id=mute", "-global",
               "pl041.audiodev=mute");
    }
    return argv;
}

struct child_files {
    int standard[3], inherited[2];
    int failure; /* takes errno if QEMU cannot be started */
};

static _Noreturn void become_qemu(strings argv, const struct child_files *files, pid_t parent)
{
    end_with_parent();
    /* A lockup aborts QEMU, which should leave no core file. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    for (int i = 0; i < (int)COUNT(files->standard); i++) {
        dup2(files->standard[i], i);
    }
    for (size_t i = 0; i < COUNT(files->inherited); i++) {
        fcntl(files->inherited[i], F_SETFD, 0);
    }
    if (getppid() == parent) {
        execvp(QEMU, (char **)argv.at);
    }
    int error = errno;
    _exit(write(files->failure, &error, sizeof error) < 0);
}

static void need(bool success)
{
    if (!success) {
        die("cannot start " QEMU ": %s", strerror(errno));
    }
}

static void spawn(strings argv, struct child_files *files)
{
    int failure[2], error;
    need(pipe2(failure, O_CLOEXEC) == 0);
    files->failure = failure[1];
    pid_t parent = getpid();
    process = fork();
    need(process >= 0);
    if (process == 0) {
        become_qemu(argv, files, parent);
    }
    watch_signals();
    close(failure[1]);
    if (read(failure[0], &error, sizeof error) > 0) {
        die("cannot run " QEMU ": %s",
            error == ENOENT ? "not on PATH; install the package " QEMU : strerror(error));
    }
    close(failure[0]);
}

struct machine machine_start(const struct machine_setup *setup)
{
    int stub[2], output[2], log[2], uart[2] = {STDIN_FILENO, -1};
    need(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, stub) == 0);
    need(pipe2(output, O_CLOEXEC) == 0 && pipe2(log, O_CLOEXEC) == 0);
    need(!setup->uart_input || socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, uart) == 0);

    spawn(command_line(setup, stub[1]),
          &(struct child_files){.standard = {uart[0], output[1], log[1]},
                                .inherited = {stub[1], setup->memory}});
    close(stub[1]);
    close(output[1]);
    close(log[1]);
    if (setup->uart_input) {
        close(uart[0]);
    }
    fcntl(output[0], F_SETFL, O_NONBLOCK);
    fcntl(log[0], F_SETFL, O_NONBLOCK);
    widen_pipe(log[0], setup->trace ? TRACE_PIPE_SIZE : 1 << 16);
    setsockopt(stub[0], SOL_SOCKET, SO_RCVTIMEO, &(struct timeval){.tv_sec = 60},
               sizeof(struct timeval));
    return (struct machine){{.socket = stub[0]}, output[0], log[0], uart[1]};
}

siginfo_t machine_wait(void)
{
    siginfo_t end = {0};
    if (process > 0) {
        waitid(P_PID, (id_t)process, &end, WEXITED);
    }
    process = 0;
    return end;
}

void machine_finish(struct machine *machine)
{
    machine_kill();
    machine_wait();
    close(machine->stub.socket);
    close(machine->output);
    close(machine->log);
    close(machine->uart);
}
