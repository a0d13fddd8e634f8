#!/usr/bin/env bats
# The consoles that go through a debug probe. gdb, on QEMU's debug stub, plays the probe.

bats_require_minimum_version 1.5.0
load ../support/boards

setup() {
    cd "$BATS_TEST_TMPDIR" || return
    cat >a.c <<'END'
#include <keel/crash.h>
#include <stdio.h>
#include <stdlib.h>
__attribute__((noipa)) void look(void) {}
int main(void)
{
    if (keel_crash_last()) { puts("again"); look(); }
    printf("speed?");
    look();
    int first = getchar();
    printf("%c%c", getchar(), first);
    look();
    abort();
}
END
    echo '#include <stdio.h>
          int main(void) { for (int i = 0; i < 500; i++) puts("unheard"); return 3; }' >much.c
}

@test "a probe finds the RTT block by its marker, reads, writes, and gets a report after the reset" {
    OPTIONS=--console=rtt firmware lm3s6965 a.elf a.c
    # The block's words: 6 to 11 are the ring to the probe, and 12 to 17 the ring from it.
    cat >probe.gdb <<'END'
target remote | timeout 60 qemu-system-arm -M lm3s6965evb -nic none -display none -monitor none -serial none -gdb stdio -S -kernel a.elf
define show_up
    printf "up: <%s>\n", (char *)$block[7] + $block[10]
    set $block[10] = $block[9]
end
break look
continue
find /1 0x20000000, +0x10000, "SEGGER RTT"
set $block = (unsigned *)$_
printf "rings: %u %u %s\n", $block[4], $block[5], (char *)$block[6]
show_up
set *(short *)$block[13] = 'a' | 'b' << 8
set $block[15] = 2
continue
show_up
continue
show_up
kill
END
    run timeout 90 gdb-multiarch -nx -batch -x probe.gdb a.elf
    [[ $output == *'rings: 1 1 Terminal'*'up: <speed?>'*'up: <ba>'*'up: < !A 6b654302 '*$'\nagain\n>'* ]]
}

@test "neither console waits for a probe that is absent" {
    export OPTIONS
    for OPTIONS in --console=rtt --console=itm; do
        firmware lm3s6965evb a.elf much.c
        run -3 keel-run a.elf
        [ -z "$output" ]
    done
    run ! firmware microbit a.elf much.c
    [[ $output == *'has no ITM'* ]]
}
