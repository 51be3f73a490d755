// Spoken lines, moods and gazes. The rules know only their causes: sound and faces are art.
#ifndef RP_CHARACTER_SPEECH_H
#define RP_CHARACTER_SPEECH_H

#include "character/system.h"
#include "content/emotions.h"

enum {
    RP_MAX_LINES = 16384,
    RP_MAX_LINE_SECONDS = 600,
    RP_MAX_LINE_PRIORITY = 1000,
    RP_MAX_LINE_CHOICES = 64,
    RP_MOOD_CODES = 1 + RP_EMOTION_COUNT * RP_EMOTION_LEVELS
};

// An emotion and its level, as one number. 0 is none.
typedef uint8_t rp_mood_code;

// Both count from 1, and give 0 for none.
static inline uint32_t rp_mood_code_kind(uint32_t code) {
    return (code + RP_EMOTION_LEVELS - 1) / RP_EMOTION_LEVELS;
}

static inline uint32_t rp_mood_code_level(uint32_t code) {
    return code != 0 ? (code - 1) % RP_EMOTION_LEVELS + 1 : 0;
}

typedef struct {
    float seconds;
    uint16_t priority;
    bool is_interruptible;
    bool outlasts_death;
    rp_mood_code emotion;
    rp_place place;
} rp_line_rule;

// What an ability does to its owner's face while it runs.
typedef struct {
    rp_mood_code mood;
    bool looks_at_target;
} rp_mien;

typedef struct rp_speech {
    rp_line_rule *lines;        // numbered as the game's line_names
    rp_mien *miens;             // by ability; NULL if none has any
    rp_mood_code *effect_moods; // by effect; likewise
} rp_speech;

// A body's share of the state. Nothing changes in it when a line has run its length.
typedef struct {
    uint16_t line;  // plus 1; 0 before the first, and after one that was cut short
    uint16_t cause; // by which a client knows a step's line again after a rollback; 0 if of no step
    uint32_t began; // the tick
    uint32_t run;   // the running ability that the line ends with, or 0
    rp_actor_id listener;
    rp_actor_id watched; // by the server's word
} rp_voice;

// NULL in a game without lines, unless the pawn looks at its targets.
static inline rp_voice *rp_voice_of(const rp_game *game, const rp_state *state) {
    return rp_part_of(game, state, RP_SYSTEM_SPEECH);
}

// lines.c

extern const rp_shape rp_line_shape;
extern const rp_shape rp_mood_shape;
extern const rp_shape rp_gaze_shape;

void rp_lines_declare(rp_compiler *compiler);
void rp_miens_compile(rp_compiler *compiler);

// A line's name, or a list of them.
rp_ids rp_compile_lines(rp_compiler *compiler, const rp_value *names);

// speech_system.c

// The first tick in which a line that began in that one is over.
static inline uint32_t rp_line_end(const rp_line_rule *line, uint32_t began, uint32_t tick_rate) {
    return began + rp_ticks_of(line->seconds, tick_rate);
}

// The line that a body is saying in the stage's tick, or RP_NONE.
uint16_t rp_spoken_line(const rp_stage *stage, const rp_state *state);

typedef struct {
    rp_ids lines;         // of which one is drawn
    rp_actor_id listener; // or 0
    uint32_t run;         // the running ability that it is to end with, or 0
    uint32_t cause;       // the server's own code takes one from rp_stage_new_cause
} rp_remark;

// False, with nothing changed, if the body is dead or its present line does not give way.
bool rp_actor_say(rp_stage *stage, rp_actor *actor, const rp_remark *remark);

// Cuts its line short, even one that no other line can interrupt.
void rp_actor_hush(rp_stage *stage, rp_actor *actor);

// For a body that has just died.
void rp_actor_fall_silent(rp_stage *stage, rp_actor *actor);

// Whom it looks at while it has no better cause to; 0 for nobody. Only for the server.
void rp_actor_watch(rp_stage *stage, rp_actor *actor, rp_actor_id watched);

#endif
