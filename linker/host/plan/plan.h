/* What keel adds to a link, worked out from the options and the device alone. The front and
 * --export both follow it, so that they give the same image. */
#pragma once

#include <stdio.h>

#include "linker/host/config/options.h"

/* Which build of the library a link takes. */
struct variant {
    const char *architecture; /* as crt/variants.mk names it */
    const char *fpu;          /* NULL under the soft float ABI */
    const char *float_abi;
};

/* objects.c: the variant that suits keel-config's own compiler flags. */
struct variant plan_variant(const struct options *options);

/* The folder of the installed tree that holds a variant. */
const char *plan_folder(const struct options *options, struct variant variant);

/* The files in that folder that follow the program's, in order: objects, then archives. */
strings plan_files(const struct options *options, struct variant variant);

/* script.c: keel's script for the layout of memory, which --script prints. */
void plan_write_layout(FILE *out, const struct options *options);

/* The linker's flags. */
strings plan_flags(const struct options *options, bool is_lld);

/* The whole script: the layout, and then what the options choose, which therefore still applies to
 * a program that keeps its own copy of the layout. `kept` is the text for such a copy, or NULL. */
void plan_write_script(FILE *out, const struct options *options, struct variant variant,
                       const char *kept);

/* The flag that names that script. With -dT, ld reads it after any script of the program's that
 * INSERTs, as it must. Any other -T displaces it, which one of plan_flags makes an error. */
const char *plan_script_flag(const struct options *options, bool is_lld);

/* A script that spares `sections` from --gc-sections without placing them. */
void plan_write_keep(FILE *out, const char *sections);

/* The parts of that script. */
void write_steps(FILE *out, const struct options *options);
void write_guards(FILE *out, const struct options *options);
void write_facts(FILE *out, const struct options *options);

/* The objects that hold those steps. */
strings startup_objects(const struct options *options);
strings guard_objects(const struct options *options);

/* sanitize.c: what --sanitize adds. The first leaves out the RAM that the shadow takes. */
const struct device *without_shadow(const struct device *device);
strings sanitize_compiler_flags(const struct options *options);
strings sanitize_linker_flags(const struct options *options);
void write_shadow(FILE *out, const struct options *options);

/* Keeps the start-up step `name`, which crt/steps.h explains, if it is wanted. */
void step_if(FILE *out, bool wanted, const char *name);

void add_if(strings *list, bool wanted, const char *item);

/* What the facts about the use of memory say until the front has filled them in. */
#define USAGE_UNKNOWN "0xffffffff,0xffffffff"
