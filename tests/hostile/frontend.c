#include "hostile/frontend.h"

#include "base/hash.h"
#include "support/check.h"

enum { ROOM = 64 };

// Fills a list of that type, and does nothing with it.
#define LIST(type, function, ...)           \
    do {                                    \
        static type items[ROOM];            \
        function(__VA_ARGS__, items, ROOM); \
    } while (false)

static uint32_t fitting(size_t count) {
    return count < ROOM ? (uint32_t)count : ROOM;
}

static rp_id any_id(const rp_client *client, rp_kind kind, uint32_t *generator) {
    rp_id ids[ROOM] = {0};
    return ids[rp_random_below(generator, fitting(rp_client_ids(client, kind, ids, ROOM)))];
}

static void ask_of_state(const rp_client *client, rp_actor_id actor, uint32_t *generator) {
    rp_client_attribute(client, actor, any_id(client, RP_KIND_ATTRIBUTE, generator),
                        &(rp_attribute_info){0});
    rp_client_has_tag(client, actor, any_id(client, RP_KIND_TAG, generator));
    rp_client_condition(client, actor, &(rp_condition_info){0});
    rp_client_control(client, actor, &(rp_control_info){0});
    rp_client_ragdoll(client, actor, &(rp_ragdoll_info){0});
    rp_client_server_place(client, actor, &(rp_server_place){0});
    rp_client_time_scale_of(client, actor);
    LIST(rp_id, rp_client_tags, client, actor);
    LIST(rp_id, rp_client_running, client, actor);
    LIST(rp_effect_info, rp_client_effects, client, actor);
}

static void draw_figure(rp_client *client, const rp_actor_info *actor, uint32_t *generator) {
    rp_hand hand = rp_random_below(generator, 2) == 0 ? RP_HAND_LEFT : RP_HAND_RIGHT;
    rp_client_held_weapon(client, actor->id, hand);
    rp_client_muzzle(client, actor->id, hand, &(rp_vector){0});
    rp_client_pawn(client, actor->pawn, &(rp_pawn_info){0});
    rp_client_trace(client, actor->position, actor->aim_origin, 0.2F);
    rp_client_trace_part(client, actor->aim_origin, (rp_vector){0}, 0, &(rp_part_hit){0});
    rp_client_time_scale_at(client, actor->position);
    LIST(rp_clip_info, rp_client_clips, client, actor->id);
    LIST(rp_hit_box_info, rp_client_hit_boxes, client, actor->id);
    LIST(rp_bone_transform, rp_client_local_pose, client, actor->id);
    LIST(rp_matrix4, rp_client_skinning, client, actor->id);
}

static void draw_ruin(rp_client *client) {
    uint32_t sites[ROOM];
    rp_client_ruin(client, &(rp_ruin_info){0});
    if (rp_client_changed_sites(client, 1, sites, ROOM) > 0) {
        rp_client_site(client, sites[0], &(rp_site_info){0});
        LIST(uint32_t, rp_client_standing_parts, client, sites[0]);
        LIST(rp_ruin_triangle, rp_client_part_triangles, client, sites[0], 0);
    }
    LIST(rp_piece_info, rp_client_pieces, client);
    LIST(rp_debris_info, rp_client_debris, client);
}

static void draw_hud(const rp_client *client, uint32_t *generator) {
    rp_id ability = any_id(client, RP_KIND_ABILITY, generator);
    rp_client_pick_target(client, ability);
    rp_client_obstacle(client, ability);
    rp_client_targeting(client, &(rp_targeting_info){0});
    rp_client_camera_anchor(client, &(rp_vector){0});
    rp_client_aim_at(client, (rp_vector){0}, &(float){0}, &(float){0});
    rp_client_match(client, &(rp_match_info){0});
    rp_client_mode(client, &(rp_mode_info){0});
    rp_client_profile(client, &(rp_profile_info){0});
    rp_client_playback(client, &(rp_playback_info){0});
    rp_client_stats(client, &(rp_link_stats){0});
    LIST(rp_ability_info, rp_client_abilities, client);
    LIST(rp_weapon_info, rp_client_weapons, client);
    LIST(rp_prospect_info, rp_client_prospects, client);
    LIST(rp_player_info, rp_client_players, client);
    LIST(rp_player_info, rp_client_spectators, client);
    LIST(rp_id, rp_client_open_teams, client);
    LIST(rp_loadout_info, rp_client_loadouts, client, any_id(client, RP_KIND_PAWN, generator));
}

uint32_t frontend_draw(rp_client *client, uint32_t *generator) {
    rp_actor_info actors[ROOM];
    uint32_t count = fitting(rp_client_actors(client, actors, ROOM));
    rp_client_pose(client, &(rp_posing_options){.size = sizeof(rp_posing_options)}, NULL);
    for (uint32_t index = 0; index < count; index++) {
        ask_of_state(client, actors[index].id, generator);
        draw_figure(client, &actors[index], generator);
    }
    draw_ruin(client);
    draw_hud(client, generator);
    LIST(rp_projectile_info, rp_client_projectiles, client);
    LIST(rp_strike_info, rp_client_strikes, client);
    LIST(rp_bubble_info, rp_client_bubbles, client);
    return count;
}

void frontend_hear(rp_client *client, const rp_event *event) {
    if (event->kind == RP_EVENT_DISCONNECTED) {
        assert_true(strlen(event->disconnect.text) > 0);
    } else if (event->kind == RP_EVENT_MESSAGE || event->kind == RP_EVENT_ANNOUNCEMENT) {
        assert_true(strlen(event->message.bytes) <= event->message.size);
    } else if (event->kind == RP_EVENT_CUE) {
        rp_client_push(client, event->cue.target, event->cue.place,
                       (rp_vector){event->cue.magnitude, 0, 0});
        rp_client_look_at(client, event->cue.source, &event->cue.place);
    }
}
