/* What the machine's memory holds at power-on: the image, its arguments, and garbage. */
#pragma once

#include "qemu/host/board.h"
#include "qemu/host/patch.h"
#include "qemu/host/stub.h"

/* As a word it is odd, negative and no address of memory, so most uses of it fail. */
#define GARBAGE_WORD 0xa5a5a5a5U

/* Returns an open ELF file for QEMU to load, which it does again at each reset. It leaves out the
 * RAM that a reset must keep. */
int memory_file(const struct image *image, const struct board *board, struct blob arguments);

/* Fills that RAM with garbage, once, before the first instruction. */
void memory_soil_kept(const struct image *image, struct stub *stub);

/* The bytes that the image takes when it is programmed into a part. */
uint32_t memory_flash_size(const struct image *image);
