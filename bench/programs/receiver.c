/* A GPS receiver's front end: parses sentences and settings, filters, and logs with a date. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const char *volatile sentences[] = {
    "$GPGGA,123519,4807.038,N,01131.000,E,1,08,0.9,545.4,M",
    "$GPGGA,123520,4807.041,N,01131.004,E,1,07,1.1,547.9,M",
    "$GPGGA,123521,4807.043,N,01131.009,E,1,08,0.9,544.8,M",
};
static const char *volatile settings = "gain=1.25e-2 rate=0x32";

static int by_height(const void *left, const void *right)
{
    float a = *(const float *)left, b = *(const float *)right;
    return (a > b) - (a < b);
}

int main(void)
{
    float heights[3];
    double latitude = 0;
    unsigned satellites = 0;
    for (int i = 0; i < 3; i++) {
        if (sscanf(sentences[i], "$GPGGA,%*6d,%lf,%*c,%*f,%*c,%*d,%u,%*f,%f", &latitude,
                   &satellites, &heights[i]) != 3) {
            return 1;
        }
    }
    qsort(heights, 3, sizeof *heights, by_height);

    char *rest;
    double gain = strtod(strchr(settings, '=') + 1, &rest);
    long rate = strtol(strchr(rest, '=') + 1, NULL, 0);
    srand(satellites);
    time_t when = 1798761600 + rate + rand() % 5;
    const struct tm *date = gmtime(&when);

    char *line = malloc(96);
    snprintf(line, 96, "%04d-%02d-%02d %.3f %.1f m, gain %g", date->tm_year + 1900,
             date->tm_mon + 1, date->tm_mday, latitude, (double)heights[1], gain);
    puts(line);
    int wrong = strcmp(line, "2027-01-01 4807.043 545.4 m, gain 0.0125") != 0;
    free(line);
    return wrong;
}
