// Moves prediction to another body. The player's own is shown ahead of the server and the others
// behind it, so both bodies jump in time; each glides from where it was shown.
#include "src/play.h"
#include "src/rotation.h"
#include "src/stagecraft.h"

static const double glide_seconds = 0.4;

static rp_vec3 left_of(const rp_play *play, const rp_glide *glide) {
    float passed = rp_clamp((float)((play->now - glide->began_at) / glide_seconds), 0, 1);
    return rp_vec3_scale(glide->jump, 1 - passed * passed * (3 - 2 * passed));
}

static void move_shown(rp_actor_info *info, rp_vec3 way) {
    info->position = rp_vector_of(rp_vec3_add(rp_vec3_of(info->position), way));
    info->aim_origin = rp_vector_of(rp_vec3_add(rp_vec3_of(info->aim_origin), way));
}

static void seat(const rp_play *play, rp_actor_id vehicle, rp_actor_info *rider) {
    rp_actor_info carrier;
    if (rp_shown_facts(play, vehicle) == NULL || rp_shown_ride(play, vehicle).vehicle != 0) {
        return;
    }
    rp_shown_actor(play, vehicle, &carrier);
    const rp_vessel *vessel = play->wire.game->pawns[rp_id_number(carrier.pawn)].vessel;
    rp_quat rotation = rp_shown_rotation(&carrier);
    rp_vec3 place =
        rp_vec3_add(rp_vec3_of(carrier.position),
                    rp_quat_rotate(rotation, vessel != NULL ? vessel->seat : (rp_vec3){0}));
    move_shown(rider, rp_vec3_subtract(place, rp_vec3_of(rider->position)));
    rider->velocity = carrier.velocity;
    rider->is_stowed = true;
}

void rp_control_adjust(const rp_play *play, rp_actor_info *info) {
    const rp_possession_rules *rules = play->wire.game->possession;
    if (rules == NULL) {
        return;
    }
    rp_actor_id vehicle = rules->has_boarding ? rp_shown_ride(play, info->id).vehicle : 0;
    if (vehicle != 0) {
        seat(play, vehicle, info);
    }
    for (uint32_t index = 0; index < RP_GLIDES; index++) {
        if (play->control.glides[index].actor == info->id) {
            move_shown(info, left_of(play, &play->control.glides[index]));
        }
    }
}

static rp_vec3 eye_of_own_body(const rp_play *play) {
    rp_actor_info own;
    rp_shown_actor(play, play->prediction.actor.id, &own);
    return rp_vec3_of(own.aim_origin);
}

rp_vec3 rp_control_anchor(const rp_play *play) {
    const rp_glide *glide = &play->control.anchor;
    rp_vec3 eye = eye_of_own_body(play);
    return glide->actor == play->prediction.actor.id ? rp_vec3_add(eye, left_of(play, glide)) : eye;
}

static void stop_showing_as_other(rp_play *play, rp_actor_id body) {
    rp_other *other = play->others.slots[rp_actor_slot(body)];
    if (other == NULL) {
        return;
    }
    for (uint32_t index = 0; index < RP_SNAPSHOT_RING; index++) {
        rp_entity *entity = &other->samples[index].entity;
        if (entity->id == body) {
            rp_facts_drop(&play->pool, entity->facts);
            *entity = (rp_entity){0};
        }
    }
    if (other->shown.id == body) {
        rp_cues_clear(play, &other->cues);
        rp_facts_drop(&play->pool, other->shown.facts);
        rp_animation_forget(play, &other->animation);
        other->shown = (rp_entity){0};
    }
}

// It waits at its place in the newest snapshot until the clock behind gets there. False if that
// snapshot does not have it.
static bool show_as_other_at_once(rp_play *play, rp_actor_id body) {
    rp_other *other = play->others.slots[rp_actor_slot(body)];
    const rp_sample *newest =
        other != NULL ? &other->samples[play->newest % RP_SNAPSHOT_RING] : NULL;
    if (newest == NULL || newest->number != play->newest || newest->entity.id != body ||
        other->shown.id != 0) {
        return false;
    }
    for (uint32_t index = 0; index < RP_SNAPSHOT_RING; index++) {
        if (other->samples[index].entity.id == 0) {
            other->samples[index].number = 0;
        }
    }
    other->shown = newest->entity;
    other->shown.facts = rp_facts_share(newest->entity.facts);
    other->shown_number = play->newest;
    other->highest_onset = 0;
    return true;
}

static void drop_echo(rp_play *play, const rp_news *own) {
    rp_held_news *end = play->others.news.items + play->others.news.count;
    for (rp_held_news *held = play->others.news.items; held != end; held++) {
        const rp_news *news = &held->news;
        if (held->number == play->newest && news->kind == own->kind && news->actor == own->actor &&
            news->other == own->other && news->subject == own->subject) {
            memmove(held, held + 1, (size_t)(end - held - 1) * sizeof *held);
            play->others.news.count--;
            return;
        }
    }
}

