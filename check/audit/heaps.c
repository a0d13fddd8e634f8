/* Two allocators in one image. */
#include <string.h>

#include "check/audit/audit.h"
#include "check/types/debug.h"

static bool has_symbol(const struct audit *audit, const char *name)
{
    return image_symbol(audit->program->image, name) != NULL;
}

/* keel's allocators are weak, and the C library's are not. */
static bool has_keel_heap(const struct audit *audit)
{
    const struct image *image = audit->program->image;
    const struct symbol *malloc = image_symbol(image, "malloc");
    return has_symbol(audit, "__keel_main_heap") ||
           (malloc && malloc->binding == STB_WEAK && image_fact(image, "target"));
}

/* The instruction that loads the word at `place`, or else `place` itself if it is an instruction or
 * a variable. 0 for a table such as start-up's. */
static uint32_t user_of(const struct program *program, uint32_t place)
{
    for (size_t i = 0; i < program->code.count; i++) {
        const struct instruction *load = &program->code.at[i];
        if (is_literal_load(load) && literal_address(load) == place) {
            return load->address;
        }
    }
    const struct object *variable = object_around(program, place);
    return instruction_at(program, place) || (variable && !starts_with(variable->symbol, "__keel_"))
               ? place
               : 0;
}

/* An RTOS or an sbrk that starts at _end hands out what keel's heap does. Only a relocation tells
 * that address from the end of the last variable. */
static void check_free_memory(struct audit *audit)
{
    struct program *program = audit->program;
    relocations all = image_relocations(program->image);
    uint32_t keels = 0, others = 0;
    for (const struct relocation *one = all.at; one != all.at + all.count; one++) {
        uint32_t user = one->target == program->heap && one->type != R_ARM_NONE
                            ? user_of(program, one->place)
                            : 0;
        if (user && function_around(program, user) != reset_function(program)) {
            *(is_keels_code(program, user) ? &keels : &others) = user;
        }
    }
    bool has_heap = has_keel_heap(audit) || has_symbol(audit, "_Znwj");
    if (others && keels && has_heap) {
        const struct object *variable = object_around(program, others);
        report(
            audit, "second-heap",
            (struct finding){
                "second-heap",
                text("%s takes _end, where keel's heap starts, so both may hand out the same RAM",
                     variable ? variable->name : code_place(program, others)),
                "give it an array of its own, or a block from malloc"});
    }
}

void check_heaps(struct audit *audit)
{
    static const struct {
        const char *symbol, *name;
    } heaps[] = {{"__malloc_free_list", "the C library's"},
                 {"__malloc_av_", "newlib's"},
                 {"xFreeBytesRemaining", "FreeRTOS's"},
                 {"xNextFreeByte", "FreeRTOS's"},
                 {"tlsf_malloc", "TLSF"},
                 {"o1heapAllocate", "o1heap"},
                 {"umm_malloc", "umm_malloc"}};
    const char *first = has_keel_heap(audit) ? "keel's" : NULL;
    for (size_t i = 0; i < COUNT(heaps); i++) {
        if (has_symbol(audit, heaps[i].symbol) && first) {
            report(audit, "second-heap",
                   (struct finding){"second-heap",
                                    text("the image has two heaps, %s and %s (%s)", first,
                                         heaps[i].name, heaps[i].symbol),
                                    "keep one, since neither can use the other's free memory or "
                                    "free its blocks: have one "
                                    "call the other, and link the C library by -lc_nano through "
                                    "keel-config --libs"});
        } else if (has_symbol(audit, heaps[i].symbol)) {
            first = heaps[i].name;
        }
    }
    check_free_memory(audit);
}
