#include "linker/host/config/export.h"

#include <errno.h>
#include <string.h>

#include "host/system.h"
#include "host/text_file.h"
#include "linker/host/config/flags.h"
#include "linker/host/config/toolchain.h"
#include "linker/host/plan/plan.h"

/* The toolchain's libraries, by each name that a project may give them. They have to be searched
 * after keel's, so a name of the project's leads to a stand-in, and the real ones come last. */
static const struct {
    const char *name;
    bool has_heap;
} stand_ins[] = {
    {"m", false},          {"gcc", false},         {"nosys", false}, {"ubsan", false},
    {"rdimon", false},     {"rdimon_nano", false}, {"c", true},      {"c_nano", true},
    {"g", true},           {"g_nano", true},       {"stdc++", true}, {"supc++", true},
    {"stdc++_nano", true}, {"supc++_nano", true},
};
static const char *const real_libraries[] = {"libstdc++_nano.a", "libm.a", "libc_nano.a",
                                             "libgcc.a"};

struct export
{
    const struct options *options;
    const char *folder, *library;
    strings files; /* of the library's folder, in the order of the link */
};

static void make_folders(const char *path)
{
    if (!make_folder(path) && errno == ENOENT && strchr(path, '/')) {
        make_folders(folder_of(path));
    }
    if (!make_folder(path)) {
        die("%s: %s", path, strerror(errno));
    }
}

static void copy(const char *from, const char *to)
{
    strings names = folder_entries(from);
    if (!names.count) {
        size_t size;
        const char *bytes = read_file(from, &size);
        write_file(to, bytes, size);
        return;
    }
    make_folders(to);
    for (size_t i = 0; i < names.count; i++) {
        copy(text("%s/%s", from, names.at[i]), text("%s/%s", to, names.at[i]));
    }
}

static void write_text(const char *folder, const char *name, const char *contents)
{
    write_file(text("%s/%s", folder, name), contents, strlen(contents));
}

static void write_response(const struct export *export, const char *name, strings flags)
{
    const char *path = text("%s/%s.rsp", export->folder, name);
    FILE *out = create_file(path);
    write_flags(out, flags, '\n');
    close_file(out, path);
}

static const char *joined(strings words)
{
    const char *all = "";
    for (size_t i = 0; i < words.count; i++) {
        all = text("%s %s", all, words.at[i]);
    }
    return all;
}

/* GCC puts `startfile` ahead of the program's inputs and the last two after them, wherever the
 * flags stand, and finds each NAME%s through -B. */
static strings for_gcc(const struct export *export)
{
    const char *moved = "", *files = "";
    for (size_t i = 0; i < COUNT(stand_ins); i++) {
        moved = text(stand_ins[i].has_heap ? "%s %%:replace-outfile(-l%s -l:claims-libc.o)"
                                           : "%s %%:remove-outfile(-l%s)",
                     moved, stand_ins[i].name);
    }
    /* GCC would split a path with a space here, so the linker looks these up. */
    for (size_t i = 0; i < export->files.count; i++) {
        files = text("%s -l:%s", files, export->files.at[i]);
    }
    for (size_t i = 0; i < COUNT(real_libraries); i++) {
        files = text("%s -l:%s", files, real_libraries[i]);
    }
    write_text(export->library, "keel.specs",
               text("*self_spec:\n+ %%<nostdlib %%<nostartfiles %%<nodefaultlibs\n\n"
                    "*link:\n+ %s %%{!s:--emit-relocs}%s\n\n"
                    "*startfile:\n--start-group claims.o%%s --start-group\n\n"
                    "*link_gcc_c_sequence:\n--no-whole-archive --end-group%s --end-group\n\n"
                    "*endfile:\n%s keel.ld%%s\n\n",
                    joined(plan_flags(export->options, false)), moved, files,
                    plan_script_flag(export->options, false)));
    strings flags = {0};
    EXTEND(flags, text("-B%s/", export->folder), text("-B%s/", export->library),
           "--specs=keel.specs");
    return flags;
}

