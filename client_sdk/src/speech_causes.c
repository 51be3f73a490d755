// Follows what the facts say of lines, moods and gazes, and tells the frontend of each line once.
#include "base/display.h"
#include "base/hash.h"
#include "character/speech.h"
#include "src/speech.h"
#include "src/stagecraft.h"

enum { SEED_SALT = 0x66616365, MOST_SHIFT_SECONDS = RP_MAX_LEAD_SECONDS };

// What is kept of the actor in one slot. Ticks that may be 0 are 0 for never.
typedef struct {
    rp_actor_id actor;
    rp_id line; // the latest that the frontend was told of, or 0
    uint32_t began;
    uint32_t ends;
    uint32_t cause; // that of the voice, for the player's own body; else 0
    rp_actor_id listener;
    bool is_speaking;
    rp_mood_code mood;
    rp_mood_code earlier_mood;
    uint32_t mood_since;
    rp_actor_id gaze;
    uint32_t gaze_since;
    uint32_t hit_tick;
    uint32_t line_changed;
} demeanour;

struct rp_voices {
    RP_LIST(demeanour) slots;
    RP_LIST(rp_actor_id) speakers; // in the order in which they began
    uint32_t speakers_changed;     // when another's line last started or stopped
};

static double shown_tick(const rp_play *play, rp_actor_id actor) {
    const rp_prediction *prediction = &play->prediction;
    return actor == prediction->actor.id ? prediction->stage.tick - 1.0 + prediction->fraction
                                         : play->others.tick;
}

// The tick that the actor's facts are of.
static uint32_t facts_tick(const rp_play *play, rp_actor_id actor) {
    return actor == play->prediction.actor.id ? play->prediction.stage.tick
                                              : play->others.shown_number * play->wire.interval;
}

// NULL if nothing is kept of it.
static demeanour *find(const rp_play *play, rp_actor_id actor) {
    rp_voices *voices = play->voices;
    uint32_t slot = rp_actor_slot(actor);
    bool is_kept =
        voices != NULL && slot < voices->slots.count && voices->slots.items[slot].actor == actor;
    return is_kept ? &voices->slots.items[slot] : NULL;
}

static void note_change(rp_play *play, demeanour *own, rp_line_phase phase) {
    own->line_changed = phase == RP_LINE_ENDED ? own->ends : facts_tick(play, own->actor);
    if (own->actor != play->prediction.actor.id) {
        play->voices->speakers_changed =
            rp_max_u32(play->voices->speakers_changed, own->line_changed);
    }
}

static void post(rp_play *play, demeanour *own, rp_line_phase phase) {
    note_change(play, own, phase);
    double tick = phase == RP_LINE_ENDED ? own->ends : shown_tick(play, own->actor);
    double ticks = fmin(fmax(tick, own->began), own->ends) - own->began;
    rp_line_event event = {.phase = phase,
                           .actor = own->actor,
                           .line = own->line,
                           .seconds = (float)(ticks / play->wire.tick_rate)};
    rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_LINE, .line = event});
}

static void stop(rp_play *play, demeanour *own, rp_line_phase phase) {
    if (!own->is_speaking) {
        return;
    }
    rp_voices *voices = play->voices;
    uint32_t kept = 0;
    for (uint32_t index = 0; index < voices->speakers.count; index++) {
        voices->speakers.items[kept] = voices->speakers.items[index];
        kept += voices->speakers.items[kept] != own->actor;
    }
    voices->speakers.count = kept;
    own->is_speaking = false;
    post(play, own, phase);
    if (phase != RP_LINE_ENDED) {
        own->line = 0; // so that it starts again, if it turns out to go on
    }
}

static demeanour *keep(rp_play *play, rp_actor_id actor) {
    if (play->voices == NULL) {
        play->voices = rp_allocate(1, sizeof(rp_voices));
    }
    while (play->voices->slots.count <= rp_actor_slot(actor)) {
        *RP_LIST_PUSH(play->voices->slots) = (demeanour){0};
    }
    demeanour *own = &play->voices->slots.items[rp_actor_slot(actor)];
    if (own->actor != actor) {
        stop(play, own, RP_LINE_LOST);
        *own = (demeanour){.actor = actor};
    }
    return own;
}

