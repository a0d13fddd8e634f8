#include "robot.h"

Robot::~Robot()
{
    for (int number = 0; number < most_drives; number++) {
        remove(number);
    }
}

int Robot::add(std::unique_ptr<Controller> controller)
{
    for (int number = 0; number < most_drives; number++) {
        if (!drives_[number]) {
            drives_[number] = new Drive{std::move(controller)};
            return number;
        }
    }
    return -1;
}

Drive *Robot::drive(int number)
{
    return number >= 0 && number < most_drives ? drives_[number].load() : nullptr;
}

void Robot::remove(int number)
{
    if (drive(number)) {
        std::unique_ptr<Drive> removed{drives_[number].exchange(nullptr)};
        removed->wheel.set_power(0);
    }
}

void Robot::steer()
{
    Drive *left = drive(0), *right = drive(1);
    if (!left || !right) {
        return;
    }
    if (auto wanted = navigator_.step({left->wheel.speed(), right->wheel.speed()})) {
        left->target = wanted->left;
        right->target = wanted->right;
    }
}

void Robot::step()
{
    if (milliseconds_ % Navigator::period_ms == 0) {
        steer();
    }
    for (Drive *drive : drives_) {
        if (drive) {
            drive->controller->step(drive->target, drive->wheel, drive->wheel);
        }
    }
    milliseconds_++;
}

void Robot::stop_motors()
{
    for (Drive *drive : drives_) {
        if (drive) {
            drive->wheel.set_power(0);
        }
    }
}
