// The sample game with 1,000 players, with 100 at the same density, and with 10 at 128 Hz.
#include "cli/bench_players.h"

#include "cli/bench.h"
#include "cli/opened_game.h"
#include "cli/throng.h"
#include "host/heap.h"

#include <stdlib.h>

enum {
    JOINING_SECONDS = 2,
    WARMING_SECONDS = 8, // until the first deaths have been followed by new lives
    TIMED_SECONDS = 20,
    THRONG_TICK_RATE = 30,
    SQUAD_TICK_RATE = 128,
    SQUAD_PLAYERS = 10,
    MOST_TIMED_TICKS = TIMED_SECONDS * SQUAD_TICK_RATE,
};

static const char *const heroes[] = {"knight", "duelist", "mage",    "breaker",
                                     "rogue",  "lancer",  "brawler", "gunslinger"};

// One session that is being measured.
typedef struct {
    rp_throng *throng;
    rp_match_figures *figures;
    uint32_t tick_count;
    double times[MOST_TIMED_TICKS];
} trial;

static double time_tick(rp_throng *throng) {
    rp_throng_play(throng);
    double start = rp_bench_seconds();
    rp_throng_serve(throng);
    return rp_bench_seconds() - start;
}

static trial *begin_trial(rp_session_options options, uint32_t haste, rp_match_figures *figures) {
    trial *self = rp_allocate(1, sizeof *self);
    double before = rp_bench_resident_bytes();
    self->throng = rp_throng_create(options, heroes, RP_COUNT_OF(heroes));
    self->figures = figures;
    *figures = (rp_match_figures){.players = options.max_players, .least_seen = UINT32_MAX};
    uint32_t seconds = JOINING_SECONDS + WARMING_SECONDS / haste;
    for (uint32_t tick = 0; tick < seconds * options.tick_rate; tick++) {
        figures->joining_seconds = fmax(figures->joining_seconds, time_tick(self->throng));
    }
    figures->resident_bytes = (rp_bench_resident_bytes() - before) / figures->players;
    figures->dropped = rp_throng_count(self->throng).dropped;
    return self;
}

static void note_second(trial *self, uint32_t seconds) {
    rp_match_figures *figures = self->figures;
    rp_throng_counts counts = rp_throng_count(self->throng);
    rp_throng_sight sight = rp_throng_look(self->throng);
    double share = 1.0 / seconds / figures->players;
    figures->hits += counts.hits * share;
    figures->deaths += counts.deaths * share;
    figures->metres += counts.metres * share;
    figures->bytes += counts.bytes * share;
    figures->most_bytes = fmax(figures->most_bytes, counts.most_bytes);
    figures->dropped += counts.dropped;
    figures->least_seen = rp_min_u32(figures->least_seen, sight.least);
    figures->mean_seen += sight.mean / seconds;
}

static void end_trial(trial *self) {
    for (uint32_t tick = 0; tick < self->tick_count; tick++) {
        self->figures->tick_seconds += self->times[tick] / self->tick_count;
    }
    self->figures->slow_tick_seconds = rp_bench_99th_percentile(self->times, self->tick_count);
    rp_throng_destroy(self->throng);
    free(self);
}

// They take turns a second at a time, so that a change in the machine's load slows all alike.
static void run_trials(trial *const *trials, uint32_t count, uint32_t seconds) {
    for (uint32_t turn = 0; turn < seconds * count; turn++) {
        trial *self = trials[turn % count];
        for (uint32_t left = rp_session_tick_rate(rp_throng_session(self->throng)); left > 0;
             left--) {
            self->times[self->tick_count++] = time_tick(self->throng);
        }
        note_second(self, seconds);
    }
    for (uint32_t index = 0; index < count; index++) {
        end_trial(trials[index]);
    }
}

static void measure(rp_session_options options, uint32_t haste, rp_players_figures *figures) {
    trial *trials[3];
    options.tick_rate = THRONG_TICK_RATE;
    options.level = "ringway";
    options.max_players = 1000;
    trials[0] = begin_trial(options, haste, &figures->thousand);
    options.level = "ringway_tenth";
    options.max_players = 100;
    trials[1] = begin_trial(options, haste, &figures->hundred);
    options.tick_rate = SQUAD_TICK_RATE;
    options.level = "arena";
    options.max_players = SQUAD_PLAYERS;
    trials[2] = begin_trial(options, haste, &figures->ten);
    run_trials(trials, RP_COUNT_OF(trials), TIMED_SECONDS / haste);
}

bool rp_bench_players(uint32_t haste, rp_players_figures *figures) {
    rp_opened_game sample = rp_open_game(NULL, NULL);
    rp_bundle bundle = rp_files_pack(&sample.files);
    rp_heap_stay_lazy();
    bool is_loaded = sample.game != NULL;
    if (is_loaded) {
        measure((rp_session_options){.game = sample.game, .bundle = &bundle}, haste, figures);
    }
    free(bundle.bytes);
    rp_close_game(&sample);
    return is_loaded;
}
