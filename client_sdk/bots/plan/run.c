#include "run.h"

#include "clock.h"

// Late in each second, so that a reading covers the second that it is noted in.
static const double scrape_offset_seconds = 0.9;
static const double longest_wait_for_metrics_seconds = 0.25;

static const struct {
    rp_tally_entry entry;
    rp_total total;
} tallied_totals[] = {
    {RP_TALLY_BYTES_DOWN, RP_TOTAL_BYTES_DOWN},
    {RP_TALLY_BYTES_UP, RP_TOTAL_BYTES_UP},
    {RP_TALLY_SNAPSHOTS, RP_TOTAL_SNAPSHOTS},
    {RP_TALLY_SNAPSHOTS_LOST, RP_TOTAL_SNAPSHOTS_LOST},
    {RP_TALLY_TICKS, RP_TOTAL_TICKS},
    {RP_TALLY_CORRECTIONS, RP_TOTAL_CORRECTIONS},
    {RP_TALLY_ACTIVATIONS, RP_TOTAL_ACTIVATIONS},
    {RP_TALLY_CONFIRMED, RP_TOTAL_CONFIRMED},
    {RP_TALLY_REJECTED, RP_TOTAL_REJECTED},
    {RP_TALLY_HITS, RP_TOTAL_HITS},
    {RP_TALLY_DEATHS, RP_TOTAL_DEATHS},
};

// They stay blocked, and are only ever taken while waiting, so a report is never cut short. That
// must be so before any thread starts.
static void block_stop_signals(sigset_t *signals) {
    sigemptyset(signals);
    sigaddset(signals, SIGINT);
    sigaddset(signals, SIGTERM);
    sigprocmask(SIG_BLOCK, signals, NULL);
}

static void wait_until(rp_load_run *run, double deadline) {
    double seconds = fmax(deadline - rp_bots_now(), 0);
    struct timespec pause = {(time_t)seconds, (long)(fmod(seconds, 1) * 1e9)};
    run->is_interrupted |= sigtimedwait(&run->stop_signals, NULL, &pause) > 0;
}

bool rp_load_run_open(rp_load_run *run, const rp_load_plan *plan, uint32_t players) {
    *run = (rp_load_run){.plan = plan};
    block_stop_signals(&run->stop_signals);
    run->entry = rp_bots_entry_open(plan);
    run->fleet = rp_fleet_create(plan, players, run->entry, &run->record);
    return run->entry != NULL && rp_scraper_open(&run->scraper, plan);
}

void rp_load_run_close(rp_load_run *run) {
    rp_scraper_close(&run->scraper);
    rp_bots_entry_close(run->entry);
    rp_fleet_destroy(run->fleet);
    rp_load_record_release(&run->record);
}

static void begin_record(rp_load_run *run, double start) {
    const rp_load_plan *plan = run->plan;
    rp_load_record_begin(&run->record, &(rp_load_record_options){.plan_name = plan->name,
                                                                 .plan_digest = plan->digest,
                                                                 .shard_index = plan->shard,
                                                                 .shard_count = plan->shard_count,
                                                                 .began_at = (uint64_t)start});
    rp_report known_sound = {0};
    for (uint32_t index = 0; index < plan->thresholds.count; index++) {
        rp_load_record_add_threshold(&run->record, plan->thresholds.items[index].text,
                                     (rp_place){plan->name, 1, 1}, &known_sound);
    }
    rp_report_release(&known_sound);
}

void rp_load_run_begin(rp_load_run *run, double start) {
    double date = rp_clock_seconds(CLOCK_REALTIME);
    run->has_fixed_start = start > 0;
    start = run->has_fixed_start ? start : date;
    run->began_at = rp_bots_now() + (start - date);
    begin_record(run, fmax(start, date));
    while (!run->is_interrupted && rp_bots_now() < run->began_at) {
        wait_until(run, run->began_at);
    }
    run->stage_due_at = run->began_at;
    run->arrived_at = rp_bots_now();
    run->round_due_at = run->arrived_at;
    run->scrape_due_at = run->began_at + scrape_offset_seconds;
    run->recorded_cpu_seconds = rp_clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    rp_scraper_ask(&run->scraper);
}

// The count of lost snapshots may fall, when one comes late.
static void record_totals(rp_load_run *run) {
    for (size_t index = 0; index < RP_COUNT_OF(tallied_totals); index++) {
        rp_tally_entry entry = tallied_totals[index].entry;
        double more = run->fleet->commons.tally.of[entry] - run->recorded_tally.of[entry];
        if (more > 0) {
            rp_load_record_count(&run->record, tallied_totals[index].total, (uint64_t)more);
            run->recorded_tally.of[entry] += more;
        }
    }
    double cpu_seconds = rp_clock_seconds(CLOCK_PROCESS_CPUTIME_ID);
    rp_load_record_count(&run->record, RP_TOTAL_TOOL_CPU_US,
                         (uint64_t)round((cpu_seconds - run->recorded_cpu_seconds) * 1e6));
    run->recorded_cpu_seconds = cpu_seconds;
}

