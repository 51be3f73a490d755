// All that a client holds for one stay in one session, and the functions that its files share.
#ifndef RP_SDK_PLAY_H
#define RP_SDK_PLAY_H

#include "anim/solver_math.h"
#include "character/bubbles.h"
#include "net/entity.h"
#include "net/letters.h"
#include "net/news.h"
#include "net/snapshot.h"
#include "net/state_pair.h"
#include "src/clocks.h"
#include "src/control.h"
#include "src/ids.h"
#include "src/mailbox.h"
#include "src/ruin_intake.h"
#include "src/shots.h"
#include "src/sight.h"
#include "src/staging.h"

// A client predicts at most this many ticks, and at most two seconds, past its newest snapshot.
enum { RP_HISTORY_TICKS = 256, RP_MAX_LEAD_SECONDS = 2 };

typedef struct {
    uint32_t tick;
    rp_turn_kind kind;
    rp_controls controls;
    double due;           // on the frontend's clock
    rp_state_pair states; // after the tick; empty once the server has passed it
} rp_past_tick;

// How far the frontend has been told of a segment's notifies.
typedef struct {
    rp_segment segment; // unused if there is none
    float pace;
    int64_t passed;
} rp_notify_cursor;

// An actor's animation as it is shown.
typedef struct {
    const rp_rig *rig; // NULL if it has none
    rp_facts *source;  // of the timeline and the clock
    double time;
    double quiet_until; // no segment begins and no notify passes before, so the cursors may lag
    rp_clock clock;
    rp_clock earlier_clock; // which holds until the other's tick
    rp_timeline timeline;
    rp_notify_cursor cursors[RP_MAX_LAYERS][2]; // the present segment's, and that of the one before
} rp_shown_animation;

// The player's input, from the frontend's call until the server has run it.
typedef struct {
    rp_steering steering;
    uint64_t held;
    uint64_t owed_releases; // of buttons, for which there was no room among the commands
    rp_actor_id target;
    rp_actor_id requested_target; // of an activation, which counts for a while
    uint32_t requested_until;
    uint32_t last_given_tick;
    double sent_at;
    rp_command commands[RP_MAX_PENDING_COMMANDS];
    double taken_at[RP_MAX_PENDING_COMMANDS]; // by the first update after each was issued
    uint32_t taken;
    uint32_t issued;    // each of these counts commands from the first
    uint32_t scheduled; // they have their tick
    uint32_t predicted;
    uint32_t run; // by the server
} rp_hands;

// What is left of the jumps that corrections made.
typedef struct {
    rp_vec3 place;
    rp_vec3 turn; // of an attitude: a rotation vector, in the world
    float yaw;    // these two of a turret
    float pitch;

    // A ragdoll is corrected in every snapshot, so its errors fade without a jump in speed.
    rp_vec3 drift;      // the velocity of `place`
    rp_follower hips;   // their offset
    rp_follower tumble; // their rotation, as a vector in the world
} rp_own_error;

// A step's wish to move control, which waits for the end of the tick as it does on the server.
typedef struct {
    const rp_move_deed *deed; // NULL without one
    uint32_t cause;
    bool is_for_companion;
} rp_wish;

typedef struct {
    rp_stage stage;
    union {
        rp_actor actors[2];
        struct {
            rp_actor actor;     // what the frontend knows as the player's body
            rp_actor companion; // its rider or a vehicle at hand, if the id is not 0
        };
    };
    uint32_t piloted;        // the index of the one that the input goes to; 0 between updates
    rp_actor_id server_body; // in the newest snapshot
    rp_actor_id last_body;
    bool is_replaying;
    rp_turn turns[2];
    rp_wish wish;
    rp_past_tick history[RP_HISTORY_TICKS];

    // What is shown.
    rp_facts *facts;
    rp_shown_animation animation;
    rp_vec3 earlier_positions[2]; // of the actors, a tick ago
    rp_own_error error;
    float fraction; // of the way from a tick ago
} rp_prediction;

// Something that the frontend was told of, and that the server has yet to confirm.
typedef struct {
    rp_news news;
    uint32_t tick;
    bool is_claimed; // by the present prediction; a rollback must find it again
} rp_promise;

// A lasting cue that the frontend is showing.
typedef struct {
    rp_cue_event event;
    uint32_t name; // by which news of its removal knows it
} rp_shown_cue;

typedef RP_LIST(rp_shown_cue) rp_shown_cues;

