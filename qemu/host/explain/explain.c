#include "qemu/host/explain/explain.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "host/decoder/code.h"
#include "host/demangle.h"
#include "keel/panic.h"
#include "qemu/host/explain/cause.h"
#include "qemu/host/explain/place.h"
#include "qemu/host/explain/traces.h"

enum { MOST_LINES = 16, ALL_REGISTERS = 0xffff };

struct line {
    struct place place;
    size_t repeats;
};

typedef LIST(struct line) lines;

void explain(struct scene scene, const char *cause)
{
    fprintf(stderr, "keel-run: %s%s\n", scene.test ? text("test %s: ", scene.test) : "", cause);
}

static bool is_librarys(const struct place *place)
{
    return place->file && strstr(place->file, "/c++/");
}

/* Of a run of calls within the C++ library, only the one that the program made tells much. The very
 * first place stays too if it is where something went wrong. */
static void add_line(lines *all, struct line line, bool first_matters)
{
    const struct place *last = all->count ? &all->at[all->count - 1].place : NULL;
    bool is_kept = !last || (first_matters && all->count == 1);
    if (!is_kept && ((is_librarys(last) && is_librarys(&line.place)) ||
                     (!first_matters && all->count == 1 && last->is_keels))) {
        all->count--;
    }
    APPEND(*all, line);
}

static lines lines_of(const struct image *image, backtrace trace, bool first_matters)
{
    lines all = {0};
    for (size_t i = 0, repeats; i < trace.count && all.count <= MOST_LINES; i += repeats) {
        for (repeats = 1; i + repeats < trace.count && trace.at[i + repeats] == trace.at[i];) {
            repeats++;
        }
        places found = places_at(image, trace.at[i]);
        for (size_t k = 0; k < found.count; k++) {
            add_line(&all, (struct line){found.at[k], repeats}, first_matters);
        }
    }
    /* What called the program is start-up or the test runner, and of no interest. */
    size_t count = all.count;
    while (count && all.at[count - 1].place.is_keels) {
        count--;
    }
    all.count = count ? count : all.count;
    return all;
}

static const char *from_here(const char *path)
{
    const char *here = text("%s/", getcwd(NULL, 0) ?: ".");
    return starts_with(path, here) ? path + strlen(here) : path;
}

static void print_backtrace(const struct image *image, backtrace trace, bool first_matters)
{
    lines all = lines_of(image, trace, first_matters);
    if (!all.count) {
        return;
    }
    strings names = {0};
    for (size_t i = 0; i < all.count && i < MOST_LINES; i++) {
        APPEND(names, all.at[i].place.function);
    }
    names = demangle(names);
    for (size_t i = 0; i < all.count && i < MOST_LINES; i++) {
        const struct line *line = &all.at[i];
        fprintf(stderr, "  %s %s at %s%s\n", i ? "from" : "in", names.at[i],
                line->place.file ? text("%s:%d", from_here(line->place.file), line->place.line)
                                 : text("0x%08x", line->place.address & ~1U),
                line->repeats > 1 ? text(" (at least %zu times)", line->repeats) : "");
    }
    if (all.count > names.count) {
        fputs("  ...\n", stderr);
    }
}

/* An overflow loses pc. The best guess is the innermost call that is not the panic's own. */
static struct stack_word innermost_call(const struct image *image, const struct stack_view *stack)
{
    for (size_t i = 0; i < stack->words.count; i++) {
        const struct symbol *function = function_at(image, stack->words.at[i].value - 2);
        if (function && follows_call(image, stack->words.at[i].value) &&
            !starts_with(function->name, "__keel_")) {
            return stack->words.at[i];
        }
    }
    return (struct stack_word){0};
}

static backtrace backtrace_of(struct scene scene, const struct keel_crash *crash)
{
    struct stack_view stack = stack_view(scene.image, scene.stub, crash);
    if (cause_is_exception(crash)) {
        struct registers registers = {{[SP] = crash->sp, crash->lr, crash->pc}, crash->psr};
        return unwind(scene.image, &stack, registers, 1U << SP | 1U << LR);
    }
    struct stack_word call = {crash->sp, crash->pc};
    call = call.value ? call : innermost_call(scene.image, &stack);
    /* After an overflow, the panic has used the lowest part of the main stack. */
    const struct symbol *intact = image_symbol(scene.image, "__keel_panic_sp");
    if (intact && scene.stub && crash->code == KEEL_PANIC_STACK_OVERFLOW &&
        call.address < intact->value) {
        call.address = intact->value;
    }
    return call.value ? unwind_from_call(scene.image, &stack, call.value, call.address)
                      : (backtrace){0};
}

static void print_told_calls(const struct image *image, struct telling telling)
{
    for (size_t i = 0; i < telling.calls.count; i++) {
        fprintf(stderr, " %s\n", telling.calls.at[i].label);
        print_backtrace(image, telling.calls.at[i].trace, false);
    }
}

void explain_note(struct scene scene, const char *words)
{
    struct telling telling = take_calls_from(scene.image, words);
    explain(scene, telling.words);
    print_told_calls(scene.image, telling);
}

static void print_circumstances(const struct report *report)
{
    const struct keel_crash *crash = &report->crash;
    uint64_t time = HAS(report, time) ? (uint64_t)crash->time[1] << 32 | crash->time[0] : 0;
    if (crash->task[0]) {
        fprintf(stderr, "  in task \"%.*s\"\n", (int)sizeof crash->task, crash->task);
    }
    if (time) {
        fprintf(stderr, "  %.6f s after the reset\n", (double)time / 1e6);
    }
    if (HAS(report, hook_finished) && !crash->hook_finished) {
        fputs("  keel_on_panic did not finish, so the machine may not have been made safe\n",
              stderr);
    }
}

void explain_panic(struct scene scene, const struct report *report)
{
    const struct keel_crash *crash = &report->crash;
    struct telling telling = {.words = cause_of(scene.image, report)};
    if (crash->code == KEEL_PANIC_BAD_ACCESS || crash->code == KEEL_PANIC_DOUBLE_FREE ||
        crash->code == KEEL_PANIC_INVALID_FREE) {
        telling = take_calls_from(scene.image, telling.words);
    }
    explain(scene, text("panic: %s", telling.words));
    backtrace trace = backtrace_of(scene, crash);
    print_backtrace(scene.image, trace, true);
    if (trace.count && crash->code == KEEL_PANIC_STACK_OVERFLOW && crash->exception &&
        !crash->psr) {
        fputs("  the core could not save pc: the place above, from the stack, may be an earlier "
              "call's\n",
              stderr);
    }
    print_circumstances(report);
    print_told_calls(scene.image, telling);
    for (const char **line = cause_details(scene.image, crash).at; line && *line; line++) {
        fprintf(stderr, "  %s\n", *line);
    }
}

void explain_lockup(struct scene scene, const struct registers *registers)
{
    explain(scene, "lockup: the core met a fault that it could not take");
    print_backtrace(scene.image,
                    unwind(scene.image, &(struct stack_view){0}, *registers, ALL_REGISTERS), true);
}

void explain_interruption(struct scene scene, const char *cause)
{
    struct registers registers;
    explain(scene, cause);
    if (scene.stub && stub_registers(scene.stub, &registers)) {
        print_backtrace(
            scene.image,
            unwind(scene.image, &(struct stack_view){.stub = scene.stub}, registers, ALL_REGISTERS),
            true);
    }
}
