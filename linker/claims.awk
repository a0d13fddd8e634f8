# Turns `nm -APg` of the library's members into the list of names for a claims object. Linked first,
# that makes the linker look for each name in the program's libraries, then in keel, and so never in the
# toolchain's. Naming a symbol does not keep it from --gc-sections.
#
# Which allocator a program gets follows from the members that it loads. So a member that reaches
# the heap is claimed only with -v with_libc=1, for a link in which newlib's would otherwise win.
{ member = $1; name = $2; kind = $3 }
name == "keel:" { next } # a refusal's text
kind == "U" { needs[member] = needs[member] " " name; next }
kind ~ /^[wv]$/ { next }
!(name in home) { home[name] = member }
name ~ /^(malloc|free|__keel_main_heap|__keel_heap_(take|give)|__keel_take_forever)$/ { in_heap[member] = 1 }

# Loading one of these is what chooses the heap, or the new-handler, and newlib never asks for them.
member ~ /\/alloc\// && name ~ /^__keel_|mallinfo|malloc_stats|usable_size/ { next }
name ~ /new_handler/ { next }

# The toolchain never supplies these large families, and loading them would slow every link.
name ~ /^_*(atomic_|sync_|cxa_vec|aeabi_vec|aeabi_h2f|aeabi_[fd]2h|cxa_thread_atexit)/ { next }
# keel's own names matter only if they are weak: the default must load before a member that has an
# override, and a hook may be in a library of the program's. Such a member's own names load it.
name ~ /^(__wrap_|__s(read|write|seek|close)$)/ { next }
name !~ /^_*keel_/ || kind ~ /^[WV]$/ { claims[++count] = name }

function reaches_heap(member, names, i) {
    split(needs[member], names, " ")
    for (i in names) {
        if (names[i] in home && in_heap[home[names[i]]]) {
            return 1
        }
    }
    return 0
}

END {
    # This hook has no default.
    if (!with_libc) {
        print "keel_clock_us"
    }
    do {
        grown = 0
        for (member in needs) {
            if (!in_heap[member] && reaches_heap(member)) {
                in_heap[member] = grown = 1
            }
        }
    } while (grown)
    for (i = 1; i <= count; i++) {
        name = claims[i]
        if (in_heap[home[name]] && name != "main" ? with_libc && name !~ /^_*keel_/ : !with_libc) {
            print name
        }
    }
}