typedef struct {
    uint32_t number;
    rp_entity entity; // its id is 0 if it had gone
} rp_sample;

typedef struct {
    rp_entity shown; // its id is 0 while nobody is
    uint32_t shown_number;
    uint32_t newest_number;
    uint32_t highest_onset;
    bool is_settled; // its cues and what follows agree with the facts that are shown
    bool may_hold_beam;
    rp_shown_cues cues;
    rp_shown_animation animation;
    rp_sample samples[RP_SNAPSHOT_RING];
} rp_other;

typedef struct {
    uint32_t number; // of the snapshot that brought it
    rp_news news;
} rp_held_news;

// Snapshots wait here until the clock behind reaches them.
typedef struct {
    rp_other **slots;
    uint32_t slots_in_use;
    uint32_t shown_number;
    double tick;
    uint32_t followed_tick; // by their animations; 0 if those have news to follow
    RP_LIST(rp_held_news) news;
    uint32_t cue_count;
} rp_others;

// What the frontend has chosen, and the server is told of with the next update that may.
typedef struct {
    bool is_ready;
    bool is_shown_ready; // by the roster
    rp_view view;
    bool owes_view;
    double sent_at;
} rp_wishes;

// The body's state in a snapshot that is yet to come, as the server was told it was predicted.
typedef struct {
    uint32_t number;
    rp_kept_state body;
} rp_forecast;

typedef struct rp_stagecraft rp_stagecraft;
typedef struct rp_voices rp_voices;

struct rp_play {
    rp_wire wire;
    rp_surroundings surroundings;
    rp_surroundings shot_surroundings; // with the ruin as the server will rewind it for a strike
    rp_mailbox *mailbox;
    const rp_catalogue *catalogue;
    uint32_t edition;
    rp_actor_id returning_body; // the player's before a reload, until the first snapshot after it
    rp_link_stats stats;
    rp_pool pool;
    rp_fact_draft draft;

    rp_player_id player;
    bool is_spectator;
    bool is_light; // it reads only the head of a snapshot, and shows nothing
    rp_wishes wishes;
    RP_LIST(rp_roster_entry) roster;
    rp_match_state match;
    rp_career_news career;
    const rp_match_rules *match_rules;
    rp_show_view show;
    rp_mode_progress progress;
    const struct rp_mode *mode; // or NULL
    uint32_t death_tick; // of the first snapshot in which the body was dead; 0 while it lives

    double ready_at; // when the server was told that the game is loaded
    double now;
    double elapsed;         // since the update before
    uint32_t newest;        // the number of the newest snapshot; 0 before the first
    uint32_t newest_heard;  // the same, counting those that build on one that was lost
    uint32_t unheard_count; // of the snapshots before that
    uint32_t read_numbers[RP_SNAPSHOT_RING];
    double read_at[RP_SNAPSHOT_RING]; // by the count of those read before
    bool has_predicted;               // any tick
    rp_clocks clocks;
    rp_assembler assembler;
    uint32_t next_news[RP_STREAM_COUNT];
    RP_LIST(rp_news) own_news; // of the snapshot being read
    struct {
        uint32_t number;
        rp_state_pair states;
    } received[RP_SNAPSHOT_RING];
    rp_forecast forecasts[RP_SNAPSHOT_RING];
    uint32_t last_forecast;

    rp_hands hands;
    rp_eyesight sight;
    rp_prediction prediction;
    rp_control_view control;
    RP_LIST(rp_promise) promises;
    rp_shown_cues own_cues;
    rp_others others;
    rp_shots shots;
    rp_bubbles told_bubbles; // as of the newest snapshot
    rp_bubbles bubbles;      // those, and what prediction has done to them since
    bool has_bubble_news;    // in that snapshot
    rp_ruin *ruin;           // as of the newest snapshot; NULL in a level without structures
    rp_ruin_intake intake;
    rp_stagecraft *stagecraft; // what posing keeps, once the frontend has asked for it
    rp_voices *voices;         // NULL until somebody speaks, shows a mood or a gaze, or is hit
};

// After a longer pause, the frontend has stalled: that says nothing about the link.
#define RP_STALL_SECONDS 0.25

static inline uint32_t rp_play_newest_tick(const rp_play *play) {
    return play->newest * play->wire.interval;
}

static inline const rp_rules *rp_play_rules(const rp_play *play) {
    return &play->wire.game->rules;
}

