// A client, and the checks that its public functions share.
#ifndef RP_SDK_CLIENT_H
#define RP_SDK_CLIENT_H

#include "base/compiler.h"
#include "net/bad_link.h"
#include "src/art_download.h"
#include "src/following.h"
#include "src/play.h"

enum { RP_ERROR_TEXT_BYTES = 512, RP_LANGUAGE_BYTES = 16 };

typedef struct {
    const char *function; // the public one that was called last
    rp_result code;
    char text[RP_ERROR_TEXT_BYTES];
} rp_last_error;

typedef struct {
    rp_welcome welcome;
    uint32_t wanted_bytes;
    RP_LIST(uint8_t) bytes;
} rp_download;

typedef struct {
    uint32_t grace_seconds; // 0: the connection cannot be resumed
    bool is_under_way;
    double silent_seconds; // without the frontend's stalls
    double gives_up_at;
    double redials_at; // unless it has resumed by then
} rp_resumption;

typedef struct {
    bool is_known;      // that the server plays a replay
    bool is_restarting; // until the next state, snapshots may be from before a jump
    rp_playback_state state;
    uint32_t tick_rate;
} rp_replay_view;

struct rp_inner_client {
    rp_object object;
    rp_inner_context *context;
    char name[RP_MAX_PLAYER_NAME_BYTES + 2]; // with room to be too long
    rp_last_error *error;                    // apart, since a query can fail on a const client
    bool is_abandoned;                       // its heap has failed
    bool owes_last_event;
    bool is_light;
    bool keeps_models;
    char languages[3][RP_LANGUAGE_BYTES]; // as in rp_languages; empty until they are set
    rp_mailbox mailbox;
    rp_link_conditions conditions;

    rp_connection connection;
    rp_transport transport; // exists unless it is RP_DISCONNECTED
    bool has_time;
    double now;
    double heard_at;
    double greeted_at; // NAN until the connection is open
    double round_trip_seconds;
    rp_download download;
    rp_art_download art;
    rp_resumption resumption;
    rp_replay_view replay;
    rp_following following;
    rp_catalogue *catalogue; // NULL until it has a game
    rp_play *play;           // outlasts its connection, for the sake of names
};

// NULL if the handle is stale.
rp_inner_client *rp_inner_client_of(const rp_client *handle);

// For a client whose heap has failed: closes its transport, and touches nothing else that it holds.
void rp_client_abandon(rp_inner_client *client);

// As rp_client_fail, for a public function that has no entry of the client's.
rp_result rp_client_refuse(const rp_client *handle, const char *function, rp_result result,
                           const char *cause);

// Records and logs "FUNCTION: cause", and returns the result. `client` may be NULL.
RP_COLD rp_result rp_client_fail(const rp_inner_client *client, rp_result result,
                                 const char *format, ...) RP_PRINTF(3, 4);

// NULL, after recording why, if the client has no game, or the array is NULL but has a capacity.
rp_play *rp_client_play(const rp_inner_client *client);
rp_play *rp_client_play_for_list(const rp_inner_client *client, const void *array, size_t capacity);

// Each also checks that the client has a game.
rp_result rp_client_check_id(const rp_inner_client *client, rp_id id, rp_kind kind);
rp_result rp_client_check_pointer(const rp_inner_client *client, const void *pointer);

rp_result rp_client_check_sweep(const rp_inner_client *client, rp_vector from, rp_vector to,
                                float radius);

rp_result rp_client_check_can_connect(const rp_inner_client *client);

// Like rp_client_connect, on any transport, which it takes over.
rp_result rp_client_connect_through(rp_client *handle, rp_transport transport);
rp_result rp_inner_client_connect_through(rp_inner_client *client, rp_transport transport);

// `detail` may be NULL.
void rp_client_close(rp_inner_client *client, rp_close_reason reason, const char *detail);
void rp_client_send_letter(const rp_inner_client *client, const rp_letter *letter);

// The result of an earlier check, unless that passed and the client is disconnected.
rp_result rp_client_check_playing(const rp_inner_client *client, rp_result earlier);

// staging.c: moves the cutscene on, and tells the server of the player's vote.
void rp_show_view_advance(rp_inner_client *client);

// That it is playing, and is a spectator or is none.
rp_result rp_client_check_role(const rp_inner_client *client, bool is_spectator);

// sessions.c: tells the server of the readiness and the view that the frontend has chosen.
void rp_wishes_send(rp_inner_client *client);

// resuming.c: closes the client, unless its visit can go on over another connection.
void rp_resuming_lose(rp_inner_client *client, rp_close_reason reason, const char *detail);

// In each update, after its arrivals. `elapsed` is the time since the last.
void rp_resuming_watch(rp_inner_client *client, double elapsed);
void rp_resuming_open(rp_inner_client *client);
void rp_resuming_finish(rp_inner_client *client);

// Lets go of the play and its game, if there is one.
void rp_client_forget_game(rp_inner_client *client);

// playback.c: false if the state makes no sense.
bool rp_playback_hear(rp_inner_client *client, const rp_playback_state *state);

// Moves the play's time on from the client's, at the pace of any replay.
void rp_playback_pass_time(rp_inner_client *client, double now);

// joining.c
bool rp_welcome_is_sound(const rp_welcome *welcome);
void rp_download_clear(rp_download *download);
void rp_joining_receive(rp_inner_client *client, const rp_arrival *arrival);

// Goes on with the download, unless the context has got the game meanwhile.
void rp_joining_advance(rp_inner_client *client);

#endif
