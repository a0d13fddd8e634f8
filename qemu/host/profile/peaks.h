/* How much stack and heap a run has needed, read from the stopped machine. */
#pragma once

#include "qemu/host/profile/profile.h"
#include "qemu/host/stub.h"

/* A figure that the image gives no way to find is left as it is. */
void peaks_measure(struct profile *profile, const struct image *image, struct stub *stub);
