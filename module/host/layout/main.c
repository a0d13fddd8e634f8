/* keel-layout: writes the offsets and sizes of a header's types for the assembler. The compiler
 * lays the types out, with the project's own flags, and this reads its debug information. */
#include <dwarf.h>
#include <elfutils/libdwfl.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "host/capture.h"
#include "host/command_line.h"
#include "host/scratch.h"
#include "module/host/layout/layout.h"

static const char usage[] =
    "usage: keel-layout HEADER [TYPE...] [-o FILE] -- COMPILER [FLAG...]\n"
    "       keel-layout HEADER [TYPE...] [-o FILE] --object=FILE\n"
    "\n"
    "Writes assembler symbols for the structs, classes, unions and enums that HEADER defines,\n"
    "or for the TYPEs, which may also come from the headers that it includes. Give the compiler\n"
    "and the flags of the code that shares the types; g++ and clang++ read HEADER as C++.\n"
    "Or give an object that includes HEADER and was compiled with `keel-layout --cflags`.\n"
    "\n"
    "  T.member                        the offset; members of members add more dots\n"
    "  sizeof.T, sizeof.T.member       the size\n"
    "  alignof.T                       an alignment that suits T\n"
    "  countof.T.array, strideof...    the number of elements, and the size of one\n"
    "  shiftof.T.bits, widthof...      a bit-field's lowest bit, and its width\n"
    "  NAME, or T.NAME in an enum class  an enumerator\n";

/* They put every type in the debug information, used or not. The last map wins, and this one keeps
 * the header's path real whatever the project maps. */
#define DEBUG_FLAGS                                                                                \
    "-g", "-gdwarf-5", "-gno-split-dwarf", "-fno-debug-types-section", "-fno-lto",                 \
        "-fno-eliminate-unused-debug-types", "-fdebug-prefix-map=/=/"
#define GCC_FLAG "-femit-class-debug-always"

struct described {
    const char *name;
    Dwarf_Off type;
};

struct job {
    const char *header, *output, *object;
    strings types, compiler;
    FILE *out;
    LIST(struct described) done;
};

static _Noreturn void print_flags(void)
{
    static const char *const flags[] = {DEBUG_FLAGS, GCC_FLAG};
    for (size_t i = 0; i < COUNT(flags); i++) {
        printf("%s%c", flags[i], i + 1 < COUNT(flags) ? ' ' : '\n');
    }
    exit(0);
}

static void read_arguments(struct job *job, strings words)
{
    enum { CFLAGS = 'c', OBJECT = 'j', OUTPUT = 'o' };
    static const struct option table[] = {{"cflags", no_argument, NULL, CFLAGS},
                                          {"object", required_argument, NULL, OBJECT},
                                          {"output", required_argument, NULL, OUTPUT},
                                          {0}};
    struct command_line line = command_line_read("keel-layout", usage, table, words);
    for (size_t i = 0; i < line.arguments.count; i++) {
        struct argument argument = line.arguments.at[i];
        if (argument.id == CFLAGS) {
            print_flags();
        } else if (argument.id == OBJECT) {
            job->object = argument.value;
        } else if (argument.id == OUTPUT) {
            job->output = argument.value;
        } else if (job->header) {
            APPEND(job->types, argument.value);
        } else {
            job->header = argument.value;
        }
    }
    job->compiler = line.rest;
    if (!job->header || !job->compiler.count == !job->object) {
        die("name a header, then -- and the compiler with its flags; see keel-layout --help");
    }
}

