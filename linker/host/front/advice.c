#include <stdio.h>
#include <string.h>

#include "linker/host/front/link.h"

#define UNDEFINED "undefined reference to `"

static const char needs_sanitize[] =
    "for -fsanitize=address or keel_print_blocks, give every keel-config call --sanitize";
static const char own_startup[] =
    "the program has start-up code of its own: remove it, or use keel-config --no-startup";
static const char heap_bounds[] = "with --no-startup, your script must define _end and __ram_end, "
                                  "the bounds of the heap";
static const char no_entropy[] =
    "keel has no source of true randomness: define getentropy (and _getentropy, for newlib 4) from "
    "your part's generator; rand needs none";
static const char no_sleep[] = "keel does not know how your program waits: define the function, on "
                               "your RTOS's delay or as a loop on keel_clock_us";
static const char no_wide_printf[] = "this newlib-nano was built without that wide-character "
                                     "function: use snprintf, whose %ls takes wide text";

static const struct {
    const char *sign, *remedy;
} known[] = {
    {UNDEFINED "vtable for __cxxabiv1", rtti_remedy},
    {UNDEFINED "typeinfo for", rtti_remedy},
    {UNDEFINED "__dynamic_cast", rtti_remedy},
    {UNDEFINED "__gxx_personality_v0", exceptions_remedy},
    {UNDEFINED "__cxa_throw", exceptions_remedy},
    {UNDEFINED "__cxa_begin_catch", exceptions_remedy},
    {UNDEFINED "__cxa_end_cleanup", exceptions_remedy},
    {UNDEFINED "__cxa_allocate_exception", exceptions_remedy},
    {UNDEFINED "keel_clock_us'", "time, clock and std::chrono need a clock: define keel_clock_us, "
                                 "as <keel/clock.h> declares it"},
    {UNDEFINED "clock_gettime'",
     "for clock_gettime, use keel_clock_us of <keel/clock.h>, or gettimeofday for the date"},
    {UNDEFINED "getentropy'", no_entropy},
    {UNDEFINED "_getentropy'", no_entropy},
    {UNDEFINED "usleep'", no_sleep},
    {UNDEFINED "sleep'", no_sleep},
    {UNDEFINED "nanosleep'", no_sleep},
    {UNDEFINED "__gnu_mcount_nc'",
     "-pg has no profiler here: remove it, and use keel-run --profile"},
    {UNDEFINED "_vfwprintf_r'", no_wide_printf},
    {UNDEFINED "__keel_watched_start'", needs_sanitize},
    {UNDEFINED "__real_malloc'", needs_sanitize},
    {UNDEFINED "__tls_pointer", "with --no-startup, thread_local needs the __tls_ symbols in your "
                                "script; keel-config --script shows them"},
    {UNDEFINED "__tls_get_addr", "with -fpic, thread_local needs -ftls-model=local-exec"},
    {UNDEFINED "std::thread::", "keel has no std::thread: create tasks with your RTOS"},
    {UNDEFINED "std::", "for the compiled parts of the C++ library, add -lstdc++_nano"},
    {UNDEFINED "__start_keel_tests", "the program defines no main, and no KEEL_TEST either"},
    {UNDEFINED "_end'", heap_bounds},
    {UNDEFINED "__ram_end'", heap_bounds},
    {UNDEFINED "keel_reset'", "keel does not know how this part resets: define keel_reset, as "
                              "<keel/start.h> declares it"},
    {"required symbol `__keel_linker_script'",
     "-T names a script beside keel's: give it to keel-config as --use-script=FILE, or, if the "
     "program has its own start-up code, add --no-startup"},
    {"multiple definition of `Reset_Handler'", own_startup},
    {UNDEFINED "__etext'", own_startup},
    {UNDEFINED "_sidata'", own_startup},
    {UNDEFINED "_data_loadaddr'", own_startup},
    {"section .keel.end LMA", "a writable section is aligned to more than __keel_data_align: put a "
                              "'.' in its name, or raise that in a copy of keel's script"},
    {"uses VFP register arguments",
     "the objects disagree about the float ABI: give every keel-config call the same --float-abi"},
    {"region `FLASH' overflowed", "the image does not fit in flash: try -Os, and keel-config's "
                                  "--printf=int and --small"},
    {"region `RAM' overflowed", "the stack and the variables do not fit in RAM: keel-config's "
                                "--stack sets the stack's share"},
};

/* Names the toolchain's library, if it has a function that the link lacks. */
static void suggest_library(const struct command *command, const char *errors, const char *name)
{
    const char *path = find_in(command->folders, text("lib%s.a", name));
    if (!strstr(errors, UNDEFINED) || !path) {
        return;
    }
    strings files = {0};
    APPEND(files, path);
    input_symbols symbols = inputs_read(text("%snm", command->tools), NULL, files);
    for (const char *at = errors; (at = strstr(at, UNDEFINED));) {
        at += strlen(UNDEFINED);
        const char *missing = text("%.*s", (int)strcspn(at, "'"), at);
        if (inputs_find(symbols, missing, "TW")) {
            fprintf(stderr, "keel: %s comes from the toolchain's libraries: add -l%s\n", missing,
                    name);
            return;
        }
    }
}

/* Puts lld's way of naming a missing symbol into ld's, which the table knows. */
static const char *in_words_of_ld(const char *errors)
{
    static const char sign[] = "undefined symbol: ";
    const char *all = errors;
    for (const char *at = errors; (at = strstr(at, sign));) {
        at += strlen(sign);
        all = text("%s" UNDEFINED "%.*s'\n", all, (int)strcspn(at, "\n"), at);
    }
    return all;
}

void advise(const struct command *command, const char *errors)
{
    errors = in_words_of_ld(errors);
    suggest_library(command, errors, "c_nano");
    suggest_library(command, errors, "m");
    strings given = {0};
    for (size_t i = 0; i < COUNT(known); i++) {
        if (strstr(errors, known[i].sign) && !contains(given, known[i].remedy)) {
            APPEND(given, known[i].remedy);
            fprintf(stderr, "keel: %s\n", known[i].remedy);
        }
    }
}
