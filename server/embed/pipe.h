// The two queues behind an rp_link. Its ends may be on different threads, and it lasts until
// both have let go.
#ifndef RP_EMBED_PIPE_H
#define RP_EMBED_PIPE_H

#include "base/transport.h"
#include "riposte/link.h"

typedef struct rp_pipe rp_pipe;

// Both ends first hear that it has opened. `link` becomes the client's.
rp_pipe *rp_pipe_create(rp_link *link);

// The server's end. An arrival's bytes are valid until the next poll or the close.
bool rp_pipe_poll(rp_pipe *pipe, rp_arrival *arrival);
void rp_pipe_send(rp_pipe *pipe, rp_lane lane, const uint8_t *bytes, size_t size);

// Tells the client, and lets go.
void rp_pipe_close(rp_pipe *pipe, rp_close_reason reason);

#endif
