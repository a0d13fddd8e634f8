/* QEMU does not wait for acknowledgements, and a stray one would stop the machine, so none are
 * sent. The socket is private to the two processes, so checksums are not looked at. */
#include "qemu/host/stub.h"

#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "host/util.h"

enum { BYTES_PER_PACKET = 2000, WORD_DIGITS = 8 };

static void send_packet(struct stub *stub, char *command)
{
    unsigned sum = 0;
    for (const char *c = command; *c; c++) {
        sum += (uint8_t)*c;
    }
    char *packet = text("$%s#%02x", command, sum & 0xff);
    send(stub->socket, packet, strlen(packet), MSG_NOSIGNAL);
    free(packet);
    free(command);
}

/* Leaves the packet's text in stub->reply. */
static bool receive_packet(struct stub *stub)
{
    char *reply = stub->reply, *start = NULL, *end = NULL;
    for (size_t size = 0; !end || strlen(end) < strlen("#00");) {
        ssize_t got = recv(stub->socket, reply + size, sizeof stub->reply - 1 - size, 0);
        if (got <= 0) {
            return false;
        }
        size += (size_t)got;
        reply[size] = '\0';
        start = strchr(reply, '$');
        end = start ? strchr(start, '#') : NULL;
    }
    *end = '\0';
    memmove(reply, start + 1, (size_t)(end - start));
    return true;
}

static bool ask(struct stub *stub, char *command)
{
    send_packet(stub, command);
    return receive_packet(stub) && stub->reply[0] && stub->reply[0] != 'E';
}

static int digit_value(char digit)
{
    return digit <= '9' ? digit - '0' : digit - 'a' + 10;
}

static void from_hex(void *bytes, const char *digits, size_t size)
{
    for (uint8_t *byte = bytes; size--; digits += 2) {
        *byte++ = (uint8_t)(digit_value(digits[0]) * 16 + digit_value(digits[1]));
    }
}

static void to_hex(char *digits, const void *bytes, size_t size)
{
    for (const uint8_t *byte = bytes; size--; byte++) {
        *digits++ = "0123456789abcdef"[*byte >> 4];
        *digits++ = "0123456789abcdef"[*byte & 15];
    }
    *digits = '\0';
}

static uint32_t packet_share(uint32_t left)
{
    return left < BYTES_PER_PACKET ? left : BYTES_PER_PACKET;
}

bool stub_greet(struct stub *stub)
{
    return ask(stub, text("?"));
}

bool stub_read(struct stub *stub, uint32_t address, void *bytes, uint32_t size)
{
    for (uint32_t done = 0, count; done < size; done += count) {
        count = packet_share(size - done);
        if (!ask(stub, text("m%x,%x", address + done, count)) || strlen(stub->reply) < 2 * count) {
            return false;
        }
        from_hex((uint8_t *)bytes + done, stub->reply, count);
    }
    return true;
}

bool stub_write(struct stub *stub, uint32_t address, const void *bytes, uint32_t size)
{
    for (uint32_t done = 0, count; done < size; done += count) {
        char digits[2 * BYTES_PER_PACKET + 1];
        count = packet_share(size - done);
        to_hex(digits, (const uint8_t *)bytes + done, count);
        if (!ask(stub, text("M%x,%x:%s", address + done, count, digits))) {
            return false;
        }
    }
    return true;
}

bool stub_registers(struct stub *stub, struct registers *registers)
{
    if (!ask(stub, text("g")) || strlen(stub->reply) < 2 * sizeof *registers) {
        return false;
    }
    /* Some versions of QEMU put FPA registers in between. */
    from_hex(registers->r, stub->reply, sizeof registers->r);
    from_hex(&registers->psr, strchr(stub->reply, '\0') - WORD_DIGITS, sizeof registers->psr);
    return true;
}

bool stub_break_at(struct stub *stub, uint32_t address)
{
    return ask(stub, text("Z1,%x,2", address));
}

void stub_reset(struct stub *stub)
{
    static const char command[] = "system_reset";
    char digits[2 * sizeof command];
    to_hex(digits, command, strlen(command));
    /* QEMU resets once it has answered, and so before it answers again. */
    ask(stub, text("qRcmd,%s", digits));
    ask(stub, text("qC"));
}

/* Takes QEMU's acknowledgement, so that the socket is next readable when the run ends. */
static void resume(struct stub *stub, char *command)
{
    send_packet(stub, command);
    recv(stub->socket, stub->reply, 1, 0);
}

void stub_continue(struct stub *stub)
{
    resume(stub, text("c"));
}

void stub_continue_at(struct stub *stub, uint32_t address)
{
    resume(stub, text("c%x", address));
}

void stub_interrupt(struct stub *stub)
{
    send(stub->socket, "\3", 1, MSG_NOSIGNAL);
}

void stub_detach(struct stub *stub)
{
    stub_interrupt(stub);
    send_packet(stub, text("D;1"));
}

bool stub_stopped(struct stub *stub)
{
    return receive_packet(stub) && stub->reply[0] == 'T';
}
