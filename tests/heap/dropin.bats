#!/usr/bin/env bats
# keel-config --heap-only, with the start-up file and script of examples/dropin.

bats_require_minimum_version 1.5.0

example=$BATS_TEST_DIRNAME/../../examples/dropin

setup() { cd "$BATS_TEST_TMPDIR" || return; }

# usage: build KEEL_OPTIONS ARGUMENT...   The libraries come first, which is the harder order.
build() {
    local words keel
    read -ra words <<<"$1"
    eval "keel=($(keel-config "${words[@]}" --cflags --libs))"
    arm-none-eabi-gcc -Os -fno-builtin -mthumb -I"$BATS_TEST_DIRNAME/.." "${@:2}" \
        "$example"/{startup,syscalls}.c -T"$example/flash.ld" --specs=nosys.specs -lc \
        "${keel[@]}" -o t.elf
}

start() { keel-run t.elf --board=netduinoplus2; }

@test "the example runs" {
    run -0 make -s -C "$example" demo BUILD="$PWD"
    [[ $output == *"full:"*"1 refused"*"left wheel"* ]]
}

@test "keel's is the only heap, with either newlib, any float ABI and any core" {
    while read -r options flags; do
        # shellcheck disable=SC2086
        build "${options//,/ }" "$BATS_TEST_DIRNAME/support/dropin.c" $flags
        start
        run ! grep -E '__malloc_(av_|free_list)' <(arm-none-eabi-nm t.elf)
    done <<'END'
stm32f405rg,--heap-only -mcpu=cortex-m4 -mfloat-abi=hard -Wl,--gc-sections -flto -u _write -u _exit
stm32f405rg,--heap-only,--small -mcpu=cortex-m4 -mfloat-abi=softfp --specs=nano.specs
microbit,--heap-only -mcpu=cortex-m0 --specs=nano.specs -Wl,--gc-sections
END
}

@test "it links for ARM7" {
    echo '#include <stdlib.h>
          int main(void) { free(malloc(1)); }' >main.c
    keel-config lpc2106 --heap-only --libs |
        xargs arm-none-eabi-gcc -mcpu=arm7tdmi -mthumb --specs=nosys.specs main.c -o t.elf
    arm-none-eabi-nm t.elf | grep -q __keel_main_heap
}

@test "a double free is reported through the project's console, with its address and caller" {
    echo '#include <stdlib.h>
          int main(void) { void *p = malloc(8); free(p); free(p); return 0; }' >main.c
    build "stm32f405rg --heap-only" -mcpu=cortex-m4 -g main.c
    run -70 start
    [[ $output =~ double\ free\ of\ 0x2000[0-9a-f]{4},\ called\ from\ (0x[0-9a-f]{8}) ]]
    arm-none-eabi-addr2line -fe t.elf "${BASH_REMATCH[1]}" | grep -qx main

    build "stm32f405rg --heap-only --small" -mcpu=cortex-m4 main.c
    run -70 start
    [[ $output == *"double free"* ]]
}

@test "a program's own lock, of either kind, is used" {
    echo '#include <keel/heap.h>
          #include <stdlib.h>
          static int locks, unlocks;
          #ifdef NEWLIB
          void __malloc_lock(struct _reent *context) { locks++; }
          void __malloc_unlock(struct _reent *context) { unlocks++; }
          #else
          uint32_t keel_heap_lock(void) { return locks++; }
          void keel_heap_unlock(uint32_t state) { unlocks++; }
          #endif
          int main(void)
          {
              free(malloc(8));
              locks = unlocks = 0;
              free(malloc(8));
              return locks != 2 || unlocks != 2;
          }' >main.c
    for kind in -DKEEL -DNEWLIB; do
        build "stm32f405rg --heap-only" -mcpu=cortex-m4 main.c $kind
        start
    done
    build "stm32f405rg --heap-only=own-lock" -mcpu=cortex-m4 main.c
    start
}

@test "wrappers of newlib's names see matching calls" {
    build "stm32f405rg --heap-only" -mcpu=cortex-m4 "$BATS_TEST_DIRNAME/wrapped_newlib.c" \
        -Wl,--wrap=_malloc_r,--wrap=_free_r
    start
}
