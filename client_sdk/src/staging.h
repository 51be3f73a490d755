// The cutscene that the server has told of.
#ifndef RP_SDK_STAGING_H
#define RP_SDK_STAGING_H

#include "base/memory.h"
#include "net/letters.h"

typedef struct rp_play rp_play;

typedef struct {
    rp_show_news news; // its number is 0 unless one plays
    RP_LIST(rp_role_news) roles;
    bool is_announced; // to the frontend, once the roles and the clocks are there
    bool owes_vote;
    rp_vote_choice vote;
    double seconds;
    uint16_t yaw; // of the player's body while that is locked, which its input does not turn
} rp_show_view;

// Each is false if the letter makes no sense.
bool rp_show_view_take_news(rp_play *play, const rp_show_news *news);
bool rp_show_view_take_role(rp_play *play, const rp_role_news *role);

void rp_show_view_end(rp_play *play, rp_show_status status);

// As rp_play_seconds_until, for a tick that is put off while a cutscene holds the match's clock.
float rp_match_seconds_until(const rp_play *play, uint32_t tick);

#endif