static const char *toolchain_file(strings folders, const char *name)
{
    for (size_t i = 0; i < folders.count; i++) {
        if (is_readable(text("%s/%s", folders.at[i], name))) {
            return text("%s/%s", folders.at[i], name);
        }
    }
    return NULL;
}

/* lld takes each symbol from the first archive that has it, so keel's files must follow the
 * program's wherever the flags stand. lld reads a dependent library last, and lld-last.o has this
 * list for one. */
static strings for_clang(const struct export *export)
{
    const struct options *options = export->options;
    strings flags = {0}, for_ld = plan_flags(options, true), folders = toolchain_libraries(options);
    for (size_t i = 0; i < COUNT(stand_ins); i++) {
        write_text(
            export->library, text("lib%s.a", stand_ins[i].name),
            "/* A stand-in: keel-inputs.ld names the toolchain's libraries after keel's. */\n");
    }
    const char *inputs = "INPUT(claims.o)\n";
    for (size_t i = 0; i < export->files.count; i++) {
        inputs = text("%sINPUT(%s)\n", inputs, export->files.at[i]);
    }
    for (size_t i = 0; i < COUNT(real_libraries); i++) {
        const char *path = toolchain_file(folders, real_libraries[i]);
        inputs = path ? text("%sINPUT(\"%s\")\n", inputs, path) : inputs;
    }
    write_text(export->library, "keel-inputs.ld", inputs);
    const char *last = text("%s/lld-last.o", export->library);
    copy(text("%s/lib/keel/lld-last.o", options->root), last);
    EXTEND(for_ld, "--emit-relocs", last, "-T", text("%s/keel.ld", export->folder));
    APPEND(flags, text("-L%s", export->library));
    for (size_t i = 0; i < for_ld.count; i++) {
        EXTEND(flags, "-Xlinker", for_ld.at[i]);
    }
    return flags;
}

static void copy_library(const struct export *export, const char *name)
{
    const char *from = plan_folder(export->options, plan_variant(export->options));
    copy(text("%s/%s", from, name), text("%s/%s", export->library, name));
}

/* Returns the link's flags. */
static strings export_runtime(const struct export *export)
{
    const struct options *options = export->options;
    copy_library(export, "claims.o");
    copy_library(export, "claims-libc.o");
    for (size_t i = 0; i < export->files.count; i++) {
        copy_library(export, export->files.at[i]);
    }
    const char *kept = options->script ? read_text(options->script) : NULL;
    const char *path = text("%s/keel.ld", export->folder);
    FILE *out = create_file(path);
    plan_write_script(out, options, plan_variant(options), kept);
    close_file(out, path);
    return options->clang ? for_clang(export) : for_gcc(export);
}

void export_files(const struct options *options)
{
    if (options->module || options->check) {
        die("%s needs keel's commands at each link, so it cannot be exported",
            options->module ? "--module" : "--check");
    }
    char *folder = with_slashes(options->export_folder);
    for (size_t end = strlen(folder); end > 1 && folder[end - 1] == '/';) {
        folder[--end] = '\0';
    }
    struct export export = {options, folder, text("%s/lib", folder),
                            plan_files(options, plan_variant(options))};
    struct places places = {text("%s/include", folder), export.library};
    make_folders(export.library);
    copy(text("%s/include/keel", options->root), places.include);

    strings link = {0};
    if (options->heap_only) {
        copy_library(&export, "heap-only.o");
        copy_library(&export, "heap-only-newlib.o");
        copy_library(&export, "heap-only.specs");
    } else {
        link = export_runtime(&export);
    }
    extend(&link, driver_flags(options, PRINT_LIBS, places));
    write_response(&export, "libs", link);
    write_response(&export, "cflags", driver_flags(options, PRINT_CFLAGS, places));
    write_response(&export, "cxxflags", driver_flags(options, PRINT_CXXFLAGS, places));
    write_text(folder, ".gitignore",
               "# These are inputs, whatever the project ignores.\n!lib/\n!*.a\n!*.o\n");
    write_text(folder, "README",
               text("keel " KEEL_VERSION " wrote these files. To renew them, run:\n\n"
                    "    keel-config%s --export=%s\n",
                    joined(options->for_link), folder));
}
