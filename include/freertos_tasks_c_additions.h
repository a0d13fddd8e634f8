/* FreeRTOS's tasks.c includes a file of this name, once <keel/freertos.h> has asked it to. */
#include <keel/freertos_tasks.h>
