// Plays a session's matches by the rules of its mode. Without a mode, nothing here does anything.
#ifndef RP_MODES_REFEREE_H
#define RP_MODES_REFEREE_H

#include "game/mode.h"
#include "sim/world.h"

struct rp_player;
struct rp_session;

// How far the bodies of one cohort have come.
typedef struct {
    uint32_t waiting_count;
    uint32_t born_count;
    uint32_t refill_tick; // RP_NEVER while none is missing
} rp_muster;

typedef struct {
    const rp_mode *mode;                  // or NULL
    const rp_mode_difficulty *difficulty; // likewise

    rp_mode_progress progress;
    rp_mode_progress told;
    rp_muster standing[RP_MAX_COHORTS];
    rp_muster attacking[RP_MAX_COHORTS];
    bool is_wave_mustered;
    bool is_bearing; // more bodies are to come in the next tick

    bool is_decided;       // before its time or its score limit
    bool has_named_winner; // or a draw
    uint32_t winner;
    uint32_t winning_team;
} rp_referee;

// module_mode.c: each does nothing unless a module adds to the mode.

void rp_module_mode_begin(struct rp_session *session);
void rp_module_mode_tick(struct rp_session *session);
void rp_module_mode_hear_spawn(struct rp_session *session, uint32_t player, rp_actor_id body);
void rp_module_mode_hear_death(struct rp_session *session, const struct rp_demise *demise);

// referee.c

void rp_referee_choose(rp_referee *referee, const rp_mode *mode, const char *difficulty);

// Finds its mode in the session's present edition, and keeps the match's progress.
void rp_referee_stage(struct rp_session *session);

// As any phase but the result begins, before anyone has a body.
void rp_referee_begin(struct rp_session *session);
void rp_referee_equip(struct rp_session *session, const struct rp_player *player, rp_actor *body);

// Whether the player may have a new body now. It may take a spare life for that.
bool rp_referee_grant_life(struct rp_session *session, const struct rp_player *player);
void rp_referee_hear_death(struct rp_session *session, const struct rp_demise *demise);

// Returns whether the match is decided.
bool rp_referee_tick(struct rp_session *session);

// Tells everyone of the progress, if that has changed.
void rp_referee_publish(struct rp_session *session);

// As the match ends: sets its winner. False if that is for the scores to say.
bool rp_referee_conclude(struct rp_session *session);

// Ends the match in this tick, for a player or else a team; as a draw if both are 0.
void rp_mode_finish(struct rp_session *session, uint32_t player, uint32_t team);

// bounties.c

// To a player and its team. Does nothing for an id that is not a contender's.
void rp_mode_award(struct rp_session *session, uint32_t player, uint32_t points);

// What the killer gets. `victim` may be NULL.
int32_t rp_bounty_of_death(const struct rp_session *session, const struct rp_demise *demise,
                           const struct rp_player *victim, const struct rp_player *killer);
void rp_bounties_pay_assists(struct rp_session *session, const struct rp_demise *demise);
void rp_bounties_hear_event(struct rp_session *session, const rp_notice *notice);

// waves.c

// After a reload, once the bodies have moved.
void rp_waves_adopt(struct rp_session *session);
void rp_waves_begin(struct rp_session *session);

void rp_waves_put_off(struct rp_session *session, uint32_t ticks);

// Returns whether the last wave has been beaten.
bool rp_waves_tick(struct rp_session *session);

// Whether that body has only dropped its disguise, and will live on as what it is.
bool rp_death_is_unmasking(const rp_world *world, rp_actor_id body);

#endif
