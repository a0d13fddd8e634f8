/* The link step, which GCC runs in place of ld. docs/architecture.md describes it. */
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "linker/host/front/pass.h"
#include "linker/host/script/script.h"
#include "module/host/config.h"
#include "module/host/link/hooks.h"

/* Above this much code, a few dozen bytes are not worth another pass, which repeats any LTO. */
enum { TRIM_LIMIT = 32 << 10, MOST_PASSES = 5 };

/* A link that keel refuses must not leave an image for make to take as up to date. */
static const char *unfinished;

static void remove_unfinished(void)
{
    struct stat status;
    if (unfinished && stat(unfinished, &status) == 0 && S_ISREG(status.st_mode)) {
        unlink(unfinished);
    }
}

static bool same(strings left, strings right)
{
    for (size_t i = 0; i < left.count; i++) {
        if (!contains(right, left.at[i])) {
            return false;
        }
    }
    return left.count == right.count;
}

static uint32_t code_size(const struct image *image)
{
    const struct section *code = image_section(image, ".text");
    return code ? code->size : 0;
}

static const char *library_of(const struct link *link, const char *profile)
{
    const char *folder = text("%s/lib/keel/%s-%s", link->options->root, link->variant, profile);
    if (access(folder, R_OK) != 0) {
        die("this installation lacks the library variant %s", folder);
    }
    return folder;
}

static struct fixed prepare(const struct link *link)
{
    const struct options *options = link->options;
    struct fixed fixed = {
        .library = library_of(link, options->small ? "small" : "fast"),
        .members = handlers_prepare(link),
        .script = options->script,
        .facts = scratch_text("facts.ld", facts_script(link)),
    };
    if (link->command->scripts.count && !options->no_startup) {
        die("-T names a script beside keel's: give it to keel-config as --use-script=FILE, or, if "
            "the program has its own start-up code, add --no-startup");
    }
    if (options->no_startup && !link->command->scripts.count && !fixed.script) {
        die("--no-startup needs the program's own linker script: add -T FILE");
    }
    for (size_t i = 0; i < link->command->placed.count && !options->no_startup; i++) {
        const char *placed = link->command->placed.at[i];
        if (strstr(script_text(options), text(" %.*s ", (int)strcspn(placed, "="), placed))) {
            die("--section-start=%s would move one of keel's own sections: use keel-config's "
                "--bootloader=SIZE, or edit its --script",
                placed);
        }
    }
    for (size_t i = 0; i < link->command->all.count && !options->no_startup; i++) {
        const char *word = link->command->all.at[i];
        if (starts_with(word, "__stack_size=") || starts_with(word, "--defsym=__stack_size=")) {
            die("keel's script sets __stack_size: give keel-config --stack=SIZE instead");
        }
    }
    if (!fixed.script && !options->no_startup) {
        fixed.script = scratch_text("keel.ld", script_text(options));
    }
    return fixed;
}

/* For keel-check. Relocations tell it addresses from numbers, and take no room in the flash. */
static strings evidence_flags(const struct link *link)
{
    strings flags = {0};
    if (!link->options->module) {
        flags = usage_flags(link);
        APPEND(flags, "--emit-relocs");
    }
    return flags;
}

/* Links until the image has what it needs and no more. Leaves the last pass in `plan` and `run`. */
static const struct image *settle(const struct link *link, const struct fixed *fixed,
                                  struct plan *plan, struct captured *run)
{
    trim(link, NULL, plan, plan);
    plan->is_probe = true;
    for (int pass = 0;; pass++) {
        *run = pass_run(link, fixed, plan, evidence_flags(link));
        const struct image *image = image_open(link->command->output);
        if (pass == 0) {
            variant_check(image, link->device);
            refuse_unsupported(link, image);
        }

        /* Objects and aliases carry over. They change what else is needed, so the rest does not. */
        struct plan next = {0};
        if (pass == 0) {
            next.objects = heap_choice(link, image);
        }
        extend(&next.objects, plan->objects);
        extend(&next.aliases, plan->aliases);
        bool works = trim(link, image, plan, &next) && !pass_overflowed(*run);
        bool same_objects = same(next.objects, plan->objects);
        bool settled = same(next.discarded, plan->discarded) && same(next.aliases, plan->aliases);
        if (works && same_objects && (settled || code_size(image) > TRIM_LIMIT)) {
            return image;
        }
        if (pass == MOST_PASSES) {
            die("the link does not settle; this is a fault in keel");
        }
        *plan = next;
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
    struct captured run = capture(argv);
    pass_show(run);
    if (run.status) {
        die("keel-check refuses %s", link->command->output);
    }
}

static void link_firmware(const struct link *link)
{
    struct fixed fixed = prepare(link);
    gather_sections(link, &fixed);
    struct plan plan = {.objects = chosen_objects(link)};
    struct captured run;
    const struct image *image = settle(link, &fixed, &plan, &run);
    if (!link->options->no_startup) {
        handlers_check(link, image);
    }
    usage_record(link, fixed.library, image);
    if (link->options->check) {
        run_check(link);
    }
    if (link->command->stripping.count) {
        run = pass_run(link, &fixed, &plan, link->command->stripping);
    }
    module_describe_host(link, image);
    pass_show(run);
}

static void link_module(const struct link *link)
{
    const struct options *options = link->options;
    if (link->command->scripts.count) {
        die("-T names a script beside the module's: give it to keel-config as --use-script=FILE");
    }
    const struct fixed fixed = {
        .library = library_of(link, "pic"),
        .members = handlers_prepare(link),
        .script =
            options->script ? options->script : scratch_text("module.ld", module_script(options)),
    };
    module_remove_old(link);
    struct captured run;
    const struct image *image =
        settle(link, &fixed, &(struct plan){.objects = library_objects(link)}, &run);
    pass_show(run);
    module_finish(link, image);
}

int main(int argc, char **argv)
{
    program_invocation_short_name = "keel";
    const struct command *command = command_read(argc, argv);
    if (!command->packed || command->relocatable) {
        strings plain = {0};
        APPEND(plain, command->ld);
        extend(&plain, command->all);
        execv(command->ld, (char **)plain.at);
        die("cannot run %s: %s", command->ld, strerror(errno));
    }
    /* Some of ld's messages are read, not only shown. */
    setenv("LANGUAGE", "C", 1);
    unfinished = command->output;
    atexit(remove_unfinished);

    struct link link = {
        command, options_read(installed_root(3), options_unpack(command->packed)), NULL, NULL, {0}};
    link.device = link.options->device;
    link.variant = variant_for(command, link.device);
    strings files = {0};
    for (size_t i = 0; i < command->inputs.count; i++) {
        APPEND(files, command->inputs.at[i].path);
    }
    link.symbols = inputs_read(text("%s/nm", command->tools), command->plugin, files);

    if (link.options->module) {
        link_module(&link);
    } else {
        link_firmware(&link);
    }
    unfinished = NULL;
    return 0;
}
