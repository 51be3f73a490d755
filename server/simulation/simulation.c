// A run is spells of disturbed play, each followed by a calm in which everything must settle.
#include "game/mode.h"
#include "simulation/ordeal.h"

#include <stdio.h>
#include <stdlib.h>

enum { SPELL_SECONDS = 30, CALM_SECONDS = 8, GRACE_SECONDS = 8, ONE_AGED_RUN_IN = 3 };

const char *rp_tally_name(rp_tally_kind kind) {
    static const char *const names[RP_TALLY_KINDS] = {
        "bad_links",    "partitions",  "drifts",  "stalls", "server_stalls", "resumptions",
        "joins",        "turned_away", "reloads", "faults", "aged_runs",     "states",
        "convergences", "cues",        "costs",   "replays"};
    return names[kind];
}

void rp_ordeal_fail(rp_ordeal *run, const rp_chair *chair, const char *check, const char *format,
                    ...) {
    if (run->result.broken != NULL) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    const char *what = rp_arena_format_list(&run->arena, format, arguments);
    va_end(arguments);
    const char *who =
        chair != NULL ? rp_arena_format(&run->arena, ", player %u", chair->player) : "";
    run->result.broken = check;
    snprintf(run->result.text, sizeof run->result.text, "tick %u%s: %s",
             run->session != NULL ? rp_ordeal_now(run) : 0, who, what);
}

static void hear_notice(void *context, const rp_notice *notice) {
    rp_ordeal *run = context;
    run->result.tallies[RP_TALLY_FAULTS] += notice->kind == RP_NOTICE_FAULT;
    rp_costs_hear(run, notice);
}

static void hear_news(void *context, const rp_news *news) {
    rp_cues_hear_server(context, news);
}

static void hear_snapshots(void *context, const rp_field_totals *ledger) {
    (void)ledger;
    rp_truth_note(context);
    rp_cues_hear_snapshot(context);
}

// NULL, for the game's own choice, is as likely as all the names together.
static const char *choose_name(rp_ordeal *run, const rp_names *names) {
    uint32_t choice = rp_random_below(&run->generator, 2 * names->list.count);
    return choice < names->list.count ? names->list.items[choice].text : NULL;
}

static void open_session(rp_ordeal *run) {
    const rp_game *game = run->edition->game;
    rp_session_options options = {.game = game,
                                  .bundle = &run->edition->bundle,
                                  .max_players = run->options.players,
                                  .grace_seconds = GRACE_SECONDS,
                                  .seed = run->options.seed,
                                  .context = run,
                                  .notice = hear_notice,
                                  .news = hear_news,
                                  .snapshots_sent = hear_snapshots};
    options.mode = game->modes != NULL ? choose_name(run, &game->modes->names) : NULL;
    options.level = choose_name(run, &game->level_names);
    bool is_aged = run->options.seed % ONE_AGED_RUN_IN == 0;
    if (!is_aged) {
        rp_ordeal_prepare_recording(run, &options);
    }
    run->rehearsal = rp_rehearsal_create(&options);
    run->session = rp_rehearsal_session(run->rehearsal);
    run->rate = rp_session_tick_rate(run->session);
    if (is_aged) {
        rp_ordeal_age(run, run->options.seconds * run->rate);
    } else {
        rp_ordeal_begin_recording(run);
    }
}

void rp_ordeal_tick_server(rp_ordeal *run) {
    rp_rehearsal_tick_server(run->rehearsal);
    rp_recorder_tick(run->recorder);
    rp_check_costs(run);
    rp_check_causes(run);
    if (rp_ordeal_now(run) % run->rate == 0) {
        run->result.digest = rp_scramble(run->result.digest + rp_world_hash(run->session->world));
    }
}

static void tick(rp_ordeal *run, bool is_calm) {
    RP_EACH_TAKEN_CHAIR(chair, run) {
        if (rp_chair_play(chair) == NULL) {
            continue;
        }
        run->result.player_seconds += 1.0 / run->rate;
        if (is_calm) {
            rp_monkey_rest(&chair->monkey);
        } else {
            rp_costs_ask(run, chair);
            rp_monkey_play(&chair->monkey);
        }
    }
    rp_rehearsal_tick_clients(run->rehearsal, 1 + rp_random_below(&run->generator, 2));
    RP_EACH_TAKEN_CHAIR(chair, run) {
        rp_chair_review(run, chair);
    }
    rp_ordeal_tick_server(run);
}

static void pass_time(rp_ordeal *run, uint32_t seconds, bool is_calm) {
    uint32_t end = rp_ordeal_now(run) + seconds * run->rate;
    while (rp_ordeal_now(run) < end && run->result.broken == NULL) {
        if (!is_calm) {
            rp_ordeal_disturb(run);
        }
        tick(run, is_calm);
    }
}

static void calm_down(rp_ordeal *run) {
    rp_ordeal_relent(run);
    pass_time(run, CALM_SECONDS - 1, true);
    RP_EACH_TAKEN_CHAIR(chair, run) {
        rp_convergence_prepare(chair);
    }
    pass_time(run, 1, true);
    RP_EACH_TAKEN_CHAIR(chair, run) {
        rp_check_convergence(run, chair);
        rp_check_shown_causes(run, chair);
    }
}

static void play(rp_ordeal *run) {
    run->chair_count = run->options.players + 1;
    run->chairs = RP_ARENA_NEW(&run->arena, rp_chair, run->chair_count);
    for (uint32_t index = 0; index < run->options.players; index++) {
        rp_chair_fill(run, &run->chairs[index]);
    }
    for (uint32_t left = run->options.seconds; left > 0 && run->result.broken == NULL;) {
        uint32_t seconds = rp_min_u32(left, SPELL_SECONDS);
        pass_time(run, seconds, false);
        calm_down(run);
        left -= seconds;
    }
    RP_EACH_TAKEN_CHAIR(chair, run) {
        rp_chair_vacate(run, chair);
    }
}

rp_simulation_result rp_simulate(const rp_simulation_options *options) {
    rp_ordeal *run = rp_allocate(1, sizeof *run);
    run->options = *options;
    run->generator = rp_hash_pair(options->seed, 0);
    if (rp_ordeal_add_edition(run)) {
        open_session(run);
        play(run);
        rp_ordeal_verify_recording(run);
        rp_rehearsal_destroy(run->rehearsal);
    }
    rp_simulation_result result = run->result;
    for (size_t index = 0; index < RP_TRUTH_RING; index++) {
        free(run->truths[index].bodies.items);
    }
    rp_ordeal_release_editions(run);
    rp_arena_release(&run->arena);
    free(run);
    return result;
}
