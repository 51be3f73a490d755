// The lobby, and watching as a spectator. Include riposte/client.h.
#ifndef RIPOSTE_SESSIONS_H
#define RIPOSTE_SESSIONS_H

#include "riposte/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// For a game whose lobby needs_ready. It lapses when a match ends. Not for a spectator.
RP_API rp_result rp_client_set_ready(rp_client *client, bool is_ready);

// Whether the server has let this client in to watch. It then has no body and no team, and knows of
// actors only what everyone may.
RP_API bool rp_client_is_spectator(const rp_client *client);

// Only a spectator knows of any. It is among them.
RP_API size_t rp_client_spectators(const rp_client *client, rp_player_info *spectators,
                                   size_t capacity);

// These choose the actors that a spectator is sent: those within the game's view distance of a
// player or of a place, or all, as at first. Each may be called every frame.
RP_API rp_result rp_client_follow(rp_client *client, rp_player_id player);
RP_API rp_result rp_client_roam(rp_client *client, rp_vector place);
RP_API rp_result rp_client_watch_all(rp_client *client);

// Whether the connection has dropped, and the client is trying to resume. It is RP_PLAYING
// meanwhile: what it shows stands still, presses wait, and rp_client_send gives RP_ERROR_BUSY.
RP_API bool rp_client_is_resuming(const rp_client *client);

#ifdef __cplusplus
}
#endif

#endif