static bool is_same_file(const char *path, const char *other)
{
    struct stat first, second;
    return path && stat(path, &first) == 0 && stat(other, &second) == 0 &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

static const char *compile(const struct job *job)
{
    bool cxx = false, clang = false;
    for (const char **word = job->compiler.at; *word && **word != '-'; word++) {
        cxx |= strstr(basename(*word), "++") != NULL;
        clang |= strstr(basename(*word), "clang") != NULL;
    }
    const char *object = scratch_file("layout.o", "", 0);
    strings argv = job->compiler;
    EXTEND(argv, "-w", DEBUG_FLAGS, clang ? "-fstandalone-debug" : GCC_FLAG, "-x",
           cxx ? "c++" : "c", "-c", job->header, "-o", object);
    struct captured run = capture(argv);
    if (run.status != 0) {
        fputs(run.err, stderr);
        die("%s does not compile by itself", job->header);
    }
    return object;
}

static Dwarf_Die *open_unit(const char *object)
{
    static const Dwfl_Callbacks callbacks = {.find_debuginfo = dwfl_build_id_find_debuginfo,
                                             .section_address = dwfl_offline_section_address};
    Dwfl *session = dwfl_begin(&callbacks);
    Dwfl_Module *module = dwfl_report_offline(session, "", object, -1);
    if (!module) {
        die("%s: %s", object, dwfl_errmsg(-1));
    }
    dwfl_report_end(session, NULL, NULL);
    Dwarf_Addr bias;
    return dwfl_module_nextcu(module, NULL, &bias);
}

static const struct described *find_described(const struct job *job, const char *name)
{
    for (size_t i = 0; i < job->done.count; i++) {
        if (strcmp(job->done.at[i].name, name) == 0) {
            return &job->done.at[i];
        }
    }
    return NULL;
}

static bool is_in_header(Dwarf_Die *entry, const char *header)
{
    Dwarf_Attribute attribute;
    Dwarf_Word index;
    Dwarf_Die unit;
    Dwarf_Files *files;
    /* dwarf_decl_file would take file 0 for none, but in DWARF 5 it is the main one. */
    if (dwarf_formudata(dwarf_attr(entry, DW_AT_decl_file, &attribute), &index) != 0 ||
        dwarf_getsrcfiles(dwarf_diecu(entry, &unit, NULL, NULL), &files, NULL) != 0) {
        return false;
    }
    const char *file = dwarf_filesrc(files, index, NULL, NULL);
    /* A compiler cache may hand over an object that was built in another folder. */
    const char *folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    return is_same_file(file, header) ||
           (file && folder && starts_with(file, text("%s/", folder)) &&
            is_same_file(file + strlen(folder) + 1, header));
}

static void offer(struct job *job, const char *scope, Dwarf_Die *entry)
{
    const char *own = dwarf_diename(entry);
    const char *name = text("%s%s", scope, own ? own : "");
    bool nameable = is_symbol(own) || (!own && dwarf_tag(entry) == DW_TAG_enumeration_type);
    Dwarf_Die type = *entry;
    if (!nameable || !is_describable(&type) ||
        !(job->types.count ? contains(job->types, name) : is_in_header(entry, job->header))) {
        return;
    }
    const struct described *earlier = own ? find_described(job, name) : NULL;
    if (!earlier) {
        APPEND(job->done, (struct described){name, dwarf_dieoffset(&type)});
        describe_type(job->out, scope, own, &type);
    } else if (earlier->type != dwarf_dieoffset(&type)) {
        die("%s: a tag and a typedef are both called %s, and are different types", job->header,
            name);
    }
}

static void walk(struct job *job, const char *scope, Dwarf_Die *parent)
{
    for (Dwarf_Die entry = {0}; next_child(parent, &entry);) {
        const char *name = dwarf_diename(&entry);
        offer(job, scope, &entry);
        bool is_scope = dwarf_tag(&entry) == DW_TAG_namespace || has_members(&entry);
        if (is_scope && (!name || is_symbol(name))) {
            walk(job, name ? text("%s%s.", scope, name) : scope, &entry);
        }
    }
}

int main(int argc, char **argv)
{
    struct job job = {0};
    read_arguments(&job, WORDS(argc, argv));
    if (job.output && is_same_file(job.output, job.header)) {
        die("%s: the output would overwrite the header", job.output);
    }
    Dwarf_Die *unit = open_unit(job.object ? job.object : compile(&job));

    char *symbols;
    size_t size;
    job.out = open_memstream(&symbols, &size);
    fputs("/* Written by keel-layout. To change a value, change the type in its header. */\n",
          job.out);
    if (unit) {
        walk(&job, "", unit);
    }
    fclose(job.out);

    for (size_t i = 0; i < job.types.count; i++) {
        if (!find_described(&job, job.types.at[i])) {
            die("%s: no struct, class, union or enum is called %s; write a name without `struct', "
                "and with dots for ::",
                job.header, job.types.at[i]);
        }
    }
    if (!job.done.count) {
        die("%s defines no struct, class, union or enum of its own", job.header);
    }
    if (job.output) {
        write_file(job.output, symbols, size);
    } else if (fputs(symbols, stdout) < 0 || fflush(stdout) != 0) {
        die("cannot write the output: %s", strerror(errno));
    }
    return 0;
}
