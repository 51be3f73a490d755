#include "replay/rerun.h"

#include "module/links.h"
#include "replay/camera.h"
#include "replay/journal.h"

#include <stdlib.h>

// For the track of one tick.
enum { SPOOL_BYTES = 32 << 20 };

struct rp_rerun {
    rp_verification *result;
    rp_replay_file *file;
    rp_replay_games games;
    rp_journal_options options;
    rp_session *session;
    uint32_t hashed_tick;

    rp_spool spool;
    rp_track_camera camera;
    rp_bytes journal;
    rp_bytes filmed;   // by the camera, and not yet compared
    rp_bytes expected; // a chunk of the file's track
    uint32_t compared_size;
    uint32_t next_chunk; // from which to look for more of that
    rp_bytes key_frame;  // filmed at the end of a part, for the next to begin with
};

rp_rerun *rp_rerun_create(rp_verification *result) {
    rp_rerun *rerun = rp_allocate(1, sizeof *rerun);
    rerun->result = result;
    rp_spool_open(&rerun->spool, SPOOL_BYTES);
    rerun->camera.tape.spool = &rerun->spool;
    return rerun;
}

void rp_rerun_destroy(rp_rerun *rerun) {
    rp_session_destroy(rerun->session);
    rp_replay_games_release(&rerun->games);
    rp_spool_close(&rerun->spool);
    free(rerun->journal.items);
    free(rerun->filmed.items);
    free(rerun->expected.items);
    free(rerun->key_frame.items);
    free(rerun);
}

static void differ(rp_rerun *rerun, rp_replay_difference difference, uint32_t agreed_tick) {
    if (rerun->result->outcome == RP_REPLAY_SAME) {
        rerun->result->outcome = RP_REPLAY_DIFFERS;
        rerun->result->difference = difference;
        rerun->result->agreed_tick = agreed_tick;
    }
}

static bool load_more_track(rp_rerun *rerun) {
    rp_replay_file *file = rerun->file;
    while (rerun->next_chunk < file->chunks.count) {
        uint32_t index = rerun->next_chunk++;
        uint32_t kind = file->chunks.items[index].head.kind;
        if (kind == RP_CHUNK_TRACK || kind == RP_CHUNK_KEY_FRAME) {
            rerun->compared_size = 0;
            return rp_replay_load(file, index, &rerun->expected);
        }
    }
    return false;
}

// Returns how many bytes the file's track had left to compare them with.
static uint32_t compare_track(rp_rerun *rerun, const rp_bytes *filmed) {
    uint32_t done = 0;
    while (done < filmed->count && rerun->file->heading.track == RP_TRACK_VERSION &&
           (rerun->compared_size < rerun->expected.count || load_more_track(rerun))) {
        uint32_t size =
            rp_min_u32(filmed->count - done, rerun->expected.count - rerun->compared_size);
        if (memcmp(filmed->items + done, rerun->expected.items + rerun->compared_size, size) != 0) {
            differ(rerun, RP_DIFFERS_IN_TRACK, rerun->result->tick - (rerun->result->tick > 0));
        }
        done += size;
        rerun->compared_size += size;
    }
    return done;
}

static void compare_film(rp_rerun *rerun) {
    rp_spool_unwind(&rerun->spool, rp_tape_cut(&rerun->camera.tape), &rerun->filmed);
    if (compare_track(rerun, &rerun->filmed) < rerun->filmed.count &&
        rerun->file->heading.track == RP_TRACK_VERSION) {
        differ(rerun, RP_DIFFERS_IN_TRACK, rerun->result->tick - (rerun->result->tick > 0));
    }
}

static void film(rp_rerun *rerun) {
    rp_camera_wish wish = rp_track_camera_film(&rerun->camera, rerun->session);
    compare_film(rerun);
    if (wish != RP_WANTS_NOTHING) {
        rp_track_camera_key_frame(&rerun->camera, rerun->session);
        rp_spool_unwind(&rerun->spool, rp_tape_cut(&rerun->camera.tape), &rerun->key_frame);
        if (compare_track(rerun, &rerun->key_frame) > 0) {
            rerun->key_frame.count = 0;
        }
    }
}

static void drop_packet(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                        size_t size) {
    (void)context, (void)connection, (void)lane, (void)bytes, (void)size;
}

static void drop_closing(void *context, uint32_t connection, rp_close_reason reason) {
    (void)context, (void)connection, (void)reason;
}

// NULL also if it cannot be run as it was, for lack of a module.
static const rp_replay_game *find_game(rp_rerun *rerun, uint64_t hash) {
    const rp_replay_game *found = rp_replay_find_game(rerun->file, &rerun->games, hash);
    const rp_module_link *lacking = found != NULL ? rp_module_link_lacking(found->game) : NULL;
    if (lacking != NULL) {
        rp_replay_fail(rerun->file,
                       "it was recorded with version %u of the module \"%s\": name a library of "
                       "that version with --module",
                       lacking->version, lacking->name);
        return NULL;
    }
    return found;
}

