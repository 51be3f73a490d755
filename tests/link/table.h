// A session with SDK clients on the simulated link, and a record of every event that they gave.
#ifndef RP_TESTS_LINK_TABLE_H
#define RP_TESTS_LINK_TABLE_H

#include "rehearsal/rehearsal.h"
#include "support/check.h"

enum { MAX_GUESTS = 256 };

typedef struct {
    rp_client *client;
    RP_LIST(rp_event) events;
    uint32_t generator;
    uint64_t held;
    rp_input input;
} guest;

typedef struct {
    rp_files files;
    rp_bundle bundle;
    rp_game *game;
    rp_rehearsal *rehearsal;
    rp_session *session;
    rp_world *world;
    uint32_t rate;
    guest guests[MAX_GUESTS];
    uint32_t guest_count;
    bool forgets_events; // and notices
    bool keeps_models;   // for those who join from now on

    rp_arena texts;
    RP_LIST(rp_match_result) results;
    RP_LIST(rp_notice) notices;
    rp_field_totals sent; // in snapshots
} table;

typedef struct {
    // A scenario's "define", with ' for ". NULL: the game in `folder`.
    const char *define;
    const char *folder; // NULL: tests/games/skirmish
    // game.json, with ' for "; NULL: none, or the folder's. Unless it has 'damage', the folder's
    // game keeps its own `damage` and `possession`.
    const char *settings;
    const char *mode; // NULL: the game's
    const char *difficulty;
    const char *level;    // NULL: the game's
    uint32_t max_players; // default 8
    uint32_t max_spectators;
    uint32_t idle_seconds;
    uint32_t grace_seconds;
    uint32_t tick_rate;
    uint32_t seed;
    uint32_t scripted_actors; // not 0: no match is played
    void (*add_files)(rp_files *files);
} table_options;

// Changes each ' in the text, and returns it.
char *with_double_quotes(char *json);

// 200 ms, 30 ms of jitter, and 10% loss both ways.
rp_impairment bad_link(uint32_t seed);
rp_impairment steady_link(double round_trip_seconds);

// The first only loads the game, so that files can be added to the bundle before the second.
table *table_load(const table_options *options);
void table_start(table *self, const table_options *options);
table *table_open(const table_options *options);
void table_close(table *self);

guest *table_join(table *self, rp_impairment link);
guest *table_join_as(table *self, rp_impairment link, rp_credentials credentials);
void table_settle(table *self);
void table_tick(table *self);
void table_wait(table *self, double seconds);

// With copies of its texts.
void guest_keep_event(guest *player, rp_arena *texts, rp_event event);

// What the server has.
rp_actor *server_body(const table *self, const guest *player);
float server_attribute(const table *self, const rp_actor *actor, const char *name);
bool server_has_tag(const table *self, const rp_actor *actor, const char *name);
void server_apply(const table *self, rp_actor *actor, const char *effect);
void server_place(const table *self, rp_actor *actor, rp_vec3 position);
uint32_t server_starts(const table *self, const char *ability);

// What a client shows and has told.
rp_id id_of(const guest *player, rp_kind kind, const char *name);
rp_actor_info shown_actor(const guest *player, rp_actor_id actor);
float shown_attribute(const guest *player, rp_actor_id actor, const char *name);
rp_link_stats stats_of(const guest *player);
uint32_t count_events(const guest *player, rp_event_kind kind);
uint32_t count_cues(const guest *player, const char *tag, rp_cue_phase phase);
uint32_t count_activations(const guest *player, rp_activation_phase phase);
uint32_t count_flights(const guest *player, rp_flight_phase phase);

// Fails if there is none.
const rp_event *last_event(const guest *player, rp_event_kind kind);

// Every lasting cue's end follows its beginning, and none is left playing unless that is allowed.
void assert_cues_are_paired(const guest *player, bool may_be_playing);

void press(const guest *player, const char *button);
void release(const guest *player, const char *button);
void tap(const guest *player, const char *button);
void steer(guest *player, float forward, float yaw);

// Call it each tick: turns all the time, and now and then changes direction or a button.
void play_at_random(guest *player);
void stop_playing(guest *player);

#endif
