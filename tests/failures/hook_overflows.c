// A hook that finds too little stack where the program panicked starts again with more.
// boards: each-library mps2-an505
// small: each-library
// expect: panic abort
// stdout: motors off
#include <keel/panic.h>
#include <stdio.h>

#include "support/machine.h"

extern char __stack_bottom[];

void keel_on_panic(int code, const char *message)
{
    volatile char frame[300];
    frame[0] = (char)code;
    puts(frame[0] == KEEL_PANIC_ABORT ? "motors off" : "wrong code");
}

int main(void)
{
    volatile char *filler = __builtin_alloca(stack_pointer() - (uintptr_t)__stack_bottom - 160);
    filler[0] = 0;
    abort();
}
