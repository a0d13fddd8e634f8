#include "linker/host/config/options.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "module/host/config.h"

const char *const stack_names[STACK_COUNT] = {"main", "irq", "fiq", "svc", "abt", "und"};

/* The panic path needs the first, and ARM7's fault entry the second. */
enum { LEAST_MAIN_STACK = 256, LEAST_MODE_STACK = 64, MOST_DEFAULT_STACK = 4096 };

struct word {
    const char *name;  /* up to the '=' */
    const char *value; /* after it, or NULL */
};

static bool is_switch(const struct word *word, const char *name)
{
    bool matches = strcmp(word->name, name) == 0;
    if (matches && word->value) {
        die("%s takes no value", name);
    }
    return matches;
}

static bool has_value(const struct word *word, const char *name)
{
    bool matches = strcmp(word->name, name) == 0;
    if (matches && (!word->value || !*word->value)) {
        die("%s needs a value, as in %s=VALUE", name, name);
    }
    return matches;
}

static uint32_t size_of(const struct word *word)
{
    uint32_t size;
    if (!parse_size(word->value, &size)) {
        die("%s=%s: not a size; write one such as 2048, 0x800 or 2K", word->name, word->value);
    }
    return size;
}

/* Returns whether the value is `other` rather than `usual`. */
static bool choice_of(const struct word *word, const char *usual, const char *other)
{
    if (strcasecmp(word->value, usual) != 0 && strcasecmp(word->value, other) != 0) {
        die("%s=%s: choose %s or %s", word->name, word->value, usual, other);
    }
    return strcasecmp(word->value, other) == 0;
}

/* The link may run in another folder. */
static const char *path_of(struct word *word)
{
    const char *path = realpath(word->value, NULL);
    if (!path) {
        die("%s=%s: %s", word->name, word->value, strerror(errno));
    }
    return word->value = path;
}

static bool read_output(struct options *options, const struct word *word)
{
    static const char *const names[] = {"--cflags",     "--cxxflags", "--libs",
                                        "--script",     "--describe", "--list",
                                        "--pkg-config", "--makefile", "--cmake-toolchain"};
    for (unsigned i = 0; i < COUNT(names); i++) {
        if (is_switch(word, names[i])) {
            options->output |= 1U << i;
            return true;
        }
    }
    return false;
}

static bool read_stack(struct options *options, const struct word *word)
{
    for (int i = 0; i < STACK_COUNT; i++) {
        if (has_value(word, i == STACK_MAIN ? "--stack" : text("--%s-stack", stack_names[i]))) {
            uint32_t size = size_of(word);
            uint32_t least = i == STACK_MAIN ? LEAST_MAIN_STACK : LEAST_MODE_STACK;
            if (size < least) {
                die("%s=%s: a panic needs at least %u bytes", word->name, word->value, least);
            }
            options->stack[i] = size > UINT32_MAX - 7 ? size : (size + 7) & ~7U;
            return true;
        }
    }
    return false;
}

static bool read_device_option(struct device_request *request, struct word *word)
{
    if (has_value(word, "--rules")) {
        APPEND(request->rules_files, path_of(word));
    } else if (has_value(word, "--set")) {
        APPEND(request->properties, word->value);
    } else if (has_value(word, "--cmsis-header")) {
        request->cmsis_header = path_of(word);
    } else if (has_value(word, "--bootloader")) {
        request->reserved_start = size_of(word);
    } else if (has_value(word, "--settings")) {
        request->reserved_end = size_of(word);
    } else {
        return false;
    }
    return true;
}

static const char *float_abi_of(const struct word *word)
{
    static const char *const names[] = {"soft", "softfp", "hard"};
    for (size_t i = 0; i < COUNT(names); i++) {
        if (strcasecmp(word->value, names[i]) == 0) {
            return names[i];
        }
    }
    die("%s=%s: choose soft, softfp or hard", word->name, word->value);
}

static bool read_runtime_option(struct options *options, struct word *word)
{
    if (is_switch(word, "--small")) {
        options->small = true;
    } else if (is_switch(word, "--no-startup")) {
        options->no_startup = true;
    } else if (is_switch(word, "--no-destructors")) {
        options->no_destructors = true;
    } else if (is_switch(word, "--semihosting")) {
        options->semihosting = true;
    } else if (is_switch(word, "--module")) {
        options->module = options->no_startup = true;
    } else if (has_value(word, "--module-heap")) {
        options->module_heap = size_of(word);
    } else if (has_value(word, "--stack-guard")) {
        options->no_guard = choice_of(word, "on", "off");
    } else if (has_value(word, "--printf")) {
        options->integer_printf = choice_of(word, "float", "int");
    } else if (strcmp(word->name, "--heap-only") == 0) {
        bool own_lock = word->value && choice_of(word, "masking", "own-lock");
        options->heap_only = own_lock ? "heap-only-own-lock" : "heap-only";
    } else if (has_value(word, "--heap")) {
        options->bump_heap = choice_of(word, "auto", "bump");
    } else if (has_value(word, "--panic")) {
        options->halt_on_panic = choice_of(word, "reset", "halt");
    } else if (has_value(word, "--float-abi")) {
        options->float_abi = float_abi_of(word);
    } else if (strcmp(word->name, "--check") == 0) {
        options->check = true;
        options->check_facts = word->value && has_value(word, "--check") ? path_of(word) : NULL;
    } else if (has_value(word, "--use-script")) {
        options->script = path_of(word);
    } else {
        return false;
    }
    return true;
}

