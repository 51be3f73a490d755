// A worker's end of its WebSockets: what rp_listener is for UDP, behind that listener's own door.
// It belongs to the worker's thread, and never blocks.
#ifndef RP_WEBSOCKET_DOCK_H
#define RP_WEBSOCKET_DOCK_H

#include "udp/listener.h"
#include "websocket/line.h"

typedef struct rp_dock rp_dock;

typedef struct {
    rp_listener *listener;
    uint32_t first_connection; // above all of the listener's
    uint32_t connection_count;
    void (*wake)(void *context); // from any thread, when somebody wants to come in
    void *context;
} rp_dock_options;

rp_dock *rp_dock_create(const rp_dock_options *options);

// Once nothing is handed over any more. Accepts NULL.
void rp_dock_destroy(rp_dock *dock);

// For any thread. The dock becomes one of the line's holders.
void rp_dock_hand_over(rp_dock *dock, rp_line *line, rp_address address, const rp_pass *pass);

// These do as the listener's. Poll that first, which sets the door's time.
bool rp_dock_poll(rp_dock *dock, double now, rp_arrival *arrival);
void rp_dock_send(rp_dock *dock, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                  size_t size);
void rp_dock_close(rp_dock *dock, uint32_t connection, rp_close_reason reason);
void rp_dock_grant_ticket(rp_dock *dock, uint32_t connection, const rp_credentials *credentials);
const rp_credentials *rp_dock_credentials(const rp_dock *dock, uint32_t connection);
rp_address rp_dock_peer(const rp_dock *dock, uint32_t connection);
uint32_t rp_dock_count_connections(const rp_dock *dock, uint32_t host);
bool rp_dock_is_empty(const rp_dock *dock);

// Ends a round of sending. Returns whether the gateway has something to do.
bool rp_dock_flush(rp_dock *dock);

typedef struct {
    rp_wire_counts wire; // a message is a datagram, and is sent once it is queued
    uint32_t connection_count;
    uint64_t dropped_snapshots; // their packets
} rp_dock_counts;

const rp_dock_counts *rp_dock_counts_of(const rp_dock *dock);

#endif
