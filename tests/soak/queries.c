// Asks the SDK everything, rightly and wrongly. No answer may hold a NaN.
#include "soak/soak.h"

enum { ROOM = 128 };

static bool is_finite(rp_vector vector) {
    return isfinite(vector.x + vector.y + vector.z);
}

static size_t fitting(size_t count) {
    return count < ROOM ? count : ROOM;
}

static void check_actor(const soak *self, const rp_actor_info *info) {
    const float *turn = info->rotation;
    SOAK_CHECK(self, is_finite(info->position) && is_finite(info->velocity));
    SOAK_CHECK(self, is_finite(info->aim_origin));
    SOAK_CHECK(self, isfinite(info->yaw + info->pitch + info->facing + info->health));
    SOAK_CHECK(self, fabsf(turn[0] * turn[0] + turn[1] * turn[1] + turn[2] * turn[2] +
                           turn[3] * turn[3] - 1) < 1e-3F);
    if (info->is_own) {
        self->coverage->movements |= 1U << info->movement;
    }
}

static void query_state(const soak *self, const rp_client *client, rp_actor_id actor, rp_id id) {
    rp_actor_info info;
    if (rp_client_actor(client, actor, &info) == RP_OK) {
        check_actor(self, &info);
    }
    rp_attribute_info attribute = {0};
    rp_condition_info condition = {0};
    rp_control_info control = {0};
    rp_effect_info effects[2];
    rp_id ids[2];
    rp_client_attribute(client, actor, id, &attribute);
    rp_client_condition(client, actor, &condition);
    rp_client_control(client, actor, &control);
    SOAK_CHECK(self, isfinite(attribute.current + attribute.base + condition.bleed_out_seconds));
    SOAK_CHECK(self, control.progress >= 0 && control.progress <= 1);
    self->coverage->has_ridden |= control.rider != 0;
    rp_client_has_tag(client, actor, id);
    rp_client_tags(client, actor, ids, RP_COUNT_OF(ids));
    rp_client_running(client, actor, ids, RP_COUNT_OF(ids));
    rp_client_effects(client, actor, effects, RP_COUNT_OF(effects));
}

static void query_figure(soak *self, rp_client *client, rp_actor_id actor) {
    rp_hand hand = (rp_hand)rp_random_below(&self->generator, 3);
    rp_vector muzzle = {0};
    rp_client_held_weapon(client, actor, hand);
    rp_client_muzzle(client, actor, hand, &muzzle);
    SOAK_CHECK(self, is_finite(muzzle));
    rp_hit_box_info boxes[ROOM];
    for (size_t index = fitting(rp_client_hit_boxes(client, actor, boxes, ROOM)); index-- > 0;) {
        SOAK_CHECK(self, is_finite(boxes[index].from) && is_finite(boxes[index].to));
    }
    rp_clip_info clips[ROOM];
    for (size_t index = fitting(rp_client_clips(client, actor, clips, ROOM)); index-- > 0;) {
        SOAK_CHECK(self, isfinite(clips[index].seconds + clips[index].weight));
    }
    rp_matrix4 bones[ROOM];
    for (size_t index = fitting(rp_client_model_pose(client, actor, bones, ROOM)); index-- > 0;) {
        SOAK_CHECK(self, isfinite(bones[index].values[0] + bones[index].values[13]));
    }
    rp_client_skinning(client, actor, bones, 1);
    rp_client_local_pose(client, actor, &(rp_bone_transform){0}, 1);
    if (soak_once_in(self, 1)) {
        rp_client_look_at(client, actor, hand == RP_HAND_LEFT ? &muzzle : NULL);
        rp_client_set_significance(client, actor, 2);
        rp_client_push(client, actor, muzzle, (rp_vector){1, 0, 0});
    }
}

static void query_own(const soak *self, const rp_client *client, rp_id id) {
    rp_weapon_info weapons[ROOM];
    for (size_t index = fitting(rp_client_weapons(client, weapons, ROOM)); index-- > 0;) {
        const rp_weapon_info *weapon = &weapons[index];
        SOAK_CHECK(self, weapon->ammo <= weapon->magazine);
        SOAK_CHECK(self, isfinite(weapon->charge + weapon->spread + weapon->recoil_pitch +
                                  weapon->ready_seconds_left + weapon->reload_seconds_left));
    }
    rp_targeting_info targeting = {0};
    rp_vector anchor = {0};
    rp_client_targeting(client, &targeting);
    rp_client_camera_anchor(client, &anchor);
    SOAK_CHECK(self, is_finite(targeting.point) && is_finite(anchor));
    rp_client_pick_target(client, id);
    rp_client_obstacle(client, id);
    rp_client_abilities(client, &(rp_ability_info){0}, 1);
    rp_client_prospects(client, &(rp_prospect_info){0}, 1);
    rp_client_players(client, &(rp_player_info){0}, 1);
    rp_client_match(client, &(rp_match_info){0});
}

