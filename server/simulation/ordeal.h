// What the files of a simulation share.
#ifndef RP_SIMULATION_ORDEAL_H
#define RP_SIMULATION_ORDEAL_H

#include "base/hash.h"
#include "rehearsal/rehearsal.h"
#include "replay/recorder.h"
#include "sim/parts.h"
#include "simulation/monkey.h"
#include "simulation/pairing.h"
#include "simulation/simulation.h"
#include "src/client.h"

// The checks, by the names that a failure gives.
#define RP_CHECK_CONVERGENCE "clients converge"
#define RP_CHECK_CUES "each cue arrives once"
#define RP_CHECK_COSTS "no cost is paid twice"
#define RP_CHECK_CAUSES "nothing outlives its cause"
#define RP_CHECK_SECRETS "nothing hidden is sent"
#define RP_CHECK_REPLAY "the replay verifies"
#define RP_CHECK_LOADING "the game loads"

// More than the snapshots of the longest outage.
enum { RP_TRUTH_RING = 1024 };

// A body as the server had it when a snapshot was made.
typedef struct {
    rp_actor_id id; // 0 in a free slot
    uint32_t team;
    uint32_t pilot;
    uint32_t fingerprint;
    uint32_t team_digest; // of what its team may know of it
    uint32_t public_digest;
    rp_vec3 position;
    bool is_fallen; // others are sent the place of its hips
} rp_true_body;

typedef struct {
    uint32_t number;
    RP_LIST(rp_true_body) bodies; // by slot
} rp_truth;

// An executed cue that the server has given or the client has shown.
typedef struct {
    rp_actor_id target;
    uint32_t name; // a hash of its tag's, which outlasts a reload
    uint32_t cause;
    uint32_t tick;
    uint32_t only_team; // or 0
    bool is_given;
    bool is_shown; // one that is both is kept only while it may yet be revoked
    bool is_own;
    bool is_due; // nothing was in its way when the server gave it
} rp_cue_record;

// A place for one client after another.
typedef struct {
    rp_client *client; // NULL while it is empty
    rp_player_id player;
    rp_monkey monkey;
    rp_impairment link;
    bool is_out; // cut off or stalled
    uint32_t out_until;
    uint32_t upset_tick; // the last in which something may have kept news from it
    uint32_t checked_number;
    uint32_t heard_tick; // the last in which it read a snapshot, or 0
    uint64_t earlier_corrections;
    rp_open_items open;
    RP_LIST(rp_cue_record) cues;
    rp_actor_id last_body;
    uint32_t last_command;
    uint32_t tolls_asked;
    uint32_t tolls_answered;
} rp_chair;

typedef struct rp_ordeal_edition {
    struct rp_ordeal_edition *earlier;
    rp_files files;
    rp_game *game;
    rp_bundle bundle;
} rp_ordeal_edition;

typedef struct {
    rp_actor_id body;
    uint32_t paid;
    uint32_t refusal_tick; // of the latest
} rp_purse;

typedef struct {
    rp_simulation_options options;
    rp_simulation_result result;
    uint32_t generator;
    rp_arena arena;

    rp_rehearsal *rehearsal;
    rp_session *session;
    uint32_t rate;
    rp_chair *chairs; // one more than the session has room for
    uint32_t chair_count;
    rp_ordeal_edition *edition; // the latest
    uint32_t edition_count;

    const char *replay_folder;
    rp_archive *archive;
    rp_recorder *recorder; // NULL if the run is not recorded

    rp_truth truths[RP_TRUTH_RING];
    uint32_t newest_truth;
    rp_purse purses[RP_MAX_ACTORS]; // by slot
} rp_ordeal;

#define RP_EACH_TAKEN_CHAIR(chair, run)                                                    \
    for (rp_chair * (chair) = (run)->chairs; (chair) < (run)->chairs + (run)->chair_count; \
         (chair)++)                                                                        \
        if ((chair)->client != NULL)

static inline uint32_t rp_ordeal_now(const rp_ordeal *run) {
    return rp_session_now(run->session);
}

static inline bool rp_ordeal_is_invented(const rp_ordeal *run) {
    return run->options.files == NULL;
}

// NULL unless its client is playing.
static inline const rp_play *rp_chair_play(const rp_chair *chair) {
    const rp_inner_client *client = rp_inner_client_of(chair->client);
    return client->connection == RP_PLAYING ? client->play : NULL;
}

// simulation.c

// Only the first failure is kept. `chair` may be NULL.
void rp_ordeal_fail(rp_ordeal *run, const rp_chair *chair, const char *check, const char *format,
                    ...) RP_PRINTF(4, 5);
void rp_ordeal_tick_server(rp_ordeal *run);

// chairs.c
void rp_chair_fill(rp_ordeal *run, rp_chair *chair);
void rp_chair_vacate(rp_ordeal *run, rp_chair *chair);

// Takes its events, and checks all that it has been sent since the last call.
void rp_chair_review(rp_ordeal *run, rp_chair *chair);

// That of the body's player, or NULL.
rp_chair *rp_chair_of(const rp_ordeal *run, rp_actor_id body);

// disturbances.c

// Before the first tick: puts the session's counters just short of where some of their bits wrap.
void rp_ordeal_age(rp_ordeal *run, uint32_t ticks_to_run);
void rp_ordeal_disturb(rp_ordeal *run);

// Ends every outage and mends every link.
void rp_ordeal_relent(rp_ordeal *run);

// editions.c

// Makes the next the latest. False if it does not load.
bool rp_ordeal_add_edition(rp_ordeal *run);
void rp_ordeal_reload(rp_ordeal *run);
void rp_ordeal_release_editions(rp_ordeal *run);

// recording.c

// Before the session is created with those options, and at once after.
void rp_ordeal_prepare_recording(rp_ordeal *run, rp_session_options *options);
void rp_ordeal_begin_recording(rp_ordeal *run);

// False if the session does not obey it.
bool rp_ordeal_order(rp_ordeal *run, rp_order order);
void rp_ordeal_verify_recording(rp_ordeal *run);

// truth.c
void rp_truth_note(rp_ordeal *run);

// NULL if the actor was not there, or that snapshot is too old.
const rp_true_body *rp_truth_of(const rp_ordeal *run, uint32_t number, rp_actor_id actor);
uint32_t rp_facts_digest(const rp_facts *facts);

// snapshots.c
void rp_check_snapshots(rp_ordeal *run, rp_chair *chair);

// convergence.c: a second before the end of a calm, and at its end.
void rp_convergence_prepare(rp_chair *chair);
void rp_check_convergence(rp_ordeal *run, const rp_chair *chair);

// cues.c
void rp_cues_hear_server(rp_ordeal *run, const rp_news *news);

// Whether a player is in a team's audience is decided by the snapshot that would carry the cue.
void rp_cues_hear_snapshot(rp_ordeal *run);
void rp_cues_hear_client(rp_ordeal *run, rp_chair *chair, const rp_cue_event *cue);
void rp_check_missing_cues(rp_ordeal *run, rp_chair *chair);

// costs.c
void rp_costs_ask(rp_ordeal *run, rp_chair *chair);
void rp_costs_hear(rp_ordeal *run, const rp_notice *notice);
void rp_check_costs(rp_ordeal *run);

// causes.c
void rp_check_causes(rp_ordeal *run);

// At the end of a calm.
void rp_check_shown_causes(rp_ordeal *run, const rp_chair *chair);

#endif
