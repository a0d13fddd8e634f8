#include "qemu/host/coverage/gcda.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

#define FILE_MAGIC   0x67636461U
#define TAG_FUNCTION 0x01000000U
#define TAG_ARCS     0x01a10000U
#define TAG_SUMMARY  0xa1000000U

/* What precedes each record's contents. */
struct record {
    uint32_t tag, size;
};

static bool get(FILE *file, void *bytes, size_t size)
{
    return fread(bytes, 1, size, file) == size;
}

static bool merge_function(FILE *file, struct gcda_function *function)
{
    enum { LARGEST = 1 << 24 };
    struct record record;
    if (!get(file, &record, sizeof record) || record.tag != TAG_FUNCTION || !record.size) {
        return !feof(file) && record.tag == TAG_FUNCTION;
    }
    if (!get(file, function->identity, sizeof function->identity) ||
        !get(file, &record, sizeof record) || record.size > LARGEST) {
        return false;
    }
    if (!function->arc_count) {
        function->arc_count = record.size / sizeof(uint64_t);
        function->arcs = allocate(function->arc_count, sizeof(uint64_t));
    }
    uint64_t count;
    for (uint32_t i = 0; i < function->arc_count && get(file, &count, sizeof count); i++) {
        function->arcs[i] += count;
    }
    return record.size == function->arc_count * sizeof count;
}

static void merge(FILE *file, struct gcda *counts, const uint32_t *header, size_t header_size)
{
    uint32_t old[8];
    if (!get(file, old, header_size + 2 * sizeof *old) || memcmp(old, header, header_size) != 0) {
        return;
    }
    counts->runs += old[header_size / sizeof *old];
    for (size_t i = 0; i < counts->functions.count; i++) {
        if (!merge_function(file, &counts->functions.at[i])) {
            return;
        }
    }
}

static void put_record(FILE *file, uint32_t tag, const void *bytes, size_t size)
{
    fwrite(&(struct record){tag, (uint32_t)size}, sizeof(struct record), 1, file);
    fwrite(bytes, 1, size, file);
}

void gcda_add_to(struct gcda *counts, const char *path)
{
    const uint32_t header[] = {FILE_MAGIC,       counts->version, counts->stamp,
                               counts->checksum, TAG_SUMMARY,     2 * sizeof(uint32_t)};
    int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "r+b");
    if (!file || flock(descriptor, LOCK_EX) != 0) {
        die("cannot write coverage to %s: %s", path, strerror(errno));
    }
    merge(file, counts, header, sizeof header);

    rewind(file);
    fwrite(header, sizeof header, 1, file);
    fwrite((uint32_t[]){counts->runs, 0}, sizeof(uint32_t), 2, file);
    for (size_t i = 0; i < counts->functions.count; i++) {
        const struct gcda_function *function = &counts->functions.at[i];
        put_record(file, TAG_FUNCTION, function->identity,
                   function->arc_count ? sizeof function->identity : 0);
        if (function->arc_count) {
            put_record(file, TAG_ARCS, function->arcs, function->arc_count * sizeof(uint64_t));
        }
    }
    fwrite(&(uint32_t){0}, sizeof(uint32_t), 1, file);
    if (fflush(file) != 0 || ftruncate(descriptor, ftell(file)) != 0 || fclose(file) != 0) {
        die("cannot write coverage to %s: %s", path, strerror(errno));
    }
}
