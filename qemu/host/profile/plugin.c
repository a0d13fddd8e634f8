/* Runs inside QEMU, whose own trace has no addresses of data. It adds a line to the log for each
 * unaligned access. Debian ships no header for plugins, so this declares the little that it uses.
 */
#include <stddef.h>
#include <stdint.h>
#include <unistd.h>

#include "qemu/host/profile/plugin.h"

struct block;
struct step;
typedef void on_block(uint64_t plugin, struct block *);
typedef void on_access(unsigned cpu, uint32_t kind, uint64_t address, void *);

enum { NO_REGISTERS = 0, LOADS_AND_STORES = 3 };

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t plugin, on_block *);
size_t qemu_plugin_tb_n_insns(const struct block *);
struct step *qemu_plugin_tb_get_insn(const struct block *, size_t index);
void qemu_plugin_register_vcpu_mem_cb(struct step *, on_access *, int registers, int kinds, void *);
unsigned qemu_plugin_mem_size_shift(uint32_t kind);
void qemu_plugin_outs(const char *);

/* These functions are the same in every version of the interface. But QEMU 9, which brought this
 * one, refuses version 1, and earlier releases refuse version 2. */
__attribute__((weak)) void *qemu_plugin_get_registers(void);
int qemu_plugin_version;

__attribute__((constructor)) static void choose_version(void)
{
    qemu_plugin_version = qemu_plugin_get_registers ? 2 : 1;
}

/* The bus takes a word at an odd address as a byte, a halfword and a byte, and any other unaligned
 * access in two halves. Anything wider than a word must be aligned to one. */
static void note_access(unsigned cpu, uint32_t kind, uint64_t address, void *unused)
{
    (void)cpu, (void)unused;
    unsigned shift = address % 4 ? qemu_plugin_mem_size_shift(kind) : 0;
    if (shift == 2 && address % 2) {
        qemu_plugin_outs(EXTRA_TRANSFERS "2\n");
    } else if (shift == 2 || (shift == 1 && address % 2)) {
        qemu_plugin_outs(EXTRA_TRANSFERS "1\n");
    }
}

static void watch_block(uint64_t plugin, struct block *block)
{
    (void)plugin;
    for (size_t i = 0; i < qemu_plugin_tb_n_insns(block); i++) {
        qemu_plugin_register_vcpu_mem_cb(qemu_plugin_tb_get_insn(block, i), note_access,
                                         NO_REGISTERS, LOADS_AND_STORES, NULL);
    }
}

int qemu_plugin_install(uint64_t plugin, const void *about, int argc, char **argv)
{
    (void)about, (void)argv;
    /* With any argument, keel-run only asks whether this QEMU will load the plugin. */
    if (argc) {
        _exit(0);
    }
    qemu_plugin_register_vcpu_tb_trans_cb(plugin, watch_block);
    return 0;
}
