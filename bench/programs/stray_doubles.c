/* A control step as it is often first written: float variables, with double constants and the
 * double functions of <math.h>. */
#include <math.h>

#include "bench/workload.h"

static volatile float ax = 0.2f, ay = 0.3f, az = 0.9f, rate = 0.01f, distance, smoothing;
static volatile uint32_t microseconds = 10000;
static volatile int duty;
static float angle, sum, x, y, heading;

/* NOLINTBEGIN(*-narrowing-conversions,performance-type-promotion-in-math-fn): those are the point
 */
MEASURED void whole_step(void)
{
    float dt = microseconds / 1000000.0;
    float pitch = atan2(-ax, sqrt(ay * ay + az * az)) * 180 / M_PI;
    angle = 0.98 * (angle + rate * dt) + 0.02 * pitch;
    float error = 10.0 - angle;
    sum = fabs(sum) > 100.0 ? 0.0 : sum + error * dt;
    duty = round(2.5 * error + 0.1 * sum);

    heading = fmod(heading + 0.3, 2 * M_PI);
    x += 0.5 * cos(heading) * dt;
    y += 0.5 * sin(heading) * dt;
    distance = sqrt(pow(x - 1.0, 2) + pow(y - 2.0, 2));
    smoothing = exp(-dt / 0.3);
}
/* NOLINTEND(*-narrowing-conversions,performance-type-promotion-in-math-fn) */

int main(void)
{
    for (int step = 0; step < 20; step++) {
        whole_step();
    }
    return duty != 35 || fabsf(distance - 2.24f) > 0.02f;
}
