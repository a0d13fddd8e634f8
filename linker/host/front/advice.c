#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "linker/host/front/link.h"

#define UNDEFINED "undefined reference to `"

const char rtti_remedy[] = "some code was built with RTTI: compile every C++ file with -fno-rtti, "
                           "which keel-config --cxxflags gives";
const char exceptions_remedy[] = "some code was built with exceptions: compile every C++ file with "
                                 "-fno-exceptions, which keel-config --cxxflags gives";
static const char heap_bounds[] = "with --no-startup, your script must define _end and __ram_end, "
                                  "the bounds of the heap";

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
    {UNDEFINED "_gettimeofday",
     "the C library's clocks need the program to define _gettimeofday, for time and std::chrono"},
    {UNDEFINED "_times'", "clock needs the program to define _times"},
    {UNDEFINED "__tls_pointer", "with --no-startup, thread_local needs the __tls_ symbols in your "
                                "script; keel-config --script shows them"},
    {UNDEFINED "__tls_get_addr", "with -fpic, thread_local needs -ftls-model=local-exec"},
    {UNDEFINED "std::", "for the compiled parts of the C++ library, add -lstdc++_nano"},
    {UNDEFINED "__start_keel_tests", "the program defines no main, and no KEEL_TEST either"},
    {UNDEFINED "_end'", heap_bounds},
    {UNDEFINED "__ram_end'", heap_bounds},
    {UNDEFINED "keel_reset'", "keel does not know how this part resets: define keel_reset, as "
                              "<keel/start.h> declares it"},
    {"multiple definition of `Reset_Handler'",
     "the program has start-up code of its own: remove it, or use keel-config --no-startup"},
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
    const char *path = text("%s/../lib/%s/lib%s.a", command->tools, command->multilib, name);
    if (!strstr(errors, UNDEFINED) || access(path, R_OK) != 0) {
        return;
    }
    strings files = {0};
    APPEND(files, path);
    input_symbols symbols = inputs_read(text("%s/nm", command->tools), NULL, files);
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

void advise(const struct command *command, const char *errors)
{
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