// What the old body did just before the handover comes twice: as the player's own, and as
// another's.
static void drop_second_telling(rp_play *play, rp_actor_id body) {
    for (uint32_t index = 0; index < play->own_news.count && play->others.news.count > 0; index++) {
        if (play->own_news.items[index].actor == (body & RP_SHORT_ID_MASK)) {
            drop_echo(play, &play->own_news.items[index]);
        }
    }
}

// Each body keeps the pose that it was shown in, so that its jump in time is hidden like a
// correction.
static void swap_poses(rp_stagecraft *stagecraft, rp_actor_id old_body, rp_actor_id body) {
    rp_posed_actor **own = &stagecraft->slots[stagecraft->slot_count - 1];
    rp_posed_actor *stale = stagecraft->slots[rp_actor_slot(old_body)];
    stagecraft->slots[rp_actor_slot(old_body)] = *own;
    *own = stale;
    if (rp_actor_slot(body) != rp_actor_slot(old_body)) {
        *own = stagecraft->slots[rp_actor_slot(body)];
        stagecraft->slots[rp_actor_slot(body)] = stale;
    }
    if (*own != NULL) {
        (*own)->has_leapt = true;
    }
}

static void post_changes(rp_play *play, rp_actor_id actor, rp_facts *before) {
    const rp_facts *after = rp_shown_facts(play, actor);
    if (before != NULL && after != NULL) {
        rp_changes_post(play, actor, before, after);
    }
    rp_facts_drop(&play->pool, before);
}

static rp_facts *keep_facts(const rp_play *play, rp_actor_id actor) {
    const rp_facts *facts = rp_shown_facts(play, actor);
    return facts != NULL ? rp_facts_share((rp_facts *)facts) : NULL;
}

// Of a body that was not in view. The player's aim goes on as it was.
static void post_entry(rp_play *play, rp_actor_id body) {
    rp_event event = {.kind = RP_EVENT_ACTOR_ENTERED};
    rp_shown_actor(play, body, &event.actor);
    rp_mailbox_post(play->mailbox, &event);
}

rp_handover_scene rp_control_hand_over(rp_play *play, rp_actor_id body, const rp_state *state) {
    rp_actor_id old_body = play->prediction.actor.id;
    rp_handover_scene before = {.anchor = rp_control_anchor(play)};
    rp_shown_actor(play, old_body, &before.from);
    rp_shown_actor(play, body, &before.to);
    rp_facts *old_facts = keep_facts(play, old_body);
    rp_facts *new_facts = keep_facts(play, body);
    rp_steering steering = play->hands.steering;

    stop_showing_as_other(play, body);
    play->control.is_handing_over = true;
    rp_own_body_change(play, body, state);
    play->control.is_handing_over = false;
    play->hands.steering = steering;
    drop_second_telling(play, old_body);
    if (play->stagecraft != NULL) {
        swap_poses(play->stagecraft, old_body, body);
    }
    if (!show_as_other_at_once(play, old_body)) {
        rp_mailbox_post(play->mailbox,
                        &(rp_event){.kind = RP_EVENT_ACTOR_LEFT, .actor = before.from});
    }
    if (before.to.id == 0) {
        post_entry(play, body);
    }
    post_changes(play, old_body, old_facts);
    post_changes(play, body, new_facts);
    return before;
}

// In place of the actor's last glide, or else of the oldest.
static void glide_from(rp_play *play, rp_actor_id actor, rp_vec3 shown) {
    rp_glide *glides = play->control.glides;
    rp_glide *glide = glides;
    for (uint32_t index = 1; index < RP_GLIDES && glide->actor != actor; index++) {
        bool is_better = glides[index].actor == actor || glides[index].began_at < glide->began_at;
        glide = is_better ? &glides[index] : glide;
    }
    *glide = (rp_glide){0};
    rp_actor_info now;
    if (rp_shown_actor(play, actor, &now)) {
        *glide = (rp_glide){actor, rp_vec3_subtract(shown, rp_vec3_of(now.position)), play->now};
    }
}

// A body that was not there before, such as a spirit, comes out of the old one.
void rp_control_hide_jumps(rp_play *play, const rp_handover_scene *before) {
    const rp_actor *own = &play->prediction.actor;
    const rp_pawn *pawn = rp_pawn_of(play->wire.game, own->state);
    glide_from(play, own->id,
               before->to.id != 0
                   ? rp_vec3_of(before->to.position)
                   : rp_vec3_subtract(before->anchor, (rp_vec3){0, pawn->aim_height, 0}));
    glide_from(play, before->from.id, rp_vec3_of(before->from.position));
    play->control.anchor =
        (rp_glide){own->id, rp_vec3_subtract(before->anchor, eye_of_own_body(play)), play->now};
}
