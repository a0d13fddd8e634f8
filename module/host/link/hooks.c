#include "module/host/link/hooks.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "module/host/link/module.h"

/* Objects that hold only assembly do not say which float ABI they follow, so ask the compiler. */
static uint32_t features(const struct link *link, const struct image *elf)
{
    return features_of(elf, ends_with(link->command->multilib, "/hard"));
}

static uint32_t origin(const struct image *elf, const char *name)
{
    const struct symbol *symbol = image_symbol(elf, name);
    if (!symbol) {
        die("a module's script must define %s; start from keel-config --module --script", name);
    }
    return symbol->value;
}

strings module_ld_flags(const struct link *link)
{
    strings flags = {0};
    APPEND(flags, "--pic-veneer");
    /* The link is a static one, for which LTO would otherwise drop -fPIE. */
    if (link->command->plugin) {
        EXTEND(flags, "-plugin-opt=-linker-output-known", "-plugin-opt=-flinker-output=pie");
    }
    return flags;
}

/* One heap's blocks must not reach the other's functions. */
static void refuse_two_heaps(const struct image *elf, const char *output)
{
    static const char *const names[] = {"malloc", "free", "realloc", "memalign"};
    const char *imported = NULL, *own = NULL;
    for (size_t i = 0; i < COUNT(names); i++) {
        if (image_symbol(elf, text(IMPORT_PREFIX "%s", names[i]))) {
            imported = names[i];
        } else if (image_symbol(elf, names[i])) {
            own = names[i];
        }
    }
    if (imported && own) {
        die("%s imports %s, but its %s works on the module's own heap: add KEEL_IMPORT(%s)", output,
            imported, own, own);
    }
}

static const char *image_path(const char *output)
{
    int stem = (int)strlen(output) - (int)strlen(".elf");
    return ends_with(output, ".elf") ? text("%.*s.kmod", stem, output) : output;
}

void module_remove_old(const struct link *link)
{
    if (ends_with(link->command->output, ".elf")) {
        unlink(image_path(link->command->output));
    }
}

bool module_advise(const char *errors)
{
    if (strstr(errors, "undefined reference to `__tls_")) {
        fputs("keel: " NO_THREAD_LOCALS "\n", stderr);
        return true;
    }
    if (strstr(errors, "undefined reference")) {
        fputs("keel: a module calls a function of its host after KEEL_IMPORT(name)\n", stderr);
    }
    return false;
}

void module_finish(const struct link *link, const struct image *elf)
{
    const char *output = link->command->output;
    struct linked_module module = {.elf = elf, .name = output};
    module.origins[BASE_IMAGE] = origin(elf, "__keel_image");
    module.origins[BASE_WORKSPACE] = origin(elf, "__keel_workspace");
    refuse_two_heaps(elf, output);
    find_fixups(&module);
    const struct module_header *image = pack_module(&module, features(link, elf));

    if (!ends_with(output, ".elf")) {
        write_file(text("%s.elf", output), elf->file, elf->file_size);
    }
    write_file(image_path(output), image, image->size);
}
