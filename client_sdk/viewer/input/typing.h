// A line of chat while it is being typed.
#ifndef RP_VIEWER_INPUT_TYPING_H
#define RP_VIEWER_INPUT_TYPING_H

#include "input/keys.h"
#include "scene/scene.h"

enum { RP_CHAT_BYTES = 256 };

typedef struct {
    rp_id message; // 0 while nothing is being typed
    char text[RP_CHAT_BYTES + 1];
} rp_typing;

// Does nothing in a game without chat. It takes the other kind if the game has only that.
void rp_typing_begin(rp_typing *typing, const rp_match_info *match, bool is_for_team);
void rp_typing_end(rp_typing *typing);

// While it is open, it takes every key that goes down. False for any other event.
bool rp_typing_hear(rp_typing *typing, rp_client *client, const SDL_Event *event);

#endif
