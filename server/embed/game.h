// A game that servers share, and how the library's functions fail.
#ifndef RP_EMBED_GAME_H
#define RP_EMBED_GAME_H

#include "base/handles.h"
#include "host/edition.h"
#include "riposte/server.h"

typedef struct {
    rp_edition *rules;
    rp_edition *art; // empty, unless it is sent
} rp_embedded_game;

// Returns false. `error` may be NULL.
bool rp_embed_fail(rp_server_error *error, rp_result code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

#endif
