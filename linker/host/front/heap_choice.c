/* Chooses the least allocator that serves the program. The first pass links the full heap, and its
 * live symbols show what the program can do. */
#include "linker/host/front/link.h"

/* The library's version of `name` also goes by __keel_`name`. */
static bool uses_keels(const struct image *probe, const char *name)
{
    return is_live(probe, text("__keel_%s", name));
}

static bool defines(const struct link *link, const char *name)
{
    return inputs_find(link->symbols, name, "TW") != NULL;
}

/* These would hand keel's blocks to the program's free, or take the program's for keel's. A program
 * that reaches for keel's main heap is only wrapping it. */
static void refuse_half_a_heap(const struct link *link, const struct image *probe)
{
    static const char *const calls[] = {"realloc", "memalign", "malloc_usable_size"};
    bool own_malloc = defines(link, "malloc") && !uses_keels(probe, "malloc");
    bool own_free = defines(link, "free") && !uses_keels(probe, "free");
    if (!own_malloc || !own_free || is_live(probe, "keel_heap_main")) {
        return;
    }
    for (size_t i = 0; i < COUNT(calls); i++) {
        if (uses_keels(probe, calls[i])) {
            die("the program has its own malloc and free, but uses keel's %s%s, which works on "
                "another heap: define that too",
                calls[i], i == 1 ? " (or aligned_alloc)" : "");
        }
    }
}

static bool has_own_lock(const struct link *link)
{
    bool lock = defines(link, "keel_heap_lock");
    if (lock != defines(link, "keel_heap_unlock")) {
        die("define both keel_heap_lock and keel_heap_unlock, or neither");
    }
    return lock;
}

/* The toolchain's libraries read errno only after calls of their own, apart from perror. */
static bool reads_errno(const struct link *link, const struct image *probe)
{
    return inputs_find(link->symbols, "__errno", "UTW") || is_live(probe, "perror");
}

/* A module's heap moves with its workspace. */
static bool has_one_fixed_heap(const struct link *link, const struct image *probe)
{
    return !link->options->module && !is_live(probe, "keel_heap_create");
}

strings heap_choice(const struct link *link, const struct image *probe)
{
    refuse_half_a_heap(link, probe);
    bool never_reclaim = link->options->bump_heap, own_lock = has_own_lock(link);
    bool allocates = uses_keels(probe, "malloc") || uses_keels(probe, "memalign") ||
                     uses_keels(probe, "realloc");
    bool frees = !never_reclaim && (uses_keels(probe, "free") || uses_keels(probe, "realloc"));
    bool sealed = is_live(probe, "keel_heap_seal");
    bool watched = own_lock || is_live(probe, "keel_heap_main") ||
                   defines(link, "keel_on_heap_full") ||
                   (allocates && is_live(probe, "keel_heap_used"));
    bool needs_blocks = watched || uses_keels(probe, "malloc_usable_size") || (allocates && frees);

    strings objects = {0};
    if (!is_live(probe, "__keel_main_heap") && !is_live(probe, "__keel_heap_take")) {
        return objects;
    }
    if (never_reclaim) {
        APPEND(objects, "heap-no-free");
    }
    if (!needs_blocks) {
        if (!allocates) {
            APPEND(objects, "heap-none");
        } else if (sealed || reads_errno(link, probe)) {
            APPEND(objects, "heap-bump-checked");
        }
        APPEND(objects, "heap-bump");
    } else if (own_lock) {
        APPEND(objects, "heap-lock");
    } else if (!watched && !sealed && !never_reclaim && has_one_fixed_heap(link, probe)) {
        APPEND(objects, "heap-plain");
    }
    if (!reads_errno(link, probe)) {
        APPEND(objects, "heap-no-errno");
    }
    return objects;
}
