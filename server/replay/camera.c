#include "replay/camera.h"

#include "replay/format.h"
#include "replay/track.h"
#include "sim/parts.h"

static void hear_news(void *context, const rp_news *news) {
    rp_track_camera *camera = context;
    rp_track_write_news(&camera->tape, news);
}

static void hear_letter(void *context, const rp_letter *letter) {
    rp_track_camera *camera = context;
    camera->has_seen_player |= letter->kind == RP_LETTER_PLAYER;
    rp_track_write_letter(&camera->tape, letter);
}

rp_tap rp_track_camera_tap(rp_track_camera *camera) {
    return (rp_tap){.context = camera, .news = hear_news, .letter = hear_letter};
}

rp_stage_terms rp_stage_terms_of(const rp_session *session) {
    return (rp_stage_terms){session->options.bundle->hash,  session->wire.tick_rate,
                            session->wire.slot_count,       session->level,
                            session->referee.progress.mode, session->referee.progress.difficulty};
}

static void film_move(rp_tape *tape, uint32_t slot, const rp_placement *before,
                      const rp_placement *placement) {
    uint32_t earlier[RP_PLACEMENT_NUMBERS];
    uint32_t numbers[1 + RP_PLACEMENT_NUMBERS] = {slot};
    rp_placement_to_numbers(before, earlier);
    rp_placement_to_numbers(placement, numbers + 1);
    for (uint32_t index = 0; index < RP_PLACEMENT_NUMBERS; index++) {
        numbers[1 + index] = rp_zigzag((int32_t)(numbers[1 + index] - earlier[index]));
    }
    rp_record_write(tape, RP_TRACK_MOVE, numbers, RP_COUNT_OF(numbers), NULL, 0);
}

static void film_facts(rp_tape *tape, uint32_t slot, const rp_facts *before,
                       const rp_facts *facts) {
    static const rp_facts none;
    before = before != NULL ? before : &none;
    for (uint32_t old = 0, new = 0; old < before->count || new < facts->count;) {
        uint32_t old_key = old < before->count ? before->items[old].key : UINT32_MAX;
        uint32_t new_key = new < facts->count ? facts->items[new].key : UINT32_MAX;
        if (old_key < new_key) {
            rp_track_write_fact(tape, &(rp_fact_change){slot, false, before->items[old]});
        } else if (new_key < old_key ||
                   memcmp(&before->items[old], &facts->items[new], sizeof(rp_fact)) != 0) {
            rp_track_write_fact(tape, &(rp_fact_change){slot, true, facts->items[new]});
        }
        old += old_key <= new_key;
        new += new_key <= old_key;
    }
}

static const rp_portrait nobody;

static void film_actor(rp_tape *tape, uint32_t slot, const rp_portrait *before,
                       const rp_portrait *portrait) {
    if (portrait->id == 0) {
        if (before->id != 0) {
            RP_WRITE_NUMBERS(tape, RP_TRACK_LEAVE, slot);
        }
        return;
    }
    if (portrait->id != before->id) {
        RP_WRITE_NUMBERS(tape, RP_TRACK_ENTER, slot, portrait->id >> 16);
        before = &nobody;
    }
    if (memcmp(&before->placement, &portrait->placement, sizeof(rp_placement)) != 0) {
        film_move(tape, slot, &before->placement, &portrait->placement);
    }
    if (before->facts[RP_FOR_ALL] != portrait->facts[RP_FOR_ALL]) {
        film_facts(tape, slot, before->facts[RP_FOR_ALL], portrait->facts[RP_FOR_ALL]);
    }
}

static void film_actors(rp_tape *tape, const rp_gallery *gallery, bool has_baseline) {
    const rp_portrait *row = rp_gallery_row(gallery, gallery->number);
    const rp_portrait *last_row = rp_gallery_row(gallery, gallery->number - 1);
    uint32_t length = rp_max_u32(gallery->row_lengths[gallery->number % RP_SNAPSHOT_RING],
                                 gallery->row_lengths[(gallery->number - 1) % RP_SNAPSHOT_RING]);
    for (uint32_t slot = 0; slot < length; slot++) {
        film_actor(tape, slot, has_baseline ? &last_row[slot] : &nobody, &row[slot]);
    }
}

static void film_break(rp_tape *tape, rp_break change, uint32_t tick) {
    rp_track_write_ruin(
        tape, &(rp_ruin_news){.kind = RP_RUIN_NEWS_BREAK, .tick = tick, .change = change});
}

static void survey_ruin(rp_tape *tape, const rp_ruin *ruin) {
    for (uint32_t index = 0; index < ruin->touched.count; index++) {
        const rp_wreck *wreck = ruin->touched.items[index];
        if (wreck->is_shattered) {
            film_break(tape, (rp_break){RP_BREAK_SHATTER, wreck->site, wreck->shatter_seed},
                       RP_LONG_AGO);
        }
        for (uint32_t place = 0; place < rp_survey_length(wreck); place++) {
            if (rp_survey_lists(wreck, place)) {
                film_break(tape, rp_survey_break(wreck, place), RP_LONG_AGO);
            }
        }
    }
}

