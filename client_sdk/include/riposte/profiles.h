// The player's points, level and loadout. Include riposte/client.h.
#ifndef RIPOSTE_PROFILES_H
#define RIPOSTE_PROFILES_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// Its texts last until the next RP_RELOAD_DONE or rp_client_connect.
typedef struct {
    uint32_t points;
    uint32_t last_earned;       // in the latest match that ended while the player was there
    uint32_t level;             // from 1
    uint32_t level_points;      // at which that level begins
    uint32_t next_level_points; // 0 at the highest level
    bool is_kept;               // the server has read it from its store; never so for a guest
    const char *loadout;        // that the next body gets; "" for none
    uint32_t reserved[8];
} rp_profile_info;

typedef struct {
    const char *name;
    uint32_t level;   // that it needs
    bool is_unlocked; // the player has that level
    uint32_t reserved[8];
} rp_loadout_info;

// RP_EVENT_PROFILE tells of each change. In a game without progression, it stays at level 1.
RP_API rp_result rp_client_profile(const rp_client *client, rp_profile_info *profile);

// The game's, in the order of its file. With a pawn, only those that apply to it; with 0, all.
RP_API size_t rp_client_loadouts(const rp_client *client, rp_id pawn, rp_loadout_info *loadouts,
                                 size_t capacity);

// Sends the game's first message that does choose_loadout; "" chooses none. RP_EVENT_PROFILE or
// RP_EVENT_MESSAGE_REFUSED follows.
RP_API rp_result rp_client_choose_loadout(rp_client *client, const char *name);

#ifdef __cplusplus
}
#endif

#endif
