# What is measured. A part is a function part_NAME, which prints lines of "ROW UNIT VALUE" for $runtime
# on $core. A part that has no function is the workload calls/NAME.c.
# shellcheck disable=SC2034,SC2154 # it shares variables with measure and runtimes.bash

# The code was tuned on seed 1. Set SEED to see that the figures do not depend on it.
SEED=${SEED:-9203}

three='m3 m0 arm7'
ours='keel keel-small'
all="$ours newlib-nano newlib picolibc picolibc-release"

# NAME: CORES: RUNTIMES, in the order of docs/performance.tsv.
parts="\
programs: $three m4f: $all
lua: $three: $all
cjson: $three: $all
aged: $three: $all
sanitizer: $three: keel keel-sanitize
footprint: $three: $all picolibc-report
boot: $three: $all
heap: $three: $all
recorded: m3: keel
keep: $three: $all
bump: $three: $ours
cxx: $three: $all
bytes: $three: $all
integers: $three: $all
floats: $three: $all
parsing: $three: $all
sorting: $three: $all
arithmetic: $three: $ours newlib-nano
math: $three m4f: $all
atomics: $three: $ours
tasks: $three: $ours
module: $three: $ours
link: host: keel newlib-nano
commands: host: keel"

# usage: run [OPTION...]   A program that gets a wrong result ends the benchmark.
run() {
    keel-run t.elf --timeout=900 "$@" </dev/null &>log && return
    cat log - <<<"bench: $part exits with $? on $core with $runtime" >&2
    exit 1
}

# usage: trace   KEEP names a folder in which to leave each profile, to see where the cycles go.
trace() {
    run --save-profile=profile
    [[ ! ${KEEP:-} ]] || cp profile "$KEEP/$part-$core-$runtime${1:+-$1}"
}

rows() { awk -F '\t' -f "$bench/rows.awk" profile; }

# usage: mean_of FUNCTION   Its cycles a call, with all that it calls.
mean_of() { awk -F '\t' -v name="$1" '$8 == name { printf "%.1f", $4 / $2 }' profile; }

# usage: calls SOURCE FLAG...
calls() {
    build "$runtime" t.elf "$bench/$1" -O2 -fno-builtin -fno-optimize-sibling-calls "-DSEED=$SEED" "${@:2}"
    trace
    rows
}

# Whole programs.

# usage: program ROW SOURCE [ARGUMENT...]   One image at -Os gives the cycles and the bytes.
program() {
    local source=$bench/programs/$2 objects=${runtime%-small} inputs
    # Runtimes that have the same headers share a build.
    objects=$1-${objects%-release}
    if [[ ! -d $objects ]]; then
        mkdir "$objects"
        (cd "$objects" && cross "$runtime" "$source" -g0 -DNDEBUG "-DSEED=$SEED" -c "$source" "${@:3}")
    fi
    inputs=("$objects"/*.o)
    [[ $runtime != keel* ]] || inputs+=("$bench/programs/stop_motors.c" -lm -lc_nano)
    link_image "$runtime" t.elf "$source" "${inputs[@]}"
    trace "$1"
    if grep -qw whole_step profile; then
        echo "$1 cycles $(mean_of whole_step)"
    else
        echo "$1 cycles $(mean_of main)"
        rows | sed "s/^/$1_/"
    fi
    echo "$1 flash $(flash_bytes t.elf)"
    [[ $part != sanitizer ]] || echo "$1 ram $(least_ram "$source" "${inputs[@]}")"
}

part_programs() {
    stack=8192
    program control control.c
    program kalman_float kalman.cpp -isystem/usr/include/eigen3
    program kalman_double kalman.cpp -isystem/usr/include/eigen3 -DREAL=double
    program stray_doubles stray_doubles.c
    program receiver receiver.c
    program planner planner.cpp
}

part_lua() {
    local stack=12288 names=(api auxlib baselib code ctype debug 'do' dump func gc lex mathlib mem object opcodes
        parser state string strlib table tablib tm undump vm zio)
    names=("${names[@]/#/$checkout/build/debian/lua5.4/src/l}")
    # Debian's patches expect its build to have written this.
    echo '#define DEB_HOST_MULTIARCH "none"' >lua5.4-deb-multiarch.h
    # Lua would seed its hashes from the clock and from addresses.
    program lua lua.c -I.. '-Dluai_makeseed(L)=0' "${names[@]/%/.c}"
}

part_cjson() { program cjson cjson.c "$checkout/build/debian/cjson/cJSON.c" "$@"; }

# The largest block that can be had after long use.
part_aged() {
    local load
    for load in messages packets phases bursts containers lines; do
        build "$runtime" t.elf "$checkout/tests/heap/support/aged.c" -fno-builtin "-DLOAD=$load" "-DSEED=$SEED"
        run
        echo "$load largest $(cut -d ' ' -f 2 log)"
    done
}

# usage: least_ram SOURCE INPUT...   The least RAM that the program just traced can run in, with its
# share of the shadow. Freed blocks wait under the sanitizer, so the peak heap says little. Instead,
# a larger stack squeezes the heap until the program fails.
least_ram() {
    local low=$stack high=65536 stack used usable
    used=$(awk '$1 == "stack" { print $2 }' profile)
    usable=$((0x$(arm-none-eabi-nm t.elf | sed -n 's/ . __ram_end$//p') - ram))
    while ((high - low > 32)); do
        stack=$(((low + high) / 2 & -32))
        if link_image "$runtime" t.elf "$@" &>log && keel-run t.elf </dev/null &>log; then
            low=$stack
        else
            high=$stack
        fi
    done
    echo $(((usable - low + used) * 65536 / usable))
}

part_sanitizer() {
    stack=8192
    program control control.c
    program receiver receiver.c
    program planner planner.cpp
    # The whole document would not fit in RAM with its zones.
    part_cjson -DWAYPOINTS=16
    stack=16384
    program kalman_float kalman.cpp -isystem/usr/include/eigen3
}

# Small programs, and single calls.

part_footprint() {
    local source name
    # picolibc reports no faults on ARM7.
    [[ "$core $runtime" != "arm7 picolibc-report" ]] || return 0
    for source in "$bench"/footprint/*; do
        name=${source##*/} name=${name%.*}
        build "$runtime" t.elf "$source"
        # That start-up code needs a command line and a console that keel-run does not give it.
        [[ $runtime == picolibc-report ]] || run
        # The program's own share: its object, less what main does not reach.
        arm-none-eabi-ld -r t.elf.o --gc-sections -emain -o own.o
        echo "$name flash $(($(flash_bytes t.elf) - $(section_bytes own.o 'text|rodata|data|init_array')))"
        echo "$name ram $(($(ram_bytes t.elf) - $(ram_bytes own.o)))"
    done
}

