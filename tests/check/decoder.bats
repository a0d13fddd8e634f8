#!/usr/bin/env bats
# The questions that the host commands put to the decoder.
# shellcheck disable=SC2016,SC2154
load support/common

setup_file() {
    local root=$support/../../..
    cc -D_GNU_SOURCE -I"$root" "$support/ask.c" "$root/build/host/libhost.a" -lelf -o "$BATS_FILE_TMPDIR/ask"
}

# usage: answers COUNT FLAG...   Each of that many symbols gets the answer that its name begins with.
answers() {
    arm-none-eabi-gcc -nostdlib -Wl,-e0 "${@:2}" -o t.elf
    "$BATS_FILE_TMPDIR/ask" t.elf >said
    echo "$*"
    run -1 grep -vE '^(\w+) \1_' said
    (($(wc -l <said) == $1))
}

@test "a handler that only spins or sleeps is told from one that does anything" {
    cat >handlers.c <<'END'
#if __ARM_ARCH_PROFILE == 'M'
#define MASK "cpsid i"
#define SLEEP "dsb\n wfi\n wfe\n bkpt 1"
#else
#define MASK "nop"
#define SLEEP "nop"
#endif
#define APART __attribute__((noipa))
volatile int sink;
APART void Error_Handler(void) { __asm__ volatile(MASK); while (1) {} }
APART void doze(void) { __asm__ volatile(SLEEP); }
APART void blink(void) { sink = 1; }
void spins_plainly(void) { while (1) {} }
void spins_asleep(void) { for (;;) __asm__ volatile(SLEEP); }
void spins_elsewhere(void) { Error_Handler(); }
void spins_around_a_call(void) { for (;;) doze(); }
void works_first(void) { sink = 1; while (1) {} }
void works_in_a_call(void) { for (;;) blink(); }
void works_by_returning(void) { doze(); }
void works_on_a_condition(void) { while (sink) {} }
void works_by_a_supervisor_call(void) { for (;;) __asm__ volatile("svc 1"); }
void works_by_a_pointer(void (*next)(void)) { for (;;) next(); }
END
    for core in '-mcpu=cortex-m0' '-mcpu=cortex-m4' '-mcpu=cortex-m4 -mlong-calls' -marm -mthumb; do
        # shellcheck disable=SC2086 # a list of flags
        for level in -O0 -O2; do answers 10 $core $level handlers.c; done
    done
}

@test "an address that follows a call is told from others" {
    cat >calls.S <<'END'
.syntax unified
.macro mark name
.type \name, %function
\name:
.endm
.thumb
mark start
    nop; bl start
mark after_bl
    blx r3
mark after_blx
    bx lr
mark other_return
    b.w start
mark other_jump
.balign 4
.arm
mark arm
    bl arm
mark after_arm_bl
    mov lr, pc; bx r3
mark after_arm_by_hand
    bl arm; bx lr
mark other_arm_return
    nop
END
    answers 7 -march=armv7-a calls.S
}
