/* The numbers in "Semihosting for AArch32 and AArch64" that start-up uses. */
#pragma once

#define SYS_OPEN          0x01
#define SYS_WRITEC        0x03
#define SYS_WRITE0        0x04
#define SYS_READ          0x06
#define SYS_EXIT          0x18
#define SYS_EXIT_EXTENDED 0x20
#define RUN_TIME_ERROR    0x20023
#define APPLICATION_EXIT  0x20026

/* keel's own: what a run that has panicked exits with. */
#define PANIC_STATUS 70