static uint32_t own_cause(const rp_play *play, rp_actor_id actor) {
    const rp_actor *body = &play->prediction.actor;
    return actor == body->id ? rp_voice_of(play->wire.game, body->state)->cause : 0;
}

// A correction may move the start of the player's own line, which is then still the same line.
static bool is_same_saying(const rp_play *play, const demeanour *own, uint32_t began,
                           uint32_t cause) {
    uint32_t shift = rp_max_u32(began, own->began) - rp_min_u32(began, own->began);
    return shift == 0 || (cause != 0 && cause == own->cause &&
                          shift <= MOST_SHIFT_SECONDS * play->wire.tick_rate);
}

static void note_line(rp_play *play, demeanour *own, const rp_fact *fact) {
    uint32_t tick = facts_tick(play, own->actor);
    if (fact == NULL) {
        stop(play, own, tick >= own->ends ? RP_LINE_ENDED : RP_LINE_INTERRUPTED);
        return;
    }
    rp_id line = rp_id_of(play, RP_KIND_LINE, fact->values[0]);
    uint32_t began = fact->values[1];
    uint32_t cause = own_cause(play, own->actor);
    bool is_new = line != own->line || !is_same_saying(play, own, began, cause);
    if (is_new) {
        stop(play, own, began >= own->ends ? RP_LINE_ENDED : RP_LINE_INTERRUPTED);
    }
    const rp_line_rule *rule = &play->wire.game->speech->lines[fact->values[0]];
    own->line = line;
    own->began = began;
    own->ends = rp_line_end(rule, began, play->wire.tick_rate);
    own->cause = cause;
    own->listener = fact->values[2];
    if (is_new && tick < own->ends) {
        own->is_speaking = true;
        *RP_LIST_PUSH(play->voices->speakers) = own->actor;
        post(play, own, RP_LINE_STARTED);
    }
}

// What an actor has when it comes into view has no known beginning.
static void note_manner(demeanour *own, const rp_fact *fact, uint32_t tick) {
    rp_mood_code mood = fact != NULL ? (rp_mood_code)fact->values[0] : 0;
    rp_actor_id gaze = fact != NULL ? fact->values[1] : 0;
    if (mood != own->mood) {
        own->earlier_mood = own->mood;
        own->mood = mood;
        own->mood_since = tick;
    }
    if (gaze != own->gaze) {
        own->gaze = gaze;
        own->gaze_since = tick;
    }
}

static bool has_faces(const rp_play *play) {
    return RP_HAS_DISPLAY && play->stagecraft != NULL && play->stagecraft->faces != NULL;
}

void rp_voices_note(rp_play *play, rp_actor_id actor, const rp_facts *before,
                    const rp_facts *facts) {
    const rp_fact *line = rp_facts_find(facts, RP_FACT_LINE, 0);
    const rp_fact *manner = rp_facts_find(facts, RP_FACT_MANNER, 0);
    demeanour *own = line != NULL || manner != NULL ? keep(play, actor) : find(play, actor);
    if (own != NULL) {
        note_line(play, own, line);
        note_manner(own, manner, before == NULL ? 0 : facts_tick(play, actor));
    }
    if (has_faces(play) && before != NULL && rp_shows_harm(play->wire.game, before, facts)) {
        keep(play, actor)->hit_tick = facts_tick(play, actor);
    }
}

void rp_voices_advance(rp_play *play) {
    for (uint32_t index = play->voices != NULL ? play->voices->speakers.count : 0; index-- > 0;) {
        demeanour *own = find(play, play->voices->speakers.items[index]);
        if (rp_shown_facts(play, own->actor) == NULL) {
            stop(play, own, RP_LINE_LOST);
        } else if (shown_tick(play, own->actor) >= own->ends) {
            stop(play, own, RP_LINE_ENDED);
        }
    }
}

void rp_voices_release(rp_play *play) {
    if (play->voices != NULL) {
        rp_free(play->voices->slots.items);
        rp_free(play->voices->speakers.items);
        rp_free(play->voices);
    }
}

static rp_mood mood_of(rp_mood_code code) {
    return (rp_mood){rp_mood_code_kind(code), rp_mood_code_level(code)};
}

static double seconds_of(const rp_play *play, uint32_t tick) {
    return tick != 0 ? (double)tick / play->wire.tick_rate : -INFINITY;
}

