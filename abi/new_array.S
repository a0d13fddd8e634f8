/* Apart from new_delete.S, so that new does not load free. */
#include "abi/new_forward.inc"

forward _Znaj, _Znwj, own=__keel_new_array
forward _ZnajSt11align_val_t, _ZnwjSt11align_val_t, own=__keel_new_array_aligned
