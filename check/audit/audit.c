#include "check/audit/audit.h"

#include <ar.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "check/types/debug.h"
#include "host/handler_names.h"
#include "host/inlining.h"
#include "host/inputs.h"

struct audit {
    struct program *program;
    facts facts;
    input_symbols inputs;
    strings vector_names;
    struct verdict *verdict;
};

static void report(struct audit *audit, const char *allowed_as, struct finding finding)
{
    if (!facts_find(audit->facts, FACT_ALLOW, allowed_as)) {
        finding.remedy =
            text("%s. If this is meant, add the fact 'allow %s'", finding.remedy, allowed_as);
        APPEND(audit->verdict->findings, finding);
    }
}

/* libelf finds no sections in an object whose table of them, which comes last, is cut short. */
static bool has_sections(Elf *elf)
{
    return elf_kind(elf) != ELF_K_ELF || elf_nextscn(elf, NULL);
}

static bool is_whole_library(int file, Elf *library)
{
    size_t count = 0;
    const Elf_Arsym *index = elf_getarsym(library, &count);
    bool whole = true;
    for (Elf_Cmd next = ELF_C_READ_MMAP; whole && next != ELF_C_NULL;) {
        Elf *member = elf_begin(file, next, library);
        whole = has_sections(member);
        next = elf_next(member);
        elf_end(member);
    }
    /* The index ends with an empty entry, after that of the last member. */
    return whole && (!index || count < 2 || elf_rand(library, index[count - 2].as_off) != 0);
}

static bool is_whole(int file)
{
    Elf *elf = elf_begin(file, ELF_C_READ_MMAP, NULL);
    bool whole =
        elf && (elf_kind(elf) == ELF_K_AR ? is_whole_library(file, elf) : has_sections(elf));
    elf_end(elf);
    return whole;
}

/* nm would pass over such a file in silence, and the audit would then miss what is in it. */
static void check_input(const char *path)
{
    char start[sizeof(Elf32_Ehdr) + 1] = {0};
    FILE *file = fopen(path, "rb");
    if (!file || (fread(start, 1, sizeof start - 1, file) == 0 && ferror(file))) {
        die("%s: %s", path, strerror(errno));
    }
    if (!is_whole(fileno(file))) {
        die("%s: the file is truncated or damaged", path);
    }
    fclose(file);
    Elf32_Ehdr header;
    memcpy(&header, start, sizeof header);
    bool is_object =
        starts_with(start, ELFMAG) && header.e_machine == EM_ARM && header.e_type == ET_REL;
    if (!is_object && !starts_with(start, ARMAG) && !starts_with(start, "!<thin>\n")) {
        die("%s: neither an ARM object nor a library; a file of facts goes with --facts=FILE",
            path);
    }
}

static strings vector_names(const struct image *image)
{
    const char *fact = image_fact(image, "handlers");
    char *rest = text(
        "%s",
        fact ? fact
             : "Reset_Handler NMI_Handler HardFault_Handler MemManage_Handler BusFault_Handler "
               "UsageFault_Handler SVC_Handler DebugMon_Handler PendSV_Handler SysTick_Handler");
    strings names = {0};
    for (char *name; (name = strsep(&rest, " "));) {
        APPEND(names, name);
    }
    return names;
}

/* Beyond what fails keel's link, this takes in the lower-case names of other vendors. */
static bool is_named_like_handler(const struct audit *audit, const char *name)
{
    const char *stem = handler_stem(name);
    return stem &&
           (looks_like_vendor_handler(name, stem) || handler_meant(audit->vector_names, stem) ||
            (strcasecmp(name + strlen(stem), "_isr") == 0 && !strcasestr(stem, "_from") &&
             !strcasestr(text("_%s_", stem), "_in_")));
}

static bool is_used(const struct audit *audit, const char *name)
{
    const struct symbol *symbol = image_symbol(audit->program->image, name);
    const struct function *function = symbol ? function_at(audit->program, symbol->value) : NULL;
    if (function &&
        (function->entered || function->taken || function->is_virtual || function->callers.count)) {
        return true;
    }
    /* A library is entitled to helpers that this program does not need. */
    return (!symbol && inputs_find(audit->inputs, name, "Uw") &&
            !contains(audit->vector_names, name)) ||
           image_has_copy_of(audit->program->image, name);
}

