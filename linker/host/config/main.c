/* keel-config: prints what the compiler needs to build for a target. */
#include "host/command_line.h"
#include "linker/host/config/export.h"
#include "linker/host/config/flags.h"
#include "linker/host/plan/plan.h"

static void print_flags(const struct options *options, unsigned output)
{
    struct places places = {.include = text("%s/include/keel", options->root)};
    strings link = {0};
    if (output & PRINT_LIBS && options->heap_only) {
        places.library = plan_folder(options, plan_variant(options));
    } else if (output & PRINT_LIBS) {
        const char *front = text("%s/lib/keel/link/", options->root);
        if (!is_readable(text("%sreal-ld", front))) {
            die("this installation has no front to the linker: use --export=DIR in place of "
                "--libs");
        }
        EXTEND(link, options->clang ? text("--ld-path=%sreal-ld", front) : text("-B%s", front),
               text("-Wl," LINK_FLAG "%s", options_pack(options)));
    }
    strings flags = driver_flags(options, output, places);
    extend(&flags, link);
    write_flags(stdout, flags, ' ');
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
    const struct options *options =
        options_read("keel-config", installed_root(1), WORDS(argc, argv));
    switch (options->output) {
    case 0:
        die("say what to print: --cflags, --cxxflags, --libs, --export=DIR, --script or "
            "--describe");
    case PRINT_LIST:
        device_list(options->root, &options->request);
        break;
    case PRINT_DESCRIPTION:
        device_describe(options->device);
        break;
    case PRINT_SCRIPT:
        plan_write_layout(stdout, options);
        break;
    case EXPORT:
        export_files(options);
        break;
    case PRINT_PKG_CONFIG:
        print_pkg_config(options);
        break;
    case PRINT_MAKEFILE:
        write_flags(stdout,
                    (strings){(const char *[]){text("%s/share/keel/keel.mk", options->root)}, 1},
                    ' ');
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
