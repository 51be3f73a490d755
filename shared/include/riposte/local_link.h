// Joins a client to a server in the same process, without a socket. rp_server_open_link makes one
// and rp_client_join_link takes it over; a game need not look inside.
#ifndef RIPOSTE_LOCAL_LINK_H
#define RIPOSTE_LOCAL_LINK_H

#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { RP_LOCAL_NOTHING, RP_LOCAL_OPENED, RP_LOCAL_PACKET, RP_LOCAL_CLOSED };

typedef struct {
    uint32_t kind;        // RP_LOCAL_
    uint32_t number;      // the lane of a packet, or the reason for a close
    const uint8_t *bytes; // valid until the next `receive`
    size_t size;
} rp_local_message;

typedef struct rp_local_link {
    size_t size;   // sizeof(rp_local_link)
    void *context; // NULL in a link that could not be opened
    rp_local_message (*receive)(void *context);
    void (*send)(void *context, uint32_t lane, const uint8_t *bytes, size_t size);
    void (*close)(void *context); // exactly once, and last
} rp_local_link;

#ifdef __cplusplus
}
#endif

#endif
