/* The heap's format, for both C and assembly.
 *
 * A block starts with a one-word header, 4 bytes below a multiple of 8. The upper three bytes are
 * its `field`: its size in bytes, plus FREE_BITS if it is free. The lowest byte is the `tag` of the
 * block before, so that an overrun destroys the tag first.
 *
 *   live   | tag | size     | payload ...                            |
 *   free   | tag | size + 3 | next | back | size + 3 ...    size + 3 |   (copies above EXACT_MAX)
 *
 * The tag of a live block lets `free` check it against a byte beyond its far end, and that of a
 * free one leads to its start, so both neighbours are found with one load each. Free blocks merge
 * at once. There is no cache to flush, and a heap that has been emptied is one block again.
 *
 * Small free blocks have a list for each size, and larger ones a list for each range, with a bitmap
 * of the lists that have blocks. The spare and the recent block are in no list. --small keeps the
 * headers and the checks, but has only ranged lists, which it scans; its engine is in `small`.
 *
 * take.c and give.c are the engine in C, and armv7m/fast has it in Thumb-2. tests/heap/engines.bats
 * holds the two to the same addresses and the same panics. */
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
#define TAG_RANGED 0xd6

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
#define EXACT_LISTS  (16 - 16 * KEEL_SMALL)

/* A small request with no exact fit takes any hole in the first SNUG_LISTS ranged lists, below 448
 * bytes. Larger free space waits until the next NEAR_LISTS exact lists have nothing either. */
#define SNUG_LISTS 5
#define NEAR_LISTS 6

/* A listed hole is not split for a large request to leave less than this. */
#define SLIVER 48

/* A large request takes the first listed hole that fits, unless that would leave more than this and
 * the recent block would leave less. */
#define LOOSE_FIT 1024

/* The spare is cut for only a window of bytes, and then a search looks for a better place. Each
 * search that finds none doubles the window, as far as WINDOW_BITS hold that. Each new spare only
 * halves it, as far as the least, since a queue's next lap is about as long as its last. */
#define WINDOW_MIN  256
#define WINDOW_BITS 13

/* A cut may end anywhere below the window's limit plus this, which spares the Thumb-2 engine a
 * step. */
#define LIMIT_BIAS (EXACT_MAX + 8)

/* The limit is at least this far below the end of the spare, so that a cut leaves a block. */
#define SPARE_MARGIN (LIMIT_BIAS + BLOCK_MIN - 8)

/* Requests below this have an exact list. */
#define SMALL_END (EXACT_MAX - HEADER_SIZE + 1)

/* Members of struct keel_heap, counted from its `region`, and of struct gate. */
#define AT_EXACT     (-4 * EXACT_LISTS)
#define AT_FIRST     0
#define AT_SPARE     12
#define AT_RECENT    20
#define AT_MAP       28
#define AT_LIMIT     32
#define AT_MASKS     36
#define AT_USED      40
#define AT_PEAK      44
#define AT_ASKED     48
#define AT_WINDOW    52
#define AT_UNWATCHED 56
#define AT_SAVES     58
#define AT_RANGED    60

#define GATE_UNITS  0
#define GATE_SMALL  8
#define GATE_FIRST  12
#define GATE_REGION 16
