// Riposte's client SDK: joins a server, predicts the player's own body and shows everyone else.
//
// Threads. The SDK starts none. A context, its clients and their directors belong to one thread at
// a time, even for calls that take them as const; other contexts may be used meanwhile. Only
// rp_resolve blocks. rp_client_pose can borrow the frontend's threads.
//
// Lifetimes. The SDK copies what it is given, unless a comment says otherwise, and the frontend
// never frees what it is given. A name, or other text from the game's files, holds until the client
// connects again, is destroyed, or gives RP_RELOAD_DONE, unless a comment says otherwise.
//
// Units. Metres, seconds and radians. Space is right-handed with y up. A yaw of 0 faces +z, a
// positive yaw turns left, and a positive pitch looks up. riposte/axes.h converts for engines.
//
// Lists. A function that takes an array and its capacity fills in as many items as fit, and returns
// how many there are. The array may be NULL if the capacity is 0.
//
// Mistakes. NULL, a handle that has been destroyed, an unknown id and a call in the wrong state are
// errors, and never crash. A function that gives a value then gives zero or "", and
// rp_client_error_code and rp_client_error say why.
//
// riposte/base.h says how structs and enumerations grow.
#ifndef RIPOSTE_CLIENT_H
#define RIPOSTE_CLIENT_H

#include "riposte/art.h"
#include "riposte/axes.h"
#include "riposte/context.h"
#include "riposte/cutscenes.h"
#include "riposte/events.h"
#include "riposte/faces.h"
#include "riposte/link.h"
#include "riposte/models.h"
#include "riposte/modes.h"
#include "riposte/outfits.h"
#include "riposte/playback.h"
#include "riposte/poses.h"
#include "riposte/profiles.h"
#include "riposte/ragdolls.h"
#include "riposte/sessions.h"
#include "riposte/slow_motion.h"
#include "riposte/speech.h"
#include "riposte/weapons.h"
#include "riposte/world.h"

