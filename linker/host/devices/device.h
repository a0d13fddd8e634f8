/* What keel knows of a board or a part. */
#pragma once

#include <stdint.h>

#include "host/util.h"

enum architecture { ARMV4T, ARMV6M, ARMV7M, ARMV8M_BASE, ARMV8M_MAIN };

struct region {
    const char *name;
    uint32_t origin, size;
};

enum bank_kind {
    BANK_RAM, /* has .NAME_data and .NAME_bss sections, and its rest can join the heap */
    BANK_KEPT /* backup RAM, EEPROM or --settings: has a .NAME section that start-up never touches
               */
};

struct bank {
    struct region region;
    enum bank_kind kind;
};

struct interrupt {
    unsigned number;
    const char *handler; /* the whole name, such as USART1_IRQHandler; a number may have several */
};
typedef LIST(struct interrupt) interrupts;

/* How the handlers in MCUXpresso's drivers end. */
#define DRIVER_SUFFIX "_DriverIRQHandler"

/* Where .noinit is in the main RAM. The last keeps clear of a bootloader's stack and variables. */
enum noinit_place { NOINIT_BY_DEFAULT, NOINIT_LOW, NOINIT_TOP };

struct device {
    const char *name; /* in lower case */
    bool is_board;
    const char *qemu; /* the QEMU machine that models it, or NULL */

    const char *core; /* as -mcpu takes it, without extensions */
    enum architecture architecture;
    const char *cpu_flags; /* such as "-mcpu=cortex-m4 -mthumb -mfpu=fpv4-sp-d16" */
    bool has_fpu, has_vtor, has_mpu, has_data_cache;

    /* What the image may use: without reserved flash, and without RAM that a boot ROM needs. */
    struct region flash, ram;
    uint32_t
        bootloader_size; /* how far `flash` starts above the address that the core boots from */
    /* The flash at the end of `flash` that shares an erase sector with --settings. */
    uint32_t erased_with_settings;
    LIST(struct bank) banks;
    enum noinit_place noinit;

    /* For an ARMv6-M or ARMv7-M MPU: a power of two, aligned to its size, that ends where `ram`
     * starts and holds no memory that a program may use. Otherwise its size is 0. */
    struct region guard;

    unsigned interrupt_count;
    interrupts interrupts;
    /* Names from libraries, such as usart1_isr. A program may have an ordinary function of such a
     * name, so the vendor's name for the same interrupt outranks it. */
    interrupts library_names;
    const char *handler_suffix; /* how the vendor's names end, such as _IRQHandler */

    /* What the part needs in order to boot and to reset: each is handled in linker/host/script. */
    strings quirks;
    uint32_t bits_address, bits; /* what start-up sets in one register, if `bits` is not 0 */
    uint32_t uf2_family;         /* or 0 */
    strings notes;               /* what its user must know */
};

/* The options of keel-config that bear on the device, as the user typed them. */
struct device_request {
    const char *name;
    strings rules_files;      /* --rules=FILE */
    strings properties;       /* --set=KEY=VALUE */
    const char *cmsis_header; /* --cmsis-header=FILE */
    uint32_t reserved_start;  /* --bootloader=SIZE */
    uint32_t reserved_end;    /* --settings=SIZE */
    bool own_start;           /* --heap-only, --no-startup or --module: keel boots nothing */
};

/* `root` is the installed tree. Each dies with the cause on a bad name, rule or file. */
const struct device *device_find(const char *root, const struct device_request *request);
void device_describe(const struct device *device);
void device_list(const char *root, const struct device_request *request);

/* Reads 2048, 0x800, 2K or 1m. Returns false if `word` is no size. */
bool parse_size(const char *word, uint32_t *size);
char *format_size(uint32_t size);
