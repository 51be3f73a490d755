// What rp_client_poll gives. Pointers in an event hold from then until the next update. Ignore
// kinds that you do not know: later versions add some. Include riposte/client.h.
#ifndef RIPOSTE_EVENTS_H
#define RIPOSTE_EVENTS_H

#include "riposte/control.h"
#include "riposte/damage.h"
#include "riposte/hit_boxes.h"
#include "riposte/ruins.h"
#include "riposte/speech.h"
#include "riposte/staging.h"
#include "riposte/strikes.h"
#include "riposte/world.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef uint32_t rp_disconnect_reason;
enum {
    RP_DISCONNECT_LEFT = 1,
    RP_DISCONNECT_TIMED_OUT = 2,
    RP_DISCONNECT_UNREACHABLE = 3,
    RP_DISCONNECT_SERVER_FULL = 4,
    RP_DISCONNECT_WRONG_VERSION = 5,
    RP_DISCONNECT_SERVER_STOPPED = 6,
    RP_DISCONNECT_BAD_PACKET = 7,
    RP_DISCONNECT_FLOODING = 8,
    RP_DISCONNECT_TOO_SLOW = 9,
    RP_DISCONNECT_BAD_GAME = 10,
    RP_DISCONNECT_NO_SUCH_SESSION = 11,
    RP_DISCONNECT_SESSION_ENDED = 12,
    RP_DISCONNECT_DRAINING = 13, // the server is about to stop; try another
    RP_DISCONNECT_KICKED = 14,
    RP_DISCONNECT_BANNED = 15,
    RP_DISCONNECT_IDLE = 16,
    RP_DISCONNECT_REPLACED = 17, // the same account has joined from elsewhere
    RP_DISCONNECT_TOKEN_NEEDED = 18,
    RP_DISCONNECT_TOKEN_INVALID = 19,
    RP_DISCONNECT_TOKEN_EXPIRED = 20,
    RP_DISCONNECT_TOKEN_USED = 21,
    RP_DISCONNECT_RATE_LIMITED = 22,
    RP_DISCONNECT_MATCH_IN_PROGRESS = 23, // and the game lets nobody join one
    RP_DISCONNECT_GRACE_OVER = 24,        // it could not resume: the server has stopped waiting
    RP_DISCONNECT_OUT_OF_MEMORY = 256     // the client's last event: see RP_ERROR_MEMORY
};

typedef struct {
    rp_disconnect_reason reason;
    const char *text; // a sentence for the player
    uint32_t reserved[4];
} rp_disconnect_event;

typedef struct {
    rp_player_info info;
    rp_disconnect_reason reason; // of leaving
    uint32_t reserved[4];
} rp_player_event;

typedef struct {
    rp_player_id victim;
    rp_player_id killer; // or 0
    uint32_t reserved[4];
} rp_death_event;

typedef uint32_t rp_activation_phase;
enum {
    RP_ACTIVATION_PREDICTED = 0, // it started here; one of the next two follows, with the same key
    RP_ACTIVATION_CONFIRMED = 1,
    RP_ACTIVATION_REJECTED = 2, // and all that it did is undone
    RP_ACTIVATION_REFUSED = 3,  // it never started
    RP_ACTIVATION_STARTED = 4   // by the server, unpredicted
};

// Of the player's own abilities.
typedef struct {
    rp_activation_phase phase;
    rp_id ability;
    uint32_t key;
    rp_obstacle obstacle; // if rejected or refused
    uint32_t reserved[8];
} rp_activation_event;

// Each is in seconds, but for a correction. Times are those given to rp_client_update.
typedef uint32_t rp_sample_kind;
enum {
    // For each press and request: from the next update, until a snapshot says that it has run.
    RP_SAMPLE_CONFIRMATION = 0,

    // For each snapshot that is used: how long ago the server's tick was due, taking the two ways
    // of the link to be alike at their best; and the time since the one before.
    RP_SAMPLE_SNAPSHOT_AGE = 1,
    RP_SAMPLE_SNAPSHOT_GAP = 2,

    RP_SAMPLE_ROUND_TRIP = 3, // for most snapshots; includes the wait for the server's tick
    RP_SAMPLE_CORRECTION = 4  // metres by which the body's place was out; 0 if only other state was
};

// One measurement of the link, for a histogram.
typedef struct {
    rp_sample_kind kind;
    double value;
    uint32_t reserved[4];
} rp_sample_event;

typedef uint32_t rp_cue_phase;
enum {
    RP_CUE_EXECUTED = 0,
    RP_CUE_ADDED = 1,
    RP_CUE_PRESENT = 2, // in place of RP_CUE_ADDED, if it began before this client saw it
    RP_CUE_REMOVED = 3, // always follows either of those, with the same key
    RP_CUE_REVOKED =
        4 // the cue with this key was predicted wrongly; a lasting one is removed first
};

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
    uint32_t reserved[8];
} rp_cue_event;

