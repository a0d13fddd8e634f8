#include "linker/host/config/options.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "host/command_line.h"
#include "host/system.h"
#include "module/host/config.h"

const char *const stack_names[STACK_COUNT] = {"main", "irq", "fiq", "svc", "abt", "und"};

/* The panic path needs the first, and ARM7's fault entry the second. */
enum { LEAST_MAIN_STACK = 256, LEAST_MODE_STACK = 64, MOST_DEFAULT_STACK = 4096 };

/* An option's id says which of the functions below reads it. An output's id also holds its bit. */
enum { READ_STACK = 2, READ_DEVICE, READ_BUILD, READ_RUNTIME, READ_OUTPUT = 1 << 16 };

static const struct option table[] = {
    {"cflags", no_argument, NULL, READ_OUTPUT | PRINT_CFLAGS},
    {"cxxflags", no_argument, NULL, READ_OUTPUT | PRINT_CXXFLAGS},
    {"libs", no_argument, NULL, READ_OUTPUT | PRINT_LIBS},
    {"script", no_argument, NULL, READ_OUTPUT | PRINT_SCRIPT},
    {"describe", no_argument, NULL, READ_OUTPUT | PRINT_DESCRIPTION},
    {"list", no_argument, NULL, READ_OUTPUT | PRINT_LIST},
    {"pkg-config", no_argument, NULL, READ_OUTPUT | PRINT_PKG_CONFIG},
    {"makefile", no_argument, NULL, READ_OUTPUT | PRINT_MAKEFILE},
    {"cmake-toolchain", no_argument, NULL, READ_OUTPUT | PRINT_TOOLCHAIN},
    {"export", required_argument, NULL, READ_OUTPUT | EXPORT},

    {"stack", required_argument, NULL, READ_STACK},
    {"irq-stack", required_argument, NULL, READ_STACK},
    {"fiq-stack", required_argument, NULL, READ_STACK},
    {"svc-stack", required_argument, NULL, READ_STACK},
    {"abt-stack", required_argument, NULL, READ_STACK},
    {"und-stack", required_argument, NULL, READ_STACK},

    {"rules", required_argument, NULL, READ_DEVICE},
    {"set", required_argument, NULL, READ_DEVICE},
    {"cmsis-header", required_argument, NULL, READ_DEVICE},
    {"bootloader", required_argument, NULL, READ_DEVICE},
    {"settings", required_argument, NULL, READ_DEVICE},

    {"compiler", required_argument, NULL, READ_BUILD},
    {"float-abi", required_argument, NULL, READ_BUILD},
    {"use-script", required_argument, NULL, READ_BUILD},
    {"no-startup", no_argument, NULL, READ_BUILD},
    {"heap-only", optional_argument, NULL, READ_BUILD},
    {"check", optional_argument, NULL, READ_BUILD},
    {"module", no_argument, NULL, READ_BUILD},
    {"module-heap", required_argument, NULL, READ_BUILD},

    {"small", no_argument, NULL, READ_RUNTIME},
    {"printf", required_argument, NULL, READ_RUNTIME},
    {"heap", required_argument, NULL, READ_RUNTIME},
    {"no-destructors", no_argument, NULL, READ_RUNTIME},
    {"semihosting", no_argument, NULL, READ_RUNTIME},
    {"console", required_argument, NULL, READ_RUNTIME},
    {"sanitize", no_argument, NULL, READ_RUNTIME},
    {"panic", required_argument, NULL, READ_RUNTIME},
    {"faults", required_argument, NULL, READ_RUNTIME},
    {"stack-guard", required_argument, NULL, READ_RUNTIME},
    {"null-guard", required_argument, NULL, READ_RUNTIME},
    {"divide-trap", required_argument, NULL, READ_RUNTIME},
    {"unprivileged", no_argument, NULL, READ_RUNTIME},
    {0},
};

static bool is(const struct argument *option, const char *name)
{
    return strcmp(option->name, name) == 0;
}

