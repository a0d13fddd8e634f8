#include "qemu/host/board.h"

#include <string.h>

/* A sanitized image gets a core that is 2 to this power as fast. */
enum { SANITIZED_SPEED_UP = 3 };

/* The shift at which an instruction lasts one or two ticks of the board's clock, as on a chip. A
 * timer can then land on every instruction, and a fast one still leaves time for the program. */
static int icount_of(const char *machine)
{
    static const struct {
        const char *machine;
        int shift;
    } shifts[] = {{"lm3s6965evb", 7}, {"netduinoplus2", 3}, {"netduino2", 4}, {"mps3-an547", 5}};
    for (size_t i = 0; i < COUNT(shifts); i++) {
        if (strcmp(shifts[i].machine, machine) == 0) {
            return shifts[i].shift;
        }
    }
    return 6;
}

bool fact_is(const struct image *image, const char *key, const char *value)
{
    const char *fact = image_fact(image, key);
    return fact && strcmp(fact, value) == 0;
}

static _Noreturn void not_modelled(const struct image *image, const char *target)
{
    die("%s: QEMU does not model %s; build for a board, such as lm3s6965evb, to run it",
        image->path, target);
}

static struct board named_board(const struct image *image, const char *name)
{
    const struct device *device =
        device_find(installed_root(1), &(struct device_request){.name = name});
    if (!device->qemu) {
        not_modelled(image, device->name);
    }
    return (struct board){.machine = device->qemu, .core = device->core, .ram = device->ram};
}

static struct board recorded_board(const struct image *image)
{
    const char *target = image_fact(image, "target");
    struct region ram = {0};
    if (!target || !image_pair(image, "ram", &ram.origin, &ram.size)) {
        die("%s: not linked by keel, so its board is unknown; name one with --board=NAME",
            image->path);
    }
    const char *machine = image_fact(image, "qemu");
    /* QEMU would take whatever follows a comma as options. */
    if (!machine || strpbrk(machine, ",=")) {
        not_modelled(image, target);
    }
    return (struct board){.machine = machine, .core = image_fact(image, "core") ?: "", .ram = ram};
}

struct board board_of(const struct image *image, const char *name)
{
    struct board board = name ? named_board(image, name) : recorded_board(image);
    board.semihosting = !fact_is(image, "semihosting", "no");
    board.arm7 = starts_with(board.core, "arm7");
    board.icount = icount_of(board.machine);
    /* The checks lengthen a timer's handler, which must still end before its next tick. */
    if (fact_is(image, "sanitize", "yes")) {
        board.icount -= SANITIZED_SPEED_UP;
    }
    return board;
}
