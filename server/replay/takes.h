// What players' hands did, from a replay's journal. A *take* is one connection's steering and
// commands, by name, so that it can be played to any server of a like game.
#ifndef RP_REPLAY_TAKES_H
#define RP_REPLAY_TAKES_H

#include "character/turn.h"
#include "replay/file.h"

enum { RP_MAX_TAKES = 256, RP_MAX_TAKE_SECONDS = 600 };

typedef struct {
    float seconds;
    rp_steering steering;
} rp_take_move;

typedef struct {
    float seconds;
    rp_command_kind kind;
    const char *subject; // a button, an ability or a tag
} rp_take_command;

typedef struct rp_take {
    const char *player;        // "" if it joined in an earlier part
    float seconds;             // at least 1
    const rp_take_move *moves; // at least one
    uint32_t move_count;
    const rp_take_command *commands;
    uint32_t command_count;
} rp_take;

typedef struct {
    rp_take *items;
    uint32_t count;
} rp_takes;

// The first takes of the player of that name, or of everyone for NULL. They end where the game is
// reloaded. False with the cause in the file.
bool rp_replay_read_takes(rp_replay_file *file, const char *player, rp_arena *arena,
                          rp_takes *takes);

#endif
