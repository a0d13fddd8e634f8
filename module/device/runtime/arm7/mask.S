/* The one part of crt that the heap and the guards need inside a module. */
#include "crt/arm7/mask.S"
