// Many small sessions of the sample game. Bots first play a few of them for real, and what they
// send is taped. The measured sessions are fed those tapes: being deterministic, they play the same
// matches, but no client shares the caches or the memory. Each is recorded, as a host does.
#include "bots/mind.h"
#include "cli/bench.h"
#include "cli/opened_game.h"
#include "command/output.h"
#include "host/heap.h"
#include "replay/recorder.h"
#include "replay/shelf.h"

#include <stdlib.h>
#include <unistd.h>

enum {
    SESSIONS = 100,
    PLAYERS = 10,
    TAPES = 10,
    TICK_RATE = 60,
    WARMING_TICKS = 5 * TICK_RATE,
    TIMED_TICKS = 10 * TICK_RATE,
    // Sessions with the same tape are this far apart in it, so that none repeats another's
    // branches.
    STAGGER_TICKS = 7,
    TAPE_TICKS = WARMING_TICKS + TIMED_TICKS + STAGGER_TICKS * SESSIONS / TAPES,
};

typedef struct {
    rp_session_options options;
    rp_arena arena;
    RP_LIST(rp_arrival) arrivals;
    uint32_t ends[TAPE_TICKS]; // of each tick's arrivals
    uint64_t hash;             // of the world at the end
} tape;

typedef struct {
    const tape *tape;
    rp_session *session;
    rp_recorder *recorder;
    uint32_t tick;
    uint32_t next_arrival;
} playback;

static void record_arrival(void *context, const rp_arrival *arrival) {
    tape *self = context;
    *RP_LIST_PUSH(self->arrivals) = rp_arrival_copy(&self->arena, arrival);
}

static void play_bot(rp_mind *mind, rp_client *client, double now) {
    for (rp_event event; rp_client_poll(client, &event);) {
        rp_mind_notice(mind, &event);
    }
    if (rp_client_connection(client) == RP_PLAYING) {
        rp_mind_play(mind, client, now);
    }
}

static void record(tape *self, rp_lore *lore) {
    const rp_impairment link = {.size = sizeof link, .round_trip_seconds = 0.06};
    rp_rehearsal *rehearsal = rp_rehearsal_create(&self->options);
    rp_rehearsal_tap(rehearsal, record_arrival, self);
    rp_client *clients[PLAYERS];
    rp_mind *minds = rp_allocate(PLAYERS, sizeof *minds);
    for (uint32_t bot = 0; bot < PLAYERS; bot++) {
        clients[bot] = rp_rehearsal_join(rehearsal, "bot", &link);
        minds[bot] = (rp_mind){.dice = {self->options.seed * PLAYERS + bot}, .hands.lore = lore};
    }
    for (uint32_t tick = 0; tick < TAPE_TICKS; tick++) {
        for (uint32_t bot = 0; bot < PLAYERS; bot++) {
            play_bot(&minds[bot], clients[bot], (double)tick / TICK_RATE);
        }
        rp_bench_tick(rehearsal);
        self->ends[tick] = self->arrivals.count;
    }
    self->hash = rp_world_hash(rp_session_world(rp_rehearsal_session(rehearsal)));
    self->options = *rp_rehearsal_options(rehearsal);
    rp_rehearsal_destroy(rehearsal);
    free(minds);
}

static void count_packet(void *context, uint32_t connection, rp_lane lane, const uint8_t *bytes,
                         size_t size) {
    (void)connection;
    (void)bytes;
    rp_sessions_figures *figures = context;
    figures->snapshots += lane == RP_LANE_STATE;
    figures->bytes += (double)size;
}

static void count_closing(void *context, uint32_t connection, rp_close_reason reason) {
    (void)connection;
    (void)reason;
    ((rp_sessions_figures *)context)->dropped++;
}

static void count_hit(void *context, const rp_notice *notice) {
    ((rp_sessions_figures *)context)->hits += notice->kind == RP_NOTICE_HIT;
}

static void advance(playback *self) {
    for (; self->next_arrival < self->tape->ends[self->tick]; self->next_arrival++) {
        const rp_arrival *arrival = &self->tape->arrivals.items[self->next_arrival];
        rp_recorder_arrival(self->recorder, arrival);
        rp_session_receive(self->session, arrival);
    }
    rp_session_tick(self->session);
    rp_recorder_tick(self->recorder);
    self->tick++;
}

static playback begin_playback(const tape *played, uint32_t ticks, rp_archive *archive,
                               rp_sessions_figures *figures) {
    rp_session_options options = played->options;
    options.outlet = (rp_outlet){figures, count_packet, count_closing};
    options.context = figures;
    options.notice = count_hit;
    rp_game_loan game = {.game = options.game, .bundle = options.bundle};
    playback self = {.tape = played,
                     .recorder = rp_recorder_begin(archive, "bench", &options, game)};
    self.session = rp_session_create(&options);
    rp_recorder_watch(self.recorder, self.session);
    while (self.tick < ticks) {
        advance(&self);
    }
    return self;
}