static inline rp_past_tick *rp_past_tick_of(rp_play *play, uint32_t tick) {
    return &play->prediction.history[tick % RP_HISTORY_TICKS];
}

static inline rp_vector rp_vector_of(rp_vec3 vector) {
    return (rp_vector){vector.x, vector.y, vector.z};
}

static inline rp_vec3 rp_vec3_of(rp_vector vector) {
    return (rp_vec3){vector.x, vector.y, vector.z};
}

// play.c
rp_play *rp_play_create(const rp_game *game, const rp_welcome *welcome, rp_mailbox *mailbox,
                        const rp_catalogue *catalogue, bool is_light);
void rp_play_destroy(rp_play *play);

// Ends everything that the frontend is showing.
void rp_play_end(rp_play *play);

// Predicts the ticks that are due, shows what is new, and sends input.
// `now` is the time of the transport, from which that of a replay differs.
void rp_play_advance(rp_play *play, const rp_transport *transport, double now);

// roster.c: false if the letter makes no sense.
bool rp_roster_receive(rp_play *play, const rp_letter *letter);

// world_queries.c
float rp_play_seconds_until(const rp_play *play, uint32_t tick);

// modes.c
void rp_play_take_progress(rp_play *play, const rp_mode_progress *progress);

// Whether the player's last life is spent.
bool rp_play_is_out(const rp_play *play);
rp_roster_entry *rp_roster_find(const rp_play *play, uint32_t id);
rp_player_info rp_roster_info(const rp_play *play, const rp_roster_entry *entry);

// Around the briefing of a resumed connection: whoever it does not speak of has left.
void rp_roster_doubt(rp_play *play);
void rp_roster_settle(rp_play *play);

// snapshots.c: false if the packet is malformed.
bool rp_snapshots_receive(rp_play *play, const uint8_t *bytes, size_t size);

// For rp_link_stats.
float rp_snapshots_longest_gap(const rp_play *play);

// forecasts.c: for the last snapshot that prediction has reached. False if there is none to make.
bool rp_forecast_make(rp_play *play, uint32_t *hash);

// Gives its state to a body that has an id and no state. False if there is no such forecast.
bool rp_forecast_take(rp_play *play, uint32_t number, rp_kept_state *body);

// For a snapshot that is about to be the newest.
void rp_forecasts_forget_until(rp_play *play, uint32_t number);

// hands.c
bool rp_hands_issue(rp_hands *hands, rp_command command);

// The server has run the commands up to that count.
void rp_hands_confirm(rp_play *play, uint32_t run);

// Fixes the input of a new tick. Commands go in the last of those that are due together.
void rp_hands_fill(rp_play *play, uint32_t tick, bool is_last);
void rp_hands_send(rp_play *play, const rp_transport *transport, double now, uint32_t new_ticks);

// prediction.c
void rp_prediction_create(rp_play *play);

// What a request would answer now. There must be a body.
rp_verdict rp_prediction_check(rp_play *play, uint16_t ability);

// Gives one of the two places on the stage to an actor. `state` is NULL if the id is 0.
void rp_prediction_place(rp_play *play, uint32_t index, rp_actor_id actor, const rp_state *state);
void rp_prediction_swap_places(rp_play *play);

// Runs the ticks since the newest snapshot again, from its states. The body that is shown must be
// one of those.
void rp_prediction_replay(rp_play *play, const rp_state_pair *told);

// Returns how many ticks were due.
uint32_t rp_prediction_advance(rp_play *play);

// reconciling.c: takes the newest snapshot's word for its states, with `own_news`.
void rp_reconcile(rp_play *play, const rp_state_pair *told, bool has_missed_news);

// boarding.c
void rp_boarding_wish(rp_play *play, const rp_step *step, const rp_move_deed *deed);

// After the step: carries the rider along, and boards or gets out as the server will.
void rp_boarding_finish_tick(rp_play *play);

// own_body.c: what the frontend sees of the player's body.
void rp_own_body_change(rp_play *play, rp_actor_id body, const rp_state *state);

// Makes the companion the player's body, and tells the frontend nothing.
void rp_own_body_swap(rp_play *play);
void rp_own_body_show(rp_play *play);

// promises.c
void rp_promises_predict(rp_play *play, const rp_news *news);
void rp_promises_confirm(rp_play *play, const rp_news *news);
void rp_promises_unclaim(rp_play *play);

