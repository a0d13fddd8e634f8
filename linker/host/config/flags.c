#include "linker/host/config/flags.h"

#include <ctype.h>
#include <string.h>

#include "linker/host/config/toolchain.h"
#include "module/host/config.h"

static void add_words(strings *flags, const char *words)
{
    char *rest = text("%s", words);
    for (const char *word; (word = split_off(&rest, " "));) {
        APPEND(*flags, word);
    }
}

static void add_each(strings *flags, const char *flag, strings paths)
{
    for (size_t i = 0; i < paths.count; i++) {
        APPEND(*flags, text("%s%s", flag, paths.at[i]));
    }
}

/* The project keeps its own flags. The specs file puts the heap ahead of every library. */
static strings heap_only_flags(unsigned output, struct places places)
{
    strings flags = {0};
    if (output & (PRINT_CFLAGS | PRINT_CXXFLAGS)) {
        /* Last, so that keel's wrappers of the toolchain's headers go unused. */
        APPEND(flags, text("-idirafter%s", places.include));
    }
    if (output & PRINT_LIBS) {
        EXTEND(flags, text("-B%s/", places.library), "--specs=heap-only.specs");
    }
    return flags;
}

static void add_clang_flags(strings *flags, const struct options *options, unsigned output)
{
    /* The GNU toolchain's libraries have short enums. */
    add_words(flags, "--target=arm-none-eabi -fshort-enums");
    if (output & (PRINT_CFLAGS | PRINT_CXXFLAGS)) {
        /* clang's own headers, for the language, come between these two. */
        struct headers headers = toolchain_headers(options, output & PRINT_CXXFLAGS);
        APPEND(*flags, "-nostdlibinc");
        add_each(flags, "-isystem", headers.cxx);
        add_each(flags, "-idirafter", headers.c);
    }
    if (output & PRINT_LIBS) {
        APPEND(*flags, "-fuse-ld=lld");
        add_each(flags, "-L", toolchain_libraries(options));
    }
}

strings driver_flags(const struct options *options, unsigned output, struct places places)
{
    if (options->heap_only) {
        return heap_only_flags(output, places);
    }
    strings flags = {0};
    add_words(&flags, options->device->cpu_flags);
    APPEND(flags, text("-mfloat-abi=%s", options->float_abi));
    /* With -flto the code is generated at the link, so these belong to --libs too. */
    add_words(&flags, "-ffunction-sections -fdata-sections");
    /* keel-check needs types, and keel-run lines. It costs no flash, and a later -g0 undoes it. */
    APPEND(flags, "-g");
    if (options->sanitize) {
        extend(&flags, sanitize_compiler_flags(options));
    }
    if (options->module) {
        add_words(&flags, MODULE_FLAGS);
    }
    if (output & (PRINT_CFLAGS | PRINT_CXXFLAGS)) {
        APPEND(flags, text("-isystem%s", places.include));
    }
    if (output & PRINT_CXXFLAGS) {
        add_words(&flags, "-fno-rtti -fno-exceptions");
        /* GCC's check stops correct C++. Letting the runtime weed that out doubles the flash. */
        add_if(&flags, options->sanitize, "-fno-sanitize=alignment");
        if (options->no_destructors) {
            APPEND(flags, options->clang ? "-fno-c++-static-destructors" : "-fno-use-cxa-atexit");
        }
    }
    if (options->clang) {
        add_clang_flags(&flags, options, output);
    }
    if (output & PRINT_LIBS) {
        APPEND(flags, "-nostdlib");
    }
    return flags;
}

void write_flags(FILE *out, strings flags, char separator)
{
    for (size_t i = 0; i < flags.count; i++) {
        for (const char *c = flags.at[i]; *c; c++) {
            bool plain = *c & 0x80 || isalnum(*c) || strchr("/._-+@:=,~%", *c);
            fprintf(out, plain ? "%c" : "\\%c", *c);
        }
        fputc(i + 1 < flags.count ? separator : '\n', out);
    }
}
