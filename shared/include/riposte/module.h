// Riposte's module API: adds modes, ability steps and stages of damage to a game. A module includes
// only this file, links nothing of Riposte's, and exports one function, riposte_module.
//
// Versions. A later API only adds: members at the end of a struct that has a `size`, meanings for
// `reserved` words, and values of an enum. A server loads any module of its own API or an earlier.
//
// Threads. Sessions on different threads call a module at the same time, so it keeps what changes
// in its session state and has no writable globals.
//
// Determinism. Replays and prediction run a call again, and it must do the same. Read no clock,
// file or generator of your own, and compile with -ffp-contract=off.
//
// Mistakes. A function of the engine's does nothing, and gives zero or "", for a body that is gone,
// an id of the wrong kind, an index out of range, or a change where none is allowed.
//
// Units. Metres, seconds and radians, with y up. A yaw of 0 faces +z.
#ifndef RIPOSTE_MODULE_H
#define RIPOSTE_MODULE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { RP_MODULE_API = 1 };

// One call into a module. It is valid until that call returns.
typedef struct rp_call rp_call;

typedef struct {
    float x, y, z;
} rp_module_vector;

// Keys: what a game file may write under "with". The engine reads and checks them as the game
// loads, and a module asks for each by its place in the table.

typedef uint32_t rp_key_kind;
enum {
    RP_KEY_NUMBER = 1,
    RP_KEY_WHOLE = 2,
    RP_KEY_FLAG = 3,  // reads as the number 0 or 1
    RP_KEY_VALUE = 4, // a number or an expression; only for a step
    RP_KEY_TEXT = 5,
    RP_KEY_VECTOR = 6,

    // Each of these reads as an id.
    RP_KEY_TAG = 7,
    RP_KEY_EVENT = 8,
    RP_KEY_CUE = 9,
    RP_KEY_EFFECT = 10,
    RP_KEY_ATTRIBUTE = 11,
    RP_KEY_PAWN = 12
};

enum { RP_KEY_REQUIRED = 1, RP_KEY_LIST = 2 };

typedef struct {
    const char *name; // NULL ends a table
    uint32_t kind;    // RP_KEY_NUMBER and so on
    uint32_t flags;   // RP_KEY_REQUIRED and RP_KEY_LIST
    float fallback;   // the number of a key that is left out
    float minimum;    // of a number or a whole one, inclusive; both 0: any
    float maximum;
    uint32_t reserved[5]; // must be 0
} rp_module_key;

// The engine's side.

typedef struct {
    size_t size;               // set it to sizeof(rp_module_body)
    rp_module_vector position; // of its feet
    rp_module_vector velocity;
    float yaw;
    uint32_t team; // from 1; or 0
    bool is_dead;
    bool is_grounded;
} rp_module_body;

// A client has only the bodies that it predicts: for it all others are gone.
typedef struct {
    size_t size;

    // The module's own memory in this session, which begins zeroed. NULL on a client and in
    // `check`.
    void *(*state)(rp_call *call);
    uint32_t (*tick_rate)(rp_call *call);

    // How many values a key has: 0 if it is left out, and otherwise 1 unless it is a list.
    uint32_t (*count)(rp_call *call, uint32_t key);

    // An expression is computed now, for the ability's owner. Read all before changing a body.
    float (*number)(rp_call *call, uint32_t key, uint32_t index);
    const char *(*text)(rp_call *call, uint32_t key, uint32_t index);
    rp_module_vector (*vector)(rp_call *call, uint32_t key, uint32_t index);

    // A reload gives new ids, so do not keep one.
    uint32_t (*id)(rp_call *call, uint32_t key, uint32_t index);

    // In `check`: fails the load with an error at that key.
    void (*reject)(rp_call *call, uint32_t key, const char *message);

    // Visits every body: pass 0, and then what it gave, until it gives 0.
    uint32_t (*next_body)(rp_call *call, uint32_t after);
    bool (*body)(rp_call *call, uint32_t body, rp_module_body *facts);
    bool (*has_tag)(rp_call *call, uint32_t body, uint32_t tag);
    float (*attribute)(rp_call *call, uint32_t body, uint32_t attribute);

    // The part of the way, from 0 to 1, that the level leaves free.
    float (*trace)(rp_call *call, rp_module_vector from, rp_module_vector to);

    // These change a body, which only a step and a mode's begin, spawned and tick may do. The
    // source is the ability's owner, or in a mode the body itself. Each is false if it did nothing.
    bool (*set_velocity)(rp_call *call, uint32_t body, rp_module_vector velocity);
    bool (*apply_effect)(rp_call *call, uint32_t body, uint32_t effect);
    bool (*remove_effect)(rp_call *call, uint32_t body, uint32_t effect);
    bool (*send_event)(rp_call *call, uint32_t body, uint32_t event, float magnitude);
    bool (*show_cue)(rp_call *call, uint32_t body, uint32_t cue, float magnitude);
} rp_engine;

