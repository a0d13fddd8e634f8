#!/usr/bin/env bats
# Lua's own interpreter, with all of its libraries and no stubs.
# shellcheck source=tests/programs/support/common.bash
. "$BATS_TEST_DIRNAME/common.bash"

setup() {
    cd "$BATS_FILE_TMPDIR" || return
    mapfile -t sources < <(find "$debian/lua5.4/src" -name '*.c' ! -name luac.c)
    # Debian's patches expect its build to have written this.
    echo '#define DEB_HOST_MULTIARCH "none"' >lua5.4-deb-multiarch.h
    [[ -e keel.elf ]] || build keel.elf -I. "${sources[@]}"
}

flash_of() { arm-none-eabi-size "$1" | awk 'NR == 2 { print $1 + $2 }'; }

@test "a script gives the same output as on the host" {
    cc -I. -w "${sources[@]}" -lm -o lua
    cp "$BATS_TEST_DIRNAME/libraries.lua" .
    TZ=GMT0 ./lua libraries.lua >expected
    keel-run keel.elf --timeout=300 --expect=expected -- libraries.lua </dev/null
}

@test "it reads a program from stdin, and exits with its status" {
    run -7 keel-run keel.elf -- - <<<'io.write(6 * 7) os.exit(7)'
    [ "$output" = 42 ]
}

@test "it takes less flash than on picolibc, whether both are built for size or for speed" {
    OPTIONS=--small firmware mps2-an386 small.elf -w -I. "${sources[@]}" -lm -lc_nano
    picolibc=(arm-none-eabi-gcc -Os -w -mcpu=cortex-m4 -mfloat-abi=hard -ffunction-sections
        -fdata-sections --specs=picolibc.specs --oslib=semihost --crt0=semihost)
    "${picolibc[@]}" -I. -c "${sources[@]}"
    for pair in small: keel:--picolibc-buildtype=release; do
        # shellcheck disable=SC2086 # the flag may be none. picolibc has no rename.
        "${picolibc[@]}" ${pair#*:} ./*.o -o picolibc.elf \
            -Wl,--gc-sections,--defsym=rename=remove,--defsym=__flash_size=1M
        ours=$(flash_of "${pair%:*}.elf") theirs=$(flash_of picolibc.elf)
        echo "# ${pair%:*}.elf: $ours bytes against $theirs" >&3
        ((ours < theirs))
    done
}