// By the snapshot that is shown, which is cheap, and the same for every client in the same tick.
static bool is_visible(const rp_play *play, rp_actor_id actor, rp_placement *placement) {
    if (actor == 0 || rp_shown_facts(play, actor) == NULL) {
        return false;
    }
    const rp_actor *body = &play->prediction.actor;
    *placement = actor == body->id ? rp_placement_of(play->wire.game, body->state)
                                   : rp_shown_other(play, actor)->shown.placement;
    return (placement->flags & RP_PLACED_STOWED) == 0;
}

static void give_line(const rp_play *play, const demeanour *own, rp_face_causes *causes) {
    const rp_game *game = play->wire.game;
    uint16_t number = rp_id_number(play, own->line);
    if (!own->is_speaking || number == RP_NONE) {
        return;
    }
    rp_placement listener;
    causes->line = own->line;
    causes->line_name = game->line_names.list.items[number].text;
    causes->line_began = fmin((double)own->began / play->wire.tick_rate, causes->now);
    causes->line_seconds = game->speech->lines[number].seconds;
    causes->line_emotion = mood_of(game->speech->lines[number].emotion);
    causes->listener = is_visible(play, own->listener, &listener) ? own->listener : 0;
}

// One who speaks to it, from any distance; else the last within earshot to begin. Or NULL.
static const demeanour *find_speaker(const rp_play *play, rp_actor_id hearer, rp_vec3 place) {
    float earshot =
        play->wire.game->pawns[rp_shown_facts(play, hearer)->items[0].values[0]].earshot;
    const demeanour *best = NULL;
    for (uint32_t index = 0; earshot > 0 && index < play->voices->speakers.count; index++) {
        const demeanour *speaker = find(play, play->voices->speakers.items[index]);
        rp_placement placement;
        if (speaker->actor == hearer || !is_visible(play, speaker->actor, &placement)) {
            continue;
        }
        bool is_near = rp_vec3_distance(rp_spot_position(placement.spot), place) <= earshot;
        if (speaker->listener == hearer ||
            (is_near && (best == NULL || best->listener != hearer))) {
            best = speaker;
        }
    }
    return best;
}

static void give_gaze(const rp_play *play, const demeanour *own, rp_face_causes *causes) {
    rp_placement placement = {0};
    if (is_visible(play, own->gaze, &placement) && own->gaze != own->actor) {
        causes->looks_at = own->gaze;
        causes->is_conversing = own->gaze == causes->listener;
        return;
    }
    if (causes->listener != 0) {
        causes->looks_at = causes->listener;
        causes->is_conversing = true;
        return;
    }
    bool may_listen = play->voices != NULL && play->voices->speakers.count > 0 &&
                      is_visible(play, own->actor, &placement) &&
                      (placement.flags & RP_PLACED_DEAD) == 0;
    const demeanour *speaker =
        may_listen ? find_speaker(play, own->actor, rp_spot_position(placement.spot)) : NULL;
    if (speaker != NULL) {
        causes->looks_at = speaker->actor;
        causes->is_conversing = true;
    }
}

bool rp_face_causes_of(const rp_play *play, rp_actor_id actor, rp_face_causes *causes) {
    if (rp_shown_facts(play, actor) == NULL) {
        return false;
    }
    const demeanour *kept = find(play, actor);
    const demeanour own = kept != NULL ? *kept : (demeanour){.actor = actor};
    uint32_t looks_since = rp_max_u32(rp_max_u32(own.gaze_since, own.line_changed),
                                      play->voices != NULL ? play->voices->speakers_changed : 0);
    *causes = (rp_face_causes){.now = shown_tick(play, actor) / play->wire.tick_rate,
                               .seed = rp_hash_pair(actor, SEED_SALT),
                               .line_name = "",
                               .line_began = -INFINITY,
                               .line_changed_at = seconds_of(play, own.line_changed),
                               .looks_since = seconds_of(play, looks_since),
                               .mood = mood_of(own.mood),
                               .earlier_mood = mood_of(own.earlier_mood),
                               .mood_since = seconds_of(play, own.mood_since),
                               .hit_at = seconds_of(play, own.hit_tick)};
    give_line(play, &own, causes);
    give_gaze(play, &own, causes);
    return true;
}
