#include "host/kernels.h"

#include <string.h>

static bool uses_heap_ram(const struct image *image)
{
    return image_symbol(image, "malloc") || image_symbol(image, "_Znwj") ||
           image_symbol(image, "keel_heap_main") || image_symbol(image, "__keel_take_forever");
}

/* The input that defines `function`, if it refers to where the heap starts. */
static const char *taker_of_heap_ram(const struct image *image, input_symbols inputs,
                                     const char *function)
{
    static const char *const ends[] = {"_end", "end", "__RAM_segment_used_end__"};
    const struct input_symbol *defined = inputs_find(inputs, function, "TW"), *use;
    const struct symbol *heap = image_symbol(image, "_end");
    for (size_t i = 0; defined && heap && uses_heap_ram(image) && i < COUNT(ends); i++) {
        const struct symbol *given = image_symbol(image, ends[i]);
        for (input_symbols rest = inputs; (use = inputs_find(rest, ends[i], "U"));) {
            if (given && given->value == heap->value &&
                strcmp(input_place(use), input_place(defined)) == 0) {
                return input_place(defined);
            }
            rest = inputs_after(rest, use);
        }
    }
    return NULL;
}

/* Most vendors' projects have an _sbrk, which does no harm unless something calls it. */
static bool is_called(const struct image *image, const char *name)
{
    const struct symbol *function = image_symbol(image, name);
    relocations all = function ? image_relocations(image) : (relocations){0};
    for (size_t i = 0; i < all.count; i++) {
        if (all.at[i].target == function->value && all.at[i].type != R_ARM_NONE) {
            return true;
        }
    }
    return false;
}

static void find_overlaps(const struct image *image, input_symbols inputs, link_faults *found)
{
    const char *file = taker_of_heap_ram(image, inputs, "_tx_initialize_low_level");
    if (file) {
        APPEND(*found, (struct link_fault){
                           "overlap", "overlap",
                           text("%s gives ThreadX the RAM from _end, which is the heap", file),
                           "store the address of an array in _tx_initialize_unused_memory", false});
    }
    file = taker_of_heap_ram(image, inputs, "_sbrk");
    if (file && !inputs_find(inputs, "malloc", "TW") && is_called(image, "_sbrk")) {
        APPEND(*found,
               (struct link_fault){
                   "overlap", "_sbrk",
                   text("the _sbrk in %s hands out the RAM from _end, which is the heap", file),
                   "remove it, or have its callers use malloc", false});
    }
}

void find_kernel_faults(const struct image *image, input_symbols inputs, link_faults *found)
{
    find_overlaps(image, inputs, found);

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
