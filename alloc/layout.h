/* The heap's format, for both C and assembly. docs/heap.md draws it.
 *
 * A block starts with a one-word header, 4 bytes below a multiple of 8. The upper three bytes are
 * its `field`: its size in bytes, plus FREE_BITS if it is free. The lowest byte is the `tag` of the
 * block before, so that an overrun destroys the tag first. */
#pragma once

#define HEADER_SIZE 4
#define BLOCK_MIN   16
#define BLOCK_MAX   0xff0000
#define FREE_BITS   3

/* A live block's tag is the low byte of its address, in which this bit is clear. */
#define TAG_FREE_BIT 2

/* Free blocks up to this size have a list for each size, and their field is their tag. */
#define EXACT_MAX 136

/* The tag of any other free block, which keeps its field in its last word too. */
#define TAG_RANGED 0xb7

/* The tags, and also the fields, of the two free blocks that are in no list. Small requests are cut
 * from the spare, and blocks that are freed in order are merged into the recent one. */
#define SPARE  0xd7
#define RECENT 0xdf

/* Words of a listed block. BACK is the block before it in the list, or 4 bytes below the head. */
#define NEXT       4
#define BACK       8
#define FIELD_COPY 12

/* Ranged lists are 64 bytes wide below LINEAR_END, half a power of two up to HALVES_END, which is
 * the list for 16 KiB, and a whole power of two from there. */
#define LINEAR_END   1024
#define HALVES_END   22
#define RANGED_LISTS (32 + 8 * KEEL_SMALL)
#define EXACT_LISTS  (KEEL_SMALL ? 0 : 16)

/* A small request with no exact fit takes any hole in the first SNUG_LISTS ranged lists, below 320
 * bytes. Larger free space waits until the next NEAR_LISTS exact lists have nothing either. */
#define SNUG_LISTS 3
#define NEAR_LISTS 6

/* The spare is cut for only a window of bytes, and then a search looks for a better place. The
 * window starts at WINDOW_MIN plus half of the heap below the spare, as far as WINDOW_BITS hold
 * that. Each search that finds no better place doubles it, as far as GROWN_BITS hold that. */
#define WINDOW_MIN  256
#define WINDOW_BITS 10
#define GROWN_BITS  12

/* A queue drains into the recent block, so that is left to grow to half of the heap that lies below
 * the spare, up to this many bits, before small requests go back to it. */
#define DRAINED_BITS 12

/* The window ends at least this far below the end of the spare, so that a cut leaves a block. */
#define SPARE_MARGIN (2 * BLOCK_MIN - 8)

/* Members of struct keel_heap and of struct gate. */
#define AT_FIRST     64
#define AT_SPARE     76
#define AT_RECENT    84
#define AT_MAP       92
#define AT_LIMIT     96
#define AT_MASKS     100
#define AT_USED      104
#define AT_PEAK      108
#define AT_ASKED     112
#define AT_WINDOW    116
#define AT_UNWATCHED 120
#define AT_RANGED    124

#define GATE_SMALL 0
#define GATE_FIRST 4
#define GATE_UNITS 8
#define GATE_HEAP  12
