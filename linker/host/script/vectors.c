#include "linker/host/script/vectors.h"

#include "linker/host/script/script.h"

enum { CORE_SLOTS = 16, ARM7_SLOTS = 8, LPC_CHECKSUM_SLOT = 7, ARM7_CHECKSUM_SLOT = 5 };

struct core_vector {
    int slot;
    const char *name, *fallback;
};

/* A core that lacks one of these never reads its slot, so one source file serves every core. */
static const struct core_vector cortex_m[] = {
    {2, "NMI_Handler", "__keel_unhandled"},
    {3, "HardFault_Handler", "__keel_fault"},
    {4, "MemManage_Handler", "__keel_fault"},
    {5, "BusFault_Handler", "__keel_fault"},
    {6, "UsageFault_Handler", "__keel_fault"},
    {7, "SecureFault_Handler", "__keel_fault"},
    {11, "SVC_Handler", "__keel_unhandled"},
    {12, "DebugMon_Handler", "__keel_unhandled"},
    {14, "PendSV_Handler", "__keel_unhandled"},
    {15, "SysTick_Handler", "__keel_unhandled"},
    {0, NULL, NULL},
};

/* An _Entry is the raw vector. keel's entries call the plain C _Handler. */
static const struct core_vector arm7[] = {
    {1, "Undefined_Entry", "__keel_undefined"},
    {2, "SWI_Entry", "__keel_swi"},
    {3, "PrefetchAbort_Entry", "__keel_prefetch_abort"},
    {4, "DataAbort_Entry", "__keel_data_abort"},
    {6, "IRQ_Entry", "__keel_irq"},
    {7, "FIQ_Entry", "__keel_fiq"},
    {-1, "SWI_Handler", "__keel_unhandled_swi"},
    {-1, "IRQ_Handler", "__keel_unhandled_irq"},
    {-1, "FIQ_Handler", "__keel_unhandled_fiq"},
    {0, NULL, NULL},
};

vectors vectors_of(const struct device *device)
{
    vectors all = {0};
    bool is_arm7 = device->architecture == ARMV4T;
    for (const struct core_vector *core = is_arm7 ? arm7 : cortex_m; core->name; core++) {
        struct vector vector = {.fallback = core->fallback, .slot = core->slot};
        APPEND(vector.names, core->name);
        APPEND(all, vector);
    }
    for (unsigned number = 0; !is_arm7 && number < device->interrupt_count; number++) {
        struct vector vector = {.fallback = "__keel_unhandled", .slot = CORE_SLOTS + (int)number};
        for (size_t i = 0; i < device->interrupts.count; i++) {
            if (device->interrupts.at[i].number == number) {
                APPEND(vector.names, device->interrupts.at[i].handler);
            }
        }
        APPEND(vector.names, text("IRQ%u_Handler", number));
        APPEND(all, vector);
    }
    return all;
}

bool is_fault_slot(const struct device *device, int slot)
{
    enum { UNDEFINED = 1, PREFETCH_ABORT = 3, DATA_ABORT = 4, NMI = 2, SECURE_FAULT = 7 };
    return device->architecture == ARMV4T
               ? slot == UNDEFINED || slot == PREFETCH_ABORT || slot == DATA_ABORT
               : slot >= NMI && slot <= SECURE_FAULT;
}

/* Each name defaults to the one before it, so the last stands for whichever the program has. */
void write_handlers(FILE *out, const struct device *device)
{
    vectors all = vectors_of(device);
    for (const struct vector *vector = all.at; vector != all.at + all.count; vector++) {
        const char *before = vector->fallback;
        for (const char **name = vector->names.at; *name; before = *name++) {
            fprintf(out, "EXTERN(%s) PROVIDE(%s = %s);\n", *name, *name, before);
        }
    }
}

static const char *handler_in(vectors all, int slot)
{
    for (size_t i = 0; i < all.count; i++) {
        if (all.at[i].slot == slot) {
            return all.at[i].names.at[all.at[i].names.count - 1];
        }
    }
    return NULL;
}

static void write_cortex_m_table(FILE *out, const struct device *device, vectors all)
{
    fputs("        __keel_initial_sp = .;\n        LONG(__stack_top)\n", out);
    const char *sum = "__stack_top";
    for (int slot = 1; slot < CORE_SLOTS + (int)device->interrupt_count; slot++) {
        const char *handler = slot == 1 ? "Reset_Handler" : handler_in(all, slot);
        if (slot == LPC_CHECKSUM_SLOT && has_quirk(device, "lpc-checksum")) {
            fprintf(out, "        LONG(0 - (%s)) /* the boot ROM's checksum */\n", sum);
        } else if (handler) {
            fprintf(out, "        LONG(%s | 1)\n", handler);
        } else {
            fputs("        LONG(0)\n", out);
        }
        if (slot < LPC_CHECKSUM_SLOT) {
            sum = text("%s +\n            (%s | 1)", sum, handler);
        }
    }
}

/* The reserved slot always makes the instructions add up to 0, which LPC boot ROMs require. */
static void write_arm7_table(FILE *out, vectors all)
{
    const uint32_t jump = 0xe59ff018; /* ldr pc, [pc, #24] */
    for (int slot = 0; slot < ARM7_SLOTS; slot++) {
        fprintf(out, "        LONG(0x%08x)\n", slot == ARM7_CHECKSUM_SLOT ? 0 - 7 * jump : jump);
    }
    for (int slot = 0; slot < ARM7_SLOTS; slot++) {
        const char *handler = slot == 0 ? "__keel_reset_vector" : handler_in(all, slot);
        fprintf(out, "        LONG(%s)\n", handler ? handler : "0");
    }
}

void write_vector_table(FILE *out, const struct device *device)
{
    if (device->architecture == ARMV4T) {
        write_arm7_table(out, vectors_of(device));
    } else {
        write_cortex_m_table(out, device, vectors_of(device));
    }
}
