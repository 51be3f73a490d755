// What every form of strike goes through: it finds a body, lands on it, and then goes on, stops or
// is followed up.
#ifndef RP_STRIKES_PIPELINE_H
#define RP_STRIKES_PIPELINE_H

#include "destruction/solids.h"
#include "sim/boxes/search.h"
#include "sim/damage/credit.h"
#include "sim/damage/landing.h"
#include "sim/strikes/hits.h"

// Of more bodies around a sweep, a blade or an area, only the nearest are looked at.
enum { RP_MAX_NEIGHBOURS = 512 };

// The tick in which a projectile or a zone that is made now begins.
static inline uint32_t rp_first_tick(const rp_world *world) {
    return world->stage.tick + (world->hits->finished_tick == world->stage.tick);
}

// payload.c

// Fixes the values of a strike and its follow-ups.
rp_payload *rp_payload_create(rp_world *world, const rp_step *step, const rp_strike *strike);
void rp_payload_destroy(rp_world *world, rp_payload *payload);
void rp_keepsake_drop(rp_world *world, rp_keepsake **keepsake);

// passage.c

rp_search rp_search_for(const rp_world *world, const rp_blow *blow, uint16_t view_lag);

// One with no share left, or whose victim an earlier landing has removed, counts as evaded.
rp_landing rp_strike_land(rp_world *world, const rp_blow *blow, const rp_impact *impact);

rp_missile rp_missile_of(const rp_world *world, rp_payload *payload, rp_flight flight,
                         uint16_t view_lag);

// Lands on the bodies along a stretch. Returns the one at which it stops, having cut the stretch
// short there; or 0.
rp_actor_id rp_missile_pass(rp_world *world, rp_missile *missile, rp_stretch *stretch);
bool rp_missile_has_passed(const rp_missile *missile, rp_actor_id body);

// What is left of its blow at that fraction of a stretch.
float rp_missile_share(const rp_missile *missile, const rp_stretch *stretch, float fraction);

// battering.c

// Room for a view of the level and its ruin.
typedef struct {
    rp_level level;
    rp_surroundings surroundings;
} rp_hindsight;

// This and the next three need a world with a ruin.
const rp_surroundings *rp_hindsight_take(const rp_world *world, uint16_t view_lag,
                                         rp_hindsight *hindsight);

typedef struct {
    rp_solid_part solid;
    rp_vec3 place;
} rp_part_touch;

// The first part along a line, unless the unbreakable level comes before it.
bool rp_part_along(const rp_level *level, rp_vec3 from, rp_vec3 to, rp_part_touch *touch);
void rp_strike_batter(rp_world *world, const rp_blow *blow, const rp_part_touch *touch,
                      rp_vec3 direction, float share);

// For a stretch that has met the level. Returns whether that was a part.
bool rp_missile_batter(rp_world *world, const rp_missile *missile, const rp_level *level,
                       const rp_stretch *stretch);

// Damages every part within the radius of an area or a zone.
void rp_area_batter(rp_world *world, const rp_blow *blow, rp_vec3 centre);

// What a strike meets: the moving pieces too, and the structures as they stood at the moment to
// which it rewinds bodies. The result may lie in `hindsight`.
static inline const rp_surroundings *rp_surroundings_seen(const rp_world *world, uint16_t view_lag,
                                                          rp_hindsight *hindsight) {
    return world->ruin != NULL ? rp_hindsight_take(world, view_lag, hindsight)
                               : &world->surroundings;
}

// areas.c

// Carries out an area or a zone, and those that follow it. Takes the payload, of which it is a
// blow.
void rp_strike_spread(rp_world *world, rp_payload *payload, const rp_blow *blow, rp_vec3 centre,
                      uint16_t view_lag);

// The same for the follow-up of a blow that has ended, if it has one.
void rp_strike_follow_up(rp_world *world, rp_payload *payload, const rp_blow *blow, rp_vec3 place,
                         uint16_t view_lag);

// An area that no ability makes, such as a prop's explosion. It is of no team.
void rp_strike_set_off(rp_world *world, const rp_strike *strike, rp_vec3 centre,
                       rp_culprit culprit);

// Those within the radius of an area or a zone, nearest first, and then its owner if it hits that.
// There must be room for one more than `capacity`.
uint32_t rp_area_bodies(rp_world *world, const rp_blow *blow, rp_vec3 centre, uint16_t view_lag,
                        rp_neighbour *found, uint32_t capacity);

// Its share is after falloff and cover.
rp_impact rp_area_impact(const rp_world *world, const rp_blow *blow, rp_vec3 centre,
                         const rp_neighbour *victim, uint16_t view_lag);

// Each form's start takes the payload. Its `run` is its part of a tick.

// sweeps.c
void rp_sweep_start(rp_world *world, rp_payload *payload, const rp_aim *aim, uint16_t view_lag);

// rays.c
void rp_hitscan_start(rp_world *world, rp_payload *payload, const rp_aim *aim, uint16_t view_lag);
void rp_beam_start(rp_world *world, rp_payload *payload, const rp_strike_deed *deed);

// These return whether the slot still has any. `actor` is NULL to end them.
bool rp_beams_run(rp_world *world, rp_striker *striker, const rp_actor *actor);
bool rp_blades_run(rp_world *world, rp_striker *striker, const rp_actor *actor);

// blades.c
void rp_blade_start(rp_world *world, rp_payload *payload);

// projectiles.c
void rp_projectile_start(rp_world *world, rp_payload *payload, const rp_launch *launch,
                         uint16_t view_lag);
void rp_projectiles_run(rp_world *world);
void rp_projectiles_clear(rp_world *world);

// zones.c
void rp_zone_start(rp_world *world, rp_payload *payload, const rp_blow *blow, rp_vec3 centre);
void rp_zones_run(rp_world *world);
void rp_zones_clear(rp_world *world);

#endif
