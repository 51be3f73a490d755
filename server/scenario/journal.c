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

static void hear_cue(rp_run *run, uint16_t role, const rp_notice *cue, rp_cue_phase phase) {
    (*rp_run_cue_count(run, RP_NONE, role, cue->subject, phase))++;
    rp_run_trace(run, "%s: cue %s: %s, magnitude %g", run->plan->roles[role].name,
                 run->game->rules.tags[cue->subject].name, rp_cue_counts_shape.keys[phase],
                 (double)cue->magnitude);
}

static void hear_fault(rp_run *run, uint16_t role, const char *text) {
    rp_cast_member *member = &run->cast[role];
    const char *kept =
        rp_arena_format(&run->arena, "fault: %s: %s", run->plan->roles[role].name, text);
    *RP_LIST_PUSH(member->faults) = kept + strlen(kept) - strlen(text);
    if (run->is_tracing || member->faults.count <= MAX_PRINTED_FAULTS) {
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
    uint16_t role = rp_run_role_of(run, notice->actor);
    if (role == RP_NONE) {
        return;
    }
    if (notice->kind == RP_NOTICE_CUE_EXECUTED) {
        hear_cue(run, role, notice, RP_CUE_EXECUTED);
    } else if (notice->kind == RP_NOTICE_CUE_ADDED) {
        hear_cue(run, role, notice, RP_CUE_ADDED);
    } else if (notice->kind == RP_NOTICE_CUE_REMOVED) {
        hear_cue(run, role, notice, RP_CUE_REMOVED);
    } else if (notice->kind == RP_NOTICE_FAULT) {
        hear_fault(run, role, notice->text);
    } else if (run->is_tracing) {
        trace_notice(run, run->plan->roles[role].name, notice);
    }
}