// A new actor gives no events for what it has from the start.
typedef struct {
    rp_actor_id actor;
    rp_id attribute;
    float before; // current values
    float after;
    uint32_t reserved[4];
} rp_attribute_event;

typedef struct {
    rp_actor_id actor;
    rp_id tag; // the one that it owns, not its parents
    bool is_present;
    uint32_t reserved[4];
} rp_tag_event;

typedef struct {
    rp_id message;
    rp_player_id sender;
    const char *bytes; // followed by a NUL that is not counted; for a refusal, the reason
    size_t size;
    uint32_t reserved[4];
} rp_message_event;

// A notify of a clip that an actor plays, once each time that it is passed.
typedef struct {
    rp_actor_id actor;
    rp_id clip;
    rp_id tag;
    uint32_t reserved[4];
} rp_notify_event;

typedef uint32_t rp_reload_phase;
enum {
    RP_RELOAD_FETCHING =
        0, // the server has new game files, which the client fetches as it plays on
    RP_RELOAD_SCHEDULED = 1, // it has them, and the session switches after `tick`
    RP_RELOAD_DONE = 2       // every actor has just left, and will enter again with the same id
};

// Ids stay valid. At RP_RELOAD_DONE, ask again for all else that the game's files say: the level,
// the lists of ids, rigs and structures.
typedef struct {
    rp_reload_phase phase;
    uint32_t tick; // the last of the old game; 0 while it is not known
    uint32_t reserved[4];
} rp_reload_event;

// Each comment names the member of rp_event that is set.
typedef uint32_t rp_event_kind;
enum {
    RP_EVENT_CONNECTED = 1,
    RP_EVENT_DISCONNECTED = 2,     // disconnect
    RP_EVENT_PLAYER_JOINED = 3,    // player; also for those who were there first
    RP_EVENT_PLAYER_LEFT = 4,      // player
    RP_EVENT_MATCH = 5,            // its phase changed
    RP_EVENT_DEATH = 6,            // death
    RP_EVENT_ACTOR_ENTERED = 7,    // actor; if it is_new_life, take its yaw for the input
    RP_EVENT_ACTOR_LEFT = 8,       // actor
    RP_EVENT_ACTIVATION = 9,       // activation
    RP_EVENT_CUE = 10,             // cue
    RP_EVENT_ATTRIBUTE = 11,       // attribute
    RP_EVENT_TAG = 12,             // tag
    RP_EVENT_PROJECTILE = 13,      // projectile
    RP_EVENT_MESSAGE = 14,         // message
    RP_EVENT_MESSAGE_REFUSED = 15, // message
    RP_EVENT_NOTIFY = 16,          // notify
    RP_EVENT_STRIKE = 17,          // strike
    RP_EVENT_HIT = 18,             // hit
    RP_EVENT_KILL = 19,            // kill
    RP_EVENT_HIT_TEST = 20,        // hit_test
    RP_EVENT_CONTROL = 21,         // control
    RP_EVENT_RUIN = 22,            // ruin
    RP_EVENT_PLAYER_CHANGED = 23,  // player: its team, or whether it is ready or away
    RP_EVENT_ANNOUNCEMENT =
        24, // message, with only bytes and size: text from the server's operator
    RP_EVENT_IDLE_WARNING =
        25,                    // seconds_left until the player is dropped, unless it does something
    RP_EVENT_INTERRUPTED = 26, // seconds_left for which the client will try to resume
    RP_EVENT_RESUMED = 27,
    RP_EVENT_RELOAD = 28,   // reload
    RP_EVENT_PROFILE = 29,  // the player's points or loadout changed: see rp_client_profile
    RP_EVENT_ART = 30,      // all of the game's art has come: see rp_client_art
    RP_EVENT_MODE = 31,     // the mode's progress changed: see rp_client_mode
    RP_EVENT_SAMPLE = 32,   // sample: only if the client's options ask for them
    RP_EVENT_LINE = 33,     // line
    RP_EVENT_CUTSCENE = 34, // cutscene
};

#ifdef _MSC_VER
#pragma warning(push)
#pragma warning(disable : 4201) // the union has no name
#endif

typedef struct {
    rp_event_kind kind;
    RP_NAMELESS union {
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
        rp_line_event line;
        rp_staging_event cutscene;
        float seconds_left;
        uint64_t reserved[20];
    };
} rp_event;

#ifdef _MSC_VER
#pragma warning(pop)
#endif

#ifdef __cplusplus
}
#endif

#endif
