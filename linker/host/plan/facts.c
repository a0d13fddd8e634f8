/* The facts that keel-run and keel-check read from an image. They outlive `strip`.
 *
 * The section .keel.target is not loaded, and holds NUL-terminated KEY=VALUE strings, which
 * write_facts lists. `core` is as -mcpu takes it, `qemu` is absent if no machine models the target,
 * and `handlers` has every name that a vector answers to. The front fills in `keel-uses` and
 * `libraries-use` with bytes of flash and RAM from ld's map; they are 0xffffffff if unknown.
 * .keel.stack is not loaded either, and holds the lines of KEEL_STACK_FACT.
 *
 * The commands and the runtime also rely on these symbols:
 *   __stack_bottom, __stack_top   The main stack. ARM7 has __irq_stack_bottom and so on too.
 *   __keel_initial_sp             The word of flash that start-up loads SP from.
 *   __keel_arguments              Two Thumb instructions that set argc and argv, on every core.
 *   __tls_image, __tls_data_size  The initial values of thread-local data, and their size.
 *   __tls_size, __tls_align       Their size with the zeroed part, and their alignment.
 *   __tls_block, __tls_pointer    The main thread's block, and the thread pointer for it. */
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