#ifdef __cplusplus
extern "C" {
#endif

// Of the library. Any thread may call it.
RP_API rp_result rp_version(rp_version_info *version);

// Zero is the default for every field but `size`.
typedef struct {
    size_t size;         // sizeof(rp_client_options)
    const char *name;    // UTF-8, at most 32 bytes; default "player"
    rp_context *context; // default: one of its own

    // For load tests. It joins, acknowledges snapshots, sends input and follows the roster and the
    // match, but predicts nothing and shows no actor. Of its own body it knows only the id.
    bool is_light;
    bool wants_samples; // asks for RP_EVENT_SAMPLE
    bool keeps_models;  // has the context keep the game's packed files, for rp_client_art
} rp_client_options;

// NULL if `options` is NULL, its size is not set, its context is stale, or there is no memory.
RP_API rp_client *rp_client_create(const rp_client_options *options);

// Disconnects first.
RP_API void rp_client_destroy(rp_client *client);

// Why the last call that failed did so. The text holds until the next call.
RP_API rp_result rp_client_error_code(const rp_client *client);
RP_API const char *rp_client_error(const rp_client *client);

// Connecting.

enum { RP_ADDRESS_BYTES = 64 };

typedef struct {
    char address[RP_ADDRESS_BYTES]; // for rp_client_connect
    char error[256];
    uint32_t reserved[8];
} rp_resolution;

// Looks up "NAME:PORT", or the server that a connect token names. It may block, so call it on a
// thread that can wait.
RP_API rp_result rp_resolve(const char *name_and_port, rp_resolution *resolution);

// Begins to join "A.B.C.D:PORT" or "localhost:PORT". RP_EVENT_CONNECTED or RP_EVENT_DISCONNECTED
// follows. A client that is disconnected may connect again.
RP_API rp_result rp_client_connect(rp_client *client, const char *address);

// Zero is the default for every field but `size`. A token or an address must be given.
typedef struct {
    size_t size;         // sizeof(rp_join_options)
    const char *token;   // from the game's backend, and good for one try
    const char *address; // default: the token's, if it is numeric; otherwise see rp_resolve
    const char *session; // these two only without a token; default: the server chooses
    bool is_spectator;
} rp_join_options;

// Like rp_client_connect, with a connect token, to a session by name, or to watch.
RP_API rp_result rp_client_join(rp_client *client, const rp_join_options *options);

// Like rp_client_connect, over a transport of the frontend's own or to a server in this process. It
// takes over any link that has its size and its three functions, and closes it even if it fails.
RP_API rp_result rp_client_join_link(rp_client *client, const rp_link *link);

// Tells the server that the player has left. It does nothing if the client is disconnected.
RP_API void rp_client_disconnect(rp_client *client);

typedef uint32_t rp_connection;
enum {
    RP_DISCONNECTED = 0,
    RP_CONNECTING = 1,
    RP_DOWNLOADING = 2, // the game's files
    RP_PLAYING = 3
};

// How far joining has come.
RP_API rp_connection rp_client_connection(const rp_client *client);

// Receives, predicts the ticks that are due, and sends. Call it every frame, with the time on any
// clock that never goes back. After a pause of up to ten seconds, it catches up by itself.
RP_API rp_result rp_client_update(rp_client *client, double now_seconds);

// Takes the oldest event. Up to 65,536 wait; rp_link_stats counts any more.
RP_API bool rp_client_poll(rp_client *client, rp_event *event);

// Input.

enum {
    RP_INPUT_WANTS_HIT_TESTS = 1, // asks for RP_EVENT_HIT_TEST

    // For a frontend that updates more often than it draws, and sets the input once a frame. Until
    // the next call, but for at most 0.25 s, every tick is tested against what is shown at this
    // one.
    RP_INPUT_HOLDS_MOMENT = 2
};

typedef struct {
    float forward; // from -1 to 1, in the direction of `yaw`; less than full tilt walks
    float right;
    float yaw;
    float pitch;
    rp_actor_id target;    // whom motion warping goes to, or 0
    uint32_t flags;        // RP_INPUT_
    uint32_t reserved[10]; // must be 0
} rp_input;

// Stands until it is set again. Values beyond their range are clamped, and NaN is refused. The
// server tests hits against the others as they are shown at this call, or at a press.
RP_API rp_result rp_client_set_input(rp_client *client, const rp_input *input);

// Each takes effect in the next tick, in order and exactly once, however short the tap. Eight fit
// in a tick and the rest follow. RP_ERROR_BUSY means that 64 are waiting for the server.
RP_API rp_result rp_client_press(rp_client *client, rp_id button);
RP_API rp_result rp_client_release(rp_client *client, rp_id button);

// `what` is an ability, or a tag, which tries every ability that has it. `target` may be 0.
RP_API rp_result rp_client_activate(rp_client *client, rp_id what, rp_actor_id target);

// Sends one of the game's reliable messages, with up to 512 bytes. RP_EVENT_MESSAGE or
// RP_EVENT_MESSAGE_REFUSED answers it.
RP_API rp_result rp_client_send(rp_client *client, rp_id message, const void *bytes, size_t size);

// The link.

// Totals count from the last rp_client_connect.
typedef struct {
    float round_trip_seconds;    // includes the wait for the server's tick
    float input_margin_seconds;  // how early input is sent, against jitter and loss
    float interpolation_seconds; // how far behind the newest snapshot others are shown
    float download_fraction;     // of the game's files
    uint64_t bytes_received;     // UDP payload
    uint64_t bytes_sent;
    uint64_t snapshots;
    uint64_t snapshots_lost;
    uint64_t actor_updates; // of others, in snapshots
    uint64_t ticks;         // predicted for the first time
    uint64_t corrections;   // times that the server's state differed from the prediction
    uint64_t events_lost;
    uint32_t tick; // the newest predicted
    uint32_t tick_rate;
    double correction_metres;   // by which the body's place was out, summed over the corrections
    float snapshot_gap_seconds; // the longest wait for one that goes on, or ended in the last 0.1 s
    float art_fraction;         // see rp_client_fetch_art
    uint32_t reserved[12];
} rp_link_stats;

// Measures of the connection, as of the last update.
RP_API rp_result rp_client_stats(const rp_client *client, rp_link_stats *stats);

// A worse network than the real one, for trying a game under lag. Zero is no harm.
typedef struct {
    size_t size; // sizeof(rp_impairment)
    double round_trip_seconds;
    double jitter_seconds; // each packet is early or late by up to this much
    double loss_up;        // these four are fractions from 0 to 1
    double loss_down;
    double duplication;
    double reordering;
    uint32_t seed;

    // In a burst, everything is lost both ways. Each time is a mean, of an exponential
    // distribution.
    double burst_seconds;
    double seconds_between_bursts; // from the end of one; at least 0.01 if there are bursts
} rp_impairment;

// May be called at any time. Packets move only within rp_client_update.
RP_API rp_result rp_client_impair(rp_client *client, const rp_impairment *impairment);

#ifdef __cplusplus
}
#endif

#endif
