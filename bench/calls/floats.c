/* Printing doubles: sensor readings, and values from all over the range. A long long is here too,
 * since picolibc's integer-only printf cannot print one. */
// lint: -DHAS_LONG_LONG=1
#include <stdio.h>

#include "bench/workload.h"
#include "sink.h"

#define LINE "%.3f x=%f y=%8.2f\n"

static char buffer[128];

MEASURED int call_snprintf_floats(const double *values)
{
    return snprintf(buffer, sizeof buffer, LINE, values[0], values[1], values[2]);
}

MEASURED int call_printf_floats(const double *values)
{
    return printf(LINE, values[0], values[1], values[2]);
}

MEASURED int call_snprintf_general(double value)
{
    return snprintf(buffer, sizeof buffer, "%g", value);
}

MEASURED int call_snprintf_extreme(double value)
{
    return snprintf(buffer, sizeof buffer, "%.15e", value);
}

MEASURED int call_snprintf_long_long(long long number)
{
    return snprintf(buffer, sizeof buffer, "%lld", number);
}

static double reading(void)
{
    return ((double)random_in(0, 60000) - 30000) / random_in(7, 3000);
}

static double any_double(void)
{
    union {
        uint64_t bits;
        double value;
    } number = {(uint64_t)random_in(1, 2046) << 52 | (uint64_t)random_state << 20};
    return number.value;
}

int main(void)
{
    restart_random();
    int wrong = puts("") < 0;
    for (int round = 0; round < 20; round++) {
        double values[] = {reading(), reading(), reading()};
        wrong |= call_snprintf_floats(values) != call_printf_floats(values);
        wrong |= call_snprintf_general(reading()) < 1;
        wrong |= call_snprintf_extreme(any_double()) < 21 || buffer[17] != 'e';
    }
    for (int round = 0; HAS_LONG_LONG && round < 20; round++) {
        wrong |= call_snprintf_long_long(random_in(1000, 9999) * 1000000007LL) != 13;
    }
    return wrong;
}
