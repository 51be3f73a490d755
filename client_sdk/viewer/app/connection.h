// The client, and a thread that keeps updating it while a frame is being drawn. Without that, a
// slow frame would hold back input and the server would have to guess.
#ifndef RP_VIEWER_APP_CONNECTION_H
#define RP_VIEWER_APP_CONNECTION_H

#include "app/options.h"

typedef struct {
    rp_client *client; // use it only between rp_view_connection_take and rp_view_connection_give
    rp_resolution resolution;
    SDL_mutex *lock;
    SDL_Thread *thread;
    SDL_atomic_t is_closing;
} rp_view_connection;

// Prints why it fails. Close it either way.
bool rp_view_connection_open(rp_view_connection *connection, const rp_view_options *options);
void rp_view_connection_close(rp_view_connection *connection);

// Begins again after an end, with the client taken. rp_client_error says why it fails.
bool rp_view_connection_join(rp_view_connection *connection, const rp_view_options *options);

// Updates the client, and gives the time that it was updated to.
double rp_view_connection_take(rp_view_connection *connection);
void rp_view_connection_give(rp_view_connection *connection);

#endif
