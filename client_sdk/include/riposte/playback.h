// Watching a replay that `riposte replay serve` plays. The client is a spectator, and all who watch
// see the same moment. Include riposte/client.h.
//
// Whatever the client shows follows the playback: at half speed, so do poses, shots and debris.
// After a seek, and where the game was reloaded, it begins afresh: every actor leaves, the client
// is RP_DOWNLOADING for a moment, and RP_EVENT_CONNECTED comes again. Forget then all that you have
// read of the game, its ids included.
#ifndef RIPOSTE_PLAYBACK_H
#define RIPOSTE_PLAYBACK_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct {
    double seconds; // from the start of the file
    double length_seconds;
    float speed; // when it is not paused
    bool is_paused;
    bool has_ended;
    uint32_t reserved[8];
} rp_playback_info;

// False if the server plays no replay, or has yet to say so; that comes soon after connecting.
RP_API bool rp_client_playback(const rp_client *client, rp_playback_info *info);

// Each asks the server, whose answer then shows in rp_client_playback. Where that gives false,
// these give RP_ERROR_ARGUMENT.
RP_API rp_result rp_client_playback_pause(rp_client *client, bool is_paused);
RP_API rp_result rp_client_playback_speed(rp_client *client, float speed);   // 1/16 to 8
RP_API rp_result rp_client_playback_seek(rp_client *client, double seconds); // held to the file

#ifdef __cplusplus
}
#endif

#endif
