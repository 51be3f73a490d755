#include "sweep/lookout.h"

#include "combat/damage_harm.h"
#include "combat/targeting.h"
#include "sim/crowd.h"
#include "src/client.h"

const char *rp_disturbance_name(rp_disturbance disturbance) {
    static const char *const names[RP_DISTURBANCE_KINDS] = {
        [RP_DISTURBED_BY_HELP] = "the sweep's help",
        [RP_DISTURBED_BY_DEATH] = "its death",
        [RP_DISTURBED_BY_RAGDOLL] = "its ragdoll",
        [RP_DISTURBED_BY_HIT_TAKEN] = "a hit that it took",
        [RP_DISTURBED_BY_PUSH] = "a push by another body",
        [RP_DISTURBED_BY_HIT_DEALT] = "a hit that it dealt",
        [RP_DISTURBED_BY_EFFECT] = "another's effect or event",
        [RP_DISTURBED_BY_CONTROL] = "entering or using a body",
        [RP_DISTURBED_BY_SERVER_ABILITY] = "an ability of the server's",
        [RP_DISTURBED_BY_LATE_INPUT] = "late input",
        [RP_DISTURBED_BY_LOCK] = "the target of its lock",
        [RP_UNDISTURBED] = "no known cause"};
    return names[disturbance];
}

// NULL unless a watched player is in that body.
static rp_ward *ward_in(const rp_lookout *lookout, rp_actor_id body) {
    const rp_world *world = lookout->world;
    uint32_t slot = rp_actor_slot(body);
    uint32_t player = slot < world->slot_count ? world->pilots[slot] : 0;
    for (uint32_t index = 0; player != 0 && index < lookout->ward_count; index++) {
        if (rp_client_player(lookout->wards[index].client) == player) {
            return &lookout->wards[index];
        }
    }
    return NULL;
}

static void mark(rp_ward *ward, rp_disturbance disturbance, bool has_happened) {
    if (ward != NULL && has_happened) {
        ward->present |= (uint16_t)(1U << disturbance);
    }
}

// A client predicts the damage that its body's own steps, and the effects on it, do to it.
static void hear_hit(rp_lookout *lookout, const rp_notice *notice) {
    const rp_hit_details *hit = notice->details;
    bool is_anothers = notice->source != notice->actor;
    mark(ward_in(lookout, notice->actor), RP_DISTURBED_BY_HIT_TAKEN,
         (is_anothers && !lookout->world->stage.is_repeating) || hit->has_place ||
             hit->ending >= RP_ENDS_DOWNED);
    mark(ward_in(lookout, notice->source), RP_DISTURBED_BY_HIT_DEALT, is_anothers);
}

static void note_application(rp_ward *ward) {
    if (ward != NULL) {
        ward->has_got_effect = true;
    }
}

void rp_lookout_hear(rp_lookout *lookout, const rp_notice *notice) {
    const rp_world *world = lookout->world;
    if (lookout->ward_count == 0) {
        return;
    }
    if (notice->kind == RP_NOTICE_HIT) {
        hear_hit(lookout, notice);
    } else if (notice->kind == RP_NOTICE_EFFECT && strcmp(notice->text, "applied") == 0) {
        note_application(ward_in(lookout, notice->actor));
    } else if (notice->kind == RP_NOTICE_EVENT) {
        mark(ward_in(lookout, notice->actor), RP_DISTURBED_BY_EFFECT,
             notice->source != 0 && notice->source != notice->actor);
    } else if (notice->kind == RP_NOTICE_ACTIVATION &&
               notice->verdict.answer == RP_ANSWER_ACTIVATED) {
        mark(ward_in(lookout, notice->actor), RP_DISTURBED_BY_SERVER_ABILITY,
             world->stage.rules->abilities[notice->subject].is_server_only);
    }
}

void rp_lookout_hear_news(rp_lookout *lookout, const rp_news *news) {
    if (lookout->ward_count > 0 && news->kind == RP_NEWS_CONTROL) {
        mark(ward_in(lookout, news->actor), RP_DISTURBED_BY_CONTROL,
             news->control.kind != RP_CONTROL_NEWS_REFUSED);
    }
}

// A notice does not say whose effect it is, but each application gives that effect a new cause.
static void look_at_effects(rp_ward *ward, const rp_actor *actor) {
    uint32_t causes = 0;
    RP_EACH_EFFECT (active, actor->state) {
        causes += active->source != actor->id ? active->cause : 0;
    }
    mark(ward, RP_DISTURBED_BY_EFFECT, ward->has_got_effect && causes != ward->others_causes);
    ward->others_causes = causes;
    ward->has_got_effect = false;
}

static void look_at_body(rp_ward *ward, const rp_world *world, uint32_t slot) {
    const rp_state *state = world->stage.actors[slot].state;
    const rp_body *body = rp_body_of(state);
    bool is_run_by_server = rp_section_words(state, RP_SECTION_SERVER_FRAMES) > 0;
    bool is_locked_on = rp_locked_target(world->surroundings.game, state) != 0;
    mark(ward, RP_DISTURBED_BY_DEATH, body->is_dead && !ward->was_dead);
    mark(ward, RP_DISTURBED_BY_RAGDOLL, body->is_fallen);
    mark(ward, RP_DISTURBED_BY_PUSH, rp_crowd_has_pushed(world, slot));
    mark(ward, RP_DISTURBED_BY_SERVER_ABILITY, is_run_by_server || ward->was_run_by_server);
    mark(ward, RP_DISTURBED_BY_LATE_INPUT, world->turns[slot].kind != RP_TURN_GIVEN);
    mark(ward, RP_DISTURBED_BY_LOCK, is_locked_on || ward->was_locked_on);
    ward->was_locked_on = is_locked_on;
    ward->was_dead = body->is_dead;
    ward->was_run_by_server = is_run_by_server;
}

void rp_lookout_end_tick(rp_lookout *lookout) {
    const rp_world *world = lookout->world;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        rp_ward *ward = ward_in(lookout, world->stage.actors[slot].id);
        if (ward != NULL) {
            look_at_body(ward, world, slot);
            look_at_effects(ward, &world->stage.actors[slot]);
        }
    }
    for (rp_ward *ward = lookout->wards; ward < lookout->wards + lookout->ward_count; ward++) {
        ward->past[world->stage.tick % RP_REMEMBERED_TICKS] = ward->present;
        ward->present = 0;
    }
}

// Each snapshot puts the prediction right, so only what came since the one before can be to blame.
static rp_disturbance cause_until(const rp_ward *ward, uint32_t last_tick) {
    uint32_t disturbances = 1U << RP_UNDISTURBED;
    for (uint32_t tick = ward->snapshot_tick + 1; tick <= last_tick; tick++) {
        disturbances |= ward->past[tick % RP_REMEMBERED_TICKS];
    }
    return (rp_disturbance)__builtin_ctz(disturbances);
}

rp_corrections rp_ward_review(rp_ward *ward) {
    const rp_play *play = rp_inner_client_of(ward->client)->play;
    if (play == NULL) {
        return (rp_corrections){0};
    }
    uint32_t tick = rp_play_newest_tick(play);
    rp_corrections found = {.count = (uint32_t)(play->stats.corrections - ward->stats.corrections),
                            .tick = tick,
                            .cause = cause_until(ward, tick),
                            .metres =
                                play->stats.correction_metres - ward->stats.correction_metres};
    ward->stats = play->stats;
    ward->snapshot_tick = tick;
    return found;
}
