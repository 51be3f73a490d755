#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): for
                    // sendmmsg and RTLD_NEXT
#include "host/batching.h"

#include "base/memory.h"
#include "base/scalar.h"

#include <dlfcn.h>
#include <enet/enet.h>
#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

#define TAKEN_OVER __attribute__((visibility("default")))

// An input fits in a head. The heads lie together, and the tails are seldom touched.
enum { BATCH = 80, HEAD_BYTES = 128, TAIL_BYTES = ENET_PROTOCOL_MAXIMUM_MTU - HEAD_BYTES };

typedef struct {
    ENetSocket socket;
    uint32_t count;
    uint32_t used_bytes;
    struct mmsghdr messages[BATCH];
    struct iovec parts[BATCH];
    struct sockaddr_in addresses[BATCH];
    uint8_t bytes[16 * ENET_PROTOCOL_MAXIMUM_MTU];
} outgoing_batch;

typedef struct {
    uint32_t count;
    uint32_t next;
    bool was_last; // the socket had no more
    struct mmsghdr messages[BATCH];
    struct iovec parts[BATCH][2];
    struct sockaddr_in addresses[BATCH];
    uint8_t heads[BATCH][HEAD_BYTES];
    uint8_t tails[BATCH][TAIL_BYTES];
} incoming_batch;

// ENet's functions have no context. A thread reads only one socket.
typedef struct {
    outgoing_batch outgoing;
    incoming_batch incoming;
} batches;

static _Thread_local batches *own;

// ENet's own, for a thread that does not batch.
static int send_one(ENetSocket socket, const ENetAddress *address, const ENetBuffer *buffers,
                    size_t count) {
    union {
        void *symbol;
        int (*call)(ENetSocket, const ENetAddress *, const ENetBuffer *, size_t);
    } original = {dlsym(RTLD_NEXT, "enet_socket_send")};
    return original.call(socket, address, buffers, count);
}

static int receive_one(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers, size_t count) {
    union {
        void *symbol;
        int (*call)(ENetSocket, ENetAddress *, ENetBuffer *, size_t);
    } original = {dlsym(RTLD_NEXT, "enet_socket_receive")};
    return original.call(socket, address, buffers, count);
}

void rp_batching_begin(void) {
    own = rp_allocate(1, sizeof *own);
}

void rp_batching_finish(void) {
    rp_batching_flush();
    free(own);
    own = NULL;
}

// A datagram that the system refuses is lost, as it could be anywhere on its way.
void rp_batching_flush(void) {
    outgoing_batch *outgoing = &own->outgoing;
    for (uint32_t done = 0; done < outgoing->count;) {
        int sent = sendmmsg(outgoing->socket, outgoing->messages + done, outgoing->count - done,
                            MSG_NOSIGNAL);
        done += sent > 0 ? (uint32_t)sent : 1;
    }
    outgoing->count = 0;
    outgoing->used_bytes = 0;
}

// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
TAKEN_OVER int enet_socket_send(ENetSocket socket, const ENetAddress *address,
                                const ENetBuffer *buffers, size_t count) {
    if (own == NULL) {
        return send_one(socket, address, buffers, count);
    }
    outgoing_batch *outgoing = &own->outgoing;
    size_t size = 0;
    for (size_t index = 0; index < count; index++) {
        size += buffers[index].dataLength;
    }
    if (size > ENET_PROTOCOL_MAXIMUM_MTU) {
        errno = EMSGSIZE;
        return -1;
    }
    if (outgoing->count == BATCH || outgoing->socket != socket ||
        outgoing->used_bytes + size > sizeof outgoing->bytes) {
        rp_batching_flush();
    }
    uint32_t place = outgoing->count++;
    outgoing->socket = socket;
    outgoing->addresses[place] = (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(address->port), .sin_addr.s_addr = address->host};
    outgoing->parts[place] = (struct iovec){outgoing->bytes + outgoing->used_bytes, size};
    outgoing->messages[place].msg_hdr = (struct msghdr){.msg_name = &outgoing->addresses[place],
                                                        .msg_namelen = sizeof(struct sockaddr_in),
                                                        .msg_iov = &outgoing->parts[place],
                                                        .msg_iovlen = 1};
    for (size_t index = 0; index < count; index++) {
        memcpy(outgoing->bytes + outgoing->used_bytes, buffers[index].data,
               buffers[index].dataLength);
        outgoing->used_bytes += (uint32_t)buffers[index].dataLength;
    }
    return (int)size;
}

// False, with errno set, if there is nothing.
static bool receive_batch(incoming_batch *incoming, ENetSocket socket) {
    if (incoming->was_last) {
        incoming->was_last = false;
        errno = EWOULDBLOCK;
        return false;
    }
    for (uint32_t place = 0; place < BATCH; place++) {
        incoming->parts[place][0] = (struct iovec){incoming->heads[place], HEAD_BYTES};
        incoming->parts[place][1] = (struct iovec){incoming->tails[place], TAIL_BYTES};
        incoming->messages[place].msg_hdr =
            (struct msghdr){.msg_name = &incoming->addresses[place],
                            .msg_namelen = sizeof(struct sockaddr_in),
                            .msg_iov = incoming->parts[place],
                            .msg_iovlen = 2};
    }
    int count = recvmmsg(socket, incoming->messages, BATCH, MSG_DONTWAIT, NULL);
    incoming->next = 0;
    incoming->count = count > 0 ? (uint32_t)count : 0;
    incoming->was_last = count > 0 && count < BATCH;
    return count > 0;
}

// Like ENet's own, it gives 0 for nothing, and -1 for an error or a datagram that is too large.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
TAKEN_OVER int enet_socket_receive(ENetSocket socket, ENetAddress *address, ENetBuffer *buffers,
                                   size_t count) {
    if (own == NULL) {
        return receive_one(socket, address, buffers, count);
    }
    incoming_batch *incoming = &own->incoming;
    if (incoming->next == incoming->count && !receive_batch(incoming, socket)) {
        return errno == EWOULDBLOCK ? 0 : -1;
    }
    uint32_t place = incoming->next++;
    const struct mmsghdr *message = &incoming->messages[place];
    if ((message->msg_hdr.msg_flags & MSG_TRUNC) != 0 || count == 0 ||
        message->msg_len > buffers->dataLength) {
        return -1;
    }
    uint32_t head_size = rp_min_u32(message->msg_len, HEAD_BYTES);
    memcpy(buffers->data, incoming->heads[place], head_size);
    memcpy((uint8_t *)buffers->data + head_size, incoming->tails[place],
           message->msg_len - head_size);
    *address = (ENetAddress){incoming->addresses[place].sin_addr.s_addr,
                             ntohs(incoming->addresses[place].sin_port)};
    return (int)message->msg_len;
}
