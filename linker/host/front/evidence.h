/* What the image of an earlier pass shows. `image` is NULL before the first, and shows nothing. */
#pragma once

#include "host/image.h"

/* Whether --gc-sections kept `name`. */
bool is_live(const struct image *image, const char *name);

/* The bytes between two symbols, or 0 if `image` lacks either. */
uint32_t span(const struct image *image, const char *start, const char *end);

/* Whether `name` is still keel's own definition, which also goes by `own_name`. */
bool is_keels(const struct image *image, const char *name, const char *own_name);

bool may_drop_privilege(const struct image *image);
