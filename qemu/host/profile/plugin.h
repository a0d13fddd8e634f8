/* What plugin.c and the reader of the trace agree on. */
#pragma once

/* Starts a line, which ends with how many more transfers an access took than an aligned one. */
#define EXTRA_TRANSFERS "Unaligned "
