// Finds the shown bodies that a shot touches. Only the few whose bounds it enters are posed.
#include "combat/damage.h"
#include "combat/hit_box_figure.h"
#include "src/play.h"
#include "src/ragdolls.h"
#include "src/rotation.h"

enum { MOST_CELLS = 256 }; // that a stretch looks through; a longer one tries every body

static const float cell_metres = 2;
static const float small_radius = 1.5F;

static const rp_pawn *pawn_in(const rp_play *play, const rp_facts *facts) {
    return &play->wire.game->pawns[facts->items[0].values[0]];
}

static uint32_t team_in(const rp_facts *facts) {
    return facts->items[0].values[1];
}

static bool is_tangible(const rp_play *play, rp_actor_id body) {
    const rp_actor *own = &play->prediction.actor;
    if (body == own->id) {
        return own->state != NULL && play->prediction.facts != NULL &&
               rp_body_is_tangible(play->wire.game, own->state);
    }
    const rp_other *other = rp_shown_other(play, body);
    return other != NULL && pawn_in(play, other->shown.facts)->is_solid &&
           (other->shown.placement.flags & (RP_PLACED_DEAD | RP_PLACED_STOWED)) == 0;
}

bool rp_shot_capsule(const rp_play *play, rp_actor_id body, rp_capsule *capsule) {
    rp_actor_info info;
    if (!is_tangible(play, body) || !rp_shown_actor(play, body, &info)) {
        return false;
    }
    *capsule = rp_shown_capsule(&info, rp_vec3_of(info.position));
    return true;
}

// The team that a strike of that actor's passes through, or 0.
static uint32_t spared_team_of(const rp_play *play, const rp_strike *strike, rp_actor_id owner) {
    const rp_facts *facts = owner != 0 ? rp_shown_facts(play, owner) : NULL;
    bool reaches_allies =
        strike->hits_allies || rp_damage_reaches_allies(play->wire.game, strike->damage);
    return facts != NULL && !reaches_allies ? team_in(facts) : 0;
}

static int32_t band_of(float coordinate) {
    const float limit = 4 * RP_MAX_COORDINATE_METRES;
    return (int32_t)floorf(rp_clamp(coordinate, -limit, limit) / cell_metres);
}

static uint32_t bucket_at(int32_t x, int32_t z) {
    return (uint32_t)z % RP_BOUNDS_BANDS * RP_BOUNDS_BANDS + (uint32_t)x % RP_BOUNDS_BANDS;
}

static void add_bounds(rp_play *play, rp_actor_id body, const rp_facts *facts, rp_vec3 feet,
                       float travel) {
    const rp_hit_boxes *boxes = pawn_in(play, facts)->hit_boxes;
    // About the feet, so that it holds a body that is tilted too.
    float radius = boxes->centre_height + boxes->reach + travel;
    uint16_t *first =
        &play->shots
             .first_bounds[radius <= small_radius ? bucket_at(band_of(feet.x), band_of(feet.z))
                                                  : RP_LARGE_BOUNDS];
    *RP_LIST_PUSH(play->shots.bounds) =
        (rp_body_bounds){body, team_in(facts), feet, radius, *first};
    *first = (uint16_t)play->shots.bounds.count;
}

static void gather_bounds(rp_play *play) {
    play->shots.bounds.count = 0;
    memset(play->shots.first_bounds, 0, sizeof play->shots.first_bounds);
    play->shots.has_bounds = true;
    play->shots.bounds_number = play->others.shown_number;
    for (uint32_t slot = 0; slot < play->others.slots_in_use; slot++) {
        const rp_other *other = play->others.slots[slot];
        if (other != NULL && other->shown.id != 0) {
            const rp_sample *next = rp_next_sample(play, other);
            rp_vec3 feet = rp_spot_position(other->shown.placement.spot);
            rp_vec3 goal = next != NULL ? rp_spot_position(next->entity.placement.spot) : feet;
            add_bounds(play, other->shown.id, other->shown.facts, feet,
                       rp_vec3_distance(feet, goal));
        }
    }
    rp_capsule own;
    if (rp_shot_capsule(play, play->prediction.actor.id, &own)) {
        add_bounds(play, play->prediction.actor.id, play->prediction.facts, own.feet, 0);
    }
}

static bool has_pierced(const rp_pierced *pierced, rp_actor_id body) {
    for (uint32_t index = 0; index < pierced->count; index++) {
        if (pierced->items[index] == body) {
            return true;
        }
    }
    return false;
}

