/* Code that needs what keel leaves out, or what the core lacks. With the toolchain's libraries such
 * code links, and is then large or goes wrong unnoticed. */
#include <string.h>

#include "host/attributes.h"
#include "host/link_faults.h"

const char rtti_remedy[] = "some code was built with RTTI: compile every C++ file with -fno-rtti, "
                           "which keel-config --cxxflags gives";
const char exceptions_remedy[] = "some code was built with exceptions: compile every C++ file with "
                                 "-fno-exceptions, which keel-config --cxxflags gives";

static bool same_place(const struct input_symbol *left, const struct input_symbol *right)
{
    return strcmp(left->file, right->file) == 0 && left->member && right->member &&
           strcmp(left->member, right->member) == 0;
}

static bool is_only_definition(input_symbols inputs, const struct input_symbol *symbol)
{
    return inputs_find(inputs, symbol->name, "TDBR") == symbol &&
           !inputs_find(inputs_after(inputs, symbol), symbol->name, "TDBR");
}

/* The list of inputs also has the members of libraries that the link did not need. */
static bool is_linked(const struct image *image, input_symbols inputs,
                      const struct input_symbol *symbol)
{
    bool linked = !symbol->member;
    for (size_t i = 0; !linked && i < inputs.count; i++) {
        const struct input_symbol *other = &inputs.at[i];
        linked = same_place(other, symbol) && is_only_definition(inputs, other) &&
                 image_symbol(image, other->name);
    }
    return linked;
}

/* The type_info of a class outside std, __gnu_cxx, __cxxabiv1 and the anonymous namespace, all of
 * which libstdc++ uses. */
static bool is_programs_type_info(const char *name)
{
    const char *type = starts_with(name, "_ZTI") ? name + strlen("_ZTI") : "";
    type += *type == 'N';
    size_t digits = strspn(type, "0123456789");
    return digits && type[digits] != '_';
}

/* libstdc++'s own classes have type_info, so what counts is who refers to it. */
static const char *rtti_user(const struct image *image, input_symbols inputs)
{
    for (size_t i = 0; i < inputs.count; i++) {
        const struct input_symbol *symbol = &inputs.at[i];
        bool sign = starts_with(symbol->name, "_ZTVN10__cxxabiv1") ||
                    starts_with(symbol->name, "_ZTI") ||
                    starts_with(symbol->name, "__dynamic_cast");
        if (sign && symbol->kind == 'U' && image_symbol(image, symbol->name) &&
            is_linked(image, inputs, symbol)) {
            return input_place(symbol);
        }
    }
    for (size_t i = 0; i < image->symbols.count; i++) {
        if (is_programs_type_info(image->symbols.at[i].name)) {
            return "the program";
        }
    }
    return NULL;
}

void find_unsupported(const struct image *image, input_symbols inputs, link_faults *found)
{
    static const char *const signs[] = {"__gxx_personality_v0", "__gcc_personality_v0",
                                        "__cxa_throw", "__cxa_rethrow", "__cxa_begin_catch"};
    for (size_t i = 0; i < COUNT(signs); i++) {
        if (image_symbol(image, signs[i])) {
            const struct input_symbol *user = inputs_find(inputs, signs[i], "U");
            const char *message =
                text("%s needs %s", user ? input_place(user) : "the program", signs[i]);
            APPEND(*found, (struct link_fault){"exceptions", "exceptions", message,
                                               exceptions_remedy, false});
            break;
        }
    }
    const char *user = rtti_user(image, inputs);
    if (user) {
        APPEND(*found, (struct link_fault){"rtti", "rtti", text("%s needs type_info", user),
                                           rtti_remedy, false});
    }
}

/* A mask of the values of TAG_CPU_ARCH; all of them for a core that is not known. */
static uint32_t architectures_of(const char *core)
{
    enum {
        V6M = 1 << ARCH_V6M | 1 << ARCH_V6SM,
        V7M = V6M | 1 << ARCH_V7,
        V7EM = V7M | 1 << ARCH_V7EM,
        V8M = V7EM | 1 << ARCH_V8M_BASE | 1 << ARCH_V8M_MAIN,
        V81M = V8M | 1 << ARCH_V81M_MAIN,
    };
    /* The first whose name is the start of the core's applies. */
    static const struct {
        const char *name;
        uint32_t runs;
    } cores[] = {{"arm7", 1 << ARCH_V4T}, {"cortex-m0", V6M},
                 {"cortex-m1", V6M},      {"cortex-m23", V6M | 1 << ARCH_V8M_BASE},
                 {"cortex-m33", V8M},     {"cortex-m35", V8M},
                 {"cortex-m3", V7M},      {"cortex-m4", V7EM},
                 {"cortex-m7", V7EM},     {"cortex-m", V81M}};
    for (size_t i = 0; i < COUNT(cores); i++) {
        if (starts_with(core, cores[i].name)) {
            return cores[i].runs;
        }
    }
    return UINT32_MAX;
}

struct link_fault wrong_core_fault(const char *culprit, const char *target, const char *core)
{
    return (struct link_fault){
        "wrong-core", "wrong-core",
        text("%s was compiled for instructions that %s (%s) lacks", culprit, target, core),
        text("build all of it with the flags of `keel-config %s --cflags`", target), false};
}

void find_wrong_core(const struct image *image, const char *target, const char *core, bool has_fpu,
                     link_faults *found)
{
    uint32_t tags[TAG_COUNT] = {0};
    if (attributes_read(image, tags) &&
        (tags[TAG_CPU_ARCH] > ARCH_V81M_MAIN || (tags[TAG_FP_ARCH] && !has_fpu) ||
         !(architectures_of(core) >> tags[TAG_CPU_ARCH] & 1))) {
        APPEND(*found, wrong_core_fault("some code", target, core));
    }
}
