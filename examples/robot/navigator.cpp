#include "navigator.h"

#include <math.h>

namespace
{

constexpr float pi = 3.14159265f;
constexpr float period = Navigator::period_ms / 1000.0f;
constexpr float track = 300;   // between the wheels
constexpr float cruise = 800;  // mm/s
constexpr float braking = 150; // the distance over which the speed falls away
constexpr float turn_gain = 6; // radians a second, for each radian off course
constexpr float close_enough = 10;

// The same direction, from -pi to pi.
float wrapped(float angle)
{
    return angle - 2 * pi * roundf(angle * (1 / (2 * pi)));
}

int nearest(float value)
{
    return static_cast<int>(lroundf(value));
}

} // namespace

void Navigator::follow_wheels(WheelSpeeds measured)
{
    float ahead = static_cast<float>(measured.left + measured.right) * (period / 2);
    float turn = static_cast<float>(measured.right - measured.left) * (period / track);
    // The chord of an arc points midway between the headings at its ends.
    float course = heading_ + turn / 2;
    x_ = x_ + ahead * cosf(course);
    y_ = y_ + ahead * sinf(course);
    heading_ = wrapped(heading_ + turn);
}

std::optional<WheelSpeeds> Navigator::step(WheelSpeeds measured)
{
    follow_wheels(measured);
    if (!has_goal_) {
        return std::nullopt;
    }
    float east = goal_x_ - x_, north = goal_y_ - y_;
    float distance = hypotf(east, north);
    if (distance < close_enough) {
        has_goal_ = false;
        return WheelSpeeds{0, 0};
    }
    float off_course = wrapped(atan2f(north, east) - heading_);
    // A goal that lies behind is first faced on the spot.
    float speed = cruise * (1 - expf(-distance / braking)) * fmaxf(cosf(off_course), 0);
    float difference = fminf(fmaxf(turn_gain * off_course * (track / 2), -cruise), cruise);
    return WheelSpeeds{nearest(speed - difference), nearest(speed + difference)};
}

void Navigator::go_to(int x, int y)
{
    has_goal_ = false;
    goal_x_ = static_cast<float>(x);
    goal_y_ = static_cast<float>(y);
    has_goal_ = true;
}

int Navigator::x() const
{
    return nearest(x_);
}

int Navigator::y() const
{
    return nearest(y_);
}

int Navigator::heading_degrees() const
{
    return nearest(heading_ * (180 / pi));
}