static uint32_t size_of(const struct argument *option)
{
    uint32_t size;
    if (!parse_size(option->value, &size)) {
        die("%s=%s: not a size; write one such as 2048, 0x800 or 2K", option->name, option->value);
    }
    return size;
}

/* Returns whether the value is `other` rather than `usual`. */
static bool choice_of(const struct argument *option, const char *usual, const char *other)
{
    if (!same_ignoring_case(option->value, usual) && !same_ignoring_case(option->value, other)) {
        die("%s=%s: choose %s or %s", option->name, option->value, usual, other);
    }
    return same_ignoring_case(option->value, other);
}

/* The link may run in another folder. */
static const char *path_of(struct argument *option)
{
    const char *path = absolute_path(option->value);
    if (!path) {
        die("%s=%s: %s", option->name, option->value, strerror(errno));
    }
    return option->value = path;
}

static void read_stack(struct options *options, const struct argument *option)
{
    int which = STACK_COUNT - 1;
    while (which != STACK_MAIN && !is(option, text("--%s-stack", stack_names[which]))) {
        which--;
    }
    uint32_t size = size_of(option);
    uint32_t least = which == STACK_MAIN ? LEAST_MAIN_STACK : LEAST_MODE_STACK;
    if (size < least) {
        die("%s=%s: a panic needs at least %u bytes", option->name, option->value, least);
    }
    options->stack_is_given[which] = true;
    options->stack[which] = size > UINT32_MAX - 7 ? size : (size + 7) & ~7U;
}

static void read_device_option(struct device_request *request, struct argument *option)
{
    if (is(option, "--rules")) {
        APPEND(request->rules_files, path_of(option));
    } else if (is(option, "--set")) {
        APPEND(request->properties, option->value);
    } else if (is(option, "--cmsis-header")) {
        request->cmsis_header = path_of(option);
    } else if (is(option, "--bootloader")) {
        request->reserved_start = size_of(option);
    } else if (is(option, "--settings")) {
        request->reserved_end = size_of(option);
    }
}

static const char *float_abi_of(const struct argument *option)
{
    static const char *const names[] = {"soft", "softfp", "hard"};
    for (size_t i = 0; i < COUNT(names); i++) {
        if (same_ignoring_case(option->value, names[i])) {
            return names[i];
        }
    }
    die("%s=%s: choose soft, softfp or hard", option->name, option->value);
}

static void read_build_option(struct options *options, struct argument *option)
{
    if (is(option, "--compiler")) {
        options->clang = choice_of(option, "gcc", "clang");
    } else if (is(option, "--float-abi")) {
        options->float_abi = float_abi_of(option);
    } else if (is(option, "--use-script")) {
        options->script = path_of(option);
    } else if (is(option, "--no-startup")) {
        options->no_startup = true;
    } else if (is(option, "--heap-only")) {
        if (option->value) {
            choice_of(option, "masking", "own-lock"); /* the heap finds that out by itself */
        }
        options->heap_only = true;
    } else if (is(option, "--check")) {
        options->check = true;
        options->check_facts = option->value ? path_of(option) : NULL;
    } else if (is(option, "--module")) {
        options->module = options->no_startup = true;
    } else if (is(option, "--module-heap")) {
        options->module_heap = size_of(option);
    }
}

static void read_runtime_option(struct options *options, const struct argument *option)
{
    if (is(option, "--small")) {
        options->small = true;
    } else if (is(option, "--printf")) {
        options->integer_printf = choice_of(option, "float", "int");
    } else if (is(option, "--heap")) {
        options->bump_heap = choice_of(option, "auto", "bump");
    } else if (is(option, "--no-destructors")) {
        options->no_destructors = true;
    } else if (is(option, "--semihosting")) {
        options->semihosting = true;
    } else if (is(option, "--console")) {
        options->console = choice_of(option, "rtt", "itm") ? "itm" : "rtt";
    } else if (is(option, "--sanitize")) {
        options->sanitize = true;
    } else if (is(option, "--panic")) {
        options->halt_on_panic = choice_of(option, "reset", "halt");
    } else if (is(option, "--faults")) {
        options->keel_faults = choice_of(option, "program", "keel");
    } else if (is(option, "--stack-guard")) {
        options->no_guard = choice_of(option, "on", "off");
    } else if (is(option, "--null-guard")) {
        options->null_guard = choice_of(option, "on", "off") ? OFF : ON;
    } else if (is(option, "--divide-trap")) {
        options->no_divide_trap = choice_of(option, "on", "off");
    } else if (is(option, "--unprivileged")) {
        options->unprivileged = true;
    }
}