static void query_strikes(const soak *self, const rp_client *client) {
    rp_projectile_info flights[ROOM];
    for (size_t index = fitting(rp_client_projectiles(client, flights, ROOM)); index-- > 0;) {
        SOAK_CHECK(self, is_finite(flights[index].position) && is_finite(flights[index].velocity));
    }
    rp_strike_info strikes[ROOM];
    for (size_t index = fitting(rp_client_strikes(client, strikes, ROOM)); index-- > 0;) {
        SOAK_CHECK(self, is_finite(strikes[index].from) && is_finite(strikes[index].to));
    }
}

static void query_into_nothing(const soak *self, rp_client *client, rp_actor_id actor, rp_id id) {
    const rp_result results[] = {rp_client_actor(client, actor, NULL),
                                 rp_client_attribute(client, actor, id, NULL),
                                 rp_client_condition(client, actor, NULL),
                                 rp_client_control(client, actor, NULL),
                                 rp_client_muzzle(client, actor, RP_HAND_RIGHT, NULL),
                                 rp_client_aim_at(client, (rp_vector){0}, NULL, NULL),
                                 rp_client_targeting(client, NULL),
                                 rp_client_camera_anchor(client, NULL),
                                 rp_client_pose(client, NULL, NULL)};
    for (size_t index = 0; index < RP_COUNT_OF(results); index++) {
        SOAK_CHECK(self, results[index] != RP_OK);
    }
    const size_t counts[] = {
        rp_client_actors(client, NULL, 1),           rp_client_prospects(client, NULL, 1),
        rp_client_weapons(client, NULL, 1),          rp_client_strikes(client, NULL, 1),
        rp_client_projectiles(client, NULL, 1),      rp_client_hit_boxes(client, actor, NULL, 1),
        rp_client_model_pose(client, actor, NULL, 1)};
    for (size_t index = 0; index < RP_COUNT_OF(counts); index++) {
        SOAK_CHECK(self, counts[index] == 0);
    }
}

// Of any kind, so it is often the wrong one; or any number.
static rp_id random_id(soak *self, const rp_client *client) {
    static const rp_kind kinds[] = {RP_KIND_TAG, RP_KIND_ATTRIBUTE, RP_KIND_ABILITY,
                                    RP_KIND_WEAPON};
    rp_id ids[ROOM];
    rp_kind kind = kinds[rp_random_below(&self->generator, RP_COUNT_OF(kinds))];
    size_t count = fitting(rp_client_ids(client, kind, ids, ROOM));
    uint32_t index = rp_random_below(&self->generator, (uint32_t)count + 2);
    return index < count ? ids[index] : rp_random_bits(&self->generator);
}

// One in view, one that the server has, one that may have gone, or any number.
static rp_actor_id random_actor(soak *self, const soak_seat *seat) {
    const rp_stage *stage = &self->table->world->stage;
    rp_actor_id present =
        stage->actors[rp_random_below(&self->generator, rp_max_u32(stage->actor_count, 1))].id;
    rp_actor_id any = rp_random_bits(&self->generator) >> (stage->tick % 32);
    const rp_actor_id actors[] = {rp_client_body(seat->player->client), present, present,
                                  seat->monkey.input.target, any};
    return actors[rp_random_below(&self->generator, RP_COUNT_OF(actors))];
}

void soak_query_everything(soak *self, const soak_seat *seat) {
    rp_client *client = seat->player->client;
    rp_actor_id actor = random_actor(self, seat);
    rp_id id = random_id(self, client);
    // Posing costs more than all the rest, so one frontend does it always and the others seldom.
    if (seat == self->seats || soak_once_in(self, 0.5F)) {
        rp_client_pose(client, &(rp_posing_options){.size = sizeof(rp_posing_options)}, NULL);
    }
    query_state(self, client, actor, id);
    query_figure(self, client, actor);
    query_own(self, client, id);
    query_strikes(self, client);
    query_into_nothing(self, client, actor, id);
    if (soak_once_in(self, 1)) {
        query_state(self, NULL, actor, id);
        query_figure(self, NULL, actor);
        query_own(self, NULL, id);
        query_strikes(self, NULL);
    }
}
