#include "linker/host/front/pass.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "linker/host/script/script.h"
#include "module/host/link/hooks.h"

/* The program's sections that --gc-sections must spare. Under --no-gc-sections that is all of them;
 * keel's own are still collected, since claims.o loads most of the library. */
static const char *spared(const struct link *link)
{
    if (link->command->keep_all) {
        return "EXCLUDE_FILE(*/lib/keel/* */libgcc.a *_nano.a */libm.a */libnosys.a) *(*)";
    }
    /* A script that was written for a link without --gc-sections may not KEEP its vector table. */
    return link->options->no_startup ? "*(.isr* .vec* .intvec* vectors .reset* .startup*)" : NULL;
}

static const char *selection_script(const struct link *link, const struct plan *plan)
{
    const char *rules = "/DISCARD/ : {";
    for (size_t i = 0; i < plan->discarded.count; i++) {
        rules = text("%s *(%s)", rules, plan->discarded.at[i]);
    }
    rules = text("%s }", rules);
    /* ld heeds a KEEP even in a section that it does not make, as claims.o's .bss sees to here. So
     * this spares sections without placing them. */
    if (spared(link)) {
        rules =
            text("%s .keel.spared : ONLY_IF_RO { *claims.o(.bss) KEEP(%s) }", rules, spared(link));
    }
    return scratch_text("selection.ld", text("SECTIONS { %s }\n", rules));
}

/* keel's script lists its segments, so ld would load no section that --section-start moves out of
 * them. Each gets a segment of its own. */
static const char *placement_script(strings placed)
{
    const char *script = "";
    for (size_t i = 0; i < placed.count; i++) {
        const char *name = text("%.*s", (int)strcspn(placed.at[i], "=\""), placed.at[i]);
        script = text("%sPHDRS { placed%zu PT_LOAD; }\n"
                      "SECTIONS { \"%s\" : { KEEP(*(\"%s\")) } :placed%zu }\n",
                      script, i, name, name, i);
    }
    return scratch_text("placed.ld", script);
}

/* The user's own script stays whole, and keeps its name in ld's messages. */
static const char *trimmed_script(const struct link *link, const char *path,
                                  const struct plan *plan)
{
    if (link->options->script || !link->device->banks.count || contains(plan->steps, "banks")) {
        return path;
    }
    return scratch_text("trimmed.ld",
                        script_without_bank_table(read_file(path, NULL), link->device));
}

static strings ld_command(const struct link *link, const struct fixed *fixed,
                          const struct plan *plan)
{
    strings argv = {0};
    /* Without the last, ld warns of an executable stack when clang's objects meet GCC's. */
    EXTEND(argv, link->command->ld, "--gc-sections", "-znoexecstack");
    /* INSERT moves all the script that ld has read so far. */
    extend(&argv, link->command->insertions);
    /* The first rule that matches a section wins, so this precedes the user's script too. */
    EXTEND(argv, "-T", selection_script(link, plan));
    if (link->command->placed.count && !link->options->no_startup) {
        EXTEND(argv, "-T", placement_script(link->command->placed));
    }
    for (size_t i = 0; i < plan->steps.count; i++) {
        APPEND(argv, text("--require-defined=__keel_step_%s", plan->steps.at[i]));
    }
    /* The inner group settles the user's libraries among themselves before any other is tried. */
    EXTEND(argv, text("%s/claims.o", fixed->library), "--start-group", "--start-group");
    extend(&argv, fixed->members);
    extend(&argv, link->command->program);
    EXTEND(argv, "--no-whole-archive", "--end-group");
    for (size_t i = 0; i < plan->objects.count; i++) {
        APPEND(argv, text("%s/%s.o", fixed->library, plan->objects.at[i]));
    }
    APPEND(argv, text("%s/libkeel.a", fixed->library));
    extend(&argv, link->command->toolchain);
    EXTEND(argv, "-lgcc", "--end-group");
    for (size_t i = 0; i < plan->aliases.count; i++) {
        APPEND(argv, text("--defsym=%s", plan->aliases.at[i]));
    }
    /* Last, because ld applies a PROVIDE where it reads it. */
    extend(&argv, link->command->scripts);
    if (fixed->script) {
        EXTEND(argv, "-T", trimmed_script(link, fixed->script, plan));
    }
    if (fixed->facts) {
        EXTEND(argv, "-T", fixed->facts);
    }
    if (link->options->module) {
        extend(&argv, module_ld_flags(link));
    }
    return argv;
}

void pass_show(struct captured run)
{
    fputs(run.out, stdout);
    fputs(run.err, stderr);
}

bool pass_overflowed(struct captured run)
{
    return strstr(run.err, "overflowed") != NULL;
}

struct captured pass_run(const struct link *link, const struct fixed *fixed,
                         const struct plan *plan, strings more)
{
    strings argv = ld_command(link, fixed, plan);
    extend(&argv, more);
    struct captured run = capture(argv);
    if (run.status && plan->is_probe && pass_overflowed(run)) {
        APPEND(argv, "--noinhibit-exec");
        run = capture(argv);
    }
    if (run.status) {
        pass_show(run);
        if (!link->options->module || !module_advise(run.err)) {
            advise(link->command, run.err);
        }
        exit(run.status);
    }
    return run;
}
