// The `say` step, and which line gives way to which. It takes no part in the phases of a tick.
#include "base/hash.h"
#include "character/speech.h"

enum { DEFAULT_EARSHOT_METRES = 6, MAX_EARSHOT_METRES = 100 };

static const rp_line_rule *line_of(const rp_stage *stage, uint32_t number) {
    return &rp_stage_game(stage)->speech->lines[number];
}

uint16_t rp_spoken_line(const rp_stage *stage, const rp_state *state) {
    const rp_voice *voice = rp_voice_of(rp_stage_game(stage), state);
    if (voice == NULL || voice->line == 0) {
        return RP_NONE;
    }
    uint16_t line = voice->line - 1;
    uint32_t end = rp_line_end(line_of(stage, line), voice->began, stage->tick_rate);
    return stage->tick < end ? line : RP_NONE;
}

// Avoids the body's last line. The generator is only read, so speech changes no other draw.
static uint16_t draw_line(const rp_actor *actor, const rp_voice *voice, const rp_remark *remark) {
    uint16_t fresh[RP_MAX_LINE_CHOICES];
    uint32_t count = 0;
    for (uint32_t index = 0; index < remark->lines.count; index++) {
        fresh[count] = remark->lines.items[index];
        count += fresh[count] + 1 != voice->line;
    }
    uint32_t generator = rp_hash_pair(rp_header_of(actor->state)->generator, remark->cause);
    return count > 0 ? fresh[rp_random_below(&generator, count)] : remark->lines.items[0];
}

static bool may_begin(const rp_stage *stage, const rp_state *state, const rp_line_rule *line) {
    if (rp_body_of(state)->is_dead && !line->outlasts_death) {
        return false;
    }
    uint16_t present = rp_spoken_line(stage, state);
    return present == RP_NONE || (line_of(stage, present)->is_interruptible &&
                                  line_of(stage, present)->priority <= line->priority);
}

bool rp_actor_say(rp_stage *stage, rp_actor *actor, const rp_remark *remark) {
    if (remark->lines.count == 0) {
        return false;
    }
    rp_voice *voice = rp_voice_of(rp_stage_game(stage), actor->state);
    uint16_t line = draw_line(actor, voice, remark);
    if (!may_begin(stage, actor->state, line_of(stage, line))) {
        return false;
    }
    *voice = (rp_voice){.line = line + 1,
                        .began = stage->tick,
                        .run = remark->run,
                        .listener = remark->listener != actor->id ? remark->listener : 0,
                        .watched = voice->watched};
    rp_actor_wake(actor);
    return true;
}

void rp_actor_hush(rp_stage *stage, rp_actor *actor) {
    if (rp_spoken_line(stage, actor->state) != RP_NONE) {
        rp_voice *voice = rp_voice_of(rp_stage_game(stage), actor->state);
        *voice = (rp_voice){.watched = voice->watched};
        rp_actor_wake(actor);
    }
}

void rp_actor_fall_silent(rp_stage *stage, rp_actor *actor) {
    uint16_t line = rp_spoken_line(stage, actor->state);
    if (line != RP_NONE && !line_of(stage, line)->outlasts_death) {
        rp_actor_hush(stage, actor);
    }
}

void rp_actor_watch(rp_stage *stage, rp_actor *actor, rp_actor_id watched) {
    rp_voice *voice = rp_voice_of(rp_stage_game(stage), actor->state);
    if (voice != NULL && voice->watched != watched) {
        voice->watched = watched;
        actor->has_news = true;
    }
}

typedef struct {
    rp_ids lines;
    bool is_to_target;
    bool is_while_active;
} saying;

static const void *compile_say(rp_compiler *compiler, const rp_value *step) {
    saying *details = RP_ARENA_NEW(compiler->arena, saying, 1);
    details->lines = rp_compile_lines(compiler, rp_value_member(step, "say"));
    details->is_to_target = rp_compile_recipient(compiler, rp_value_member(step, "to"));
    details->is_while_active =
        rp_expect_flag(compiler->report, rp_value_member(step, "while_active"), false);
    return details;
}

static void run_say(rp_step *step, const void *compiled) {
    const saying *details = compiled;
    rp_remark remark = {.lines = details->lines,
                        .listener = details->is_to_target ? step->target : 0,
                        .run = details->is_while_active ? step->serial : 0,
                        .cause = step->cause};
    bool has_outlived_run = remark.run != 0 && !rp_state_is_running(step->actor->state, remark.run);
    if (!has_outlived_run && step->stage->surroundings != NULL &&
        rp_actor_say(step->stage, step->actor, &remark)) {
        rp_voice_of(rp_stage_game(step->stage), step->actor->state)->cause =
            (uint16_t)(step->cause | 1);
    }
}

static void ability_ended(rp_stage *stage, rp_actor *actor, uint32_t run, bool was_cancelled) {
    (void)was_cancelled;
    const rp_voice *voice = rp_voice_of(rp_stage_game(stage), actor->state);
    if (voice != NULL && voice->run == run) {
        rp_actor_hush(stage, actor);
    }
}

static float read_speaking(const rp_stage *stage, const rp_state *state) {
    return (float)(stage->surroundings != NULL && rp_spoken_line(stage, state) != RP_NONE);
}

// Any body may come by any ability.
static uint32_t compile_pawn(rp_compiler *compiler, rp_pawn *pawn, const rp_value *value) {
    rp_report *report = compiler->report;
    const rp_value *gaze = rp_value_member(value, "gaze");
    rp_expect_shape(report, gaze, &rp_gaze_shape);
    pawn->looks_at_targets = rp_expect_flag(report, rp_value_member(gaze, "at_targets"), false);
    pawn->earshot = rp_expect_number(report, rp_value_member(gaze, "at_speakers"), 0,
                                     MAX_EARSHOT_METRES, DEFAULT_EARSHOT_METRES);
    bool has_lines = rp_builder_of(compiler)->game->line_names.list.count > 0;
    return has_lines || pawn->looks_at_targets ? RP_WORDS_OF(rp_voice) : 0;
}

static void release(rp_game *game) {
    rp_names_release(&game->line_names);
}

static bool is_sound(const rp_game *game, const rp_state *state) {
    return rp_voice_of(game, state)->line <= game->line_names.list.count;
}

static const rp_step_kind say_step = {
    {"say step", RP_WORDS("say", "to", "while_active")}, compile_say, run_say};
static const rp_step_kind *const steps[] = {&say_step, NULL};
static const rp_term terms[] = {{"speech.speaking", read_speaking}, {NULL, NULL}};
static const rp_shape *const shapes[] = {&rp_line_shape, &rp_mood_shape, &rp_gaze_shape, NULL};

const rp_system rp_speech_system = {.steps = steps,
                                    .terms = terms,
                                    .shapes = shapes,
                                    .declare = rp_lines_declare,
                                    .compile = rp_miens_compile,
                                    .compile_pawn = compile_pawn,
                                    .release = release,
                                    .ability_ended = ability_ended,
                                    .is_sound = is_sound};
