/* The facts that keel-run and keel-check read from an image. They outlive `strip`. */
#include <string.h>

#include "linker/host/front/link.h"
#include "linker/host/script/vectors.h"

static void write_fact(FILE *out, const char *key, const char *value)
{
    const char *fact = text("%s=%s", key, value);
    for (size_t i = 0; i <= strlen(fact); i++) {
        fprintf(out, "BYTE(%d) ", fact[i]);
    }
    fputc('\n', out);
}

static const char *yes_or_no(bool value)
{
    return value ? "yes" : "no";
}

static const char *handler_names(const struct device *device)
{
    const char *names = "Reset_Handler";
    vectors all = vectors_of(device);
    for (size_t i = 0; i < all.count; i++) {
        for (const char **name = all.at[i].names.at; *name; name++) {
            names = text("%s %s", names, *name);
        }
    }
    return names;
}

char *facts_script(const struct link *link)
{
    const struct device *device = link->device;
    char *script;
    size_t size;
    FILE *out = open_memstream(&script, &size);
    fputs("SECTIONS { .keel.target 0 (INFO) : {\n", out);
    write_fact(out, "target", device->name);
    write_fact(out, "core", device->core);
    write_fact(out, "kind", device->is_board ? "board" : "part");
    if (device->qemu) {
        write_fact(out, "qemu", device->qemu);
    }
    write_fact(out, "semihosting", yes_or_no(link->options->semihosting));
    write_fact(out, "small", yes_or_no(link->options->small));
    write_fact(out, "startup", yes_or_no(!link->options->no_startup));
    write_fact(out, "flash", text("0x%x,0x%x", device->flash.origin, device->flash.size));
    write_fact(out, "ram", text("0x%x,0x%x", device->ram.origin, device->ram.size));
    write_fact(out, "handlers", handler_names(device));
    write_fact(out, "keel-uses", usage_unknown);
    write_fact(out, "libraries-use", usage_unknown);
    fputs("} }\n", out);
    fclose(out);
    return script;
}
