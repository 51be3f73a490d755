// Gives a show's roles their actors, and puts those where the show leaves them.
#include "character/hull.h"
#include "character/movement.h"
#include "sim/minds/population.h"
#include "sim/parts.h"

#include <stdio.h>

rp_stage_mark rp_show_place(const rp_stagehand *show, rp_stage_mark mark) {
    rp_vec3 offset = rp_turn_by_degrees(mark.at, show->origin.yaw_degrees);
    return (rp_stage_mark){rp_within_world(rp_vec3_add(show->origin.at, offset)),
                           show->origin.yaw_degrees + mark.yaw_degrees};
}

static void put(rp_session *session, rp_actor *actor, rp_stage_mark mark) {
    const rp_game *game = session->wire.game;
    rp_body *body = rp_body_of(actor->state);
    rp_body_throw(game, actor->state, (rp_vec3){0});
    body->motion = (rp_motion){.position = mark.at};
    body->steering = (rp_steering){.yaw = rp_angle_of(mark.yaw_degrees * RP_RADIANS_PER_DEGREE)};
    if (rp_pawn_has_hull(rp_pawn_of(game, actor->state))) {
        rp_hull_start(game, actor->state);
    }
    rp_actor_wake(actor);
}

static uint32_t count_brought(const rp_world *world, const rp_cutscene_rules *rules) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        count += rp_cutscene_brings(rules, world->population->origins[slot].breed);
    }
    return count;
}

// It comes exactly at its mark, although a wall that is yet to break may stand there.
rp_actor *rp_show_spawn(rp_session *session, const rp_breed *breed, rp_stage_mark mark) {
    rp_world *world = session->world;
    const rp_cutscene_rules *rules = session->show.request.rules;
    if (rules->max_bodies == 0 || count_brought(world, rules) >= rules->max_bodies) {
        return NULL;
    }
    mark = rp_show_place(&session->show, mark);
    rp_spawn_point point = {mark.at, mark.yaw_degrees * RP_RADIANS_PER_DEGREE};
    rp_actor *actor = rp_population_place(world, point, (rp_origin){.breed = breed});
    if (actor != NULL) {
        put(session, actor, mark);
    }
    return actor;
}

static bool is_free(const rp_stagehand *show, const rp_actor *actor) {
    if (actor == NULL || actor->state == NULL || rp_body_of(actor->state)->is_dead) {
        return false;
    }
    for (uint32_t index = 0; index < show->news.role_count; index++) {
        if (show->roles[index].actor == actor->id) {
            return false;
        }
    }
    return true;
}

// A player takes a role whatever its pawn.
static bool suits(const rp_session *session, const rp_role_rule *role, const rp_state *state) {
    const rp_body *body = rp_body_of(state);
    return (role->binding != RP_BIND_PAWN || role->pawn == RP_NONE || body->pawn == role->pawn) &&
           (role->team == 0 || body->team == role->team) &&
           (role->tag == RP_NONE || rp_state_has_tag(state, &session->wire.game->rules, role->tag));
}

static const rp_actor *next_player(const rp_session *session, const rp_role_rule *role) {
    RP_EACH_CONTENDER (player, session) {
        const rp_actor *body = rp_stage_find(&session->world->stage, player->body);
        if (is_free(&session->show, body) && suits(session, role, body->state)) {
            return body;
        }
    }
    return NULL;
}

static const rp_actor *nearest_suitable(const rp_session *session, const rp_role_rule *role) {
    const rp_stage *stage = &session->world->stage;
    const rp_actor *nearest = NULL;
    float least = FLT_MAX;
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        const rp_actor *actor = &stage->actors[slot];
        if (!is_free(&session->show, actor) || !suits(session, role, actor->state)) {
            continue;
        }
        float distance =
            rp_vec3_distance(rp_body_of(actor->state)->motion.position, session->show.origin.at);
        nearest = distance < least ? actor : nearest;
        least = rp_min(distance, least);
    }
    return nearest;
}

