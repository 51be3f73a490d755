#include "input/commands.h"

// In the order of rp_view_command.
const rp_command_info rp_commands[RP_COMMANDS] = {
    {"move.forward", "Move forward", RP_ROLE_ANY, {"W", "PadLSUp"}},
    {"move.back", "Move back", RP_ROLE_ANY, {"S", "PadLSDown"}},
    {"move.left", "Move left", RP_ROLE_ANY, {"A", "PadLSLeft"}},
    {"move.right", "Move right", RP_ROLE_ANY, {"D", "PadLSRight"}},
    {"move.walk", "Walk", RP_ROLE_PLAYING, {"Ctrl", ""}},
    {"look.up", "Look up", RP_ROLE_ANY, {"", "PadRSUp"}},
    {"look.down", "Look down", RP_ROLE_ANY, {"", "PadRSDown"}},
    {"look.left", "Look left", RP_ROLE_ANY, {"", "PadRSLeft"}},
    {"look.right", "Look right", RP_ROLE_ANY, {"", "PadRSRight"}},
    {"look.lock", "Lock on", RP_ROLE_PLAYING, {"MMB", "PadRS"}},
    {"view.layer", "Second layer (hold)", RP_ROLE_ANY, {"", "PadLB"}},
    {"view.scores", "Scoreboard", RP_ROLE_ANY, {"Tab", "PadBack"}},
    {"view.menu", "Menu", RP_ROLE_ANY, {"", "PadStart"}},
    {"view.pawns", "Choose a character", RP_ROLE_PLAYING, {"F2", "LayerStart"}},
    {"view.ready", "Ready", RP_ROLE_PLAYING, {"F1", "LayerBack"}},
    {"view.chat", "Chat", RP_ROLE_ANY, {"Enter", ""}},
    {"view.team_chat", "Team chat", RP_ROLE_PLAYING, {"", ""}},
    {"view.close_up", "Close-up", RP_ROLE_ANY, {"Home", ""}},
    {"view.skip", "Vote to skip a cutscene", RP_ROLE_PLAYING, {"Backspace", ""}},
    {"watch.next", "Follow the next", RP_ROLE_WATCHING, {"LMB", "PadRB"}},
    {"watch.previous", "Follow the one before", RP_ROLE_WATCHING, {"RMB", "PadX"}},
    {"watch.rise", "Fly up", RP_ROLE_WATCHING, {"E", "PadRT"}},
    {"watch.sink", "Fly down", RP_ROLE_WATCHING, {"Q", "PadLT"}},
    {"watch.hurry", "Fly fast", RP_ROLE_WATCHING, {"Shift", "PadLS"}},
    {"replay.pause", "Replay: pause", RP_ROLE_WATCHING, {"Space", "PadA"}},
    {"replay.faster", "Replay: faster", RP_ROLE_WATCHING, {"Up", "PadUp"}},
    {"replay.slower", "Replay: slower", RP_ROLE_WATCHING, {"Down", "PadDown"}},
    {"replay.back", "Replay: skip back", RP_ROLE_WATCHING, {"Left", "PadLeft"}},
    {"replay.on", "Replay: skip on", RP_ROLE_WATCHING, {"Right", "PadRight"}}};

rp_view_command rp_command_named(const char *name) {
    rp_view_command command = 0;
    while (command < RP_COMMANDS && SDL_strcasecmp(name, rp_commands[command].name) != 0) {
        command++;
    }
    return command;
}

rp_view_role rp_action_roles(const char *name) {
    rp_view_command command = rp_command_named(name);
    return command < RP_COMMANDS ? rp_commands[command].roles : RP_ROLE_PLAYING;
}
