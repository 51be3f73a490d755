// What rp_client_poll gives. Pointers in an event hold from then until the next update. Ignore
// kinds that you do not know: later versions add some. Include riposte/client.h.
#ifndef RIPOSTE_EVENTS_H
#define RIPOSTE_EVENTS_H

#include "riposte/control.h"
#include "riposte/damage.h"
#include "riposte/hit_boxes.h"
#include "riposte/ruins.h"
#include "riposte/strikes.h"
#include "riposte/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum {
    RP_DISCONNECT_LEFT = 1,
    RP_DISCONNECT_TIMED_OUT,
    RP_DISCONNECT_UNREACHABLE,
    RP_DISCONNECT_SERVER_FULL,
    RP_DISCONNECT_WRONG_VERSION,
    RP_DISCONNECT_SERVER_STOPPED,
    RP_DISCONNECT_BAD_PACKET,
    RP_DISCONNECT_FLOODING,
    RP_DISCONNECT_TOO_SLOW,
    RP_DISCONNECT_BAD_GAME,
    RP_DISCONNECT_NO_SUCH_SESSION,
    RP_DISCONNECT_SESSION_ENDED,
    RP_DISCONNECT_DRAINING, // the server is about to stop; try another
    RP_DISCONNECT_KICKED,
    RP_DISCONNECT_BANNED,
    RP_DISCONNECT_IDLE,
    RP_DISCONNECT_REPLACED, // the same account has joined from elsewhere
    RP_DISCONNECT_TOKEN_NEEDED,
    RP_DISCONNECT_TOKEN_INVALID,
    RP_DISCONNECT_TOKEN_EXPIRED,
    RP_DISCONNECT_TOKEN_USED,
    RP_DISCONNECT_RATE_LIMITED,
    RP_DISCONNECT_MATCH_IN_PROGRESS, // and the game lets nobody join one
    RP_DISCONNECT_GRACE_OVER         // it could not resume: the server has stopped waiting
} rp_disconnect_reason;

typedef struct {
    rp_disconnect_reason reason;
    const char *text; // a sentence for the player
} rp_disconnect_event;

typedef struct {
    rp_player_info info;
    rp_disconnect_reason reason; // of leaving
} rp_player_event;

typedef struct {
    rp_player_id victim;
    rp_player_id killer; // or 0
} rp_death_event;

typedef enum {
    RP_ACTIVATION_PREDICTED, // it started here; one of the next two follows, with the same key
    RP_ACTIVATION_CONFIRMED,
    RP_ACTIVATION_REJECTED, // and all that it did is undone
    RP_ACTIVATION_REFUSED,  // it never started
    RP_ACTIVATION_STARTED   // by the server, unpredicted
} rp_activation_phase;

// Of the player's own abilities.
typedef struct {
    rp_activation_phase phase;
    rp_id ability;
    uint32_t key;
    rp_obstacle obstacle; // if rejected or refused
} rp_activation_event;

// Each is in seconds, but for a correction. Times are those given to rp_client_update.
typedef enum {
    // For each press and request: from the next update, until a snapshot says that it has run.
    RP_SAMPLE_CONFIRMATION,

    // For each snapshot that is used: how long ago the server's tick was due, taking the two ways
    // of
    // the link to be alike at their best; and the time since the one before.
    RP_SAMPLE_SNAPSHOT_AGE,
    RP_SAMPLE_SNAPSHOT_GAP,

    RP_SAMPLE_ROUND_TRIP, // for most snapshots; includes the wait for the server's tick
    RP_SAMPLE_CORRECTION  // metres by which the body's place was out; 0 if only other state was
} rp_sample_kind;

// One measurement of the link, for a histogram.
typedef struct {
    rp_sample_kind kind;
    double value;
} rp_sample_event;

typedef enum {
    RP_CUE_EXECUTED,
    RP_CUE_ADDED,
    RP_CUE_PRESENT, // in place of RP_CUE_ADDED, if it began before this client saw it
    RP_CUE_REMOVED, // always follows either of those, with the same key
    RP_CUE_REVOKED  // the cue with this key was predicted wrongly; a lasting one is removed first
} rp_cue_phase;

typedef struct {
    rp_cue_phase phase;
    rp_id tag;
    uint32_t key;
    rp_actor_id target;
    rp_actor_id source; // 0 if it is out of view
    float magnitude;
    float level;
    rp_vector place; // where a strike hit; else the middle of the target
    bool is_predicted;
} rp_cue_event;

