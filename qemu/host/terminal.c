#include "qemu/host/terminal.h"

#include <stdlib.h>
#include <termios.h>
#include <unistd.h>

static struct termios original;
static volatile bool changed;

bool terminal_is_readable(void)
{
    pid_t owner = tcgetpgrp(STDIN_FILENO);
    return owner < 0 || owner == getpgrp();
}

void terminal_restore(void)
{
    if (changed) {
        tcsetattr(STDIN_FILENO, TCSANOW, &original);
    }
}

void terminal_go_serial(void)
{
    if (changed || !terminal_is_readable() || tcgetattr(STDIN_FILENO, &original) != 0) {
        return;
    }
    struct termios serial = original;
    serial.c_lflag &= ~(tcflag_t)(ICANON | ECHO);
    serial.c_cc[VMIN] = 1;
    serial.c_cc[VTIME] = 0;
    changed = true;
    atexit(terminal_restore);
    tcsetattr(STDIN_FILENO, TCSANOW, &serial);
}
