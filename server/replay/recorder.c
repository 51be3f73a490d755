#include "replay/recorder.h"

#include "replay/camera.h"
#include "replay/journal.h"
#include "replay/reel.h"
#include "sim/parts.h"

#include <stdlib.h>

struct rp_recorder {
    rp_archive *archive;
    rp_reel *reel; // the archive's once the recording has ended, and then NULL
    const rp_session *session;
    uint32_t tick;
    rp_tape journal;
    rp_track_camera camera;
};

static bool is_running(const rp_recorder *recorder) {
    return recorder != NULL && recorder->reel != NULL;
}

// Tapes that have run out take nothing more, so the session's tap may go on.
static void stop(rp_recorder *recorder, rp_reel_ending ending) {
    rp_tape *tapes[] = {&recorder->journal, &recorder->camera.tape};
    for (size_t index = 0; index < RP_COUNT_OF(tapes); index++) {
        rp_spool_give_back(tapes[index]->spool, rp_tape_cut(tapes[index]));
        tapes[index]->has_run_out = true;
    }
    rp_reel *reel = recorder->reel;
    recorder->reel = NULL;
    reel->last_job =
        (rp_reel_job){.reel = reel, .kind = RP_CHUNK_END, .tick = recorder->tick, .ending = ending};
    rp_archive_submit(recorder->archive, &reel->last_job);
}

// False, and the recording has ended, if there is no room or something is missing.
static bool submit(rp_recorder *recorder, rp_reel_job job) {
    if (recorder->reel == NULL) {
        return false;
    }
    bool is_whole = !recorder->journal.has_run_out && !recorder->camera.tape.has_run_out &&
                    !recorder->reel->has_failed;
    job.home = is_whole ? rp_spool_take(recorder->journal.spool) : NULL;
    if (job.home == NULL) {
        stop(recorder, RP_REEL_OVERRAN);
        return false;
    }
    job.reel = recorder->reel;
    job.tick = recorder->tick;
    rp_archive_submit(recorder->archive, memcpy(job.home->bytes, &job, sizeof job));
    return true;
}

static void submit_tape(rp_recorder *recorder, rp_chunk_kind kind, rp_tape *tape) {
    if (submit(recorder, (rp_reel_job){.kind = kind, .records = tape->first})) {
        rp_tape_cut(tape);
    }
}

static rp_reel_job job_with_games(rp_chunk_kind kind, const rp_succession *editions) {
    return (rp_reel_job){
        .kind = kind,
        .games_in_use = {editions->present.game, editions->coming.game, editions->waiting.game}};
}

static void submit_game(rp_recorder *recorder, rp_game_loan game, const rp_succession *editions) {
    rp_reel_job job = job_with_games(RP_CHUNK_GAME, editions);
    job.game = game;
    if (!submit(recorder, job)) {
        rp_loan_end(&game);
    }
}

// The track goes first, so that whatever a file has of the journal can be compared with it.
static void flush(rp_recorder *recorder) {
    submit_tape(recorder, RP_CHUNK_TRACK, &recorder->camera.tape);
    submit_tape(recorder, RP_CHUNK_JOURNAL, &recorder->journal);
}

static void submit_key_frame(rp_recorder *recorder, rp_camera_wish wish) {
    if (wish == RP_WANTS_STAGE) {
        rp_reel_job job = job_with_games(RP_CHUNK_STAGE, &recorder->session->editions);
        job.stage = rp_stage_terms_of(recorder->session);
        submit(recorder, job);
    }
    rp_track_camera_key_frame(&recorder->camera, recorder->session);
    submit_tape(recorder, RP_CHUNK_KEY_FRAME, &recorder->camera.tape);
}

rp_recorder *rp_recorder_begin(rp_archive *archive, const char *session_name,
                               rp_session_options *options, rp_game_loan game) {
    rp_recorder *recorder = rp_allocate(1, sizeof *recorder);
    recorder->archive = archive;
    recorder->journal.spool = rp_archive_spool(archive);
    recorder->camera.tape.spool = rp_archive_spool(archive);
    recorder->reel = rp_allocate(1, sizeof(rp_reel));
    recorder->reel->heading = rp_heading_of_now(session_name);
    recorder->reel->file = -1;
    options->tap = rp_track_camera_tap(&recorder->camera);
    rp_journal_write_options(&recorder->journal, options);
    submit_game(recorder, game, &(rp_succession){.present.game = game.game});
    return recorder;
}

void rp_recorder_watch(rp_recorder *recorder, const rp_session *session) {
    if (is_running(recorder)) {
        recorder->session = session;
        submit_key_frame(recorder, rp_track_camera_film(&recorder->camera, session));
    }
}

void rp_recorder_arrival(rp_recorder *recorder, const rp_arrival *arrival) {
    if (is_running(recorder)) {
        rp_journal_write_arrival(&recorder->journal, arrival);
    }
}

void rp_recorder_order(rp_recorder *recorder, const rp_order *order, const rp_game_loan *game) {
    if (is_running(recorder)) {
        rp_journal_write_order(&recorder->journal, order);
    }
    rp_game_loan loan = game != NULL ? *game : (rp_game_loan){0};
    if (game != NULL && is_running(recorder)) {
        submit_game(recorder, loan, &recorder->session->editions);
    } else {
        rp_loan_end(&loan);
    }
}

static void write_hash(rp_recorder *recorder) {
    uint64_t hash = rp_world_hash(rp_session_world(recorder->session));
    RP_WRITE_NUMBERS(&recorder->journal, RP_JOURNAL_HASH, (uint32_t)hash, (uint32_t)(hash >> 32));
}

void rp_recorder_tick(rp_recorder *recorder) {
    if (!is_running(recorder)) {
        return;
    }
    const rp_world *world = rp_session_world(recorder->session);
    recorder->tick = world->stage.tick;
    RP_WRITE_NUMBERS(&recorder->journal, RP_JOURNAL_TICK, rp_world_digest(world));
    rp_camera_wish wish = rp_track_camera_film(&recorder->camera, recorder->session);
    if (wish != RP_WANTS_NOTHING || recorder->tick % world->stage.tick_rate == 0) {
        write_hash(recorder);
        flush(recorder);
    }
    if (wish != RP_WANTS_NOTHING) {
        submit_key_frame(recorder, wish);
    }
}

void rp_recorder_end(rp_recorder *recorder) {
    if (is_running(recorder)) {
        write_hash(recorder);
        flush(recorder);
    }
    if (is_running(recorder)) {
        stop(recorder, recorder->camera.has_seen_player ? RP_REEL_COMPLETE : RP_REEL_UNVISITED);
    }
    free(recorder);
}