// By a closer sphere than its bounds: that of the clips which it plays.
static bool is_within_reach(const rp_play *play, const rp_actor_info *info,
                            const rp_stretch *stretch, float radius) {
    const rp_pawn *pawn = pawn_in(play, rp_shown_facts(play, info->id));
    rp_playback playback;
    double time;
    rp_ragdoll_view ragdoll;
    if (!rp_shown_playback(play, info->id, &playback, &time) || playback.rig != pawn->rig ||
        rp_shown_ragdoll(play, info, &ragdoll)) {
        return true;
    }
    rp_vec3 rise = {0, pawn->hit_boxes->centre_height, 0};
    rp_vec3 centre =
        rp_vec3_add(rp_vec3_of(info->position), rp_quat_rotate(rp_shown_rotation(info), rise));
    return rp_stretch_distance(stretch, centre) <=
           radius + rp_hit_boxes_reach_from(pawn->hit_boxes, &playback, time);
}

// As rp_hit_box_trace, for all of a body's boxes.
static float trace_body(rp_play *play, rp_actor_id body, const rp_stretch *stretch, float radius) {
    rp_actor_info info;
    rp_placed_box placed[RP_MAX_HIT_BOXES];
    bool is_there = is_tangible(play, body) && rp_shown_actor(play, body, &info) &&
                    is_within_reach(play, &info, stretch, radius);
    const rp_hit_boxes *boxes = is_there ? rp_shown_boxes(play, &info, placed) : NULL;
    float fraction = 1;
    for (uint32_t index = 0; boxes != NULL && index < boxes->count; index++) {
        fraction = rp_min(fraction, rp_hit_box_trace(&boxes->items[index], &placed[index],
                                                     stretch->from, stretch->to, radius));
    }
    return fraction;
}

// The search for the first new body that a stretch touches.
typedef struct {
    rp_play *play;
    const rp_stretch *stretch;
    float radius;
    rp_actor_id owner;
    uint32_t spared_team;
    const rp_pierced *pierced;
    rp_actor_id victim;
    float fraction;
} hunt;

static void try_bounds(hunt *self, const rp_body_bounds *bounds) {
    float reach = bounds->radius + self->radius;
    float from = self->stretch->from.y - bounds->centre.y;
    float to = self->stretch->to.y - bounds->centre.y;
    if (rp_min(from, to) > reach || rp_are_allies(self->spared_team, bounds->team) ||
        rp_stretch_distance(self->stretch, bounds->centre) > reach || bounds->body == self->owner ||
        has_pierced(self->pierced, bounds->body)) {
        return;
    }
    rp_stretch nearer = *self->stretch;
    nearer.to = rp_vec3_blend(nearer.from, nearer.to, self->fraction);
    if (rp_stretch_distance(&nearer, bounds->centre) > reach) {
        return;
    }
    float touch = trace_body(self->play, bounds->body, self->stretch, self->radius);
    self->victim = touch < self->fraction ? bounds->body : self->victim;
    self->fraction = rp_min(touch, self->fraction);
}

static void try_bucket(hunt *self, uint32_t bucket) {
    const rp_body_bounds *items = self->play->shots.bounds.items;
    for (uint32_t next = self->play->shots.first_bounds[bucket]; next != 0;
         next = items[next - 1].next) {
        try_bounds(self, &items[next - 1]);
    }
}

static void find_victim(hunt *self) {
    const rp_stretch *stretch = self->stretch;
    float margin = small_radius + self->radius;
    int32_t first_x = band_of(rp_min(stretch->from.x, stretch->to.x) - margin);
    int32_t first_z = band_of(rp_min(stretch->from.z, stretch->to.z) - margin);
    int32_t last_x = band_of(rp_max(stretch->from.x, stretch->to.x) + margin);
    int32_t last_z = band_of(rp_max(stretch->from.z, stretch->to.z) + margin);
    if ((last_x - first_x + 1) * (last_z - first_z + 1) > MOST_CELLS) {
        for (uint32_t index = 0; index < self->play->shots.bounds.count; index++) {
            try_bounds(self, &self->play->shots.bounds.items[index]);
        }
        return;
    }
    try_bucket(self, RP_LARGE_BOUNDS);
    for (int32_t z = first_z; z <= last_z; z++) {
        for (int32_t x = first_x; x <= last_x; x++) {
            try_bucket(self, bucket_at(x, z));
        }
    }
}

rp_actor_id rp_shot_pass(rp_play *play, const rp_strike *strike, rp_actor_id owner,
                         rp_pierced *pierced, rp_stretch *stretch) {
    if (!strike->hits_bodies) {
        return 0;
    }
    if (!play->shots.has_bounds || play->shots.bounds_number != play->others.shown_number) {
        gather_bounds(play);
    }
    for (;;) {
        hunt search = {
            play, stretch, strike->radius, owner, spared_team_of(play, strike, owner), pierced,
            0,    1};
        find_victim(&search);
        rp_actor_id victim = search.victim;
        if (victim == 0) {
            return 0;
        }
        if (pierced->count >= strike->penetration.bodies) {
            stretch->to = rp_vec3_blend(stretch->from, stretch->to, search.fraction);
            return victim;
        }
        pierced->items[pierced->count++] = victim;
    }
}
