# Builds one program against keel or a peer, and weighs the image.
# Cores: m3, m0, arm7, m4f.
# Runtimes: keel, keel-small, keel-sanitize, newlib-nano, newlib, picolibc, picolibc-release (which is
# built for speed) and picolibc-report (which has picolibc's own start-up, with its fault report).

bench=$(cd "${BASH_SOURCE[0]%/*}" && pwd)
checkout=${bench%/*}
# shellcheck source=tests/support/boards.bash
. "$checkout/tests/support/boards.bash"

stack=2048

# Every core gets 64 KiB of RAM. microbit has less, so ARMv6-M code runs on the M3's board, where it
# executes the same instructions. The image names its core, and that chooses the timing table.
choose_core() {
    target=lm3s6965evb machine=lm3s6965evb cpu=cortex-m3 abi=soft port=cortex-m ram=0x20000000 flash=256K
    case $1 in
    m0) target=microbit cpu=cortex-m0 ;;
    m4f) target=mps2-an386 machine=mps2-an386 cpu=cortex-m4 abi=hard ;;
    arm7) target=versatilepb machine=versatilepb cpu=arm7tdmi port=arm7 ram=0x200000 flash=1M ;;
    esac
}

prints_floats() { grep -qE '%[0-9.]*[efg]' "$1"; }

# usage: keel_options RUNTIME SOURCE
keel_options() {
    printf '%s ' "--stack=$stack" "--set=flash=$flash@0" "--set=ram=64K@$ram" "--set=qemu=$machine"
    [[ $1 == keel ]] || printf '%s ' "${1/keel/-}"
    prints_floats "$2" || printf %s --printf=int
}

# usage: runtime_flags RUNTIME SOURCE   A peer gets its cheapest printf that serves.
runtime_flags() {
    case $1 in
    keel*)
        # shellcheck disable=SC2046 # one option to a word
        keel-config "$target" $(keel_options "$@") --cflags | xargs printf '%s\n'
        ;;
    newlib-nano)
        echo --specs=nano.specs
        ! prints_floats "$2" || echo -u_printf_float
        ! grep -q scanf "$2" || echo -u_scanf_float
        ;;
    # <cstdio> would undo these macros, and then not find what they had renamed.
    newlib) prints_floats "$2" || [[ $2 == *.cpp ]] || printf '%s\n' -Dprintf=iprintf -Dsnprintf=sniprintf ;;
    picolibc*)
        echo --specs=picolibc.specs
        prints_floats "$2" || echo -DPICOLIBC_INTEGER_PRINTF_SCANF
        [[ $1 != *-release ]] || echo --picolibc-buildtype=release
        ;;
    esac
}

# usage: cross RUNTIME SOURCE ARGUMENT...   The compiler, set up for the program that is in SOURCE.
cross() {
    local flags
    mapfile -t flags < <(runtime_flags "$1" "$2")
    [[ $2 != *.cpp ]] || flags+=(-fno-rtti -fno-exceptions)
    arm-none-eabi-gcc -mcpu="$cpu" -mfloat-abi="$abi" -Os -w -Wno-psabi -ffunction-sections -fdata-sections \
        -I"$checkout"{,/tests,"/crt/$port"} "${flags[@]}" "${@:3}"
}

# usage: link_keel RUNTIME IMAGE SOURCE ARGUMENT...
link_keel() {
    local libraries=()
    [[ $3 != *.cpp ]] || libraries=(-lstdc++_nano)
    OPTIONS=$(keel_options "$1" "$3") firmware "$target" "$2" "${@:4}" "${libraries[@]}"
}

# usage: link_peer RUNTIME IMAGE SOURCE OBJECT ARGUMENT...
link_peer() {
    local needs rest=(-nostartfiles "$bench/peers/start.c" "$bench/peers/system.c")
    [[ $1 != picolibc-report ]] || rest=(--crt0=semihost --oslib=semihost)
    needs=$(arm-none-eabi-nm -u "$4")
    [[ $3 != *.cpp ]] || rest+=("$bench/peers/shims.cpp" -lstdc++_nano)
    [[ $needs == *_Zn[aw]j* ]] || rest+=(-DNO_HEAP)
    # Without this, newlib-nano drops static destructors and says nothing.
    [[ $needs != *__aeabi_atexit* ]] || rest+=(-u__register_exitproc)
    cross "$1" "$3" "${@:4}" "${rest[@]}" -lm -o "$2" \
        -T /usr/lib/picolibc/arm-none-eabi/lib/picolibc.ld -Wl,--gc-sections \
        -Wl,--defsym=__{flash=0,flash_size="$flash",ram="$ram",ram_size=64K,stack_size="$stack"} || return

    printf '%s\0' target="$target" core="$cpu" qemu="$machine" ram="$ram,0x10000" >"$2.facts"
    arm-none-eabi-objcopy --add-section .keel.target="$2.facts" "$2"
}

# usage: link_image RUNTIME IMAGE SOURCE OBJECT ARGUMENT...
link_image() {
    if [[ $1 == keel* ]]; then link_keel "$@"; else link_peer "$@"; fi
}

# usage: build RUNTIME IMAGE SOURCE FLAG...   Leaves the program's own code in IMAGE.o.
build() {
    cross "$1" "$3" "${@:4}" -c "$3" -o "$2.o" && link_image "${@:1:3}" "$2.o" "${@:4}"
}

# usage: section_bytes FILE PATTERN
section_bytes() {
    arm-none-eabi-size -A "$1" | awk -v names="^[.]($2)" '$1 ~ names { sum += $2 } END { print sum + 0 }'
}

# usage: flash_bytes IMAGE   Leaves out the vector table, whose length is the chip's choice.
flash_bytes() {
    local table
    table=$(arm-none-eabi-nm -S -td "$1" | awk '$4 == "__interrupt_vector" { print $2 + 0 }')
    arm-none-eabi-objcopy -O binary "$1" "$1.bin"
    echo $(($(wc -c <"$1.bin") - ${table:-$(section_bytes "$1" isr_vector)}))
}

ram_bytes() { section_bytes "$1" 't?(data|bss)($|[.])'; }
