#include "input/typing.h"

#include <string.h>

void rp_typing_begin(rp_typing *typing, const rp_match_info *match, bool is_for_team) {
    bool takes_team = match->chat_to_all == 0 || (is_for_team && match->chat_to_team != 0);
    *typing = (rp_typing){.message = takes_team ? match->chat_to_team : match->chat_to_all};
    if (typing->message != 0) {
        SDL_StartTextInput();
    }
}

void rp_typing_end(rp_typing *typing) {
    typing->message = 0;
    SDL_StopTextInput();
}

static void erase_character(char *text) {
    size_t length = strlen(text);
    while (length > 0 && ((unsigned char)text[--length] & 0xc0) == 0x80) {
    }
    text[length] = '\0';
}

// A line that cannot be sent just now stays, to be tried again.
static void hear_key(rp_typing *typing, rp_client *client, const SDL_KeyboardEvent *event) {
    rp_key key = (rp_key)event->keysym.scancode;
    size_t size = strlen(typing->text);
    if (key == SDL_SCANCODE_BACKSPACE) {
        erase_character(typing->text);
    } else if (key == SDL_SCANCODE_ESCAPE ||
               (key == SDL_SCANCODE_RETURN && event->repeat == 0 &&
                (size == 0 ||
                 rp_client_send(client, typing->message, typing->text, size) == RP_OK))) {
        rp_typing_end(typing);
    }
}

bool rp_typing_hear(rp_typing *typing, rp_client *client, const SDL_Event *event) {
    if (typing->message == 0) {
        return false;
    }
    if (event->type == SDL_KEYDOWN) {
        hear_key(typing, client, &event->key);
    } else if (event->type == SDL_TEXTINPUT &&
               strlen(typing->text) + strlen(event->text.text) <= RP_CHAT_BYTES) {
        SDL_strlcat(typing->text, event->text.text, sizeof typing->text);
    }
    return event->type == SDL_KEYDOWN || event->type == SDL_TEXTINPUT;
}
