/* Reading numbers from text: sensor readings, settings, and doubles from all over the range. */
#include <stdio.h>
#include <stdlib.h>

#include "bench/workload.h"

static char text[96];

MEASURED double call_strtod_reading(void)
{
    return strtod(text, NULL);
}

MEASURED float call_strtof_reading(void)
{
    return strtof(text, NULL);
}

MEASURED double call_strtod_extreme(void)
{
    return strtod(text, NULL);
}

MEASURED int call_sscanf_integers(unsigned *time, char *motor, int *speed, unsigned *flags)
{
    return sscanf(text, "%u motor=%7s speed=%d flags=%x", time, motor, speed, flags);
}

MEASURED int call_sscanf_floats(double *x, float *y, float *z)
{
    return sscanf(text, "$POS,%lf,%f,%f", x, y, z);
}

static int read_integers(void)
{
    int speed = (int)random_in(0, 6000) - 3000, speed_read;
    unsigned time = random_in(0, 60000) * 1000, flags = random_in(0, 4095), time_read, flags_read;
    char motor[8];
    snprintf(text, sizeof text, "%u motor=left speed=%d flags=%04x", time, speed, flags);
    return call_sscanf_integers(&time_read, motor, &speed_read, &flags_read) != 4 ||
           time_read != time || speed_read != speed || flags_read != flags;
}

static int read_floats(void)
{
    static const double units[] = {1, 10, 100, 1e3, 1e4};
    int decimals = (int)random_in(1, 4);
    double value = ((double)random_in(0, 60000) - 30000) / units[decimals], x;
    float y, z;
    snprintf(text, sizeof text, "%.*f", decimals, value);
    int wrong = call_strtod_reading() != value || call_strtof_reading() != (float)value;
    snprintf(text, sizeof text, "$POS,%.4f,%.*f,1.25e-2", value, decimals, value);
    return wrong || call_sscanf_floats(&x, &y, &z) != 3 || x != value || y != (float)value;
}

static int read_any_double(void)
{
    union {
        uint64_t bits;
        double value;
    } number = {(uint64_t)random_in(1, 2046) << 52 | (uint64_t)random_state << 20};
    snprintf(text, sizeof text, "%.16e", number.value);
    return call_strtod_extreme() != number.value;
}

int main(void)
{
    restart_random();
    int wrong = 0;
    for (int round = 0; round < 20; round++) {
        wrong |= read_integers();
        wrong |= read_floats();
        wrong |= read_any_double();
    }
    return wrong;
}
