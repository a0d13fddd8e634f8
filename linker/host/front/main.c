/* The front, which the compiler's driver runs in place of the linker. It reads the inputs, runs the
 * linker once and checks the image. docs/architecture.md describes it. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "host/capture.h"
#include "linker/host/front/link.h"
#include "module/host/link/hooks.h"

/* A link that keel refuses must not leave an image for make to take as up to date. */
static const char *unfinished;

static void remove_unfinished(void)
{
    struct stat status;
    if (unfinished && stat(unfinished, &status) == 0 && S_ISREG(status.st_mode)) {
        unlink(unfinished);
    }
}

static void refuse_misplaced_flags(const struct link *link)
{
    const struct options *options = link->options;
    const struct command *command = link->command;
    if (options->module && command->scripts.count) {
        die("-T names a script beside the module's: give it to keel-config as --use-script=FILE");
    }
    if (options->no_startup && !options->module && !command->scripts.count && !options->script) {
        die("--no-startup needs the program's own linker script: add -T FILE");
    }
    for (size_t i = 0; i < command->all.count && !options->no_startup; i++) {
        const char *word = command->all.at[i];
        if (starts_with(word, "__stack_size=") || starts_with(word, "--defsym=__stack_size=")) {
            die("keel's script sets __stack_size: give keel-config --stack=SIZE instead");
        }
    }
}

static void run_tool(strings argv, const char *complaint)
{
    struct captured run = capture(argv);
    fputs(run.out, stdout);
    fputs(run.err, stderr);
    if (run.status) {
        die("%s %s", complaint, unfinished);
    }
}

static void run_check(const struct link *link)
{
    strings argv = {0};
    EXTEND(argv, text("%s/bin/keel-check", link->options->root), "--brief");
    if (link->options->check_facts) {
        APPEND(argv, text("--facts=%s", link->options->check_facts));
    }
    EXTEND(argv, "--", link->command->output);
    /* Inputs with no symbols may be linker scripts. */
    for (size_t i = 0; i < link->symbols.count; i++) {
        if (link->symbols.at[i].kind == 'T') {
            add_once(&argv, link->symbols.at[i].file);
        }
    }
    run_tool(argv, "keel-check refuses");
}

/* The linker would have stripped the symbols that the checks need. */
static void run_strip(const struct command *command)
{
    strings argv = {0};
    APPEND(argv, text("%sstrip", command->tools));
    extend(&argv, command->stripping);
    EXTEND(argv, "--", command->output);
    run_tool(argv, "cannot strip");
}

static void finish_firmware(const struct link *link, const struct image *image)
{
    pieces map = map_read(link, image);
    handlers_check(link, image, map);
    if (!link->options->no_startup) {
        replace_spinning_handlers(link, image);
    }
    usage_record(link, image, map);
    write_file(image->path, image->file, image->file_size);
    if (link->options->check) {
        run_check(link);
    }
    if (link->command->stripping.count) {
        run_strip(link->command);
    }
}

static struct link read_inputs(const struct command *command)
{
    struct link link = {.command = command};
    link.options = options_read("keel", installed_root(3), options_unpack(command->packed));
    link.device = link.options->device;
    link.variant = variant_for(command, link.device);
    link.library = plan_folder(link.options, link.variant);
    strings files = {0};
    for (size_t i = 0; i < command->inputs.count; i++) {
        /* A library may be named twice. Objects are too many to compare with one another. */
        const struct input_file *input = &command->inputs.at[i];
        add_if(&files, !input->on_demand || !contains(files, input->path), input->path);
    }
    link.symbols = inputs_read(text("%snm", command->tools), command->plugin, files);
    return link;
}

int main(int argc, char **argv)
{
    const struct command *command = command_read(argc, argv);
    if (!command->packed || command->relocatable) {
        strings plain = {0};
        APPEND(plain, command->ld);
        extend(&plain, command->all);
        execv(command->ld, (char **)plain.at);
        die("cannot run %s: %s", command->ld, strerror(errno));
    }
    /* Some of ld's messages are read, not only shown, and it matches patterns faster in bytes. */
    setenv("LC_ALL", "C", 1);
    unfinished = command->output;
    atexit(remove_unfinished);

    struct link link = read_inputs(command);
    refuse_misplaced_flags(&link);
    if (link.options->module) {
        module_remove_old(&link);
    }
    strings first = handlers_prepare(&link);
    extend(&first, overrides_prepare(&link));
    link.compiled = run_linker(&link, first);

    const struct image *image = image_open(command->output);
    refuse_unsupported(&link, image);
    if (link.options->module) {
        module_finish(&link, image);
    } else {
        finish_firmware(&link, image);
    }
    unfinished = NULL;
    return 0;
}
