// One WebSocket's messages on their way between the gateway's thread and a worker's. Each queue is
// bounded, and the lock is held only to copy a message.
#ifndef RP_WEBSOCKET_LINE_H
#define RP_WEBSOCKET_LINE_H

#include "websocket/framing.h"

typedef struct rp_line rp_line;

// It has two holders, and is freed when both have let go.
rp_line *rp_line_create(void);
void rp_line_let_go(rp_line *line);

// For either holder; the first ending counts. After `close` what waits for the client still goes,
// and after `cut` it does not. What the client has sent reaches the worker either way.
void rp_line_close(rp_line *line, const rp_ending *ending);
void rp_line_cut(rp_line *line, const rp_ending *ending);

typedef enum { RP_LINE_NOTHING, RP_LINE_MESSAGE, RP_LINE_ENDED } rp_line_news;

// The worker's side. A snapshot replaces those of earlier rounds that still wait, and the result is
// how many packets were dropped. The line is cut if its reliable packets pile up.
uint32_t rp_line_send(rp_line *line, rp_lane lane, const rp_web_message *message, uint64_t round);
rp_line_news rp_line_take_input(rp_line *line, rp_web_message *message);
rp_close_reason rp_line_reason(const rp_line *line);

// The gateway's side. Snapshots that it does not want are left to be replaced.
void rp_line_receive(rp_line *line, const rp_web_message *packet);
bool rp_line_has_output(const rp_line *line, bool wants_snapshots);
rp_line_news rp_line_take_output(rp_line *line, bool wants_snapshots, rp_web_message *message,
                                 rp_ending *ending);

#endif
