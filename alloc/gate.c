#include "alloc/gate.h"

struct gate __keel_gate;
bool __keel_sealed;
