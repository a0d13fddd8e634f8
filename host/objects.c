#include "host/objects.h"

#include <fcntl.h>
#include <unistd.h>

static bool add_object(struct object_file object, object_files *found)
{
    if (elf_kind(object.elf) != ELF_K_ELF) {
        return false;
    }
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(object.elf, section)) != NULL;) {
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB) {
            object.symbols = elf_getdata(section, NULL);
            object.symbol_names = header.sh_link;
            object.first_global = header.sh_info;
        }
    }
    object.place = object.member ? text("%s(%s)", object.file, object.member) : object.file;
    APPEND(*found, object);
    return true;
}

bool objects_open(const char *file, object_files *found)
{
    elf_version(EV_CURRENT);
    int descriptor = open(file, O_RDONLY | O_CLOEXEC);
    Elf *whole = elf_begin(descriptor, ELF_C_READ_MMAP, NULL);
    elf_cntl(whole, ELF_C_FDREAD);
    close(descriptor);
    if (elf_kind(whole) != ELF_K_AR) {
        return add_object((struct object_file){.elf = whole, .file = file}, found);
    }
    bool is_all_elf = true;
    for (Elf_Cmd next = ELF_C_READ_MMAP; next != ELF_C_NULL;) {
        Elf *member = elf_begin(-1, ELF_C_READ_MMAP, whole);
        const Elf_Arhdr *header = elf_getarhdr(member);
        /* The archive's own tables have names that start so. */
        if (header != NULL && header->ar_name[0] != '/') {
            const char *name = text("%s", header->ar_name);
            is_all_elf &= add_object(
                (struct object_file){.elf = member, .file = file, .member = name}, found);
        }
        next = elf_next(member);
    }
    return is_all_elf;
}

const char *object_symbol_name(const struct object_file *object, const GElf_Sym *symbol)
{
    const char *name = elf_strptr(object->elf, object->symbol_names, symbol->st_name);
    return name != NULL ? name : "";
}
