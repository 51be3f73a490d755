#include "cues/cues.h"

static const rp_style *style_of(const rp_cues *cues, const rp_scene *scene,
                                const rp_incident *incident) {
    return rp_cue_book_for_tag(&cues->book, rp_client_name(scene->client, incident->tag),
                               incident->fallback);
}

static void play(rp_cues *cues, const rp_scene *scene, const rp_incident *incident,
                 rp_cue_moment moment) {
    rp_cast_start(&cues->cast, scene, style_of(cues, scene, incident), incident, moment);
}

static void start_ambience(rp_cues *cues, const rp_scene *scene) {
    const rp_style *style =
        rp_cue_book_find(&cues->book, RP_CHAPTER_AMBIENCE, rp_client_level_name(scene->client));
    style = style != NULL ? style : rp_cue_book_find(&cues->book, RP_CHAPTER_AMBIENCE, "default");
    rp_incident around = {
        .subject = RP_INCIDENT_AMBIENCE, .direction = rp_xyz(0, 1, 0), .radius = 1};
    rp_cast_start(&cues->cast, scene, style, &around, RP_WHEN_LASTING);
}

void rp_cues_read(rp_cues *cues, rp_art *art, uint32_t revision, const rp_scene *scene) {
    rp_speaker_hush(&cues->speaker);
    rp_cast_clear(&cues->cast);
    rp_cue_book_release(&cues->book);
    rp_cue_book_read(&cues->book, art, scene->client);
    cues->book.media.stamps.revision = revision;
    start_ambience(cues, scene);
    for (size_t index = 0; index < cues->lasting_count; index++) {
        play(cues, scene, &cues->lasting[index], RP_WHEN_LASTING);
    }
}

static void begin(rp_cues *cues, const rp_scene *scene, const rp_incident *incident, bool is_new) {
    if (is_new) {
        play(cues, scene, incident, RP_WHEN_ADDED);
    }
    if (cues->lasting_count < RP_MOST_LASTING) {
        cues->lasting[cues->lasting_count++] = *incident;
        play(cues, scene, incident, RP_WHEN_LASTING);
    }
}

static void forget(rp_cues *cues, const rp_incident *incident) {
    for (size_t index = cues->lasting_count; index-- > 0;) {
        if (cues->lasting[index].subject == incident->subject &&
            cues->lasting[index].key == incident->key) {
            cues->lasting[index] = cues->lasting[--cues->lasting_count];
        }
    }
}

// A cue also ends when its actor goes out of view, which is nothing to show.
static void end(rp_cues *cues, const rp_scene *scene, const rp_incident *incident) {
    forget(cues, incident);
    rp_cast_end(&cues->cast, scene, incident);
    if (incident->target == 0 || rp_scene_actor(scene, incident->target) != NULL) {
        play(cues, scene, incident, RP_WHEN_REMOVED);
    }
}

static void revoke(rp_cues *cues, const rp_incident *incident) {
    forget(cues, incident);
    rp_cast_revoke(&cues->cast, incident);
}

static void hear_cue(rp_cues *cues, const rp_scene *scene, const rp_cue_event *cue) {
    rp_incident incident = rp_incident_of_cue(scene, cue);
    if (cue->phase == RP_CUE_EXECUTED) {
        play(cues, scene, &incident, RP_WHEN_EXECUTED);
    } else if (cue->phase == RP_CUE_ADDED || cue->phase == RP_CUE_PRESENT) {
        begin(cues, scene, &incident, cue->phase == RP_CUE_ADDED);
    } else if (cue->phase == RP_CUE_REMOVED) {
        end(cues, scene, &incident);
    } else if (cue->phase == RP_CUE_REVOKED) {
        revoke(cues, &incident);
    }
}

