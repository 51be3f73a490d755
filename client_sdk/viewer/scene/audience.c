#include "scene/audience.h"

#include "scene/palette.h"

#include <string.h>

// A reaction or a release does not start again this soon, or a flood of events would cut each
// short.
static const float pause_seconds = 0.75F;

static bool is_current(const rp_audience *audience) {
    return audience->stage != NULL && audience->stage->revision == audience->revision;
}

const rp_audience *rp_audience_on(const rp_audience *audience, const rp_view_stage *stage) {
    static const rp_audience unmoved = {0};
    return audience != NULL && audience->stage == stage && is_current(audience) ? audience
                                                                                : &unmoved;
}

static float distance_to_last_seat(const rp_crowd *crowd, vec3s origin) {
    float furthest = 0;
    for (size_t index = 0; index < crowd->stand_count; index++) {
        const rp_stand *stand = &crowd->stands[index];
        float reach = (stand->sweep > 0 ? stand->radius : stand->width / 2) +
                      (float)stand->rows * (stand->tread + stand->rise);
        furthest = fmaxf(furthest, glms_vec3_distance(origin, stand->at) + reach);
    }
    return furthest;
}

static void drop_ripple(rp_audience *audience, size_t index) {
    audience->ripple_count--;
    memmove(&audience->ripples[index], &audience->ripples[index + 1],
            (audience->ripple_count - index) * sizeof(rp_ripple));
}

static bool has_just_started(const rp_audience *audience, size_t reaction) {
    for (size_t index = 0; index < audience->ripple_count; index++) {
        const rp_ripple *ripple = &audience->ripples[index];
        if (ripple->reaction == reaction && ripple->age_seconds < pause_seconds) {
            return true;
        }
    }
    return false;
}

static size_t ripple_nearest_its_end(const rp_audience *audience) {
    size_t found = 0;
    float least = INFINITY;
    for (size_t index = 0; index < audience->ripple_count; index++) {
        float left = audience->ripples[index].life_seconds - audience->ripples[index].age_seconds;
        found = left < least ? index : found;
        least = fminf(least, left);
    }
    return found;
}

static void react(rp_audience *audience, size_t index, const rp_happening *happening, float age) {
    const rp_crowd *crowd = &audience->stage->crowd;
    const rp_crowd_reaction *reaction = &crowd->reactions[index];
    if (has_just_started(audience, index)) {
        return;
    }
    if (audience->ripple_count == RP_AUDIENCE_RIPPLES) {
        drop_ripple(audience, ripple_nearest_its_end(audience));
    }
    float way = reaction->goes_round ? 2 * GLM_PIf : distance_to_last_seat(crowd, happening->place);
    audience->ripples[audience->ripple_count++] =
        (rp_ripple){.reaction = index,
                    .origin = happening->place,
                    .side = rp_faded(happening->side, reaction->shows_side ? 1 : 0),
                    .age_seconds = age,
                    .life_seconds = way / reaction->speed + reaction->seconds};
    float added = reaction->excitement * exp2f(-age / crowd->fade_seconds);
    audience->thrill = fminf(audience->thrill + added, 1);
}

static void drop_flight(rp_audience *audience, size_t index) {
    audience->flight_count--;
    memmove(&audience->flights[index], &audience->flights[index + 1],
            (audience->flight_count - index) * sizeof(rp_flight));
}

static void let_loose(rp_audience *audience, rp_flight flight) {
    if (audience->flight_count == RP_AUDIENCE_FLIGHTS) {
        drop_flight(audience, 0);
    }
    audience->flights[audience->flight_count++] = flight;
}

static void startle(rp_audience *audience, size_t index, vec3s place, float age) {
    const rp_flock *flock = &audience->stage->flocks.list[index];
    for (size_t other = 0; other < audience->flight_count; other++) {
        if (audience->flights[other].flock == index &&
            audience->flights[other].age_seconds < pause_seconds) {
            return;
        }
    }
    let_loose(audience,
              (rp_flight){index, flock->release.has_place ? flock->release.place : place, age});
}

static bool is_set_off(const rp_view_trigger *trigger, const rp_happening *happening) {
    if (trigger->occasion != happening->occasion || trigger->occasion != RP_OCCASION_CUE) {
        return trigger->occasion == happening->occasion;
    }
    rp_id wanted = rp_client_find(happening->client, RP_KIND_TAG, trigger->cue);
    return wanted != 0 && rp_client_tag_matches(happening->client, happening->tag, wanted);
}

void rp_audience_witness(rp_audience *audience, const rp_happening *happening) {
    if (!is_current(audience)) {
        return;
    }
    const rp_view_stage *stage = audience->stage;
    for (size_t index = 0; index < stage->crowd.reaction_count; index++) {
        if (is_set_off(&stage->crowd.reactions[index].trigger, happening)) {
            react(audience, index, happening, 0);
        }
    }
    for (size_t index = 0; index < stage->flocks.count; index++) {
        if (is_set_off(&stage->flocks.list[index].release.trigger, happening)) {
            startle(audience, index, happening->place, 0);
        }
    }
}

static vec3s middle_of(const rp_audience *audience) {
    return audience->stage->crowd.middle;
}

// Whether a timer has rung within the last `seconds`, and how long ago.
static bool has_rung(const rp_audience *audience, const rp_view_trigger *trigger, float seconds,
                     float *age) {
    double period = trigger->every_seconds;
    *age = (float)fmod(audience->seconds, period);
    return trigger->occasion == RP_OCCASION_TIMER &&
           floor(audience->seconds / period) > floor((audience->seconds - seconds) / period);
}

