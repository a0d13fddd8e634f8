/* Turns the counters of code compiled with GCC's --coverage into .gcda files. */
#pragma once

#include "host/image.h"
#include "qemu/host/stub.h"

/* Dies if the image has counters that cannot be found. */
bool coverage_is_counted(const struct image *image);

/* Adds the stopped machine's counts to each object's file, which parallel runs may share. */
void coverage_save(const struct image *image, struct stub *stub);
