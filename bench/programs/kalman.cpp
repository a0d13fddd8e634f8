// lint: -isystem/usr/include/eigen3
/* Eigen's fixed-size Kalman filter for a turning body: position and velocity in three axes, of
 * which the position is measured. The covariance is dense, and the models are mostly zeros. */
#include <Eigen/Dense>

#include "bench/workload.h"

#ifndef REAL
#define REAL float
#endif
template <int Rows, int Columns = Rows>
using Matrix = Eigen::Matrix<REAL, Rows, Columns>;

static Matrix<6, 1> state;
static Matrix<6> covariance, motion, motion_noise;
static Matrix<3, 6> sensor;
static Matrix<3> sensor_noise;

extern "C" __attribute__((noipa)) void whole_step(const Matrix<3, 1> &reading)
{
    state = motion * state;
    covariance = motion * covariance * motion.transpose() + motion_noise;
    Matrix<3> spread = sensor * covariance * sensor.transpose() + sensor_noise;
    Matrix<6, 3> gain = spread.llt().solve(sensor * covariance).transpose();
    state += gain * (reading - sensor * state);
    covariance -= gain * (sensor * covariance);
}

static REAL near(int truth)
{
    return REAL(truth * 1000 + int(random_in(0, 200)) - 100) / 1000;
}

int main()
{
    restart_random();
    const REAL dt = REAL(0.01);
    covariance.setIdentity();
    motion.setIdentity();
    motion.topRightCorner<3, 3>() = dt * Matrix<3>::Identity();
    motion.bottomRightCorner<3, 3>() =
        Eigen::AngleAxis<REAL>(dt, Matrix<3, 1>(REAL(0.6), REAL(0.48), REAL(0.64))).matrix();
    motion_noise = dt * dt * Matrix<6>::Identity();
    sensor.setIdentity();
    sensor_noise = dt * Matrix<3>::Identity();
    for (int step = 0; step < 20; step++) {
        whole_step({near(1), near(2), near(3)});
    }
    return !state.head<3>().isApprox(Matrix<3, 1>(1, 2, 3), REAL(0.05));
}
