/* Gives keel's functions other names in a host build, so that the host's own stay within reach. */
#pragma once

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

__typeof__(snprintf) keel_snprintf;
__typeof__(vsnprintf) keel_vsnprintf;
__typeof__(sprintf) keel_sprintf;
__typeof__(vsprintf) keel_vsprintf;
__typeof__(sscanf) keel_sscanf;
__typeof__(vsscanf) keel_vsscanf;
__typeof__(strtod) keel_strtod;
__typeof__(strtof) keel_strtof;
__typeof__(strtold) keel_strtold;
__typeof__(atof) keel_atof;
__typeof__(strtol) keel_strtol;
__typeof__(strtoul) keel_strtoul;
__typeof__(strtoll) keel_strtoll;
__typeof__(strtoull) keel_strtoull;
__typeof__(strtoimax) keel_strtoimax;
__typeof__(strtoumax) keel_strtoumax;

#define snprintf  keel_snprintf
#define vsnprintf keel_vsnprintf
#define sprintf   keel_sprintf
#define vsprintf  keel_vsprintf
#define sscanf    keel_sscanf
#define vsscanf   keel_vsscanf
#define strtod    keel_strtod
#define strtof    keel_strtof
#define strtold   keel_strtold
#define atof      keel_atof
#define strtol    keel_strtol
#define strtoul   keel_strtoul
#define strtoll   keel_strtoll
#define strtoull  keel_strtoull
#define strtoimax keel_strtoimax
#define strtoumax keel_strtoumax
