/* The facts that keel-run and keel-check read from an image. They outlive `strip`. */
#include <string.h>

#include "linker/host/plan/plan.h"
#include "linker/host/script/vectors.h"

/* Four bytes at a time, since a script has no strings and the handlers' names are many. */
static void write_fact(FILE *out, const char *key, const char *value)
{
    const unsigned char *fact = (const unsigned char *)text("%s=%s", key, value);
    size_t size = strlen((const char *)fact) + 1, at = 0;
    fprintf(out, "        /* %s */", key);
    for (; at + 4 <= size; at += 4) {
        fprintf(out, "%sLONG(0x%02x%02x%02x%02x)", at % 20 ? " " : "\n        ", fact[at + 3],
                fact[at + 2], fact[at + 1], fact[at]);
    }
    for (; at < size; at++) {
        fprintf(out, " BYTE(%d)", fact[at]);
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

void write_facts(FILE *out, const struct options *options)
{
    const struct device *device = options->device;
    fputs("\nSECTIONS\n{\n    .keel.target 0 (INFO) :\n    {\n", out);
    write_fact(out, "target", device->name);
    write_fact(out, "core", device->core);
    write_fact(out, "fpu", yes_or_no(device->has_fpu));
    write_fact(out, "kind", device->is_board ? "board" : "part");
    if (device->qemu) {
        write_fact(out, "qemu", device->qemu);
    }
    write_fact(out, "semihosting", yes_or_no(options->semihosting));
    write_fact(out, "small", yes_or_no(options->small));
    write_fact(out, "sanitize", yes_or_no(options->sanitize));
    write_fact(out, "startup", yes_or_no(!options->no_startup));
    write_fact(out, "flash", text("0x%x,0x%x", device->flash.origin, device->flash.size));
    write_fact(out, "ram", text("0x%x,0x%x", device->ram.origin, device->ram.size));
    write_fact(out, "handlers", handler_names(device));
    write_fact(out, "keel-uses", USAGE_UNKNOWN);
    write_fact(out, "libraries-use", USAGE_UNKNOWN);
    fputs("    }\n}\n", out);
}