// A new actor gives no events for what it has from the start.
typedef struct {
    rp_actor_id actor;
    rp_id attribute;
    float before; // current values
    float after;
} rp_attribute_event;

typedef struct {
    rp_actor_id actor;
    rp_id tag; // the one that it owns, not its parents
    bool is_present;
} rp_tag_event;

typedef struct {
    rp_id message;
    rp_player_id sender;
    const char *bytes; // followed by a NUL that is not counted; for a refusal, the reason
    size_t size;
} rp_message_event;

// A notify of a clip that an actor plays, once each time that it is passed.
typedef struct {
    rp_actor_id actor;
    rp_id clip;
    rp_id tag;
} rp_notify_event;

typedef enum {
    RP_RELOAD_FETCHING,  // the server has new game files, which the client fetches as it plays on
    RP_RELOAD_SCHEDULED, // it has them, and the session switches after `tick`
    RP_RELOAD_DONE       // every actor has just left, and will enter again with the same id
} rp_reload_phase;

// Ids stay valid. At RP_RELOAD_DONE, ask again for all else that the game's files say: the level,
// the lists of ids, rigs and structures.
typedef struct {
    rp_reload_phase phase;
    uint32_t tick; // the last of the old game; 0 while it is not known
} rp_reload_event;

// Each comment names the member of rp_event that is set.
typedef enum {
    RP_EVENT_CONNECTED = 1,
    RP_EVENT_DISCONNECTED,    // disconnect
    RP_EVENT_PLAYER_JOINED,   // player; also for those who were there first
    RP_EVENT_PLAYER_LEFT,     // player
    RP_EVENT_MATCH,           // its phase changed
    RP_EVENT_DEATH,           // death
    RP_EVENT_ACTOR_ENTERED,   // actor; if it is_new_life, take its yaw for the input
    RP_EVENT_ACTOR_LEFT,      // actor
    RP_EVENT_ACTIVATION,      // activation
    RP_EVENT_CUE,             // cue
    RP_EVENT_ATTRIBUTE,       // attribute
    RP_EVENT_TAG,             // tag
    RP_EVENT_PROJECTILE,      // projectile
    RP_EVENT_MESSAGE,         // message
    RP_EVENT_MESSAGE_REFUSED, // message
    RP_EVENT_NOTIFY,          // notify
    RP_EVENT_STRIKE,          // strike
    RP_EVENT_HIT,             // hit
    RP_EVENT_KILL,            // kill
    RP_EVENT_HIT_TEST,        // hit_test
    RP_EVENT_CONTROL,         // control
    RP_EVENT_RUIN,            // ruin
    RP_EVENT_PLAYER_CHANGED,  // player: its team, or whether it is ready or away
    RP_EVENT_ANNOUNCEMENT,    // message, with only bytes and size: text from the server's operator
    RP_EVENT_IDLE_WARNING,    // seconds_left until the player is dropped, unless it does something
    RP_EVENT_INTERRUPTED,     // seconds_left for which the client will try to resume
    RP_EVENT_RESUMED,
    RP_EVENT_RELOAD,  // reload
    RP_EVENT_PROFILE, // the player's points or loadout changed: see rp_client_profile
    RP_EVENT_ART,     // all of the game's art has come: see rp_client_art
    RP_EVENT_MODE,    // the mode's progress changed: see rp_client_mode
    RP_EVENT_SAMPLE,  // sample: only if the client's options ask for them
} rp_event_kind;

typedef struct {
    rp_event_kind kind;
    union {
        rp_disconnect_event disconnect;
        rp_player_event player;
        rp_death_event death;
        rp_actor_info actor;
        rp_activation_event activation;
        rp_cue_event cue;
        rp_attribute_event attribute;
        rp_tag_event tag;
        rp_projectile_event projectile;
        rp_message_event message;
        rp_notify_event notify;
        rp_strike_event strike;
        rp_hit_event hit;
        rp_kill_event kill;
        rp_hit_test_event hit_test;
        rp_control_event control;
        rp_ruin_event ruin;
        rp_reload_event reload;
        rp_sample_event sample;
        float seconds_left;
        uint64_t reserved[20];
    };
} rp_event;

#ifdef __cplusplus
}
#endif

#endif