static void ring_timers(rp_audience *audience, float seconds) {
    const rp_view_stage *stage = audience->stage;
    rp_happening happening = {.occasion = RP_OCCASION_TIMER, .place = middle_of(audience)};
    float age = 0;
    for (size_t index = 0; index < stage->crowd.reaction_count; index++) {
        if (has_rung(audience, &stage->crowd.reactions[index].trigger, seconds, &age)) {
            react(audience, index, &happening, age);
        }
    }
    for (size_t index = 0; index < stage->flocks.count; index++) {
        if (has_rung(audience, &stage->flocks.list[index].release.trigger, seconds, &age)) {
            startle(audience, index, happening.place, age);
        }
    }
}

static void grow_older(rp_audience *audience, float seconds) {
    for (size_t index = audience->ripple_count; index-- > 0;) {
        rp_ripple *ripple = &audience->ripples[index];
        ripple->age_seconds += seconds;
        if (ripple->age_seconds >= ripple->life_seconds) {
            drop_ripple(audience, index);
        }
    }
    for (size_t index = audience->flight_count; index-- > 0;) {
        rp_flight *flight = &audience->flights[index];
        flight->age_seconds += seconds;
        if (flight->age_seconds >= audience->stage->flocks.list[flight->flock].release.seconds) {
            drop_flight(audience, index);
        }
    }
}

void rp_audience_advance(rp_audience *audience, const rp_view_stage *stage, float seconds) {
    const rp_crowd *crowd = &stage->crowd;
    if (audience->stage != stage || !is_current(audience)) {
        *audience = (rp_audience){.stage = stage, .revision = stage->revision};
    }
    audience->seconds += seconds;
    audience->thrill *= exp2f(-seconds / crowd->fade_seconds);
    grow_older(audience, seconds);
    ring_timers(audience, seconds);
    float tension = glm_lerp(crowd->calm, crowd->climax, audience->progress);
    audience->excitement = crowd->stand_count > 0 ? fminf(tension + audience->thrill, 1) : 0;
}

static rp_colour side_of(const rp_scene *scene, rp_id team, rp_player_id id) {
    const rp_player_info *player = rp_scene_player(scene, id);
    team = player != NULL ? player->team : team;
    return team != 0 || id != 0 ? rp_palette_side(scene->client, team, id) : (rp_colour){0};
}

static void note_score(rp_audience *audience, const rp_scene *scene, rp_player_id id) {
    const rp_player_info *scorer = rp_scene_player(scene, id);
    if (scorer == NULL || scene->match.score_limit == 0) {
        return;
    }
    float score = 0;
    for (size_t index = 0; index < scene->player_count; index++) {
        const rp_player_info *player = &scene->players[index];
        bool is_of_side = player == scorer || (scorer->team != 0 && player->team == scorer->team);
        score += is_of_side ? (float)player->score : 0;
    }
    audience->progress = glm_clamp(score / (float)scene->match.score_limit, audience->progress, 1);
}

static rp_happening hear_kill(rp_audience *audience, const rp_scene *scene,
                              const rp_kill_event *kill) {
    const rp_actor_info *victim = rp_scene_actor(scene, kill->victim);
    note_score(audience, scene, kill->killer_player);
    return (rp_happening){.occasion = RP_OCCASION_KILL,
                          .place =
                              victim != NULL ? rp_from_sdk(victim->position) : middle_of(audience),
                          .side = side_of(scene, 0, kill->killer_player)};
}

static rp_happening hear_match(rp_audience *audience, const rp_scene *scene) {
    const rp_match_info *match = &scene->match;
    rp_happening happening = {.place = middle_of(audience)};
    if (match->phase == RP_MATCH_ENDED) {
        happening.occasion = RP_OCCASION_MATCH_END;
        happening.side = side_of(scene, match->winning_team, match->winner);
    } else {
        happening.occasion =
            match->phase == RP_MATCH_PLAYING ? RP_OCCASION_MATCH_START : RP_OCCASION_NONE;
        audience->progress = 0;
    }
    return happening;
}

static rp_happening happening_of(rp_audience *audience, const rp_scene *scene,
                                 const rp_event *event) {
    if (event->kind == RP_EVENT_KILL) {
        return hear_kill(audience, scene, &event->kill);
    }
    if (event->kind == RP_EVENT_MATCH) {
        return hear_match(audience, scene);
    }
    if (event->kind == RP_EVENT_HIT && event->hit.outcome == RP_HIT_PARRIED) {
        return (rp_happening){.occasion = RP_OCCASION_PARRY,
                              .place = rp_from_sdk(event->hit.place)};
    }
    if (event->kind == RP_EVENT_RUIN && event->ruin.kind == RP_RUIN_LOOSED) {
        return (rp_happening){.occasion = RP_OCCASION_COLLAPSE,
                              .place = rp_from_sdk(event->ruin.place)};
    }
    if (event->kind == RP_EVENT_CUE &&
        (event->cue.phase == RP_CUE_EXECUTED || event->cue.phase == RP_CUE_ADDED)) {
        return (rp_happening){.occasion = RP_OCCASION_CUE,
                              .place = rp_from_sdk(event->cue.place),
                              .client = scene->client,
                              .tag = event->cue.tag};
    }
    return (rp_happening){.occasion = RP_OCCASION_NONE};
}

void rp_audience_hear(rp_audience *audience, const rp_scene *scene, const rp_event *event) {
    if (!is_current(audience)) {
        return;
    }
    rp_happening happening = happening_of(audience, scene, event);
    if (happening.occasion != RP_OCCASION_NONE) {
        rp_audience_witness(audience, &happening);
    }
}