static void check_placed(struct audit *audit, const char *name, const char *place)
{
    const char *plain = inputs_plain_name(name);
    if (!is_named_like_handler(audit, plain) || is_used(audit, name)) {
        return;
    }
    const char *meant = handler_meant(audit->vector_names, handler_stem(plain));
    const char *remedy = "give it the name that the vector table uses, or put it in the table";
    if (plain != name) {
        remedy = "declare it extern \"C\", with the name that the vector table uses";
    } else if (meant && strcmp(meant, plain) != 0) {
        remedy = text("rename it %s", meant);
    }
    report(audit, plain,
           (struct finding){"stray-handler",
                            text("%s%s is named like a handler, but is in no vector", plain, place),
                            remedy});
}

static void check_unshadowed(struct audit *audit, const struct input_symbol *strong)
{
    const struct symbol *linked = image_symbol(audit->program->image, strong->name);
    const struct function *function = linked ? function_at(audit->program, linked->value) : NULL;
    if (function && linked->binding == STB_WEAK &&
        (function->entered || is_named_like_handler(audit, strong->name))) {
        const struct input_symbol *weak = inputs_find(audit->inputs, strong->name, "W");
        report(audit, strong->name,
               (struct finding){
                   "shadowed-handler",
                   text("a weak %s%s is linked in place of the one in %s", strong->name,
                        weak ? text(" in %s", input_place(weak)) : "", input_place(strong)),
                   "link that member as an object, or put -Wl,--whole-archive before its library"});
    }
}

static void check_handlers(struct audit *audit)
{
    const struct program *program = audit->program;
    const char *previous = "";
    for (size_t i = 0; i < audit->inputs.count; i++) {
        const struct input_symbol *symbol = &audit->inputs.at[i];
        if (symbol->kind == 'T' && strcmp(symbol->name, previous) != 0) {
            previous = symbol->name;
            check_placed(audit, symbol->name, text(" in %s", input_place(symbol)));
            check_unshadowed(audit, symbol);
        }
    }
    for (size_t i = 0; i < program->image->symbols.count; i++) {
        const struct symbol *symbol = &program->image->symbols.at[i];
        if (symbol->type == STT_FUNC && symbol->binding == STB_GLOBAL && symbol->size &&
            !inputs_find(audit->inputs, symbol->name, "T")) {
            check_placed(audit, symbol->name, "");
        }
    }
}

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

static void check_heaps(struct audit *audit)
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
}

static void check_unwinder(struct audit *audit)
{
    if (has_symbol(audit, "__gnu_unwind_execute")) {
        report(audit, "unwinder",
               (struct finding){
                   "unwinder",
                   "the image holds the exception unwinder, which takes about 4 KiB of flash",
                   "compile every file with -fno-exceptions and without -funwind-tables; "
                   "-Wl,-y,__aeabi_unwind_cpp_pr0 lists the objects that ask for it"});
    }
}

static const char *code_place(struct program *program, uint32_t address)
{
    const struct function *function = function_around(program, address);
    return text("%s%s", function ? function->name : text("0x%x", address),
                source_place(program, address));
}

static void check_semihosting(struct audit *audit)
{
    struct program *program = audit->program;
    const char *kind = image_fact(program->image, "kind");
    for (size_t i = 0; kind && strcmp(kind, "part") == 0 && i < program->code.count; i++) {
        uint32_t address = program->code.at[i].address;
        if (program->code.at[i].semihosts) {
            report(audit, "semihosting",
                   (struct finding){
                       "semihosting",
                       text("%s makes a semihosting call, which stops a part that has no "
                            "debugger attached",
                            code_place(program, address)),
                       "link without --semihosting and rdimon, and define keel_console_write"});
            return;
        }
    }
}

/* Only a fact can say which code runs there, and how much room it has. */
static void check_process_stack(struct audit *audit)
{
    struct program *program = audit->program;
    for (size_t i = 0; i < audit->facts.count; i++) {
        if (audit->facts.at[i].kind == FACT_TASK) {
            return;
        }
    }
    for (size_t i = 0; i < program->code.count; i++) {
        if (program->code.at[i].sets_process_stack) {
            report(audit, "process-stack",
                   (struct finding){
                       "process-stack",
                       text("%s sets up a process stack, which has no bound",
                            code_place(program, program->code.at[i].address)),
                       "state each thread and its stack with the fact 'task FUNCTION BYTES'"});
            return;
        }
    }
}

void audit(struct program *program, strings inputs, facts all, struct verdict *verdict)
{
    for (size_t i = 0; i < inputs.count; i++) {
        check_input(inputs.at[i]);
    }
    struct audit audit = {program, all, inputs_read("arm-none-eabi-gcc-nm", NULL, inputs),
                          vector_names(program->image), verdict};
    if (program->vectors.kind != VECTORS_NONE) {
        check_handlers(&audit);
    }
    check_heaps(&audit);
    check_unwinder(&audit);
    check_semihosting(&audit);
    check_process_stack(&audit);
}
