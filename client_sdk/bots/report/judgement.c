#include "report/judgement.h"

#include <math.h>
#include <string.h>

// Of the seconds whose last millisecond is in the stage. A stage that is too short to have any
// takes the second that it is in, and the last stage also takes the second in which the run ended.
static uint32_t most_players(const rp_load_record *record, uint32_t number) {
    const rp_load_stage *stage = &record->stages.items[number];
    uint32_t first = (stage->start_ms + 1) / 1000;
    uint32_t end = (stage->end_ms + 1) / 1000;
    if (first == end) {
        first = stage->end_ms / 1000;
        end = first + 1;
    } else if (number == record->stages.count - 1) {
        end = record->timeline.count;
    }
    uint32_t most = 0;
    for (uint32_t second = first; second < end && second < record->timeline.count; second++) {
        uint32_t players = record->timeline.items[second].players;
        most = players > most ? players : most;
    }
    return most;
}

static void add_stage(rp_overview *overview, const rp_load_record *record, uint32_t number) {
    const rp_load_stage *stage = &record->stages.items[number];
    uint32_t players = most_players(record, number);
    overview->players = players > overview->players ? players : overview->players;
    overview->seconds += (stage->end_ms - stage->start_ms) / 1000.0;
    overview->was_tool_late |= stage->late_shards > 0;
    rp_period_merge(&overview->period, &stage->period);
    for (uint32_t index = 0; index < record->servers.count; index++) {
        const rp_load_server *server = &record->servers.items[index];
        for (uint32_t reading = 0; reading < server->readings.count; reading++) {
            if (server->readings.items[reading].stage == number) {
                rp_period_merge(&overview->period, &server->readings.items[reading].period);
            }
        }
    }
}

static rp_overview overview_of(const rp_load_record *record, const char *name, bool takes_late) {
    rp_overview overview = {0};
    for (uint32_t index = 0; index < record->stages.count; index++) {
        const rp_load_stage *stage = &record->stages.items[index];
        if ((name == NULL || strcmp(stage->name, name) == 0) &&
            (takes_late || stage->late_shards == 0)) {
            add_stage(&overview, record, index);
        }
    }
    return overview;
}

rp_overview rp_overview_of_named(const rp_load_record *record, const char *name) {
    return overview_of(record, name, true);
}

rp_overview rp_overview_of_run(const rp_load_record *record) {
    return rp_overview_of_named(record, NULL);
}

rp_overview rp_overview_of_stage(const rp_load_record *record, uint32_t stage) {
    rp_overview overview = {0};
    add_stage(&overview, record, stage);
    return overview;
}

double rp_overview_cores(const rp_overview *overview, rp_total cpu_time) {
    double seconds = (double)overview->period.totals[cpu_time] / 1e6;
    return seconds > 0 && overview->seconds > 0 ? seconds / overview->seconds : (double)NAN;
}

// A stage that never ran had no drops, but that is no reason to pass.
static rp_judgement judge(const rp_threshold *threshold, const rp_overview *overview) {
    double value = overview->seconds > 0
                       ? rp_threshold_value(threshold, &overview->period, overview->players)
                       : (double)NAN;
    rp_judgement judgement = {.threshold = threshold, .value = value};
    if (!rp_threshold_is_kept(threshold, value)) {
        bool is_in_doubt =
            overview->was_tool_late && rp_threshold_is_timed(threshold) && !isnan(value);
        judgement.verdict = is_in_doubt ? RP_VERDICT_INCONCLUSIVE : RP_VERDICT_FAILED;
    }
    return judgement;
}

rp_judgement rp_judge_step(const rp_load_record *record, const rp_load_step *step) {
    rp_overview overview = rp_overview_of_stage(record, step->stage);
    rp_judgement worst = {.value = NAN};
    for (uint32_t index = 0; index < record->thresholds.count; index++) {
        rp_judgement judgement = judge(&record->thresholds.items[index], &overview);
        if (judgement.verdict > worst.verdict) {
            worst = judgement;
        }
    }
    // A late tool sent less than so many players would have, so passing proves nothing.
    if (worst.verdict == RP_VERDICT_PASSED && overview.was_tool_late) {
        worst.verdict = RP_VERDICT_INCONCLUSIVE;
    }
    rp_period_release(&overview.period);
    return worst;
}