static void read_target(struct options *options, const char *name)
{
    if (options->request.name) {
        die("two targets: %s and %s", options->request.name, name);
    }
    options->request.name = name;
    APPEND(options->for_link, name);
}

static void read_option(struct options *options, struct argument option)
{
    switch (option.id) {
    case READ_STACK:
        read_stack(options, &option);
        break;
    case READ_DEVICE:
        read_device_option(&options->request, &option);
        break;
    case READ_BUILD:
        read_build_option(options, &option);
        break;
    case READ_RUNTIME:
        read_runtime_option(options, &option);
        break;
    default:
        options->output |= (unsigned)(option.id - READ_OUTPUT);
        options->export_folder = is(&option, "--export") ? option.value : options->export_folder;
        return;
    }
    APPEND(options->for_link,
           option.value ? text("%s=%s", option.name, option.value) : option.name);
}

static void settle_stacks(struct options *options)
{
    const struct device *device = options->device;
    uint32_t usual = (device->ram.size / 4) & ~7U;
    /* The sanitizer puts a zone around each local array. */
    uint32_t most = options->sanitize ? 2 * MOST_DEFAULT_STACK : MOST_DEFAULT_STACK;
    usual = usual < most ? usual : most;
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

struct options *options_read(const char *command, const char *root, strings words)
{
    struct options *options = allocate(1, sizeof *options);
    options->root = root;
    options->module_heap = DEFAULT_MODULE_HEAP;
    struct command_line line = command_line_read(command, options_usage, table, words);
    for (size_t i = 0; i < line.arguments.count; i++) {
        if (line.arguments.at[i].name) {
            read_option(options, line.arguments.at[i]);
        } else {
            read_target(options, line.arguments.at[i].value);
        }
    }
    for (size_t i = 0; i < line.rest.count; i++) {
        read_target(options, line.rest.at[i]);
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
    if (options->clang && (options->heap_only || options->module)) {
        die("--heap-only and --module need GCC");
    }
    if (options->sanitize &&
        (options->small || options->clang || options->no_startup || options->heap_only)) {
        die("--sanitize needs GCC and all of keel: not --small, --no-startup, --heap-only or "
            "--module");
    }
    options->request.own_start = options->heap_only || options->no_startup;
    const struct device *device = options->device = device_find(root, &options->request);
    options->semihosting |= device->is_board;
    if (!options->float_abi) {
        options->float_abi = device->has_fpu ? "hard" : "soft";
    } else if (!device->has_fpu && strcmp(options->float_abi, "soft") != 0) {
        die("--float-abi=%s: %s has no FPU", options->float_abi, device->name);
    }
    settle_stacks(options);
    if (options->sanitize) {
        options->device = without_shadow(device);
    }
    return options;
}

char *options_pack(const struct options *options)
{
    char *packed = text("%s", "");
    for (size_t i = 0; i < options->for_link.count; i++) {
        packed = i ? text("%s:", packed) : packed;
        for (const char *c = options->for_link.at[i]; *c; c++) {
            bool plain = isalnum((unsigned char)*c) || strchr("-_./=", *c);
            packed = text(plain ? "%s%c" : "%s+%02x", packed, (unsigned char)*c);
        }
    }
    return packed;
}

strings options_unpack(const char *packed)
{
    strings words = {0};
    char *rest = text("%s", packed);
    for (char *word; (word = split_off(&rest, ":"));) {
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
