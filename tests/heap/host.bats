#!/usr/bin/env bats
# alloc/ on the host, once under ASan and UBSan and once for coverage, since UBSan adds branches.
# HEAP_STEPS lengthens the random runs.

root=$BATS_TEST_DIRNAME/../..
host=$BATS_TEST_DIRNAME/support/host

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# usage: compile FOLDER ARGUMENT...   keel's standard names change, so that the host keeps its heap.
compile() (
    local name flags=()
    for name in malloc free calloc realloc memalign aligned_alloc posix_memalign \
        malloc_usable_size _end __ram_end; do
        flags+=("-D$name=host_$name")
    done
    mkdir -p "$1" && cd "$1" || exit
    gcc -c -g1 -w -fno-pie -ffunction-sections "${mode[@]}" -I"$host" -I"$root/tests" -I"$root" \
        -idirafter "$root/include" "${flags[@]}" "-DSTEPS=${HEAP_STEPS:-3000}" "${@:2}"
)

# usage: library PROFILE SMALL
library() {
    local file sources=("$host/harness.c")
    for file in "$root"/alloc/*.[cS]; do
        [[ $file =~ /(newlib.*|wrapped|mallinfo|malloc_stats).c$ || -e $root/alloc/$1/${file##*/} ]] ||
            sources+=("$file")
    done
    [[ ! -d $root/alloc/$1 ]] || sources+=("$root/alloc/$1"/*.c)
    compile "$1" "-DKEEL_SMALL=$2" "${sources[@]}"
    ar rc "$1.a" "$1"/*.o
}

# usage: run_with PROFILE SYMBOL=OFFSET,... OBJECT...   The offsets are into the host's RAM.
run_with() {
    local symbols=",$2"
    symbols=${symbols//=/=host_ram+}
    gcc -no-pie -Wl,--gc-sections,-z,noexecstack,-u,host_malloc "${mode[@]}" "${@:3}" "$1/harness.o" "$1.a" "-Wl${symbols//,/,--defsym=}" -o test
    ./test
}

test_heap() {
    local profile high=host__end=0x2000003,host___ram_end=0x200fffd
    for profile in fast:0 small:1; do
        library "${profile%:*}" "${profile#*:}"
        compile "heap-${profile%:*}" "-DKEEL_SMALL=${profile#*:}" "$host/heap.c"
        run_with "${profile%:*}" $high "heap-${profile%:*}"/*.o
    done
}

test_options() {
    local odd=host__end=3,host___ram_end=65533
    compile plain -DKEEL_SMALL=0 "$host/plain.c"
    run_with fast $odd plain/*.o

    compile bump -DKEEL_SMALL=0 "$host/bump.c" "$root/alloc/options/heap-no-free.c"
    run_with fast $odd bump/*.o
    compile no-ram -DKEEL_SMALL=0 -DNO_RAM "$host/bump.c"
    run_with fast host__end=100,host___ram_end=50 no-ram/*.o
}

test_dropin() {
    compile dropin -DKEEL_SMALL=0 "$host/dropin.c" "$root/alloc/dropin/claim.c"
    LIMIT=0x4000 run_with fast host__end=0,host___ram_end=0x4000,_estack=0x8000 dropin/*.o
    LIMIT=0x7c00 run_with fast host__end=0,_estack=0x8000 dropin/*.o
    LIMIT=0x7000 run_with fast host__end=0,_estack=0x8000 dropin/*.o -Wl,--defsym=_Min_Stack_Size=4096
    LIMIT=0xff0000 run_with fast host__end=0,_estack=0x2000000 dropin/*.o
    LIMIT=0 run_with fast host__end=0 dropin/*.o
}

@test "the sanitizers find nothing" {
    mode=('-fsanitize=address,undefined' -fno-sanitize-recover=all)
    test_heap
    test_options
    test_dropin
}

@test "the same tests take nearly every branch" {
    mode=(--coverage)
    test_heap
    test_options
    test_dropin
    gcovr --root "$root" --filter "$(realpath "$root")/alloc/" --branches --fail-under-branch 96 .
}
