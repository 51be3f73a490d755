// What a client shows, as of its last update: its own body as predicted, and the others a moment
// in the past. Include riposte/client.h.
#ifndef RIPOSTE_WORLD_H
#define RIPOSTE_WORLD_H

#include "riposte/types.h"

#ifdef __cplusplus
extern "C" {
#endif

// Actors.

typedef uint32_t rp_movement;
enum {
    RP_MOVEMENT_WALK = 0,
    RP_MOVEMENT_FLOAT = 1,
    RP_MOVEMENT_JET = 2,
    RP_MOVEMENT_CLIMB = 3,
    RP_MOVEMENT_TANK = 4,
    RP_MOVEMENT_MECH = 5
};

typedef struct {
    rp_actor_id id;
    rp_player_id player;
    rp_id pawn;
    rp_id team;
    rp_vector position; // of the feet, smooth at any frame rate
    rp_vector velocity; // of another's actor, the mean of the last 0.1 s
    float yaw; // of its aim: where a turret or a torso really points, and not where it is told to
    float pitch;
    float radius;
    float height;
    float aim_height; // above the feet, where its strikes start
    float health;     // both are 0 if the pawn has no health, or this player may not see it
    float max_health;
    bool is_own;
    bool is_grounded;
    bool is_dead;
    bool is_stowed;    // inside or on another body
    rp_id rig;         // or 0
    float facing;      // the yaw of its body, which may lag behind that of its aim
    float rotation[4]; // x, y, z, w: from actor space to the world, about the feet, with any tilt
    rp_vector aim_origin; // where its strikes start
    rp_movement movement;
    float weight;     // kilograms
    bool is_new_life; // only in RP_EVENT_ACTOR_ENTERED: the player has just spawned in it
    uint32_t reserved[4];
} rp_actor_info;

// 0 while the player has none.
RP_API rp_actor_id rp_client_body(const rp_client *client);

// Every actor in view, the player's own body first.
RP_API size_t rp_client_actors(const rp_client *client, rp_actor_info *actors, size_t capacity);
RP_API rp_result rp_client_actor(const rp_client *client, rp_actor_id actor, rp_actor_info *info);

// For debugging: where the newest snapshot that tells of an actor has it.
typedef struct {
    rp_vector position;
    float yaw;         // of its aim
    float rotation[4]; // as in rp_actor_info; that which is shown, if the body is always upright
    uint32_t tick;
    float shown_ahead_seconds; // of that tick: positive for the player's body, negative for others
    uint32_t reserved[6];
} rp_server_place;

// Of any actor in view.
RP_API rp_result rp_client_server_place(const rp_client *client, rp_actor_id actor,
                                        rp_server_place *place);

typedef struct {
    bool is_playable; // a player may choose it
    bool is_solid;    // it can be hit and pushed
    bool is_spirit;   // it is what a player is between bodies
    uint32_t reserved[15];
} rp_pawn_info;

// Of any pawn in the game.
RP_API rp_result rp_client_pawn(const rp_client *client, rp_id pawn, rp_pawn_info *info);

// Of another's actor, these know only what the game lets this player see.

typedef struct {
    float current;
    float base;
    uint32_t reserved[4];
} rp_attribute_info;

// RP_ERROR_HIDDEN if this player may not see it.
RP_API rp_result rp_client_attribute(const rp_client *client, rp_actor_id actor, rp_id attribute,
                                     rp_attribute_info *info);

// Also true if the actor has a tag beneath this one.
RP_API bool rp_client_has_tag(const rp_client *client, rp_actor_id actor, rp_id tag);

// The tags that it owns, without their parents.
RP_API size_t rp_client_tags(const rp_client *client, rp_actor_id actor, rp_id *tags,
                             size_t capacity);

typedef struct {
    rp_id effect;
    rp_actor_id source;
    uint32_t stacks;
    float seconds_left; // INFINITY if it has no end
    float seconds;
    bool is_paused;
    uint32_t reserved[6];
} rp_effect_info;

// One item for each instance, oldest first.
RP_API size_t rp_client_effects(const rp_client *client, rp_actor_id actor, rp_effect_info *effects,
                                size_t capacity);

// The abilities that it is running.
RP_API size_t rp_client_running(const rp_client *client, rp_actor_id actor, rp_id *abilities,
                                size_t capacity);

// The player's own abilities.

typedef struct {
    rp_id ability;
    rp_id button;
    uint32_t charges;
    uint32_t max_charges;
    float cooldown_seconds_left; // until the next charge returns; 0 if none is spent
    float cooldown_seconds;
    bool is_running;
    bool is_requestable;
    float priority; // a press starts the highest of its button's abilities that can start
    uint32_t reserved[8];
} rp_ability_info;

// Those that are granted, in order of name.
RP_API size_t rp_client_abilities(const rp_client *client, rp_ability_info *abilities,
                                  size_t capacity);

// Could it start now? The reason is RP_REASON_NONE if so. Changes nothing.
RP_API rp_obstacle rp_client_obstacle(const rp_client *client, rp_id ability);

// What an ability seems to be for, judging by its steps. It is a hint for bots and tutorials.
typedef struct {
    float reach; // how far away it can hit or pick an enemy, with its lunge; 0 if it does neither
    float cooldown_seconds; // 0 if it has none, or that is an expression
    bool fires;             // a weapon, whose reach is not counted
    bool guards;            // or parries
    bool dodges;
    bool heals; // its owner
    bool leaps;
    bool needs_target; // it is cancelled unless rp_client_pick_target has somebody
    bool is_held;      // letting go of its button matters
    uint32_t reserved[8];
} rp_ability_traits;

// Of any ability in the game. It reads the steps each time, so keep the answer.
RP_API rp_result rp_client_ability_traits(const rp_client *client, rp_id ability,
                                          rp_ability_traits *traits);

// The level. A game without one has an endless floor at height 0.

typedef struct {
    rp_vector corners[3]; // counter-clockwise seen from outside
    uint32_t colour;      // 0xRRGGBB
    uint32_t reserved[2];
} rp_triangle;

// The level's fixed surfaces, in the world. riposte/ruins.h has what can be broken.
RP_API size_t rp_client_level(const rp_client *client, rp_triangle *triangles, size_t capacity);

// The name of its file in levels/, or "".
RP_API const char *rp_client_level_name(const rp_client *client);

// How far along the line a sphere first touches the level, from 0 up to 1; exactly 1 if it does
// not. A radius of 0 makes it a ray.
RP_API float rp_client_trace(const rp_client *client, rp_vector from, rp_vector to, float radius);

// Players and the match.

typedef struct {
    rp_player_id id;
    rp_id team;
    uint32_t score;
    uint32_t deaths;
    char name[36]; // UTF-8 from another player: show it as text, and nothing more
    bool is_spectator;
    bool is_ready;
    bool is_away; // its connection has dropped, and the server waits for it
    uint32_t reserved[10];
} rp_player_info;

// This client's own player; 0 unless it is playing.
RP_API rp_player_id rp_client_player(const rp_client *client);

// Best first, and without spectators.
RP_API size_t rp_client_players(const rp_client *client, rp_player_info *players, size_t capacity);

typedef uint32_t rp_match_phase;
enum {
    RP_MATCH_NONE = 0, // nobody plays
    RP_MATCH_PLAYING = 1,
    RP_MATCH_ENDED = 2,
    RP_MATCH_LOBBY = 3,     // it waits for players, or for them to be ready; nobody has a body
    RP_MATCH_COUNTDOWN = 4, // nor in this
    RP_MATCH_WARM_UP = 5    // play whose scores do not count
};

typedef struct {
    const char *game; // its name
    rp_match_phase phase;
    uint32_t number;    // from 1
    float seconds_left; // of this phase; 0 in the lobby
    uint32_t score_limit;
    rp_player_id winner; // once it has ended, at most one of these two is set
    rp_id winning_team;
    float respawn_seconds_left; // until this player has a new body; 0 while its body lives
    rp_id choose_pawn;          // the game's first message that does so, or 0
    rp_id choose_team;
    rp_id chat_to_all; // likewise
    rp_id chat_to_team;
    uint32_t min_players; // that the lobby waits for
    bool needs_ready;
    uint32_t reserved[5];
} rp_match_info;

// RP_EVENT_MATCH tells of each change of its phase.
RP_API rp_result rp_client_match(const rp_client *client, rp_match_info *info);

#ifdef __cplusplus
}
#endif

#endif
