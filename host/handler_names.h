/* What a function's name says about whether it is an interrupt handler. */
#pragma once

#include "host/util.h"

/* The part of a handler's name that says which interrupt it is for, or NULL. */
const char *handler_stem(const char *name);

/* Whether a function of this name, and stem, can hardly be anything else. */
bool looks_like_vendor_handler(const char *name, const char *stem);

/* Whether the name is in the style of TI's or Microchip Harmony's, which fix no vector. */
bool is_tabled_handler(const char *name);

/* Whether a vector's name is a library's, such as adc_isr, which a program may have given to an
 * ordinary function. */
bool may_be_helper(const char *name);

/* The first of the vectors' names that has this stem but for case and underscores, or NULL. */
const char *handler_meant(strings known, const char *stem);