// Settles those that were due by the tick, and that the server has not confirmed.
void rp_promises_judge(rp_play *play, uint32_t tick, bool gets_benefit_of_doubt);
bool rp_promises_await_cue(const rp_play *play, uint32_t cause);

// cues.c
rp_cue_event rp_cue_of(const rp_play *play, const rp_news *news, uint32_t key);
void rp_cue_post(rp_play *play, rp_cue_event cue, rp_cue_phase phase);
void rp_cues_show(rp_play *play, rp_shown_cues *cues, rp_shown_cue cue, rp_cue_phase phase);
bool rp_cues_have(const rp_shown_cues *cues, uint32_t name);
void rp_cues_remove(rp_play *play, rp_shown_cues *cues, uint32_t name);
void rp_cues_clear(rp_play *play, rp_shown_cues *cues);

// The lasting cue of an actor's that has this name in the list of the player's own cues, or else in
// that of another actor. False if it has none.
bool rp_cue_find_own(const rp_play *play, const rp_actor *actor, uint32_t name, rp_notice *cue);
bool rp_cue_find_other(const rp_play *play, const rp_actor *actor, uint32_t name, rp_notice *cue);

// changes.c: posts events for the attributes and tags that differ.
void rp_changes_post(rp_play *play, rp_actor_id actor, const rp_facts *before,
                     const rp_facts *after);

// others.c
rp_other *rp_others_slot(rp_play *play, uint32_t slot);

// Takes over the sample's reference to its facts.
void rp_other_keep_sample(rp_play *play, rp_other *other, rp_sample sample);

// Shows the snapshots up to that number.
void rp_others_show_until(rp_play *play, uint32_t number);
void rp_others_advance(rp_play *play);
void rp_others_clear(rp_play *play);

// Ends a lasting cue that a body has kept from when it was the player's, if it has.
void rp_others_remove_cue(rp_play *play, rp_actor_id actor, uint32_t key);

// Tells the frontend that whoever is shown there has gone.
void rp_other_leave(rp_play *play, rp_other *other);

// Posts the changes, and begins and ends lasting cues.
void rp_other_show_facts(rp_play *play, rp_other *other, rp_facts *facts);

// actors.c: the actors as they are shown.
const rp_other *rp_shown_other(const rp_play *play, rp_actor_id actor);
const rp_facts *rp_shown_facts(const rp_play *play, rp_actor_id actor);
bool rp_shown_actor(const rp_play *play, rp_actor_id actor, rp_actor_info *info);
bool rp_shown_may_see(const rp_play *play, rp_actor_id actor, rp_visibility visibility);

// The whole id of one that news gave, or 0 if that actor is not in view.
rp_actor_id rp_shown_id(const rp_play *play, rp_actor_id short_id);
void rp_post_actor(rp_play *play, rp_event_kind kind, rp_actor_id actor);

// The present state stands in for one that the server has already passed.
const rp_state *rp_earlier_own_state(const rp_prediction *prediction);

// The first after the one that is shown, unless it is of somebody else; or NULL.
const rp_sample *rp_next_sample(const rp_play *play, const rp_other *other);

// animations.c

// Brings an actor's animation up to a tick, and posts the notifies that it has passed.
void rp_animation_follow(rp_play *play, rp_shown_animation *animation, rp_actor_id actor,
                         rp_facts *facts, double tick);
void rp_animation_forget(rp_play *play, rp_shown_animation *animation);

// An actor's timeline, and the time on its own clock. False if it has no rig.
bool rp_shown_playback(const rp_play *play, rp_actor_id actor, rp_playback *playback, double *time);

// speech_causes.c

// For each new list of facts that is shown. `before` is NULL for an actor that comes into view.
void rp_voices_note(rp_play *play, rp_actor_id actor, const rp_facts *before,
                    const rp_facts *facts);

// Ends the lines that have run their length, or whose speakers have gone.
void rp_voices_advance(rp_play *play);
void rp_voices_release(rp_play *play);

// stagecraft.c
void rp_stagecraft_destroy(rp_play *play);

// reports.c: shows news that is never predicted. False for other kinds.
bool rp_report_show(rp_play *play, const rp_news *news);
void rp_damage_report_show(rp_play *play, const rp_news *news);
void rp_box_report_show(rp_play *play, const rp_news *news);
void rp_control_report_show(rp_play *play, const rp_news *news);

#endif