static void play_round(rp_load_run *run) {
    rp_fleet_update(run->fleet);
    record_totals(run);
    rp_load_record_players(&run->record, run->fleet->commons.in_phase[RP_BOT_PLAYING]);
    rp_scraper_collect(&run->scraper, &run->record);
    double now = rp_bots_now();
    if (now >= run->scrape_due_at) {
        rp_scraper_ask(&run->scraper);
        run->scrape_due_at += floor(now - run->scrape_due_at) + 1;
    }
    rp_progress_line_update(&run->progress, run->fleet);
    run->round_due_at = fmax(run->round_due_at + rp_fleet_round_seconds(run->fleet), now);
    wait_until(run, run->round_due_at);
}

static bool can_go_on(const rp_load_run *run) {
    return !run->is_interrupted && !rp_fleet_found_nobody(run->fleet);
}

static bool has_ended_by_itself(const rp_load_run *run, const rp_load_plan_stage *stage) {
    const rp_bot_commons *commons = &run->fleet->commons;
    if (stage->seconds == 0) {
        return rp_fleet_has_tried_all(run->fleet);
    }
    bool is_deserted = isinf(run->plan->absence_seconds) && commons->in_phase[RP_BOT_PLAYING] == 0;
    return is_deserted || (stage->matches > 0 && commons->ended_matches >= stage->matches);
}

// Leaves come evenly, and the shards take turns.
static uint64_t leaves_due(const rp_load_plan *plan, const rp_load_plan_stage *stage,
                           double seconds) {
    uint64_t in_all = (uint64_t)round(stage->leaves_per_minute * fmax(seconds, 0) / 60);
    return (in_all + plan->shard_count - 1 - plan->shard) / plan->shard_count;
}

static void churn(rp_load_run *run, const rp_load_plan_stage *stage, double now, uint64_t *leaves) {
    for (; *leaves < leaves_due(run->plan, stage, now - run->stage_due_at); ++*leaves) {
        rp_fleet_churn(run->fleet, now);
    }
}

// So that each stage has the ticks that the servers ran in it.
static void await_metrics(rp_load_run *run) {
    rp_scraper_ask(&run->scraper);
    double deadline = rp_bots_now() + longest_wait_for_metrics_seconds;
    while (run->scraper.awaited_count > 0 && rp_bots_now() < deadline) {
        play_round(run);
    }
}

static void count_missing(rp_load_run *run) {
    const rp_fleet *fleet = run->fleet;
    for (uint32_t count = fleet->commons.in_phase[RP_BOT_PLAYING]; count < fleet->wanted_count;
         count++) {
        rp_load_record_count(&run->record, RP_TOTAL_FAILED, 1);
        rp_load_record_trouble(&run->record, "was not in when a try began");
    }
}

// It downloads and compiles the game, which would otherwise eat into a short ramp.
static void await_first_bot(rp_load_run *run, const rp_load_plan_stage *stage) {
    rp_fleet_want(run->fleet, rp_load_plan_players_at(stage, 0), rp_bots_now());
    while (can_go_on(run) && run->fleet->wanted_count > 0 && !run->fleet->bots[0].has_tried) {
        play_round(run);
    }
    run->began_at = rp_bots_now();
    run->stage_due_at = run->began_at;
    run->scrape_due_at = run->began_at + scrape_offset_seconds;
}

// A stage's end is reckoned from when it was due, so shards stay in step and nothing drifts.
static void play_stage(rp_load_run *run, const rp_load_plan_stage *stage) {
    const double last_instant_seconds = 0.001; // which is still in the stage's last second
    double began_at = run->stage_due_at;
    double ends_at = stage->seconds > 0 ? began_at + stage->seconds : INFINITY;
    double now = rp_bots_now();
    uint64_t leaves = leaves_due(run->plan, stage, run->arrived_at - began_at);
    while (can_go_on(run) && now < ends_at) {
        rp_load_record_advance(&run->record,
                               fmin(now, ends_at - last_instant_seconds) - run->began_at);
        rp_fleet_want(run->fleet, rp_load_plan_players_at(stage, now - began_at), now);
        churn(run, stage, now, &leaves);
        play_round(run);
        now = rp_bots_now();
        ends_at = has_ended_by_itself(run, stage) ? now : ends_at;
    }
    churn(run, stage, fmin(now, ends_at), &leaves);
    run->stage_due_at = fmin(now, ends_at);
    rp_load_record_advance(&run->record, run->stage_due_at - last_instant_seconds - run->began_at);
}

bool rp_load_run_stage(rp_load_run *run, const rp_load_plan_stage *stage) {
    if (run->record.stages.count > 0) {
        rp_load_record_advance(&run->record, run->stage_due_at - run->began_at);
    }
    rp_load_record_begin_stage(&run->record, stage->name);
    if (run->record.stages.count == 1 && !run->has_fixed_start) {
        await_first_bot(run, stage);
    }
    if (stage->needs_all) {
        count_missing(run);
    }
    play_stage(run, stage);
    await_metrics(run);
    return can_go_on(run);
}

bool rp_load_run_stages(rp_load_run *run) {
    bool goes_on = true;
    for (uint32_t index = 0; goes_on && index < run->plan->stages.count; index++) {
        goes_on = rp_load_run_stage(run, &run->plan->stages.items[index]);
    }
    return goes_on;
}

void rp_load_run_end(rp_load_run *run) {
    rp_progress_line_clear(&run->progress);
    rp_fleet_disband(run->fleet, rp_bots_now());
    record_totals(run);
    rp_load_record_end(&run->record, run->is_interrupted);
}
