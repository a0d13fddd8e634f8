/* Leaves out the parts of keel that an image turns out not to need. */
#include "linker/host/front/code_scan.h"
#include "linker/host/front/link.h"

/* Parts of the runtime whose fuller form only a program that uses a certain feature pays for. */
static bool add_fuller_parts(const struct image *image, struct plan *plan)
{
    static const struct {
        const char *sign, *object;
    } parts[] = {
        {"__cxa_thread_atexit", "thread-exit"},
        {"__keel_context", "errno-in-context"},
        {"__sinit", "newlib-streams"},
    };
    size_t had = plan->objects.count;
    for (size_t i = 0; i < COUNT(parts); i++) {
        if (is_live(image, parts[i].sign)) {
            add_once(&plan->objects, parts[i].object);
        }
    }
    return plan->objects.count != had;
}

static void trim_exit(const struct image *image, struct plan *plan)
{
    if (is_keels(image, "exit", "__keel_exit_after_fini") &&
        !span(image, "__fini_array_start", "__fini_array_end")) {
        bool handlers = is_live(image, "__aeabi_atexit") || is_live(image, "atexit") ||
                        is_live(image, "__cxa_thread_atexit");
        add_once(&plan->aliases, handlers ? "exit=__keel_exit_after_handlers" : "exit=_Exit");
    }
}

/* Whether a panic has more to do than keel's own report and stop, which cannot fail. */
static bool panic_is_involved(const struct image *image, const struct plan *plan,
                              const struct link *link)
{
    static const char *const replaceable[] = {"keel_console_write", "keel_reset", "_Exit",
                                              "keel_on_panic"};
    for (size_t i = 0; i < COUNT(replaceable); i++) {
        if (inputs_find(link->symbols, replaceable[i], "TW") ||
            inputs_find(link->symbols, text("__wrap_%s", replaceable[i]), "TW")) {
            return true;
        }
    }
    return contains(plan->objects, "console-on-write") ||
           !is_keels(image, "keel_on_panic", "__keel_default_on_panic") ||
           is_live(image, "__keel_panic_recover") || may_drop_privilege(image);
}

static void trim_panic(const struct image *image, struct plan *plan, const struct link *link)
{
    const struct options *options = link->options;
    if (panic_is_involved(image, plan, link)) {
        return;
    }
    if (link->device->architecture == ARMV4T) {
        if (options->small && !options->halt_on_panic) {
            add_once(&plan->objects, "panic-bare");
        }
    } else if (!options->small) {
        add_once(&plan->objects, "panic-plain");
        add_once(&plan->aliases, "__keel_leave_exception=__keel_panic_finish");
    } else if (guard_of(link) != GUARD_LIMIT && !options->halt_on_panic) {
        /* At a stack limit SP does not move, and only the full path reads the fault's cause. */
        add_once(&plan->objects, options->semihosting ? "panic-bare-semihosting" : "panic-bare");
    }
}

/* An ARM7 vector needs no code to call a handler that the program lacks. */
static void trim_arm7_entries(const struct image *image, struct plan *plan)
{
    static const char *const names[][2] = {{"SWI", "swi"}, {"IRQ", "irq"}, {"FIQ", "fiq"}};
    for (size_t i = 0; i < COUNT(names); i++) {
        const char *upper = names[i][0], *lower = names[i][1];
        if (is_keels(image, text("%s_Entry", upper), text("__keel_%s", lower)) &&
            is_keels(image, text("%s_Handler", upper), text("__keel_unhandled_%s", lower))) {
            add_once(&plan->aliases, text("%s_Entry=__keel_no_%s", upper, lower));
        }
    }
}

static void add_task_faults(const struct image *image, struct plan *plan, const struct link *link)
{
    if (image && link->device->architecture != ARMV4T && !link->options->small &&
        count_writes(image, SPECIAL_PSP)) {
        add_once(&plan->objects, "task-faults");
    }
}

bool trim(const struct link *link, const struct image *image, const struct plan *before,
          struct plan *plan)
{
    /* An alias is for good, so it waits for an image that has all its parts. */
    if (!add_fuller_parts(image, plan)) {
        trim_exit(image, plan);
    }
    size_t aliases = plan->aliases.count;
    if (image) {
        redirect(link, image, &plan->aliases);
    }
    bool works = plan->aliases.count == aliases;
    if (link->options->no_destructors) {
        APPEND(plan->discarded, ".fini_array*");
    }
    if (link->options->no_startup) {
        return works;
    }
    trim_arm7_entries(image, plan);
    trim_panic(image, plan, link);
    add_task_faults(image, plan, link);
    return choose_steps(link, image, before, plan) && works;
}
