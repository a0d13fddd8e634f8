/* qsort of a filter's window and of a laser scan. */
#include <stdlib.h>

#include "bench/workload.h"

static int ranges[360];

static int by_range(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

MEASURED void call_qsort_window(size_t count)
{
    qsort(ranges, count, sizeof *ranges, by_range);
}

MEASURED void call_qsort_scan(size_t count)
{
    qsort(ranges, count, sizeof *ranges, by_range);
}

static int sort(void (*call)(size_t), size_t count)
{
    for (size_t i = 0; i < count; i++) {
        ranges[i] = (int)random_in(100, 12000);
    }
    call(count);
    int wrong = 0;
    for (size_t i = 1; i < count; i++) {
        wrong |= ranges[i - 1] > ranges[i];
    }
    return wrong;
}

int main(void)
{
    restart_random();
    int wrong = sort(call_qsort_scan, sizeof ranges / sizeof *ranges);
    for (int round = 0; round < 20; round++) {
        wrong |= sort(call_qsort_window, 9);
    }
    return wrong;
}
