// Plays a session's cutscenes, one at a time. In a game without any, nothing here does anything.
//
// A locked body's clock stands still. So it makes no difference to that body how long a show has
// taken, and skipping one is only running its events sooner.
#ifndef RP_CUTSCENES_SHOW_H
#define RP_CUTSCENES_SHOW_H

#include "game/cutscene_rules.h"
#include "net/letters.h"
#include "sim/world.h"

struct rp_player;
struct rp_session;

enum { RP_MAX_WAITING_SHOWS = 8 };

typedef struct {
    const rp_cutscene_rules *rules;
    rp_actor_id instigator; // or 0
    uint32_t run;           // the instigator's ability that asks, or 0
} rp_show_request;

typedef struct {
    rp_show_request request; // its rules are NULL unless one plays
    rp_show_news news;       // of the latest
    rp_role_news roles[RP_MAX_CUTSCENE_ROLES];
    uint32_t role_players[RP_MAX_CUTSCENE_ROLES]; // the id of each one's player, or 0
    rp_stage_mark origin;
    uint32_t unplaced_roles; // a bit for each that is yet to be put where it ends
    uint32_t next_beat;
    uint32_t seed;
    bool is_skipping;
    bool has_untold_votes;

    rp_show_request waiting[RP_MAX_WAITING_SHOWS];
    uint32_t waiting_count;
    bool have_played[RP_MAX_CUTSCENES]; // in this match
    uint64_t occupied_triggers;
} rp_stagehand;

static inline bool rp_show_is_playing(const rp_stagehand *show) {
    return show->request.rules != NULL;
}

static inline bool rp_show_holds(const rp_stagehand *show, uint32_t what) {
    return rp_show_is_playing(show) && (show->news.holds & what) != 0;
}

// show.c

// It starts at the end of this tick, or after those before it. False if it is refused, or has no
// rules. This changes no actor.
bool rp_show_ask(struct rp_session *session, rp_show_request request);

// After the match's own tick.
void rp_show_tick(struct rp_session *session);

// Ends any that plays at once, with all its events, and forgets those that wait.
void rp_show_abandon(struct rp_session *session);

// The news of the latest show, and its roles if it plays.
void rp_show_recount(const rp_stagehand *show, void (*tell)(void *context, const rp_letter *letter),
                     void *context);

// Before a reload moves the bodies: ends a show whose rules change, and finds the rest again.
void rp_show_reload(struct rp_session *session, const rp_game *game);

// starts.c

void rp_show_begin_phase(struct rp_session *session);
void rp_show_begin_wave(struct rp_session *session);
void rp_show_end_match(struct rp_session *session);
void rp_show_watch_triggers(struct rp_session *session);

// The observer's cutscene_wanted. `context` is the session.
void rp_show_hear_step(void *context, const char *name, const rp_step *step);

// casting.c

// From the cutscene's space to the level's.
rp_stage_mark rp_show_place(const rp_stagehand *show, rp_stage_mark mark);

// Sets the origin, and gives each role its actor.
void rp_show_cast(struct rp_session *session);

// Gives a role whose player has a new body to that body, and tells everyone.
void rp_show_follow_players(struct rp_session *session);

// Puts each role's actor where it ends, as soon as that one can be moved.
void rp_show_place_roles(struct rp_session *session);

// NULL if there is no room for it.
rp_actor *rp_show_spawn(struct rp_session *session, const rp_breed *breed, rp_stage_mark mark);

// locks.c

// Locks whoever must be and is not yet.
void rp_show_lock(struct rp_session *session);
void rp_show_unlock(struct rp_session *session);

// beats.c

// Runs all the events of the next frame that has any.
void rp_show_run_beats(struct rp_session *session);

// votes.c

// False if it makes no sense.
bool rp_show_take_vote(struct rp_player *player, rp_vote vote);
void rp_show_count_votes(struct rp_session *session);

#endif
