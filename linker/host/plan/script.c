#include "linker/host/script/script.h"
#include "linker/host/plan/plan.h"
#include "linker/host/script/vectors.h"
#include "module/host/config.h"

/* libstdc++ keeps its own version of each of these, which only aborts, in a member that a program
 * may load for the sake of `neighbour`. Being strong, it then displaces keel's. */
static const struct {
    const char *name, *own_name, *neighbour;
} throws[] = {
    {"_ZSt19__throw_ios_failurePKc", "__keel_throw", "_ZSt17iostream_categoryv"},
    {"_ZSt19__throw_ios_failurePKci", "__keel_throw", "_ZSt17iostream_categoryv"},
    {"_ZSt25__throw_bad_function_callv", "__keel_throw_bad_function_call",
     "_ZNSt17bad_function_callD2Ev"},
    {"_ZSt20__throw_future_errori", "__keel_throw_future_error", "_ZSt15future_categoryv"},
    {"_ZSt20__throw_system_errori", "__keel_throw_system_error", "_ZNSt3_V216generic_categoryEv"},
    {"_ZSt19__throw_regex_errorNSt15regex_constants10error_typeE", "__keel_throw_regex_error",
     "_ZNSt11regex_errorD2Ev"},
};

strings plan_flags(const struct options *options, bool is_lld)
{
    strings flags = {0};
    /* Without the second, ld warns of an executable stack when clang's objects meet GCC's. */
    EXTEND(flags, "--gc-sections", "-znoexecstack");
    if (is_lld) {
        /* It must keep a section whose bounds the program uses, and nothing here is relocated. */
        EXTEND(flags, "-znostart-stop-gc", "-znorelro");
    } else {
        /* This is how newlib's FILEs load keel's joint with them: see libc/stdio. */
        APPEND(flags, "--wrap=__sclose");
        /* For libc/newlib/new_stream.c. lld would load the FILEs into every link for it. */
        APPEND(flags, "--wrap=__sfp");
        add_if(&flags, !options->no_startup, "--require-defined=__keel_linker_script");
    }
    if (options->sanitize) {
        extend(&flags, sanitize_linker_flags(options));
    }
    /* A script of the program's own may have no place for the note. */
    add_if(&flags, !options->no_startup && !options->small, "--build-id=md5");
    for (int i = 0; i < 3; i++) {
        APPEND(flags, text("--wrap=__aeabi_unwind_cpp_pr%d", i));
    }
    for (size_t i = 0; i < COUNT(throws) && !is_lld; i++) {
        APPEND(flags, text("--wrap=%s", throws[i].name));
    }
    return flags;
}

static void write_throws(FILE *out)
{
    for (size_t i = 0; i < COUNT(throws); i++) {
        fprintf(out, "PROVIDE(__wrap_%s =\n    DEFINED(%s) ? %s : __real_%s);\n", throws[i].name,
                throws[i].neighbour, throws[i].own_name, throws[i].name);
    }
}

static void write_fault_vectors(FILE *out, const struct options *options)
{
    vectors all = vectors_of(options->device);
    strings fallbacks = {0};
    for (const struct vector *vector = all.at; vector != all.at + all.count; vector++) {
        const char *last = vector->names.at[vector->names.count - 1];
        if (is_fault_slot(options->device, vector->slot) && options->keel_faults) {
            fprintf(out, "%s = %s;\n", last, vector->fallback);
        }
        add_once(&fallbacks, vector->fallback);
    }
    /* The front may yet put one of these in place of a handler that only spins. */
    for (size_t i = 0; i < fallbacks.count; i++) {
        fprintf(out, "EXTERN(%s)\n", fallbacks.at[i]);
    }
}

static void write_startup(FILE *out, const struct options *options)
{
    fputs("\n/* The steps of start-up. */\n", out);
    write_steps(out, options);
    write_guards(out, options);
    if (options->sanitize) {
        write_shadow(out, options);
    }
    write_fault_vectors(out, options);
    fputs(
        "__keel_linker_script = 1;\n"
        "ASSERT(DEFINED(__keel_layout),\n"
        "       \"keel: the kept script is from another release: print it afresh with keel-config "
        "--script, and repeat any edits\")\n",
        out);
}

