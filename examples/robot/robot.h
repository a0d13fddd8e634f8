// The drives that the command line creates and the timer's interrupt steps.
#pragma once

#include <atomic>
#include <memory>

#include "navigator.h"
#include "simulated_wheel.h"

struct Drive {
    std::unique_ptr<Controller> controller;
    SimulatedWheel wheel{};
    std::atomic<int> target{0};
};

class Robot
{
public:
    static constexpr int most_drives = 4;

    ~Robot();

    // Returns the new drive's number, or -1 if there is no room.
    int add(std::unique_ptr<Controller> controller);

    // Null if there is none of that number.
    Drive *drive(int number);

    void remove(int number);

    // It steers with drive 0 on the left and drive 1 on the right, while both exist.
    Navigator &navigator() { return navigator_; }

    // For the timer's interrupt.
    void step();

    void stop_motors();

    // Steps since the start. It wraps, so compare only differences.
    unsigned milliseconds() const { return milliseconds_; }

private:
    void steer();

    // A drive is whole before it is stored here, and out of here before it is deleted, so the
    // interrupt needs no lock.
    std::atomic<Drive *> drives_[most_drives]{};
    std::atomic<unsigned> milliseconds_{0};
    Navigator navigator_;
};
