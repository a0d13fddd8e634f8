// A robot's steering and speed control, run by a timer interrupt, with a command line on the UART.
#include <keel/panic.h>
#include <stdio.h>

#include "board.h"
#include "commands.h"

namespace
{

Robot robot;

// Echoes, as a serial terminal expects. Returns false if the line was too long.
bool read_line(char *line, size_t size)
{
    static int previous;
    size_t length = 0;
    bool fits = true;
    for (;;) {
        int key = getchar();
        bool ends_crlf = key == '\n' && previous == '\r';
        previous = key;
        if (ends_crlf) {
            continue;
        }
        if (key == '\r' || key == '\n') {
            line[length] = '\0';
            putchar('\n');
            return fits;
        }
        if (key == '\b' || key == '\x7f') {
            fputs(length ? "\b \b" : "", stdout);
            length -= length > 0;
        } else if (length + 1 < size) {
            line[length++] = static_cast<char>(putchar(key));
        } else {
            fits = false;
        }
    }
}

} // namespace

void board::on_millisecond()
{
    robot.step();
}

void keel_on_panic(int, const char *)
{
    robot.stop_motors();
}

int main()
{
    board::start_timer();
    puts("robot ready; try help");
    for (;;) {
        char line[80];
        fputs("> ", stdout);
        const char *error = read_line(line, sizeof line) ? execute(robot, line) : "line too long";
        if (error) {
            printf("error: %s\n", error);
        }
    }
}