part_boot() {
    calls footprint/empty.c
    sed -n 's/^start-cycles/empty cycles/p' profile
    calls calls/boot.c
    sed -n 's/^start-cycles/large cycles/p' profile
}

part_heap() {
    calls calls/heap.c "$@"
    # realloc is left out, since its time is in the copying.
    awk -F '\t' '$8 ~ /^call_.*__(malloc|free)$/ && $8 !~ /strings/ && $6 - $7 / $2 > worst { worst = $6 - $7 / $2 }
        END { print "worst cycles", worst }' profile
}

# The heap workloads with the seed and the length that recorded.tsv was measured with.
part_recorded() { SEED=1 part_heap -DSTEPS=6000; }

part_cxx() { calls calls/cxx.cpp; }

# newlib-nano cannot print a long long.
part_floats() { calls calls/floats.c "-DHAS_LONG_LONG=$([[ $runtime == newlib-nano ]] && echo 0 || echo 1)"; }

# Every peer has libgcc's arithmetic.
part_arithmetic() {
    local samples=3000
    [[ $runtime != keel-small ]] || samples=0
    calls calls/arithmetic.c "-DHARD_SAMPLES=$samples"
}

part_math() {
    local samples=0
    [[ $runtime != keel ]] || samples=3000
    calls calls/math.c "-DHARD_SAMPLES=$samples"
}

part_tasks() {
    calls calls/tasks.c
    echo "whole_switch cycles $(mean_of PendSV_Handler)$(mean_of IRQ_Entry)"
}

part_module() {
    local count
    for count in 16 256 4096; do
        OPTIONS=--module firmware "$target" "plugin$count.kmod" "$bench/calls/module/plugin.c" -DRELOCATIONS=$count
    done
    calls calls/module/host.c
}

# The host's commands.

# usage: timed ROW TRIES COMMAND...   The least CPU time, which changes little with the host's load.
timed() {
    local TIMEFORMAT='%3U %3S' try
    for ((try = 0; try < $2; try++)); do
        { time "${@:3}" </dev/null &>log; } 2>&1 || { cat log >&2 && exit 1; }
    done | awk -v row="$1" 'NR == 1 || $1 + $2 < least { least = $1 + $2 } END { print row, "ms", 1000 * least }'
}

# usage: timed_link ROW TRIES ARGUMENT...
timed_link() {
    local flags=(-mcpu=cortex-m4 --specs=nano.specs --specs=nosys.specs '-Wl,--gc-sections')
    [[ $runtime != keel ]] || eval "flags=($(keel-config mps2-an386 --float-abi=soft --cflags --libs))"
    timed "$1" "$2" arm-none-eabi-gcc -Os "${@:3}" "${flags[@]}" -o t.elf
}

part_link() {
    local lto cpu=cortex-m4 robot=$bench/footprint/robot.cpp
    if [[ ! -e robot.o ]]; then
        cross newlib-nano "$robot" -g -c "$robot"
        awk -v count=2000 -f "$bench/programs/many_files.awk"
        for lto in lto no-lto; do
            mkdir "$lto" && (cd "$lto" && cross newlib-nano ../main.c -g "-f$lto" -c ../*.c)
        done
    fi
    timed_link objects_1 10 robot.o -lstdc++_nano
    timed_link objects_2000 15 no-lto/*.o
    timed_link objects_2000_lto 2 -flto lto/*.o
}

part_commands() {
    build keel t.elf "$bench/footprint/robot.cpp"
    timed keel-config 10 keel-config stm32f407vgt6 --cxxflags --libs
    timed keel-check 10 keel-check t.elf
    timed keel-run 10 keel-run t.elf
    timed keel-run_profile 10 keel-run t.elf --profile
    timed qemu_alone 10 timeout 10 qemu-system-arm -M "$machine" -nic none -display none -monitor none \
        -serial none -semihosting -kernel t.elf
}