typedef struct {
    size_t size; // set it to sizeof(rp_module_player)
    uint32_t id;
    uint32_t team; // from 1; or 0
    uint32_t body; // or 0
    uint32_t score;
} rp_module_player;

// What only a mode can do.
typedef struct {
    size_t size;

    // In the order of joining, without spectators. False past the last.
    bool (*player)(rp_call *call, uint32_t index, rp_module_player *facts);

    // To a player and its team.
    void (*award)(rp_call *call, uint32_t player, uint32_t points);

    // Ends the match in this tick, for a player or else a team; as a draw if both are 0.
    void (*finish)(rp_call *call, uint32_t player, uint32_t team);

    // What clients are shown beside the mode's objective.
    void (*show_progress)(rp_call *call, uint32_t done, uint32_t goal);

    // From 0 up to 1, from the session's generator.
    float (*random)(rp_call *call);

    // These three are only for `begin` and `tick`. A new body has no player; 0 means that there is
    // no room for it. Neither of the others takes the body of a player.
    uint32_t (*spawn)(rp_call *call, uint32_t pawn, rp_module_vector position, float yaw);
    bool (*move)(rp_call *call, uint32_t body, rp_module_vector position);
    bool (*remove)(rp_call *call, uint32_t body);
} rp_module_referee;

// The module's side. A game file calls each part "MODULE.NAME". Zero is the default for every field
// but `size` and `name`.

// Called for each use in the game's files once its keys are read, for what the table cannot say.
typedef void rp_module_check(const rp_engine *engine, rp_call *call);

typedef struct {
    size_t size;
    uint32_t owner;
    uint32_t target; // the owner, if the ability has none
    float level;
} rp_module_activation;

// A step of an ability. It takes no time.
typedef struct {
    size_t size; // sizeof(rp_module_step)
    const char *name;
    const rp_module_key *keys;
    rp_module_check *check;
    void (*run)(const rp_engine *engine, rp_call *call, const rp_module_activation *activation);
} rp_module_step;

typedef struct {
    size_t size;
    uint32_t victim;
    uint32_t attacker; // may be the victim, gone, or 0
    float amount;      // as the stages before have left it
    uint32_t zone;     // these two are ids of tags, or 0
    uint32_t element;
    rp_module_vector direction; // that it travels in; 0 if it has none
    bool is_from_ally;
} rp_module_hit;

// A stage of damage. It gives the new amount.
typedef struct {
    size_t size; // sizeof(rp_module_stage)
    const char *name;
    const rp_module_key *keys;
    rp_module_check *check;
    float (*run)(const rp_engine *engine, rp_call *call, const rp_module_hit *hit);
} rp_module_stage;

typedef struct {
    size_t size;
    uint32_t body;
    uint32_t player; // these two are ids of players, or 0
    uint32_t killer;
} rp_module_death;

// Rules on top of all that a mode's file says. They are called during a warm-up or a match.
typedef struct {
    size_t size; // sizeof(rp_module_mode)
    const char *name;
    const rp_module_key *keys;
    rp_module_check *check;

    // The bodies of the last match are gone, and no player has a new one yet.
    void (*begin)(const rp_engine *engine, const rp_module_referee *referee, rp_call *call);
    void (*tick)(const rp_engine *engine, const rp_module_referee *referee, rp_call *call);
    void (*spawned)(const rp_engine *engine, const rp_module_referee *referee, rp_call *call,
                    uint32_t player, uint32_t body);

    // After the death has been scored.
    void (*died)(const rp_engine *engine, const rp_module_referee *referee, rp_call *call,
                 const rp_module_death *death);
} rp_module_mode;

// It must last, with all that it points to, for as long as the module is loaded.
typedef struct rp_module {
    size_t size;      // sizeof(rp_module)
    uint32_t api;     // RP_MODULE_API
    const char *name; // lower-case letters, digits and "_", as are the names of its parts
    uint32_t version; // its own, from 1; raise it whenever it would play differently

    // Of each session's state. That is hashed and copied as bytes, so it must hold no pointer.
    uint32_t state_bytes;
    uint32_t extra_bodies; // the most that its modes have spawned at once

    // Each list ends with NULL, or is NULL.
    const rp_module_step *const *steps;
    const rp_module_stage *const *stages;
    const rp_module_mode *const *modes;
} rp_module;

// The entry point. `api` is the caller's RP_MODULE_API. It may give NULL, to refuse.
typedef const rp_module *rp_module_entry(uint32_t api);

#ifdef _WIN32
__declspec(dllexport) rp_module_entry riposte_module;
#else
__attribute__((visibility("default"))) rp_module_entry riposte_module;
#endif

#ifdef __cplusplus
}
#endif

#endif
