/* Debian's cJSON: a document is built, printed, parsed, compared and freed.
 * cJSON prints a number with %1.15g and reads it back with sscanf, so each runtime gets both. */
#include <stdlib.h>

#include "bench/workload.h"

#ifndef WAYPOINTS
#define WAYPOINTS 24
#endif

/* As much of cJSON's interface as this needs, so that it can be checked without cJSON's source. */
typedef struct cJSON cJSON;
cJSON *cJSON_CreateObject(void);
cJSON *cJSON_AddArrayToObject(cJSON *, const char *name);
cJSON *cJSON_AddNumberToObject(cJSON *, const char *name, double);
cJSON *cJSON_AddStringToObject(cJSON *, const char *name, const char *);
int cJSON_AddItemToArray(cJSON *, cJSON *item);
char *cJSON_PrintUnformatted(const cJSON *);
cJSON *cJSON_Parse(const char *);
int cJSON_Compare(const cJSON *, const cJSON *, int is_case_sensitive);
void cJSON_Delete(cJSON *);

static cJSON *route(int length)
{
    static const char *const actions[] = {"pass", "wait for the door", "dock", "say \"hello\""};
    cJSON *document = cJSON_CreateObject();
    cJSON_AddStringToObject(document, "robot", "warehouse-carrier-07");
    cJSON_AddNumberToObject(document, "time_ms", random_in(0, 60000) * 1000);
    cJSON *points = cJSON_AddArrayToObject(document, "waypoints");
    while (length--) {
        cJSON *point = cJSON_CreateObject();
        cJSON_AddNumberToObject(point, "id", length);
        cJSON_AddNumberToObject(point, "x", random_in(0, 60000) / 1000.0);
        /* A value that was computed needs every digit. */
        cJSON_AddNumberToObject(point, "y", random_in(0, 60000) / 997.0);
        cJSON_AddStringToObject(point, "action", actions[random_in(0, 3)]);
        cJSON_AddItemToArray(points, point);
    }
    return document;
}

static int round_trip(int length)
{
    cJSON *sent = route(length);
    char *text = cJSON_PrintUnformatted(sent);
    cJSON *received = cJSON_Parse(text);
    int wrong = !cJSON_Compare(sent, received, 1);
    cJSON_Delete(sent);
    cJSON_Delete(received);
    free(text);
    return wrong;
}

MEASURED int whole_message(void)
{
    return round_trip(1);
}

MEASURED int whole_document(void)
{
    return round_trip(WAYPOINTS);
}

int main(void)
{
    restart_random();
    int wrong = 0;
    for (int i = 0; i < 20; i++) {
        wrong |= whole_message();
    }
    return wrong | whole_document();
}
