// The viewer's own actions, as against the buttons of a game.
#ifndef RP_VIEWER_INPUT_COMMANDS_H
#define RP_VIEWER_INPUT_COMMANDS_H

#include "input/keys.h"

typedef enum {
    RP_COMMAND_FORWARD,
    RP_COMMAND_BACK,
    RP_COMMAND_LEFT,
    RP_COMMAND_RIGHT,
    RP_COMMAND_WALK,
    RP_COMMAND_LOOK_UP,
    RP_COMMAND_LOOK_DOWN,
    RP_COMMAND_LOOK_LEFT,
    RP_COMMAND_LOOK_RIGHT,
    RP_COMMAND_LOCK,
    RP_COMMAND_LAYER,
    RP_COMMAND_SCORES,
    RP_COMMAND_MENU,
    RP_COMMAND_PAWNS,
    RP_COMMAND_READY,
    RP_COMMAND_CHAT,
    RP_COMMAND_TEAM_CHAT,
    RP_COMMAND_CLOSE_UP,
    RP_COMMAND_SKIP_CUTSCENE,
    RP_COMMAND_NEXT_PLAYER,
    RP_COMMAND_PREVIOUS_PLAYER,
    RP_COMMAND_RISE,
    RP_COMMAND_SINK,
    RP_COMMAND_HURRY,
    RP_COMMAND_PAUSE,
    RP_COMMAND_FASTER,
    RP_COMMAND_SLOWER,
    RP_COMMAND_SKIP_BACK,
    RP_COMMAND_SKIP_ON,
    RP_COMMANDS // also stands for none
} rp_view_command;

// When an action applies. Two may share a key if they have no role in common.
typedef enum { RP_ROLE_PLAYING = 1, RP_ROLE_WATCHING = 2, RP_ROLE_ANY = 3 } rp_view_role;

typedef struct {
    const char *name; // for --bind and the settings file
    const char *title;
    rp_view_role roles;
    const char *keys[RP_DEVICES]; // "" for none
} rp_command_info;

extern const rp_command_info rp_commands[RP_COMMANDS];

rp_view_command rp_command_named(const char *name);

// Of a command, or else of a game's button.
rp_view_role rp_action_roles(const char *name);

#endif