const rp_load_step *rp_best_step(const rp_load_record *record) {
    const rp_load_step *best = NULL;
    for (uint32_t index = 0; index < record->steps.count; index++) {
        const rp_load_step *step = &record->steps.items[index];
        if ((best == NULL || step->players > best->players) &&
            rp_judge_step(record, step).verdict == RP_VERDICT_PASSED) {
            best = step;
        }
    }
    return best;
}

const rp_load_step *rp_deciding_step(const rp_load_record *record) {
    const rp_load_step *best = rp_best_step(record);
    if (best != NULL || record->steps.count == 0) {
        return best;
    }
    const rp_load_step *smallest = &record->steps.items[0];
    for (uint32_t index = 1; index < record->steps.count; index++) {
        if (record->steps.items[index].players < smallest->players) {
            smallest = &record->steps.items[index];
        }
    }
    return smallest;
}

// A late tool in one stage is no excuse for a miss that the other stages show too.
static bool is_missed_on_time(const rp_load_record *record, const rp_threshold *threshold) {
    rp_overview punctual = overview_of(record, threshold->stage, false);
    rp_judgement judgement = judge(threshold, &punctual);
    rp_period_release(&punctual.period);
    return judgement.verdict == RP_VERDICT_FAILED && !isnan(judgement.value);
}

// What is missing may have held the drops. A shard that was never merged answers only for itself.
static bool is_whole(const rp_load_record *record) {
    for (uint32_t index = 0; index < record->shards.count; index++) {
        if (record->shards.items[index].was_interrupted) {
            return false;
        }
    }
    return !record->was_merged || record->shards.count == record->shard_count;
}

rp_judgement rp_judge_threshold(const rp_load_record *record, const rp_threshold *threshold) {
    rp_overview overview = record->steps.count > 0
                               ? rp_overview_of_stage(record, rp_deciding_step(record)->stage)
                               : rp_overview_of_named(record, threshold->stage);
    rp_judgement judgement = judge(threshold, &overview);
    rp_period_release(&overview.period);
    if (judgement.verdict == RP_VERDICT_INCONCLUSIVE && record->steps.count == 0 &&
        is_missed_on_time(record, threshold)) {
        judgement.verdict = RP_VERDICT_FAILED;
    }
    if (isnan(judgement.value) && !is_whole(record)) {
        judgement.verdict = RP_VERDICT_INCONCLUSIVE;
    }
    return judgement;
}

static rp_run_verdict worse_of(rp_run_verdict first, rp_run_verdict second) {
    return first > second ? first : second;
}

rp_run_verdict rp_judge_run(const rp_load_record *record) {
    rp_run_verdict worst = is_whole(record) ? RP_VERDICT_PASSED : RP_VERDICT_INCONCLUSIVE;
    if (record->steps.count > 0) {
        return worse_of(worst, rp_judge_step(record, rp_deciding_step(record)).verdict);
    }
    for (uint32_t index = 0; index < record->thresholds.count; index++) {
        worst =
            worse_of(worst, rp_judge_threshold(record, &record->thresholds.items[index]).verdict);
    }
    return worst;
}

const char *rp_verdict_name(rp_run_verdict verdict) {
    static const char *const names[] = {[RP_VERDICT_PASSED] = "passed",
                                        [RP_VERDICT_INCONCLUSIVE] = "inconclusive",
                                        [RP_VERDICT_FAILED] = "failed"};
    return names[verdict];
}

int rp_verdict_exit_status(rp_run_verdict verdict) {
    static const int statuses[] = {
        [RP_VERDICT_PASSED] = 0, [RP_VERDICT_INCONCLUSIVE] = 3, [RP_VERDICT_FAILED] = 1};
    return statuses[verdict];
}
