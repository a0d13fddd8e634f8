#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "host/capture.h"
#include "host/text_file.h"
#include "linker/host/front/link.h"
#include "module/host/link/hooks.h"

/* keel's script lists its segments, so the linker would load no section that --section-start moves
 * out of them. Each gets a segment of its own. */
static void write_placements(FILE *out, strings placed, bool is_lld)
{
    for (size_t i = 0; i < placed.count; i++) {
        const char *name = text("%.*s", (int)strcspn(placed.at[i], "=\""), placed.at[i]);
        if (strstr(" .isr_vector .text .rodata .data .bss .stack .noinit ", text(" %s ", name))) {
            die("--section-start=%s would move one of keel's own sections: use keel-config's "
                "--bootloader=SIZE, or edit its --script",
                placed.at[i]);
        }
        const char *region = "";
        /* lld would count the section as FLASH's first, and start the others after it. */
        if (is_lld && strchr(placed.at[i], '=')) {
            unsigned long address = strtoul(strrchr(placed.at[i], '=') + 1, NULL, 16);
            fprintf(out, "MEMORY { placed%zu : ORIGIN = 0x%lx, LENGTH = 0x%lx }\n", i, address,
                    0xffffffff - address);
            region = text(">placed%zu ", i);
        }
        fprintf(out,
                "PHDRS { placed%zu PT_LOAD; }\nSECTIONS { \"%s\" : { KEEP(*(\"%s\")) } "
                "%s:placed%zu }\n",
                i, name, name, region, i);
    }
}

/* By its name, so that the linker's messages give that, unless a script cannot spell it. */
static const char *kept_layout(const char *path)
{
    if (!path) {
        return NULL;
    }
    return strpbrk(path, "\"\n") ? read_text(path) : text("INCLUDE \"%s\"\n", path);
}

/* keel's own sections are still collected, since claims.o loads most of the library. */
static void write_keep_all(FILE *out, const struct command *command)
{
    if (!command->is_lld) {
        plan_write_keep(
            out, "EXCLUDE_FILE(*/lib/keel/* */libgcc.a *_nano.a */libm.a */libnosys.a) *(*)");
        return;
    }
    /* lld's KEEP ignores EXCLUDE_FILE. */
    plan_write_keep(out, "*.lto.*(*)");
    for (size_t i = 0; i < command->inputs.count; i++) {
        char *pattern = text("%s", command->inputs.at[i].path);
        for (char *c = pattern; *c; c++) {
            *c = isalnum((unsigned char)*c) ? *c : '?';
        }
        plan_write_keep(out, text("%s*(*)", pattern));
    }
}

static const char *written_script(const struct link *link)
{
    const char *path = scratch_text("keel.ld", "");
    FILE *out = create_file(path);
    if (link->command->keep_all) {
        write_keep_all(out, link->command);
    }
    if (!link->options->no_startup) {
        write_placements(out, link->command->placed, link->command->is_lld);
    }
    plan_write_script(out, link->options, link->variant, kept_layout(link->options->script));
    close_file(out, path);
    return path;
}

/* The inner group settles the program's libraries among themselves before any other is tried. */
static void add_inputs(strings *argv, const struct link *link, strings first)
{
    const struct command *command = link->command;
    /* lld searches every archive whatever the order, and refuses nested groups. */
    const char *open = command->is_lld ? "--no-whole-archive" : "--start-group";
    const char *close = command->is_lld ? "--no-whole-archive" : "--end-group";
    APPEND(*argv, text("%s/claims.o", link->library));
    add_if(argv, command->names_libc && !command->is_lld, text("%s/claims-libc.o", link->library));
    EXTEND(*argv, open, open);
    extend(argv, first);
    extend(argv, command->program);
    EXTEND(*argv, "--no-whole-archive", close);
    strings files = plan_files(link->options, link->variant);
    for (size_t i = 0; i < files.count; i++) {
        APPEND(*argv, text("%s/%s", link->library, files.at[i]));
    }
    extend(argv, command->toolchain);
    EXTEND(*argv, "-lgcc", close);
}

strings run_linker(const struct link *link, strings first)
{
    const char *script = written_script(link);
    strings argv = {0};
    APPEND(argv, link->command->ld);
    extend(&argv, plan_flags(link->options, link->command->is_lld));
    add_inputs(&argv, link, first);
    /* After the inputs, because ld applies a PROVIDE where it reads it. */
    EXTEND(argv, plan_script_flag(link->options, link->command->is_lld), script);
    extend(&argv, link->command->scripts);
    /* Relocations tell keel-check addresses from numbers, and take no room in the flash. */
    APPEND(argv, "--emit-relocs");
    extend(&argv, link->options->module ? module_ld_flags(link) : map_flags(link));
    if (link->command->is_lld) {
        APPEND(argv, text("--lto-obj-path=%s.compiled", script));
    }

    struct captured run = capture(argv);
    strings compiled = scratch_adopt();
    fputs(run.out, stdout);
    fputs(run.err, stderr);
    if (run.status) {
        if (!link->options->module || !module_advise(run.err)) {
            advise(link->command, run.err);
        }
        exit(run.status);
    }
    return compiled;
}
