#include "linker/host/script/vectors.h"

#include "linker/host/script/script.h"

enum { CORE_SLOTS = 16, ARM7_SLOTS = 8, LPC_CHECKSUM_SLOT = 7, ARM7_CHECKSUM_SLOT = 5 };

/* Names are separated by spaces. */
struct core_vector {
    int slot;
    const char *names, *fallback, *library_names;
};

/* A core that lacks one of these never reads its slot, so one source file serves every core.
 * Microchip's and Nordic's names precede Arm's. The libraries are libopencm3 and the Pico SDK. */
static const struct core_vector cortex_m[] = {
    {2, "NonMaskableInt_Handler NMI_Handler", "__keel_unhandled", "nmi_handler isr_nmi"},
    {3, "HardFault_Handler", "__keel_fault", "hard_fault_handler isr_hardfault"},
    {4, "MemManagement_Handler MemoryManagement_Handler MemManage_Handler", "__keel_fault",
     "mem_manage_handler isr_memmanage"},
    {5, "BusFault_Handler", "__keel_fault", "bus_fault_handler isr_busfault"},
    {6, "UsageFault_Handler", "__keel_fault", "usage_fault_handler isr_usagefault"},
    {7, "SecureFault_Handler", "__keel_fault", "isr_securefault"},
    {11, "SVCall_Handler SVC_Handler", "__keel_unhandled", "sv_call_handler isr_svcall"},
    {12, "DebugMonitor_Handler DebugMon_Handler", "__keel_unhandled",
     "debug_monitor_handler isr_debugmonitor"},
    {14, "PendSV_Handler", "__keel_unhandled", "pend_sv_handler isr_pendsv"},
    {15, "SysTick_Handler", "__keel_unhandled", "sys_tick_handler isr_systick"},
    {0, NULL, NULL, NULL},
};

/* An _Entry is the raw vector. keel's entries call the plain C _Handler. */
static const struct core_vector arm7[] = {
    {1, "Undefined_Entry", "__keel_undefined", NULL},
    {2, "SWI_Entry", "__keel_swi", NULL},
    {3, "PrefetchAbort_Entry", "__keel_prefetch_abort", NULL},
    {4, "DataAbort_Entry", "__keel_data_abort", NULL},
    {6, "IRQ_Entry", "__keel_irq", NULL},
    {7, "FIQ_Entry", "__keel_fiq", NULL},
    {-1, "SWI_Handler", "__keel_unhandled_swi", NULL},
    {-1, "IRQ_Handler", "__keel_unhandled_irq", NULL},
    {-1, "FIQ_Handler", "__keel_unhandled_fiq", NULL},
    {0, NULL, NULL, NULL},
};

static strings words_of(const char *list)
{
    strings words = {0};
    char *rest = list ? text("%s", list) : NULL;
    for (const char *word; (word = split_off(&rest, " "));) {
        APPEND(words, word);
    }
    return words;
}

static strings names_of(interrupts all, unsigned number)
{
    strings names = {0};
    for (size_t i = 0; i < all.count; i++) {
        if (all.at[i].number == number) {
            APPEND(names, all.at[i].handler);
        }
    }
    return names;
}

vectors vectors_of(const struct device *device)
{
    vectors all = {0};
    bool is_arm7 = device->architecture == ARMV4T;
    for (const struct core_vector *core = is_arm7 ? arm7 : cortex_m; core->names; core++) {
        APPEND(all, (struct vector){words_of(core->names), words_of(core->library_names),
                                    core->fallback, core->slot});
    }
    for (unsigned number = 0; !is_arm7 && number < device->interrupt_count; number++) {
        struct vector vector = {names_of(device->interrupts, number),
                                names_of(device->library_names, number), "__keel_unhandled",
                                CORE_SLOTS + (int)number};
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
        for (size_t i = vector->library_names.count; i-- > 0;) {
            const char *name = vector->library_names.at[i];
            before = text("DEFINED(%s) ? %s : %s", name, name, before);
        }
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
