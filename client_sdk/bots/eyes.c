#include "eyes.h"

enum { MAX_CONSIDERED = 1024, MAX_BOXES = 32 };

static bool is_enemy(const rp_actor_info *self, const rp_actor_info *other) {
    return !other->is_own && !other->is_dead && !other->is_stowed &&
           (self->team == 0 || self->team != other->team);
}

static bool is_solid(const rp_senses *senses, const rp_actor_info *other) {
    rp_pawn_info pawn;
    return rp_client_pawn(senses->client, other->pawn, &pawn) == RP_OK && pawn.is_solid;
}

static bool is_in_sight(const rp_senses *senses, rp_vector point) {
    return rp_client_trace(senses->client, senses->self.aim_origin, point, 0) == 1;
}

static rp_actor_info nearest_of(const rp_senses *senses, bool wants_solid,
                                bool (*suits)(const rp_senses *senses,
                                              const rp_actor_info *other)) {
    rp_actor_info actors[MAX_CONSIDERED];
    size_t count = rp_client_actors(senses->client, actors, MAX_CONSIDERED);
    rp_actor_info nearest = {0};
    float least_distance = INFINITY;
    for (size_t index = 0; index < count && index < MAX_CONSIDERED; index++) {
        const rp_actor_info *other = &actors[index];
        float distance = rp_level_distance(senses->self.position, other->position);
        if (distance < least_distance && is_solid(senses, other) == wants_solid &&
            suits(senses, other)) {
            nearest = *other;
            least_distance = distance;
        }
    }
    return nearest;
}

static bool is_enemy_in_sight(const rp_senses *senses, const rp_actor_info *other) {
    return is_enemy(&senses->self, other) && is_in_sight(senses, other->aim_origin);
}

static bool is_any_enemy(const rp_senses *senses, const rp_actor_info *other) {
    return is_enemy(&senses->self, other);
}

static bool is_vacant_ally(const rp_senses *senses, const rp_actor_info *other) {
    return other->player == 0 && !other->is_dead && other->team == senses->self.team;
}

static bool is_spirit(const rp_senses *senses) {
    rp_pawn_info pawn;
    return rp_client_pawn(senses->client, senses->self.pawn, &pawn) == RP_OK && pawn.is_spirit;
}

rp_actor_info rp_nearest_enemy(const rp_senses *senses) {
    return is_spirit(senses) ? (rp_actor_info){0} : nearest_of(senses, true, is_enemy_in_sight);
}

rp_actor_info rp_nearest_goal(const rp_senses *senses, bool is_duelling) {
    if (is_spirit(senses)) {
        return nearest_of(senses, true, is_vacant_ally);
    }
    rp_mode_info mode;
    bool has_quarry = rp_client_mode(senses->client, &mode) == RP_OK && mode.enemies_left > 0;
    return has_quarry || is_duelling ? nearest_of(senses, true, is_any_enemy) : (rp_actor_info){0};
}

static bool is_unplayed(const rp_senses *senses, const rp_actor_info *other) {
    (void)senses;
    return other->player == 0;
}

rp_actor_info rp_nearest_marker(const rp_senses *senses) {
    rp_mode_info mode;
    bool has_goal = rp_client_mode(senses->client, &mode) == RP_OK && mode.goal > 0;
    return has_goal ? nearest_of(senses, false, is_unplayed) : (rp_actor_info){0};
}

static float thickness_of(const rp_hit_box_info *box) {
    return box->shape == RP_HIT_BOX ? fminf(box->size.x, fminf(box->size.y, box->size.z))
                                    : 2 * box->radius;
}

bool rp_find_mark(const rp_senses *senses, bool aims_high, rp_vector *mark) {
    rp_hit_box_info boxes[MAX_BOXES];
    size_t count = rp_client_hit_boxes(senses->client, senses->foe.id, boxes, MAX_BOXES);
    float best_merit = -INFINITY;
    for (size_t index = 0; index < count && index < MAX_BOXES; index++) {
        const rp_hit_box_info *box = &boxes[index];
        float merit = aims_high ? box->centre.y : thickness_of(box);
        if (merit > best_merit && is_in_sight(senses, box->centre)) {
            best_merit = merit;
            *mark = box->centre;
        }
    }
    return best_merit > -INFINITY;
}
