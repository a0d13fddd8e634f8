/* keel-config's --describe and --list. */
#include <stdio.h>

#include "linker/host/devices/catalogue.h"

static void print_region(const struct region *region, const char *use)
{
    printf("%-11s 0x%08x-0x%08x %7s  %s\n", region->name, region->origin,
           region->origin + region->size - 1, format_size(region->size), use);
}

static void print_memory(const struct device *device)
{
    print_region(&device->flash,
                 device->bootloader_size ? "the image, above a bootloader" : "the image");
    print_region(&device->ram, "the stack, data and the heap");
    for (size_t i = 0; i < device->banks.count; i++) {
        const struct bank *bank = &device->banks.at[i];
        const char *name = bank->region.name;
        print_region(&bank->region, bank->kind == BANK_KEPT
                                        ? text(".%s, which start-up never touches", name)
                                        : text(".%s_data, .%s_bss, .%s_text", name, name, name));
    }
    if (device->guard.size != 0) {
        print_region(&device->guard, "no access, to catch a stack overflow");
    }
}

static void print_words(const char *label, strings words)
{
    for (size_t i = 0; i < words.count; i++) {
        printf("%-11s %s\n", label, words.at[i]);
    }
}

void device_describe(const struct device *device)
{
    printf("target      %s, a %s\n", device->name, device->is_board ? "board" : "part");
    printf("core        %s%s%s%s\n", device->core, device->has_fpu ? ", FPU" : "",
           device->has_mpu ? ", MPU" : "", device->has_vtor ? ", VTOR" : "");
    printf("flags       %s\n", device->cpu_flags);
    print_memory(device);
    if (device->interrupt_count != 0) {
        printf("interrupts  %u, %s\n", device->interrupt_count,
               device->interrupts.count != 0
                   ? "with the vendor's names, which --script lists"
                   : "as IRQn_Handler; --cmsis-header adds the vendor's names");
    }
    if (device->qemu != NULL) {
        printf("qemu        %s\n", device->qemu);
    }
    if (device->bits != 0) {
        printf("sets        0x%x at 0x%08x, during start-up\n", device->bits, device->bits_address);
    }
    print_words("quirk", device->quirks);
    print_words("note", device->notes);
}

void device_list(const char *root, const struct device_request *request)
{
    rules all = load_rules(root, request->rules_files);
    entries known =
        entries_from(&all, request->name != NULL ? lower_case(text("%s", request->name)) : "");
    if (known.count == 0) {
        die("no target's name starts with '%s'", request->name);
    }
    for (size_t i = 0; i < known.count; i++) {
        printf("%-18s %s\n", known.at[i].name, entry_summary(&all, known.at[i]));
    }
}
