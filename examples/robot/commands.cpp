#include "commands.h"

#include <keel/crash.h>
#include <keel/heap.h>
#include <keel/panic.h>
#include <keel/stack.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "board.h"

namespace
{

constexpr int longest_wait = 60000, farthest = 100000;

class Words
{
public:
    explicit Words(char *line) : rest_(line) {}

    // Empty at the end of the line.
    const char *next()
    {
        char *word = rest_ + strspn(rest_, " \t");
        rest_ = word + strcspn(word, " \t");
        if (*rest_) {
            *rest_++ = '\0';
        }
        return word;
    }

    bool next_number(int &number, int least, int most)
    {
        const char *word = next();
        char *end;
        number = static_cast<int>(strtol(word, &end, 10));
        return *word && !*end && number >= least && number <= most;
    }

    Drive *next_drive(Robot &robot, int &number)
    {
        return next_number(number, 0, Robot::most_drives) ? robot.drive(number) : nullptr;
    }

private:
    char *rest_;
};

const char no_drive[] = "there is no such drive";

const char *add(Robot &robot, Words &words)
{
    const char *kind = words.next();
    int number;
    if (strcmp(kind, "pi") == 0) {
        number = robot.add(std::make_unique<PiLoop>());
    } else if (strcmp(kind, "open") == 0) {
        number = robot.add(std::make_unique<OpenLoop>());
    } else {
        return "the controller is pi or open";
    }
    if (number < 0) {
        return "there is no room for another drive";
    }
    printf("drive %d\n", number);
    return nullptr;
}

const char *remove(Robot &robot, Words &words)
{
    int number;
    if (!words.next_drive(robot, number)) {
        return no_drive;
    }
    robot.remove(number);
    return nullptr;
}

const char *set_speed(Robot &robot, Words &words)
{
    int number, speed;
    Drive *drive = words.next_drive(robot, number);
    if (!drive || !words.next_number(speed, -top_speed, top_speed)) {
        return drive ? "the speed is from -2000 to 2000" : no_drive;
    }
    drive->target = speed;
    return nullptr;
}

const char *set_load(Robot &robot, Words &words)
{
    int number, load;
    Drive *drive = words.next_drive(robot, number);
    if (!drive || !words.next_number(load, -full_power, full_power)) {
        return drive ? "the load is from -1000 to 1000" : no_drive;
    }
    drive->wheel.set_load(load);
    return nullptr;
}

const char *go(Robot &robot, Words &words)
{
    int x, y;
    if (!words.next_number(x, -farthest, farthest) || !words.next_number(y, -farthest, farthest)) {
        return "x and y are from -100000 to 100000";
    }
    if (!robot.drive(0) || !robot.drive(1)) {
        return "drives 0 and 1 are the left and right wheels; add them first";
    }
    robot.navigator().go_to(x, y);
    return nullptr;
}

const char *show_place(Robot &robot, Words &)
{
    const Navigator &navigator = robot.navigator();
    printf("%s: x %d mm, y %d mm, heading %d degrees\n",
           navigator.has_goal() ? "under way" : "no goal", navigator.x(), navigator.y(),
           navigator.heading_degrees());
    return nullptr;
}

const char *wait(Robot &robot, Words &words)
{
    int time;
    if (!words.next_number(time, 0, longest_wait)) {
        return "the time is from 0 to 60000";
    }
    unsigned start = robot.milliseconds();
    while (robot.milliseconds() - start < static_cast<unsigned>(time)) {
        board::idle();
    }
    return nullptr;
}

const char *show(Robot &robot, Words &)
{
    for (int number = 0; number < Robot::most_drives; number++) {
        if (const Drive *drive = robot.drive(number)) {
            printf("drive %d (%s): target %d mm/s, speed %d mm/s, power %d%%\n", number,
                   drive->controller->name(), drive->target.load(), drive->wheel.speed(),
                   drive->wheel.power() * 100 / full_power);
        }
    }
    return nullptr;
}

const char *show_heap(Robot &, Words &)
{
    keel_heap_figures heap = keel_heap_stats(keel_heap_main());
    printf("heap: %zu bytes used, %zu at the peak, %zu free, %zu in the largest block\n", heap.used,
           heap.peak, heap.free, heap.largest_free);
    return nullptr;
}

const char *show_stack(Robot &, Words &)
{
    printf("stack: %zu of %zu bytes at the high-water mark\n", keel_stack_peak(),
           keel_stack_size());
    return nullptr;
}

const char *show_last_crash(Robot &, Words &)
{
    const keel_crash *crash = keel_crash_last();
    if (!crash) {
        puts("last crash: none");
        return nullptr;
    }
    printf("last crash: code %c at 0x%08lx; keel-run --decode explains this line:\n",
           static_cast<char>(crash->code), static_cast<unsigned long>(crash->pc));
    keel_crash_print(crash);
    return nullptr;
}

const char *crash(Robot &, Words &)
{
    keel_panic(KEEL_PANIC_PROGRAM, "asked to crash");
}

const char *quit(Robot &, Words &)
{
    exit(0);
}

const char *help(Robot &, Words &);

const struct Command {
    const char *name, *arguments, *purpose;
    const char *(*run)(Robot &, Words &);
} commands[] = {
    {"add", "pi|open", "create a drive with that controller", add},
    {"delete", "DRIVE", "stop a drive and delete it", remove},
    {"speed", "DRIVE MM/S", "set a drive's target", set_speed},
    {"load", "DRIVE POWER", "put a drive on a slope", set_load},
    {"go", "X Y", "steer drives 0 and 1 to a point, in mm", go},
    {"where", "", "print the place that odometry gives", show_place},
    {"wait", "MS", "let time pass", wait},
    {"show", "", "list the drives", show},
    {"heap", "", "print the heap's figures", show_heap},
    {"stack", "", "print the stack's high-water mark", show_stack},
    {"last", "", "print the last crash", show_last_crash},
    {"crash", "", "panic", crash},
    {"quit", "", "stop", quit},
    {"help", "", "print this", help},
};

const char *help(Robot &, Words &)
{
    for (const Command &command : commands) {
        printf("%-6s %-12s %s\n", command.name, command.arguments, command.purpose);
    }
    return nullptr;
}

} // namespace

const char *execute(Robot &robot, char *line)
{
    Words words(line);
    const char *name = words.next();
    if (!*name || *name == '#') {
        return nullptr;
    }
    for (const Command &command : commands) {
        if (strcmp(command.name, name) == 0) {
            return command.run(robot, words);
        }
    }
    return "there is no such command; try help";
}
