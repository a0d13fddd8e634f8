// The robot's logic, with no UART and no timer: the tests step it themselves.
#include <keel/test.h>
#include <stdio.h>

#include "board.h"
#include "commands.h"

namespace
{

Robot *waiting_robot;

const char *type(Robot &robot, const char *words)
{
    char line[80];
    snprintf(line, sizeof line, "%s", words);
    waiting_robot = &robot;
    const char *error = execute(robot, line);
    waiting_robot = nullptr;
    return error;
}

struct StuckEncoder final : Encoder {
    int speed() const override { return 0; }
};

void run(Controller &controller, int target, const Encoder &encoder, Motor &motor, int steps)
{
    while (steps--) {
        controller.step(target, encoder, motor);
    }
}

} // namespace

void board::idle()
{
    waiting_robot->step();
}

KEEL_TEST(pi_holds_its_speed_under_load)
{
    PiLoop controller;
    SimulatedWheel wheel;
    wheel.set_load(300);
    run(controller, 500, wheel, wheel, 400);
    KEEL_CHECK_NEAR(wheel.speed(), 500, 1);
}

KEEL_TEST(open_loop_slows_under_load)
{
    OpenLoop controller;
    SimulatedWheel wheel;
    wheel.set_load(100);
    run(controller, 500, wheel, wheel, 400);
    KEEL_CHECK_NEAR(wheel.speed(), 300, 1);
}

KEEL_TEST(pi_recovers_quickly_from_a_long_stall)
{
    PiLoop controller;
    SimulatedWheel wheel;
    run(controller, 500, StuckEncoder(), wheel, 5000);
    KEEL_CHECK_EQ(wheel.power(), full_power);
    run(controller, 500, wheel, wheel, 300);
    KEEL_CHECK_NEAR(wheel.speed(), 500, 5);
}

// A drive or a controller that was not deleted would fail this as a leak.
KEEL_TEST(commands_create_drive_and_delete)
{
    Robot robot;
    KEEL_CHECK_STR(type(robot, "add pi"), nullptr);
    KEEL_CHECK_STR(type(robot, " speed  0 -750"), nullptr);
    KEEL_CHECK_STR(type(robot, "wait 400"), nullptr);
    KEEL_CHECK_NEAR(robot.drive(0)->wheel.speed(), -750, 1);
    KEEL_CHECK_STR(type(robot, "delete 0"), nullptr);
    KEEL_CHECK_EQ(robot.drive(0), nullptr);
}

KEEL_TEST(odometry_follows_a_quarter_circle)
{
    Navigator navigator;
    // One radian a second, about a point 500 mm to the left.
    for (int step = 0; step < 157; step++) {
        KEEL_CHECK(!navigator.step({350, 650}));
    }
    KEEL_CHECK_NEAR(navigator.x(), 500, 1);
    KEEL_CHECK_NEAR(navigator.y(), 500, 1);
    KEEL_CHECK_EQ(navigator.heading_degrees(), 90);
}

KEEL_TEST(robot_stops_at_a_goal_behind_it)
{
    Robot robot;
    for (const char *command : {"add pi", "add pi", "load 1 200", "go -700 400", "wait 4000"}) {
        KEEL_CHECK_STR(type(robot, command), nullptr);
    }
    KEEL_CHECK(!robot.navigator().has_goal());
    KEEL_CHECK_NEAR(robot.navigator().x(), -700, 10);
    KEEL_CHECK_NEAR(robot.navigator().y(), 400, 10);
    KEEL_CHECK_NEAR(robot.drive(0)->wheel.speed(), 0, 1);
}

KEEL_TEST(bad_commands_change_nothing)
{
    Robot robot;
    for (int i = 0; i < Robot::most_drives; i++) {
        type(robot, "add open");
    }
    KEEL_CHECK_STR(type(robot, "add pi"), "there is no room for another drive");
    KEEL_CHECK_STR(type(robot, "speed 4 100"), "there is no such drive");
    KEEL_CHECK_STR(type(robot, "speed 0 2001"), "the speed is from -2000 to 2000");
    KEEL_CHECK_STR(type(robot, "speed 0 fast"), "the speed is from -2000 to 2000");
    KEEL_CHECK_STR(type(robot, "go 100"), "x and y are from -100000 to 100000");
    KEEL_CHECK(!robot.navigator().has_goal());
    KEEL_CHECK_EQ(robot.drive(0)->target.load(), 0);
}

KEEL_TEST(crash_command_panics)
{
    Robot robot;
    KEEL_EXPECT_PANIC(KEEL_PANIC_PROGRAM, type(robot, "crash"));
}
