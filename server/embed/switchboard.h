// The connections of an embedded session: first those over UDP, and then as many over pipes.
#ifndef RP_EMBED_SWITCHBOARD_H
#define RP_EMBED_SWITCHBOARD_H

#include "embed/pipe.h"
#include "host/courier.h"
#include "riposte/server.h"
#include "sim/session.h"
#include "udp/listener.h"

typedef struct {
    rp_pipe *pipe;           // or NULL
    rp_close_reason closing; // why the session has closed it; or 0
} rp_pipe_slot;

typedef struct {
    uint32_t line_count;   // of each sort
    rp_listener *listener; // or NULL
    rp_pipe_slot *slots;
    rp_courier courier;
} rp_switchboard;

// Takes over a hold on the art.
void rp_switchboard_create(rp_switchboard *board, uint32_t line_count, rp_edition *art);
void rp_switchboard_release(rp_switchboard *board);

rp_outlet rp_switchboard_outlet(rp_switchboard *board);
rp_link rp_switchboard_open_link(rp_switchboard *board);
bool rp_switchboard_listen(rp_switchboard *board, const rp_server_listen_options *options,
                           rp_server_error *error);

// Before and after the session's ticks.
void rp_switchboard_receive(rp_switchboard *board, rp_session *session, double now);
void rp_switchboard_flush(rp_switchboard *board);

#endif
