/* --export: writes the files with which a compiler's driver follows the plan by itself. */
#pragma once

#include "linker/host/config/options.h"

void export_files(const struct options *options);
