// What a running scenario prints: failures, faults and the trace.
#include "content/text.h"
#include "scenario/run.h"

#include <stdlib.h>

// A fault may repeat in every tick.
enum { MAX_PRINTED_FAULTS = 10 };

static double seconds_of(const rp_run *run) {
    return (double)run->ticks / run->plan->tick_rate;
}

static void print_line(const rp_run *run, const char *line) {
    rp_text text = {0};
    rp_text_add_escaped(&text, line, "");
    fprintf(run->out, "%s\n", text.items);
    free(text.items);
}

static void print_at(rp_run *run, rp_place place, const char *message) {
    print_line(run, rp_arena_format(&run->arena, "%s:%u:%u: at %.3f s: %s", place.file, place.line,
                                    place.column, seconds_of(run), message));
}

void rp_run_fail(rp_run *run, rp_place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    print_at(run, place, rp_arena_format_list(&run->arena, format, arguments));
    va_end(arguments);
    run->has_failed = true;
}

void rp_run_trace(rp_run *run, const char *format, ...) {
    if (!run->is_tracing) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    fprintf(run->out, "  tick %-5u %7.3f s  ", run->ticks, seconds_of(run));
    print_line(run, rp_arena_format_list(&run->arena, format, arguments));
    va_end(arguments);
}

const char *rp_run_describe(rp_run *run, rp_verdict verdict) {
    const rp_rules *rules = &run->game->rules;
    const char *answer = rp_answer_name(verdict.answer);
    uint16_t id = verdict.culprit;
    switch (verdict.blame) {
    case RP_BLAME_TAG:
        return rp_arena_format(&run->arena, "%s (the tag %s)", answer, rules->tags[id].name);
    case RP_BLAME_ABILITY:
        return rp_arena_format(&run->arena, "%s (the ability %s)", answer,
                               rules->abilities[id].name);
    case RP_BLAME_EFFECT:
        return rp_arena_format(&run->arena, "%s (the effect %s)", answer, rules->effects[id].name);
    case RP_BLAME_ATTRIBUTE:
        return rp_arena_format(&run->arena, "%s (%s)", answer, rules->attributes[id].name);
    case RP_BLAME_CONDITION:
        return rp_arena_format(&run->arena, "%s (activate_if)", answer);
    default:
        return answer;
    }
}

static void hear_cue(rp_run *run, const rp_notice *cue, rp_cue_phase phase) {
    rp_run_count(run, cue->actor, (rp_tally_key){RP_CHECK_CUES, RP_NONE, cue->subject, phase});
    if (run->is_tracing) {
        rp_run_trace(run, "%s: cue %s: %s, magnitude %g", rp_run_name_of(run, cue->actor),
                     run->game->rules.tags[cue->subject].name, rp_cue_counts_shape.keys[phase],
                     (double)cue->magnitude);
    }
}

// Those of bodies that have no role are printed as if they were all one's.
static void hear_fault(rp_run *run, rp_actor_id actor, const char *text) {
    const char *kept =
        rp_arena_format(&run->arena, "fault: %s: %s", rp_run_name_of(run, actor), text);
    uint16_t roles[RP_ROLES_OF_ACTOR];
    uint32_t role_count = rp_run_roles_of(run, actor, roles);
    for (uint32_t index = 0; index < role_count; index++) {
        *RP_LIST_PUSH(run->cast[roles[index]].faults) = kept + strlen(kept) - strlen(text);
    }
    uint32_t count = role_count > 0 ? run->cast[roles[0]].faults.count : ++run->stray_faults;
    if (run->is_tracing || count <= MAX_PRINTED_FAULTS) {
        print_at(run, run->place, kept);
    }
}

static void trace_notice(rp_run *run, const char *who, const rp_notice *notice) {
    const rp_rules *rules = &run->game->rules;
    if (notice->kind == RP_NOTICE_ACTIVATION || notice->kind == RP_NOTICE_ABILITY_ENDED) {
        bool has_ended = notice->kind == RP_NOTICE_ABILITY_ENDED;
        rp_run_trace(run, "%s: ability %s: %s", who, rules->abilities[notice->subject].name,
                     has_ended ? notice->text : rp_run_describe(run, notice->verdict));
    } else if (notice->kind == RP_NOTICE_EFFECT) {
        rp_run_trace(run, "%s: effect %s: %s", who, rules->effects[notice->subject].name,
                     notice->text);
    } else if (notice->kind == RP_NOTICE_EVENT) {
        rp_run_trace(run, "%s: event %s: %s", who, rules->tags[notice->subject].name, notice->text);
    }
}

void rp_run_hear(void *context, const rp_notice *notice) {
    rp_run *run = context;
    if (run->coverage != NULL) {
        rp_coverage_hear(run->coverage, &run->game->rules, notice);
    }
    if (notice->kind == RP_NOTICE_CUE_EXECUTED) {
        hear_cue(run, notice, RP_CUE_EXECUTED);
    } else if (notice->kind == RP_NOTICE_CUE_ADDED) {
        hear_cue(run, notice, RP_CUE_ADDED);
    } else if (notice->kind == RP_NOTICE_CUE_REMOVED) {
        hear_cue(run, notice, RP_CUE_REMOVED);
    } else if (notice->kind == RP_NOTICE_FAULT) {
        hear_fault(run, notice->actor, notice->text);
    } else if (run->is_tracing) {
        trace_notice(run, rp_run_name_of(run, notice->actor), notice);
    }
}

void rp_run_hear_news(void *context, const rp_news *news) {
    rp_run *run = context;
    if (news->kind == RP_NEWS_CUE_EXECUTED && news->actor == 0) {
        hear_cue(run, &(rp_notice){.subject = news->subject, .magnitude = news->magnitude},
                 RP_CUE_EXECUTED);
    }
    if (news->kind != RP_NEWS_CONTROL) {
        return;
    }
    const char *who = rp_run_name_of(run, news->actor);
    const char *whom = rp_run_name_of(run, news->other);
    if (news->control.kind == RP_CONTROL_NEWS_MOVED) {
        rp_run_trace(run, "%s: takes over from %s", who, whom);
    } else if (news->control.kind == RP_CONTROL_NEWS_USED) {
        rp_run_trace(run, "%s: uses %s", who, whom);
    } else {
        rp_denial denial = news->control.denial;
        rp_run_count(run, news->actor, (rp_tally_key){RP_CHECK_DENIALS, RP_NONE, denial, 0});
        rp_run_trace(run, "%s: denied %s: %s", who, whom, rp_denial_counts_shape.keys[denial - 1]);
    }
}