static void read_word(struct options *options, const char *typed)
{
    if (typed[0] != '-') {
        if (options->request.name) {
            die("two targets: %s and %s", options->request.name, typed);
        }
        options->request.name = typed;
        APPEND(options->for_link, typed);
        return;
    }
    const char *equals = strchrnul(typed, '=');
    struct word word = {text("%.*s", (int)(equals - typed), typed), *equals ? equals + 1 : NULL};
    if (read_output(options, &word)) {
        return;
    }
    if (!read_stack(options, &word) && !read_device_option(&options->request, &word) &&
        !read_runtime_option(options, &word)) {
        die("unknown option %s; keel-config --help lists them", typed);
    }
    APPEND(options->for_link, word.value ? text("%s=%s", word.name, word.value) : typed);
}

static void settle_stacks(struct options *options)
{
    const struct device *device = options->device;
    uint32_t usual = (device->ram.size / 4) & ~7U;
    usual = usual < MOST_DEFAULT_STACK ? usual : MOST_DEFAULT_STACK;
    const uint32_t defaults[STACK_COUNT] = {usual, usual / 4, usual / 8, usual / 8, 0, 0};

    uint64_t total = 0;
    for (int i = 0; i < STACK_COUNT; i++) {
        if (i != STACK_MAIN && device->architecture != ARMV4T) {
            if (options->stack[i]) {
                die("--%s-stack is for ARM7; %s has one stack", stack_names[i], device->name);
            }
        } else if (!options->stack[i]) {
            options->stack[i] =
                defaults[i] > LEAST_MODE_STACK ? defaults[i] & ~7U : LEAST_MODE_STACK;
        }
        total += options->stack[i];
    }
    if (total > device->ram.size) {
        die("a stack of %llu bytes overflows the %u bytes of RAM in %s", (unsigned long long)total,
            device->ram.size, device->name);
    }
}

struct options *options_read(const char *root, strings words)
{
    struct options *options = allocate(1, sizeof *options);
    options->root = root;
    options->module_heap = DEFAULT_MODULE_HEAP;
    for (size_t i = 0; i < words.count; i++) {
        read_word(options, words.at[i]);
    }
    if (options->output & (PRINT_LIST | PRINT_MAKEFILE | PRINT_TOOLCHAIN)) {
        return options;
    }
    if (!options->request.name) {
        die("name a board or a part; keel-config --list shows them");
    }
    if (options->heap_only && (options->bump_heap || options->no_startup || options->module)) {
        die("--heap-only does not go with --heap=bump, --no-startup or --module");
    }
    const struct device *device = options->device = device_find(root, &options->request);
    options->semihosting |= device->is_board;
    if (!options->float_abi) {
        options->float_abi = device->has_fpu ? "hard" : "soft";
    } else if (!device->has_fpu && strcmp(options->float_abi, "soft") != 0) {
        die("--float-abi=%s: %s has no FPU", options->float_abi, device->name);
    }
    settle_stacks(options);
    return options;
}

char *options_pack(const struct options *options)
{
    char *packed;
    size_t size;
    FILE *out = open_memstream(&packed, &size);
    for (size_t i = 0; i < options->for_link.count; i++) {
        fputs(i ? ":" : "", out);
        for (const char *c = options->for_link.at[i]; *c; c++) {
            bool plain = isalnum((unsigned char)*c) || strchr("-_./=", *c);
            fprintf(out, plain ? "%c" : "+%02x", (unsigned char)*c);
        }
    }
    fclose(out);
    return packed;
}

strings options_unpack(const char *packed)
{
    strings words = {0};
    char *rest = text("%s", packed);
    for (char *word; (word = strsep(&rest, ":"));) {
        char *out = word;
        for (const char *c = word; *c; c++) {
            if (*c == '+' && c[1] && c[2]) {
                *out++ = (char)strtol((char[]){c[1], c[2], 0}, NULL, 16);
                c += 2;
            } else {
                *out++ = *c;
            }
        }
        *out = '\0';
        APPEND(words, word);
    }
    return words;
}
