#pragma once

#include <algorithm>

class Motor
{
public:
    virtual ~Motor() = default;
    virtual void drive(float speed) = 0;
};

// Changes a motor's speed by at most `step` at a time.
class Ramp
{
public:
    Ramp(Motor &motor, float step) : motor_(motor), step_(step) {}

    float towards(float target)
    {
        speed_ += std::clamp(target - speed_, -step_, step_);
        motor_.drive(speed_);
        return speed_;
    }

private:
    Motor &motor_;
    float step_, speed_ = 0;
};