// With the thread that writes the replays.
static double process_seconds(void) {
    return (double)clock() / CLOCKS_PER_SEC;
}

static void time_playbacks(playback *playbacks, uint32_t count, rp_sessions_figures *figures) {
    const double seconds = (double)TIMED_TICKS / TICK_RATE;
    *figures = (rp_sessions_figures){.sessions = count, .dropped = figures->dropped};
    double start = process_seconds();
    for (uint32_t tick = 0; tick < TIMED_TICKS; tick++) {
        for (playback *next = playbacks; next < playbacks + count; next++) {
            advance(next);
        }
    }
    figures->cores = (process_seconds() - start) / seconds;
    figures->tick_seconds = figures->cores / count / TICK_RATE;
    figures->snapshots /= seconds * count * PLAYERS;
    figures->bytes /= seconds * count * PLAYERS;
    figures->hits /= seconds * count * PLAYERS;
}

// Returns whether it ended as the session with the real bots did.
static bool finish_playback(playback *self) {
    while (self->tick < TAPE_TICKS) {
        advance(self);
    }
    bool is_faithful = rp_world_hash(rp_session_world(self->session)) == self->tape->hash;
    rp_recorder_end(self->recorder);
    rp_session_destroy(self->session);
    return is_faithful;
}

static rp_sessions_figures measure(const tape *tapes, uint32_t tape_count, rp_archive *archive) {
    const uint32_t count = tape_count * (SESSIONS / TAPES);
    rp_sessions_figures running = {0};
    playback playbacks[SESSIONS];
    double before = rp_bench_resident_bytes();
    for (uint32_t index = 0; index < count; index++) {
        uint32_t ticks = WARMING_TICKS + index / tape_count * STAGGER_TICKS;
        playbacks[index] = begin_playback(&tapes[index % tape_count], ticks, archive, &running);
    }
    time_playbacks(playbacks, count, &running);
    rp_sessions_figures figures = running;
    figures.bytes_for_session = (rp_bench_resident_bytes() - before) / count;
    for (uint32_t index = 0; index < count; index++) {
        figures.faithful_sessions += finish_playback(&playbacks[index]);
    }
    return figures;
}

static void report_replay(void *context, bool is_failure, const char *session, const char *text) {
    (void)context;
    (void)session;
    if (is_failure) {
        rp_complain("%s", text);
    }
}

// A shelf without any room deletes every replay.
static void remove_replays(const char *folder) {
    rp_shelf shelf;
    if (rp_shelf_open(&shelf, folder, 0)) {
        rp_shelf_claim(&shelf, 0);
    }
    rp_shelf_close(&shelf);
    rmdir(folder);
}

static bool measure_with_replays(const tape *tapes, uint32_t tape_count,
                                 rp_sessions_figures *figures) {
    char folder[4096];
    snprintf(folder, sizeof folder, "%s/riposte-bench-XXXXXX",
             getenv("TMPDIR") != NULL ? getenv("TMPDIR") : "/tmp");
    if (mkdtemp(folder) == NULL) {
        rp_complain("cannot make the folder %s, for the sessions' replays", folder);
        return false;
    }
    rp_archive *archive = rp_archive_open(&(rp_archive_options){
        .folder = folder, .cap_bytes = 1 << 30, .queue_bytes = 64 << 20, .report = report_replay});
    bool has_archive = archive != NULL;
    if (has_archive) {
        *figures = measure(tapes, tape_count, archive);
    }
    rp_archive_close(archive);
    remove_replays(folder);
    return has_archive;
}

bool rp_bench_sessions(uint32_t haste, rp_sessions_figures *figures) {
    const uint32_t tape_count = TAPES / haste;
    rp_opened_game sample = rp_open_game(NULL, NULL);
    rp_bundle bundle = rp_files_pack(&sample.files);
    rp_heap_stay_lazy();
    rp_lore *lore = rp_allocate(1, sizeof *lore);
    tape *tapes = rp_allocate(tape_count, sizeof *tapes);
    bool is_loaded = sample.game != NULL;
    for (uint32_t index = 0; is_loaded && index < tape_count; index++) {
        tapes[index].options = (rp_session_options){.game = sample.game,
                                                    .bundle = &bundle,
                                                    .tick_rate = TICK_RATE,
                                                    .max_players = PLAYERS,
                                                    .seed = index};
        record(&tapes[index], lore);
    }
    bool is_measured = is_loaded && measure_with_replays(tapes, tape_count, figures);
    for (uint32_t index = 0; index < tape_count; index++) {
        rp_arena_release(&tapes[index].arena);
        free(tapes[index].arrivals.items);
    }
    free(tapes);
    free(lore);
    free(bundle.bytes);
    rp_close_game(&sample);
    return is_measured;
}
