/* Apart from new_array.S, so that delete does not load malloc. */
#include "abi/new_forward.inc"

/* delete: plain, sized and nothrow, then the same with an alignment */
forward _ZdlPv, free
forward _ZdlPvj, _ZdlPv
forward _ZdlPvRKSt9nothrow_t, _ZdlPv
forward _ZdlPvSt11align_val_t, free
forward _ZdlPvjSt11align_val_t, _ZdlPvSt11align_val_t, drop_size=yes
forward _ZdlPvSt11align_val_tRKSt9nothrow_t, _ZdlPvSt11align_val_t

/* delete[], likewise */
forward _ZdaPv, _ZdlPv
forward _ZdaPvj, _ZdaPv
forward _ZdaPvRKSt9nothrow_t, _ZdaPv
forward _ZdaPvSt11align_val_t, _ZdlPvSt11align_val_t
forward _ZdaPvjSt11align_val_t, _ZdaPvSt11align_val_t, drop_size=yes
forward _ZdaPvSt11align_val_tRKSt9nothrow_t, _ZdaPvSt11align_val_t
