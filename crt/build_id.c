#include <keel/crash.h>

#include "crt/build_note.h"

const uint8_t *keel_build_id(size_t *size)
{
    *size = __keel_build_note_size ? __keel_build_note.id_size : 0;
    return (const uint8_t *)__keel_build_note.id;
}
