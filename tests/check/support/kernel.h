#pragma once

#include <stdint.h>

typedef void task_function(void *);

struct attributes {
    uint32_t before[5], stack_size;
};

void xTaskCreate(task_function *pxTaskCode, const char *name, uint16_t usStackDepth);
void osThreadNew(task_function *entry, void *argument, const struct attributes *attributes);
void start_kernel(void);
