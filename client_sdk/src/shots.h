// The strikes that a client shows. The player's own run on the predicted clock, and stop at whoever
// they are seen to touch; the others' run on the clock behind, and the server says whom they hit.
#ifndef RP_SRC_SHOTS_H
#define RP_SRC_SHOTS_H

#include "net/news.h"
#include "riposte/client.h"

typedef struct rp_play rp_play;

// What a projectile or a zone is known by.
typedef struct {
    rp_launch launch;
    rp_actor_id striker; // as news gives it
    uint32_t cause;      // of one that is the player's own
    uint16_t number;     // the server's
    bool has_number;
    bool is_predicted;
    rp_vec3 error; // what is left of the jumps that the server's word made
} rp_shot_origin;

// The bodies that a shot has been seen to go through.
typedef struct {
    rp_actor_id items[RP_MAX_PIERCED];
    uint32_t count;
} rp_pierced;

typedef struct {
    rp_shot_origin origin;
    uint32_t id;
    rp_actor_id owner;
    rp_actor_id target;
    rp_flight flight;    // to the end of the tick that is being shown
    rp_parabola earlier; // which holds from that tick's start until `earlier_ends`
    float earlier_ends;
    uint32_t ticks_flown;
    float ticks_lost;      // of those, to slow motion
    float last_loss;       // the share of the last of them that was
    uint32_t ticks_shown;  // no more than these are flown again, and they give no events
    uint32_t bearing_tick; // the ticks flown in the latest bearing
    rp_pierced pierced;
    rp_actor_id victim; // whom news that is not yet due says that it hits, and where; or 0
    rp_vec3 last_place;
} rp_shot;

typedef struct {
    rp_shot_origin origin;
    rp_strike_info info;
} rp_shown_zone;

typedef struct {
    rp_strike_info info;
    const rp_strike *strike;
    bool is_held;
    bool is_traced; // in this update
} rp_shown_beam;

// Something that has been shown, and that news may yet tell of.
typedef struct {
    uint32_t cause;
    uint32_t tick;
    rp_vec3 place;
} rp_echo;

// A sphere that holds a body until its next sample.
typedef struct {
    rp_actor_id body;
    uint32_t team;
    rp_vec3 centre;
    float radius;
    uint32_t next; // in its bucket: an index, plus 1
} rp_body_bounds;

// Small bounds are in the buckets of a repeating grid, and the large ones in one more.
enum { RP_BOUNDS_BANDS = 64, RP_LARGE_BOUNDS = RP_BOUNDS_BANDS * RP_BOUNDS_BANDS };

typedef struct {
    RP_LIST(rp_shot) projectiles;
    RP_LIST(rp_strike_info) flashes; // tracers and explosions
    RP_LIST(rp_shown_zone) zones;
    RP_LIST(rp_shown_beam) beams;
    RP_LIST(rp_echo) echoes;
    RP_LIST(rp_body_bounds) bounds; // gathered when first needed in an update
    uint16_t first_bounds[RP_LARGE_BOUNDS + 1];
    bool has_bounds;
    uint32_t bounds_number; // of the snapshot that was shown then
    uint32_t last_id;
    uint32_t restart_tick; // at which the latest intermission ends, and all strikes with it
    rp_volley volley;      // the latest that was predicted, as the server will tell of it
    uint32_t volley_cause;
} rp_shots;

// shots.c

void rp_shots_predict(rp_play *play, const rp_step *step, const rp_strike_deed *deed);

// Prediction is about to run its ticks again.
void rp_shots_rewind(rp_play *play);

// Calls `take` with news of each launch of a volley by itself. Other news goes as it is.
void rp_shots_split(rp_play *play, const rp_news *news, void (*take)(rp_play *, const rp_news *));

// These take news of one launch.
void rp_shots_begin(rp_play *play, const rp_news *news, bool is_predicted);
void rp_shots_confirm(rp_play *play, const rp_news *news);
void rp_shots_revoke(rp_play *play, uint32_t cause);

// These take any news of their kind that was not predicted.
void rp_shots_launch(rp_play *play, const rp_news *news);
void rp_shots_hit(rp_play *play, const rp_news *news);

void rp_shots_advance(rp_play *play);
void rp_shots_clear(rp_play *play);
void rp_shots_release(rp_play *play);

rp_shot_origin rp_shot_origin_of(const rp_news *news, bool is_predicted);
bool rp_shot_is_named_by(const rp_shot_origin *origin, const rp_news *news);

// How many ticks it has been under way on its clock, with a fraction.
float rp_shot_ticks(const rp_play *play, const rp_shot_origin *origin);

bool rp_shot_has_outlived_match(const rp_play *play, const rp_shot_origin *origin);

// What is left of an error after this update.
rp_vec3 rp_shot_fade(const rp_play *play, rp_vec3 error);

rp_id rp_shot_ability(const rp_play *play, const rp_strike *strike);
rp_strike_info rp_strike_info_of(rp_play *play, const rp_strike *strike, rp_strike_form form,
                                 rp_actor_id owner);
void rp_strike_post(rp_play *play, rp_strike_phase phase, const rp_strike_info *info);

// shot_bodies.c

// False unless the body is shown, and can be hit.
bool rp_shot_capsule(const rp_play *play, rp_actor_id body, rp_capsule *capsule);

// Returns the body at which a shot is seen to stop, having cut the stretch short there; or 0.
rp_actor_id rp_shot_pass(rp_play *play, const rp_strike *strike, rp_actor_id owner,
                         rp_pierced *pierced, rp_stretch *stretch);

// shot_flights.c

void rp_flights_begin(rp_play *play, const rp_news *news, bool is_predicted);
void rp_flights_confirm(rp_play *play, const rp_news *news);
void rp_flights_revoke(rp_play *play, uint32_t cause);
void rp_flights_hear(rp_play *play, const rp_news *news);

// After news of bubbles, which the player's own projectiles may have flown past already.
void rp_flights_review(rp_play *play);
void rp_flights_advance(rp_play *play);
void rp_flights_clear(rp_play *play);
rp_projectile_info rp_flight_info(const rp_play *play, const rp_shot *shot);

// shot_flashes.c

void rp_flashes_predict_hitscan(rp_play *play, const rp_step *step, const rp_strike *strike,
                                const rp_aim *aim);

// Does nothing unless the strike, which may be NULL, is an area with a look.
void rp_flashes_predict_area(rp_play *play, const rp_strike *strike, rp_actor_id owner,
                             uint32_t cause, rp_vec3 centre);
void rp_flashes_hear(rp_play *play, const rp_news *news);
void rp_flashes_advance(rp_play *play);

void rp_echo_add(rp_play *play, uint32_t cause, rp_vec3 place);
const rp_echo *rp_echo_find(const rp_play *play, uint32_t cause);

// shot_zones.c

void rp_shown_zones_begin(rp_play *play, const rp_news *news, bool is_predicted);
void rp_shown_zones_confirm(rp_play *play, const rp_news *news);
void rp_shown_zones_revoke(rp_play *play, uint32_t cause);
void rp_shown_zones_hear_end(rp_play *play, const rp_news *news);
void rp_shown_zones_advance(rp_play *play);
void rp_shown_zones_clear(rp_play *play);

// shot_beams.c

void rp_shown_beams_advance(rp_play *play);

// Brings their ends up to date, which an update does not.
void rp_shown_beams_trace(rp_play *play);
void rp_shown_beams_clear(rp_play *play);

#endif
