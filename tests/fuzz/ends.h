// A session and a client that are not connected, so that what passes between them can be recorded
// and then changed. In such a record each packet is a part that is named by its lane's number, and
// a part of any other name lets a tick pass.
#ifndef RP_TESTS_FUZZ_ENDS_H
#define RP_TESTS_FUZZ_ENDS_H

#include "fuzz/fuzz.h"
#include "link/table.h"
#include "net/delay_line.h"

typedef struct {
    rp_session *session;
    rp_delay_line sent;
    bool has_closed;
} server_end;

typedef struct {
    guest player;
    rp_delay_line received;
    rp_delay_line sent;
    double now;
} client_end;

// Both play the game that has every system. `pawn` and `level` may be NULL.
void server_end_open(server_end *self, const char *level, const char *pawn);
void server_end_close(server_end *self);
void client_end_open(client_end *self);
void client_end_close(client_end *self);

// Also takes the events.
void client_end_tick(client_end *self);

// False if the part stands for a tick, or is of a size that no transport delivers.
bool packet_of_part(const rp_file *part, rp_arrival *packet);

#endif
