#include "host/kernels.h"

#include <string.h>

static bool uses_heap_ram(const struct image *image)
{
    return image_symbol(image, "malloc") || image_symbol(image, "_Znwj") ||
           image_symbol(image, "keel_heap_main") || image_symbol(image, "__keel_take_forever");
}

/* The input that sets ThreadX up, if it refers to `name`. */
static const char *threadx_start_using(input_symbols inputs, const char *name)
{
    const struct input_symbol *start = inputs_find(inputs, "_tx_initialize_low_level", "T"), *use;
    for (; start && (use = inputs_find(inputs, name, "U")); inputs = inputs_after(inputs, use)) {
        if (strcmp(input_place(use), input_place(start)) == 0) {
            return input_place(start);
        }
    }
    return NULL;
}

void find_kernel_faults(const struct image *image, input_symbols inputs, link_faults *found)
{
    static const char *const ends[] = {"_end", "end", "__RAM_segment_used_end__"};
    const struct symbol *heap = image_symbol(image, "_end");
    for (size_t i = 0; i < COUNT(ends); i++) {
        const char *file = threadx_start_using(inputs, ends[i]);
        const struct symbol *given = image_symbol(image, ends[i]);
        if (file && heap && given && given->value == heap->value && uses_heap_ram(image)) {
            APPEND(*found,
                   (struct link_fault){
                       "overlap", "overlap",
                       text("%s gives ThreadX the RAM from %s, which is the heap", file, ends[i]),
                       "store the address of an array in _tx_initialize_unused_memory", false});
        }
    }

    static const struct {
        const char *sign, *name, *remedy;
    } kernels[] = {
        {"vTaskSwitchContext", "FreeRTOS",
         "add #include <keel/freertos.h> as the last line of FreeRTOSConfig.h"},
        {"_tx_thread_schedule", "ThreadX",
         "add the port in keel's examples/threadx (docs/rtos.md)"},
    };
    bool ported = image_symbol(image, "keel_task_switch") || image_symbol(image, "keel_tls_switch");
    for (size_t i = 0; i < COUNT(kernels) && !ported; i++) {
        if (image_symbol(image, kernels[i].sign)) {
            APPEND(*found, (struct link_fault){"rtos", "rtos",
                                               text("%s's tasks would share errno and thread-local "
                                                    "data, and have no stack guards",
                                                    kernels[i].name),
                                               kernels[i].remedy, false});
        }
    }
}
