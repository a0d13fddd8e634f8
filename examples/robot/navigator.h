// Steers a robot with two wheels to a point. Lengths are in mm, and the robot starts at the origin,
// facing along x.
#pragma once

#include <atomic>
#include <optional>

struct WheelSpeeds {
    int left, right; // mm/s
};

class Navigator
{
public:
    static constexpr int period_ms = 10;

    // Called once a period, from the timer's interrupt, with the speeds that the wheels have.
    // Returns those that they should have, or nothing if there is no goal.
    std::optional<WheelSpeeds> step(WheelSpeeds measured);

    void go_to(int x, int y);
    bool has_goal() const { return has_goal_; }

    int x() const;
    int y() const;
    int heading_degrees() const;

private:
    void follow_wheels(WheelSpeeds measured);

    std::atomic<float> x_{0}, y_{0}, heading_{0};
    // The interrupt reads the goal only while has_goal_ is set.
    std::atomic<float> goal_x_{0}, goal_y_{0};
    std::atomic<bool> has_goal_{false};
};
