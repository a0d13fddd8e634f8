#include "qemu/host/relay.h"

#include <errno.h>
#include <sys/socket.h>
#include <unistd.h>

struct pollfd relay_interest(const struct relay *relay)
{
    return relay->sent < relay->size ? (struct pollfd){.fd = relay->to, .events = POLLOUT}
                                     : (struct pollfd){.fd = relay->from, .events = POLLIN};
}

void relay_advance(struct relay *relay)
{
    ssize_t count;
    if (relay->sent < relay->size) {
        count = send(relay->to, relay->bytes + relay->sent, relay->size - relay->sent,
                     MSG_DONTWAIT | MSG_NOSIGNAL);
        relay->sent += count > 0 ? (unsigned)count : 0;
    } else {
        count = read(relay->from, relay->bytes, sizeof relay->bytes);
        relay->sent = 0;
        relay->size = count > 0 ? (unsigned)count : 0;
    }
    if (count == 0 || (count < 0 && errno != EAGAIN)) {
        relay->from = -1;
        relay->size = 0;
    }
}