static const rp_replay_game *load_first_game(rp_rerun *rerun) {
    rp_replay_file *file = rerun->file;
    rp_legend legend = {0};
    const rp_replay_game *game = NULL;
    if (rp_replay_load_legend(file, rp_replay_find(file, RP_CHUNK_STAGE, 0), &legend)) {
        game = find_game(rerun, legend.terms.game_hash);
    }
    rp_legend_release(&legend);
    return game;
}

static bool fail_on_record(rp_rerun *rerun) {
    return rp_replay_fail(rerun->file, "its journal is malformed after tick %u",
                          rerun->result->tick);
}

static bool begin_session(rp_rerun *rerun, const rp_record *record) {
    if (record->kind != RP_JOURNAL_OPTIONS || !rp_journal_read_options(record, &rerun->options)) {
        return fail_on_record(rerun);
    }
    const rp_replay_game *game = load_first_game(rerun);
    if (game == NULL) {
        return false;
    }
    rp_session_options *options = &rerun->options.options;
    options->game = game->game;
    options->bundle = &game->bundle;
    options->outlet = (rp_outlet){.send = drop_packet, .close = drop_closing};
    options->tap = rp_track_camera_tap(&rerun->camera);
    rerun->session = rp_session_create(options);
    film(rerun);
    return true;
}

static void run_tick(rp_rerun *rerun, uint32_t digest) {
    rp_session_tick(rerun->session);
    const rp_world *world = rp_session_world(rerun->session);
    rerun->result->tick = world->stage.tick;
    if (rp_world_digest(world) != digest) {
        differ(rerun, RP_DIFFERS_IN_BODIES, world->stage.tick - 1);
    }
    film(rerun);
}

static void compare_hash(rp_rerun *rerun, uint64_t hash) {
    if (rp_world_hash(rp_session_world(rerun->session)) != hash) {
        differ(rerun, RP_DIFFERS_IN_WORLD, rerun->hashed_tick);
    }
    rerun->hashed_tick = rerun->result->tick;
}

static bool give_order(rp_rerun *rerun, const rp_record *record) {
    uint64_t game_hash;
    rp_order order = rp_journal_read_order(record, &game_hash);
    if (record->kind == RP_JOURNAL_GAME_ORDER) {
        const rp_replay_game *game = find_game(rerun, game_hash);
        if (game == NULL) {
            return false;
        }
        order.game = game->game;
        order.bundle = &game->bundle;
    }
    rp_session_obey(rerun->session, &order);
    return true;
}

static bool deliver(rp_rerun *rerun, const rp_record *record) {
    rp_journal_arrival read;
    if (!rp_journal_read_arrival(record, &read)) {
        return fail_on_record(rerun);
    }
    rp_session_receive(rerun->session, &read.arrival);
    return true;
}

static bool follow_record(rp_rerun *rerun, const rp_record *record) {
    switch (record->kind) {
    case RP_JOURNAL_OPENED:
    case RP_JOURNAL_PACKET:
    case RP_JOURNAL_CLOSED:
        return deliver(rerun, record);
    case RP_JOURNAL_ORDER:
    case RP_JOURNAL_GAME_ORDER:
        return give_order(rerun, record);
    case RP_JOURNAL_TICK:
        run_tick(rerun, record->numbers[0]);
        return true;
    case RP_JOURNAL_HASH:
        compare_hash(rerun, rp_join_halves(record->numbers));
        return true;
    default:
        return fail_on_record(rerun);
    }
}

static bool follow_chunk(rp_rerun *rerun, uint32_t index) {
    if (!rp_replay_load(rerun->file, index, &rerun->journal)) {
        return false;
    }
    rp_record_reader reader = rp_records_in(&rerun->journal);
    for (rp_record record;
         rerun->result->outcome == RP_REPLAY_SAME && rp_record_read(&reader, &record);) {
        if (!(rerun->session == NULL ? begin_session : follow_record)(rerun, &record)) {
            return false;
        }
    }
    return !reader.has_failed || fail_on_record(rerun);
}

// A file that was closed in order has no track that its journal does not account for.
static void compare_ends(rp_rerun *rerun) {
    if (rerun->file->ending > RP_FILE_GOES_ON || rerun->file->heading.track != RP_TRACK_VERSION) {
        return;
    }
    compare_film(rerun);
    while (rerun->compared_size == rerun->expected.count && load_more_track(rerun)) {
    }
    if (rerun->compared_size < rerun->expected.count) {
        differ(rerun, RP_DIFFERS_IN_TRACK, rerun->result->tick);
    }
}

bool rp_rerun_follow(rp_rerun *rerun, rp_replay_file *file) {
    rerun->file = file;
    rerun->next_chunk = 0;
    rerun->compared_size = 0;
    rerun->expected.count = 0;
    compare_track(rerun, &rerun->key_frame);
    rerun->key_frame.count = 0;
    for (uint32_t index = rp_replay_find(file, RP_CHUNK_JOURNAL, 0);
         index < file->chunks.count && rerun->result->outcome == RP_REPLAY_SAME;
         index = rp_replay_find(file, RP_CHUNK_JOURNAL, index + 1)) {
        if (!follow_chunk(rerun, index)) {
            return false;
        }
    }
    compare_ends(rerun);
    return true;
}