/* A board's own clock would cost every image its flash, and keel-run has no need of it. */
static void write_crash_details(FILE *out, const struct options *options)
{
    fprintf(out, "PROVIDE(__keel_crash_clock = %s__keel_no_clock);\n",
            options->device->is_board ? "" : "DEFINED(keel_clock_us) ? keel_clock_us : ");
    /* The panic path refers to these weakly, which it cannot do with the names that others use. */
    if (!options->no_startup) {
        fputs("__keel_stacks_start = __stack_bottom;\n__keel_tasks_end = __ram_end;\n"
              "__keel_build_note_size = SIZEOF(.note.gnu.build-id);\n",
              out);
    }
}

/* Tasks need these even where nothing is thread-local. Code that is still needs __tls_pointer, and
 * so links only with a script that gives them all their true values. */
static void write_empty_tls(FILE *out)
{
    static const char *const names[] = {"block", "image", "data_size", "size"};
    for (size_t i = 0; i < COUNT(names); i++) {
        fprintf(out, "PROVIDE(__tls_%s = 0);\n", names[i]);
    }
    fputs("PROVIDE(__tls_align = 1);\n", out);
}

static void write_checks(FILE *out)
{
    fputs(
        "ASSERT(!DEFINED(__malloc_free_list) && !DEFINED(__malloc_av_),\n"
        "       \"keel: newlib's heap was linked beside keel's: add -lc_nano to the link\")\n"
        "ASSERT(!DEFINED(vTaskSwitchContext) || DEFINED(keel_task_switch) || "
        "DEFINED(keel_tls_switch),\n"
        "       \"keel: make #include <keel/freertos.h> the last line of FreeRTOSConfig.h\")\n"
        "ASSERT(!(DEFINED(__keel_floats_in_core_registers) &&\n"
        "         DEFINED(__keel_floats_in_fpu_registers)),\n"
        "       \"keel: the objects disagree about the float ABI: give every keel-config call the "
        "--float-abi that the compiler has\")\n",
        out);
}

/* A kept script has sizes of its own, which an option cannot change. */
static void write_stack_checks(FILE *out, const struct options *options)
{
    for (int i = 0; i < STACK_COUNT; i++) {
        const char *mode = i == STACK_MAIN ? "" : text("%s_", stack_names[i]);
        if (options->stack_is_given[i]) {
            fprintf(out,
                    "ASSERT(ABSOLUTE(__%sstack_top) - ABSOLUTE(__%sstack_bottom) == %u,\n"
                    "       \"keel: the kept script gives the %s stack another size than the "
                    "option does: set it in the script\")\n",
                    mode, mode, options->stack[i], stack_names[i]);
        }
    }
}

void plan_write_layout(FILE *out, const struct options *options)
{
    (options->module ? module_write_script : script_write)(out, options);
}

void plan_write_keep(FILE *out, const char *sections)
{
    /* A linker heeds a KEEP even in a section that it does not make, as .bss sees to here. lld
     * would not count that .bss if it were collected. */
    fprintf(out, "SECTIONS { .keel.spared : ONLY_IF_RO { KEEP(*claims.o(.bss)) KEEP(%s) } }\n",
            sections);
}

void plan_write_script(FILE *out, const struct options *options, struct variant variant,
                       const char *kept)
{
    /* These come first, since the first rule that matches a section wins. */
    if (options->no_destructors) {
        fputs("SECTIONS { /DISCARD/ : { *(.fini_array*) } }\n", out);
    }
    /* A script that was written for a link without --gc-sections may not KEEP its vector table. */
    if (options->no_startup && !options->module) {
        plan_write_keep(out, "*(.isr* .vec* .intvec* vectors .reset* .startup* "
                             ".FlashConfig .flash*config* .crp .rom_registers .boot2)");
    }
    if (kept) {
        fputs(kept, out);
    } else if (options->module || !options->no_startup) {
        plan_write_layout(out, options);
    }
    fputs("\n/* What keel-config's options choose. */\n\n", out);
    write_throws(out);
    write_checks(out);
    if (!options->no_startup) {
        write_startup(out, options);
    } else if (!options->module) {
        write_empty_tls(out);
    }
    if (kept && !options->no_startup) {
        write_stack_checks(out, options);
    }
    if (!options->module) {
        write_crash_details(out, options);
        module_write_platform(out, options->device, variant);
        write_facts(out, options);
    }
}

const char *plan_script_flag(const struct options *options, bool is_lld)
{
    return is_lld || options->no_startup ? "-T" : "-dT";
}
