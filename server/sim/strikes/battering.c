// What strikes do to the parts of structures.
#include "combat/damage.h"
#include "sim/boxes/history.h"
#include "sim/breaking/breaking.h"
#include "sim/strikes/pipeline.h"

// A blast pushes each such area of a piece as it would push a body.
static const float body_square_metres = 0.2F;

// How far to either side of where a shot met a surface its part is looked for.
static const float touch_metres = 0.01F;

// A shot that goes through less of a part leaves it unharmed.
static const float grazing_metres = 0.001F;

// A break counts from the end of its tick, so the moment is rounded back.
const rp_surroundings *rp_hindsight_take(const rp_world *world, uint16_t view_lag,
                                         rp_hindsight *hindsight) {
    uint32_t lag = rp_min_u32(view_lag, world->history->trail.max_lag);
    uint32_t ticks = (lag + RP_LAG_STEPS_IN_TICK - 1) / RP_LAG_STEPS_IN_TICK;
    uint32_t tick = world->stage.tick - rp_min_u32(ticks, world->stage.tick);
    hindsight->level = rp_ruin_level_at(world->ruin, ticks > 0 ? tick : RP_PRESENT);
    hindsight->surroundings = world->surroundings;
    hindsight->surroundings.level = &hindsight->level;
    return &hindsight->surroundings;
}

static rp_battering battering_of(rp_world *world, const rp_blow *blow, float share) {
    const rp_damage *damage = blow->strike->damage;
    rp_heft heft = rp_blow_heft(world, blow);
    return (rp_battering){.amount = heft.amount * share,
                          .impulse = heft.impulse * share,
                          .element = damage != NULL ? damage->element : RP_NONE,
                          .strike = blow->strike,
                          .culprit = {blow->striker, blow->pilot}};
}

bool rp_part_along(const rp_level *level, rp_vec3 from, rp_vec3 to, rp_part_touch *touch) {
    rp_level bare = {.bvh = level->bvh};
    rp_hit hit = {.fraction = 1};
    if (!rp_solids_trace(&level->obstacles, &(rp_pill){.base = from}, rp_vec3_subtract(to, from),
                         &hit, &touch->solid)) {
        return false;
    }
    touch->place = rp_vec3_blend(from, to, hit.fraction);
    return rp_level_trace(&bare, from, to, 0) >= hit.fraction;
}

void rp_strike_batter(rp_world *world, const rp_blow *blow, const rp_part_touch *touch,
                      rp_vec3 direction, float share) {
    rp_battering battering = battering_of(world, blow, share);
    rp_breaking_hit(world, &touch->solid, touch->place, direction, &battering);
}

typedef struct {
    rp_world *world;
    const rp_missile *missile;
    const rp_stretch *stretch;
    rp_solid_part first; // which has been dealt with; it may have no structure
    bool has_met_part;
} piercing;

static void batter_shot(piercing *self, const rp_part_touch *touch) {
    const rp_stretch *stretch = self->stretch;
    rp_strike_batter(self->world, self->missile->payload->blows, touch,
                     rp_vec3_normalize(rp_vec3_subtract(stretch->to, stretch->from)),
                     rp_missile_share(self->missile, stretch, 1));
    self->has_met_part = true;
}

static void batter_pierced(void *context, const rp_solid_part *solid, rp_probe *probe) {
    piercing *self = context;
    bool is_first = self->first.structure != NULL && solid->site == self->first.site &&
                    solid->part == self->first.part;
    rp_chord chord =
        rp_chord_through(&solid->structure->parts[solid->part].convex, probe->centre, probe->move);
    if (!is_first && chord.metres > grazing_metres) {
        rp_vec3 entry = rp_vec3_along(probe->centre, probe->move, chord.entry);
        batter_shot(self, &(rp_part_touch){.solid = *solid,
                                           .place = rp_matrix_point(solid->placement, entry)});
    }
}

bool rp_missile_batter(rp_world *world, const rp_missile *missile, const rp_level *level,
                       const rp_stretch *stretch) {
    float radius = missile->strike->radius;
    rp_pill sphere = {.base = rp_vec3_along(stretch->to, stretch->normal, touch_metres - radius)};
    rp_vec3 move = rp_vec3_scale(stretch->normal, -2 * touch_metres);
    rp_part_touch touch = {.place = rp_vec3_along(stretch->to, stretch->normal, -radius)};
    // A line could slip past the edge that a thick shot has met.
    sphere.radius = radius > 0 ? touch_metres / 2 : 0;
    piercing self = {.world = world, .missile = missile, .stretch = stretch};
    if (rp_solids_trace(&level->obstacles, &sphere, move, &(rp_hit){.fraction = 1}, &touch.solid)) {
        self.first = touch.solid;
        batter_shot(&self, &touch);
    }
    if (stretch->ending == RP_STRETCH_PIERCED) {
        rp_vec3 way = rp_vec3_subtract(missile->flight.parabola.origin, stretch->to);
        rp_solids_visit(&level->obstacles, rp_probe_of_sweep(stretch->to, way, 0), batter_pierced,
                        &self);
    }
    return self.has_met_part;
}

void rp_area_batter(rp_world *world, const rp_blow *blow, rp_vec3 centre) {
    const rp_strike *strike = blow->strike;
    if (world->ruin == NULL || strike->damage == NULL) {
        return;
    }
    rp_battering battering = battering_of(world, blow, 1);
    battering.impulse /= body_square_metres;
    rp_breaking_blast(world, &(rp_blast){centre, strike->radius, strike->falloff, strike->cover},
                      &battering);
}
