/* keel-config: prints what the compiler needs to build for a target. */
#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "linker/host/config/options.h"
#include "linker/host/script/script.h"
#include "module/host/config.h"

static const char usage[] =
    "usage: keel-config TARGET [options]\n"
    "\n"
    "TARGET is a QEMU board or a part number, in any letter case.\n"
    "\n"
    "What to print:\n"
    "  --cflags, --cxxflags  flags for compiling C or C++\n"
    "  --libs                flags for linking; they work anywhere on the command line\n"
    "  --script              the linker script, to keep or edit\n"
    "  --describe, --list    the target's core and memory map; the known targets\n"
    "  --pkg-config          a keel.pc for the target and the options\n"
    "  --makefile            the path of keel.mk, for a Makefile to include\n"
    "  --cmake-toolchain     the path of the CMake toolchain file\n"
    "  --help, --version\n"
    "\n"
    "The runtime:\n"
    "  --stack=SIZE          the main stack, as 2048, 0x800 or 2K (a quarter of RAM, up to 4K)\n"
    "  --irq-stack=SIZE      ARM7's other stacks; also --fiq-, --svc-, --abt- and --und-stack\n"
    "  --stack-guard=off     leave the MPU and the stack limit alone\n"
    "  --small               build for size: no fast paths, crash record or message text\n"
    "  --printf=int          leave out the floating-point formatter; %f then panics\n"
    "  --heap=bump           never reclaim: free and delete give nothing back\n"
    "  --heap-only           just the heap, beside a vendor's start-up code, script and newlib;\n"
    "                        --heap-only=own-lock if the program defines keel_heap_lock\n"
    "  --no-destructors      never run static destructors or atexit handlers\n"
    "  --panic=halt          halt for a debugger after a panic, rather than reset\n"
    "  --semihosting         give a part the console and the exit that a board has\n"
    "  --float-abi=ABI       soft, softfp or hard (hard where there is an FPU)\n"
    "  --no-startup          for a project with its own start-up code and script\n"
    "  --use-script=FILE     link with this script in place of keel's\n"
    "  --check[=FACTS]       run keel-check after the link, and fail the link if it finds "
    "anything\n"
    "  --module              build a relocatable module rather than firmware\n"
    "  --module-heap=SIZE    the heap in each instance of a module that allocates (2K)\n"
    "\n"
    "The device:\n"
    "  --bootloader=SIZE     reserve the start of flash\n"
    "  --settings=SIZE       reserve the end of flash\n"
    "  --cmsis-header=FILE   take the interrupts' names from the vendor's header\n"
    "  --rules=FILE          read more device rules\n"
    "  --set=KEY=VALUE       give the device a property\n";

/* Escapes the path as make, eval and xargs read it. A bare $(...) cannot carry such a path. */
static void print_path(const char *flag, const char *root, const char *below)
{
    fputs(flag, stdout);
    for (const char *c = root; *c; c++) {
        bool plain = *c & 0x80 || isalnum(*c) || strchr("/._-+@:=,~%", *c);
        printf(plain ? "%c" : "\\%c", *c);
    }
    fputs(below, stdout);
}

/* The project keeps its own flags. The specs file puts the heap ahead of every library. */
static void print_heap_only(const struct options *options, unsigned output)
{
    enum architecture core = options->device->architecture;
    const char *variant = core == ARMV4T                          ? "armv4t"
                          : core == ARMV6M || core == ARMV8M_BASE ? "armv6m"
                                                                  : "armv7m";
    if (output & (PRINT_CFLAGS | PRINT_CXXFLAGS)) {
        /* Last, so that keel's wrappers of the toolchain's headers go unused. */
        print_path(" -idirafter", options->root, "/include/keel");
    }
    if (output & PRINT_LIBS) {
        print_path(" -B", options->root,
                   text("/lib/keel/%s-%s/", variant, options->small ? "small" : "fast"));
        printf(" --specs=%s.specs", options->heap_only);
    }
    putchar('\n');
}

static void print_flags(const struct options *options, unsigned output)
{
    if (options->heap_only) {
        print_heap_only(options, output);
        return;
    }
    printf("%s -mfloat-abi=%s", options->device->cpu_flags, options->float_abi);
    /* With -flto the code is generated at the link, so these belong to --libs too. */
    fputs(" -ffunction-sections -fdata-sections", stdout);
    /* keel-check needs types, and keel-run lines. It costs no flash, and a later -g0 undoes it. */
    fputs(" -g", stdout);
    fputs(options->module ? MODULE_FLAGS : "", stdout);
    if (output & (PRINT_CFLAGS | PRINT_CXXFLAGS)) {
        print_path(" -isystem", options->root, "/include/keel");
    }
    if (output & PRINT_CXXFLAGS) {
        fputs(" -fno-rtti -fno-exceptions", stdout);
        fputs(options->no_destructors ? " -fno-use-cxa-atexit" : "", stdout);
    }
    if (output & PRINT_LIBS) {
        fputs(" -nostdlib", stdout);
        print_path(" -B", options->root, "/lib/keel/link/");
        printf(" -Wl," LINK_FLAG "%s", options_pack(options));
    }
    putchar('\n');
}

static void print_pkg_config(const struct options *options)
{
    printf("Name: keel\nDescription: keel for %s\nVersion: " KEEL_VERSION "\nCflags: ",
           options->device->name);
    print_flags(options, PRINT_CFLAGS);
    fputs("Libs: ", stdout);
    print_flags(options, PRINT_LIBS);
}

int main(int argc, char **argv)
{
    strings words = {0};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            return fputs(usage, stdout) < 0;
        }
        if (strcmp(argv[i], "--version") == 0) {
            return puts("keel-config " KEEL_VERSION) < 0;
        }
        APPEND(words, argv[i]);
    }
    const struct options *options = options_read(installed_root(1), words);
    switch (options->output) {
    case 0:
        die("say what to print: --cflags, --cxxflags, --libs, --script or --describe");
    case PRINT_LIST:
        device_list(options->root, &options->request);
        break;
    case PRINT_DESCRIPTION:
        device_describe(options->device);
        break;
    case PRINT_SCRIPT:
        fputs(options->module ? module_script(options) : script_text(options), stdout);
        break;
    case PRINT_PKG_CONFIG:
        print_pkg_config(options);
        break;
    case PRINT_MAKEFILE:
        print_path("", options->root, "/share/keel/keel.mk\n");
        break;
    case PRINT_TOOLCHAIN:
        printf("%s/lib/cmake/keel/toolchain.cmake\n", options->root);
        break;
    default:
        if (options->output & ~(unsigned)(PRINT_CFLAGS | PRINT_CXXFLAGS | PRINT_LIBS)) {
            die("only --cflags, --cxxflags and --libs go together; ask for the rest one at a time");
        }
        print_flags(options, options->output);
    }
    if (fflush(stdout) != 0) {
        die("cannot write the output");
    }
    return 0;
}
