// The strikes that a client shows.
#ifndef RP_SRC_SHOTS_H
#define RP_SRC_SHOTS_H

#include "net/news.h"
#include "riposte/client.h"

typedef struct rp_play rp_play;

typedef struct {
    rp_launch launch;
    rp_flight flight;
    uint32_t id;
    rp_actor_id owner;
    uint32_t cause;
    uint16_t number; // the server's
    bool has_number;
    bool is_predicted;
    uint32_t ticks_flown;
} rp_shot;

void rp_shots_predict(rp_play *play, const rp_step *step, const rp_strike_deed *deed);
void rp_shots_launch(rp_play *play, const rp_news *news, bool is_predicted);
void rp_shots_confirm(rp_play *play, const rp_news *news);
void rp_shots_revoke(rp_play *play, uint32_t cause);
void rp_shots_hit(rp_play *play, const rp_news *news);
void rp_shots_fly(rp_play *play);
void rp_shots_clear(rp_play *play);
rp_projectile_info rp_shot_info(const rp_play *play, const rp_shot *shot);

#endif
