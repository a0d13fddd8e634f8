/* One hundred steps of a wheeled robot's control loop, in plain C with <math.h>: an attitude
 * filter, odometry, pure pursuit, two speed controllers and a barometer.
 *
 * main returns 0 only if the filter and the odometry found the truth.
 */
#include <math.h>

#include "bench/workload.h"

enum { STEPS = 100 };
static const float dt = 0.01f, track = 0.3f, two_pi = 6.2831853f;

static float q[4] = {1, 0, 0, 0}, x, y, heading = 2.5f;
static struct wheel {
    float speed, sum, error;
} wheels[2];
static volatile float roll, pitch, yaw, height;
static volatile int32_t duty[2];

static int32_t sensor(int32_t truth, int32_t noise)
{
    return truth + (int32_t)random_in(0, (uint32_t)(2 * noise)) - noise;
}

static void normalise(float *v, int n)
{
    float sum = 0;
    for (int i = 0; i < n; i++) {
        sum += v[i] * v[i];
    }
    float scale = 1 / sqrtf(sum);
    for (int i = 0; i < n; i++) {
        v[i] *= scale;
    }
}

/* Turns the estimate by the gyro's rates, and towards the gravity that the accelerometer feels. */
static void attitude(void)
{
    float g[3] = {(float)sensor(-3000, 60), (float)sensor(5000, 60), (float)sensor(15000, 60)};
    normalise(g, 3);
    float down[3] = {2 * (q[1] * q[3] - q[0] * q[2]), 2 * (q[0] * q[1] + q[2] * q[3]),
                     1 - 2 * (q[1] * q[1] + q[2] * q[2])};
    float turn[3];
    for (int i = 0, j = 1, k = 2; i < 3; j = k, k = i++) {
        turn[i] =
            ((float)sensor(0, 20) * 0.00106f + 8 * (g[j] * down[k] - g[k] * down[j])) * (dt / 2);
    }
    float w = q[0], a = q[1], b = q[2], c = q[3];
    q[0] -= a * turn[0] + b * turn[1] + c * turn[2];
    q[1] += w * turn[0] + b * turn[2] - c * turn[1];
    q[2] += w * turn[1] - a * turn[2] + c * turn[0];
    q[3] += w * turn[2] + a * turn[1] - b * turn[0];
    normalise(q, 4);
    roll = atan2f(down[1], down[2]);
    pitch = asinf(-down[0]);
    yaw = atan2f(2 * (q[0] * q[3] + q[1] * q[2]), 1 - 2 * (q[2] * q[2] + q[3] * q[3]));
}

static void odometry(void)
{
    for (int i = 0; i < 2; i++) {
        int32_t mm_per_second = 2000000 / sensor(i ? 3333 : 5000, 20);
        wheels[i].speed = (float)mm_per_second * 0.001f;
    }
    float ahead = (wheels[0].speed + wheels[1].speed) * (dt / 2);
    heading = fmodf(heading + (wheels[1].speed - wheels[0].speed) * dt / track + two_pi, two_pi);
    x += ahead * cosf(heading);
    y += ahead * sinf(heading);
}

static void drive(int side, float wanted)
{
    struct wheel *wheel = &wheels[side];
    float error = wanted - wheel->speed;
    wheel->sum += error * dt;
    float power = 0.8f * error + 2 * wheel->sum + 0.01f * (error - wheel->error) / dt;
    wheel->error = error;
    duty[side] = (int32_t)(1000 * (power > 1 ? 1 : power < -1 ? -1 : power));
}

static void pursue(float goal_x, float goal_y)
{
    float distance = hypotf(goal_x - x, goal_y - y);
    float curvature = 2 * sinf(atan2f(goal_y - y, goal_x - x) - heading) / distance;
    float speed = 0.6f * (1 - expf(-distance));
    drive(0, speed * (1 - curvature * track / 2));
    drive(1, speed * (1 + curvature * track / 2));
}

MEASURED void whole_step(int step)
{
    attitude();
    odometry();
    pursue(-2, -1);
    if (step % 4 == 0) {
        height = 44330 * (1 - powf((float)sensor(95000, 10) / 101325, 0.190295f));
    }
}

int main(void)
{
    restart_random();
    for (int step = 0; step < STEPS; step++) {
        whole_step(step);
    }
    return fabsf(roll - 0.3218f) > 0.01f || fabsf(pitch - 0.1875f) > 0.01f ||
           fabsf(heading - 3.167f) > 0.01f || fabsf(x + 0.468f) > 0.01f ||
           fabsf(y - 0.147f) > 0.01f || fabsf(height - 540.4f) > 2;
}
