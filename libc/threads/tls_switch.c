/* Alone in its member, so that the link can tell whether a scheduler calls it. */
#include "abi/tls.h"

void keel_tls_switch(struct keel_tls *next)
{
    switch_tls(running_tls(), next);
}