static void hear_projectile(rp_cues *cues, const rp_scene *scene,
                            const rp_projectile_event *event) {
    rp_incident incident = rp_incident_of_projectile(event);
    if (event->phase == RP_FLIGHT_LAUNCHED) {
        begin(cues, scene, &incident, true);
    } else if (event->phase == RP_FLIGHT_HIT) {
        play(cues, scene, &incident, RP_WHEN_EXECUTED);
        end(cues, scene, &incident);
    } else if (event->phase == RP_FLIGHT_EXPIRED) {
        end(cues, scene, &incident);
    } else if (event->phase == RP_FLIGHT_REVOKED) {
        revoke(cues, &incident);
    }
}

// Not another pellet, nor what goes on after a bounce.
static bool is_new_shot(rp_cues *cues, const rp_scene *scene, const rp_strike_info *tracer) {
    bool is_new = cues->shooter != tracer->owner || cues->shot_seconds != scene->now_seconds;
    cues->shooter = tracer->owner;
    cues->shot_seconds = scene->now_seconds;
    return is_new;
}

static void hear_strike(rp_cues *cues, const rp_scene *scene, const rp_strike_event *event) {
    const rp_strike_info *strike = &event->info;
    rp_incident incident = rp_incident_of_strike(scene, strike);
    if (event->phase == RP_STRIKE_ENDED) {
        end(cues, scene, &incident);
    } else if (event->phase == RP_STRIKE_REVOKED) {
        revoke(cues, &incident);
    } else if (strike->form == RP_SHOWN_BEAM || strike->form == RP_SHOWN_ZONE) {
        begin(cues, scene, &incident, true);
    } else {
        if (strike->form == RP_SHOWN_TRACER && is_new_shot(cues, scene, strike)) {
            play(cues, scene, &incident, RP_WHEN_ADDED);
        }
        play(cues, scene, &incident, RP_WHEN_EXECUTED);
    }
}

void rp_cues_hear(rp_cues *cues, const rp_scene *scene, const rp_event *event) {
    if (event->kind == RP_EVENT_CUE) {
        hear_cue(cues, scene, &event->cue);
    } else if (event->kind == RP_EVENT_PROJECTILE) {
        hear_projectile(cues, scene, &event->projectile);
    } else if (event->kind == RP_EVENT_STRIKE) {
        hear_strike(cues, scene, &event->strike);
    } else if (event->kind == RP_EVENT_NOTIFY) {
        rp_incident incident = rp_incident_of_notify(scene, &event->notify);
        play(cues, scene, &incident, RP_WHEN_EXECUTED);
    } else if (event->kind == RP_EVENT_HIT) {
        rp_incident incident = rp_incident_of_hit(scene, &event->hit);
        rp_cast_start(&cues->cast, scene, rp_cue_book_for_hit(&cues->book, event->hit.outcome),
                      &incident, RP_WHEN_EXECUTED);
    }
}

void rp_cues_draw(rp_cues *cues, const rp_scene *scene, const rp_brush *with) {
    cues->slowing = scene->slowing;
    rp_cast_advance(&cues->cast, scene, with->camera->eye);
    rp_cast_paint(&cues->cast, scene, with);
    with->picture->effects.stamps = &cues->book.media.stamps;
}

vec3s rp_cues_shake(const rp_cues *cues, vec3s eye, float setting) {
    return rp_cast_shake(&cues->cast, eye, setting);
}

rp_chorus rp_cues_chorus(const rp_cues *cues, const rp_lens *ears) {
    rp_chorus chorus = rp_cast_chorus(&cues->cast, ears, cues->excitement);
    // At the full ratio, most sounds would be too deep to hear.
    for (size_t index = 0; index < chorus.count; index++) {
        chorus.voices[index].pitch *= sqrtf(1 - cues->slowing);
    }
    return chorus;
}

void rp_cues_release(rp_cues *cues) {
    rp_speaker_close(&cues->speaker);
    rp_cast_clear(&cues->cast);
    rp_cue_book_release(&cues->book);
}
