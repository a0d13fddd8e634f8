/* What the panic path asks about the running task. Only a port to an RTOS loads these, so their
 * callers make them weak. The Arm ELF ABI has the linker remove a call to a weak function that is
 * absent, and the first argument then stands as the result. */
#pragma once

#include <keel/crash.h>

/* Returns `code`, or that of a stack overflow if the task's stack is to blame for a fault. */
int __keel_blame_task(int code, uintptr_t sp, uintptr_t address);

void __keel_record_task(struct keel_crash *crash);