static const rp_actor *actor_for(rp_session *session, const rp_role_rule *role) {
    const rp_actor *instigator =
        rp_stage_find(&session->world->stage, session->show.request.instigator);
    switch (role->binding) {
    case RP_BIND_INSTIGATOR:
        return is_free(&session->show, instigator) ? instigator : NULL;
    case RP_BIND_PLAYER:
        return next_player(session, role);
    case RP_BIND_PAWN:
        return nearest_suitable(session, role);
    case RP_BIND_SPAWN:
        return rp_show_spawn(session, role->breed, role->end);
    default:
        return NULL;
    }
}

static void fill(rp_session *session, uint32_t index, const rp_actor *actor) {
    rp_stagehand *show = &session->show;
    const rp_role_rule *role = &show->request.rules->roles[index];
    uint16_t pawn = actor != NULL ? rp_body_of(actor->state)->pawn : role->pawn;
    rp_role_news *news = &show->roles[index];
    *news = (rp_role_news){.index = index, .actor = actor != NULL ? actor->id : 0};
    snprintf(news->name, sizeof news->name, "%s", role->name);
    snprintf(news->pawn, sizeof news->pawn, "%s",
             pawn != RP_NONE ? session->wire.game->pawns[pawn].name : "");
    show->role_players[index] =
        actor != NULL ? session->world->pilots[rp_actor_slot(actor->id)] : 0;
    show->unplaced_roles |= (uint32_t)role->has_end << index;
}

static void set_origin(rp_session *session) {
    rp_stagehand *show = &session->show;
    const rp_actor *instigator = rp_stage_find(&session->world->stage, show->request.instigator);
    show->origin = show->request.rules->origin;
    if (show->request.rules->is_at_instigator && instigator != NULL) {
        show->origin = (rp_stage_mark){rp_body_of(instigator->state)->motion.position,
                                       rp_body_heading(session->wire.game, instigator->state) /
                                           RP_RADIANS_PER_DEGREE};
    }
    float numbers[] = {show->origin.at.x, show->origin.at.y, show->origin.at.z,
                       show->origin.yaw_degrees * RP_RADIANS_PER_DEGREE};
    memcpy(show->news.origin, numbers, sizeof numbers);
}

// The kinds of binding take their turns, so that the instigator is not given away as a player.
void rp_show_cast(rp_session *session) {
    rp_stagehand *show = &session->show;
    const rp_cutscene_rules *rules = show->request.rules;
    memset(show->roles, 0, sizeof show->roles);
    show->unplaced_roles = 0;
    if (show->request.instigator == 0) {
        const rp_actor *first = next_player(session, &(rp_role_rule){.tag = RP_NONE});
        show->request.instigator = first != NULL ? first->id : 0;
    }
    set_origin(session);
    for (rp_binding binding = RP_BIND_NONE; binding <= RP_BIND_SPAWN; binding++) {
        for (uint32_t index = 0; index < rules->role_count; index++) {
            if (rules->roles[index].binding == binding) {
                fill(session, index, actor_for(session, &rules->roles[index]));
            }
        }
    }
}

void rp_show_follow_players(rp_session *session) {
    rp_stagehand *show = &session->show;
    for (uint32_t index = 0; index < show->news.role_count; index++) {
        const rp_player *player = rp_player_find(session, show->role_players[index]);
        const rp_actor *body =
            player != NULL ? rp_stage_find(&session->world->stage, player->body) : NULL;
        if (is_free(show, body)) {
            fill(session, index, body);
            rp_players_tell(session, 0,
                            &(rp_letter){.kind = RP_LETTER_ROLE, .role = show->roles[index]});
        }
    }
}

// At the start and not the end, so that every client has long known it when control comes back.
void rp_show_place_roles(rp_session *session) {
    rp_stagehand *show = &session->show;
    for (uint32_t left = show->unplaced_roles; left != 0; left &= left - 1) {
        int index = __builtin_ctz(left);
        rp_actor *actor = rp_stage_find(&session->world->stage, show->roles[index].actor);
        const rp_body *body = actor != NULL ? rp_body_of(actor->state) : NULL;
        if (body != NULL && !body->is_stowed && !body->is_fallen) {
            put(session, actor, rp_show_place(show, show->request.rules->roles[index].end));
            show->unplaced_roles &= ~(1U << index);
        }
    }
}