static void film_pose(rp_tape *tape, const rp_noted_piece *noted) {
    if (noted == NULL) {
        return;
    }
    const rp_piece *piece = noted->piece;
    rp_ruin_news news = {.kind = piece->is_resting ? RP_RUIN_NEWS_REST : RP_RUIN_NEWS_MOTION,
                         .site = piece->site,
                         .first_leaf = piece->first_leaf};
    if (piece->is_resting) {
        news.rest = piece->rest;
    } else {
        news.motion = rp_motion_of(piece);
    }
    rp_track_write_ruin(tape, &news);
}

// Of the pieces that are awake, and those that have come to rest from that serial number on.
static void film_poses(rp_track_camera *camera, const rp_chronicle *chronicle, uint32_t serial) {
    for (uint32_t index = chronicle->sleeper_count;
         index-- > 0 && chronicle->sleepers[index].serial >= serial;) {
        film_pose(&camera->tape, chronicle->sleepers[index].noted);
    }
    for (uint32_t index = 0; index < chronicle->mover_count; index++) {
        film_pose(&camera->tape, chronicle->movers[index].noted);
    }
    camera->era = chronicle->era;
    camera->break_count = chronicle->break_count;
    camera->sleeper_serial = chronicle->next_serial;
}

static void film_ruin(rp_track_camera *camera, const rp_chronicle *chronicle) {
    uint32_t first = camera->break_count;
    if (camera->era != chronicle->era) {
        rp_record_write(&camera->tape, RP_TRACK_MEND, NULL, 0, NULL, 0);
        first = 0;
    }
    if (chronicle->break_count - first > RP_CHRONICLE_BREAKS) {
        survey_ruin(&camera->tape, chronicle->ruin);
        first = chronicle->break_count;
    }
    for (uint32_t index = first; index != chronicle->break_count; index++) {
        const rp_noted_break *noted = &chronicle->breaks[index % RP_CHRONICLE_BREAKS];
        film_break(&camera->tape, noted->change, noted->tick);
    }
    film_poses(camera, chronicle, camera->sleeper_serial);
}

static void film_bubbles(rp_tape *tape, const rp_session *session, uint32_t known_tick) {
    const rp_bubbles *bubbles = session->world->surroundings.bubbles;
    for (uint32_t index = 0; index < bubbles->count; index++) {
        if (bubbles->items[index].changed > known_tick) {
            rp_track_write_bubble(tape, &bubbles->items[index]);
        }
    }
}

rp_camera_wish rp_track_camera_film(rp_track_camera *camera, const rp_session *session) {
    if (!camera->has_stage || camera->edition != session->editions.present.number) {
        camera->has_stage = true;
        camera->edition = session->editions.present.number;
        camera->has_frame = false;
        return RP_WANTS_STAGE;
    }
    uint32_t tick = rp_session_now(session);
    if (tick % session->wire.interval != 0) {
        return RP_WANTS_NOTHING;
    }
    film_actors(&camera->tape, &session->press.gallery, camera->has_frame);
    film_bubbles(&camera->tape, session, tick - session->wire.interval);
    camera->has_frame = true;
    if (session->press.chronicle.ruin != NULL) {
        film_ruin(camera, &session->press.chronicle);
    }
    RP_WRITE_NUMBERS(&camera->tape, RP_TRACK_FRAME, tick);
    bool is_due = tick - camera->key_frame_tick >= RP_KEY_FRAME_SECONDS * session->wire.tick_rate;
    return is_due ? RP_WANTS_KEY_FRAME : RP_WANTS_NOTHING;
}

static void film_player(rp_tape *tape, const rp_player *player) {
    const char *account = player->credentials.account;
    rp_track_write_letter(tape, &(rp_letter){.kind = RP_LETTER_PLAYER, .player = player->entry});
    if (account[0] != '\0') {
        rp_record_write(tape, RP_TRACK_ACCOUNT, &player->entry.id, 1, account, strlen(account));
    }
}

static void film_letter(void *tape, const rp_letter *letter) {
    rp_track_write_letter(tape, letter);
}

void rp_track_camera_key_frame(rp_track_camera *camera, const rp_session *session) {
    rp_tape *tape = &camera->tape;
    camera->key_frame_tick = rp_session_now(session);
    if (session->referee.mode != NULL) {
        rp_track_write_letter(
            tape, &(rp_letter){.kind = RP_LETTER_PROGRESS, .progress = session->referee.progress});
    }
    rp_track_write_letter(tape,
                          &(rp_letter){.kind = RP_LETTER_MATCH, .match = session->match.state});
    for (uint32_t index = 0; index < session->players.count; index++) {
        film_player(tape, session->players.items[index]);
    }
    rp_show_recount(&session->show, film_letter, tape);
    if (camera->has_frame) {
        film_actors(tape, &session->press.gallery, false);
    }
    film_bubbles(tape, session, 0);
    if (session->press.chronicle.ruin != NULL) {
        survey_ruin(tape, session->press.chronicle.ruin);
        film_poses(camera, &session->press.chronicle, 0);
    }
}
