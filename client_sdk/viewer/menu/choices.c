#include "menu/choices.h"

#include "scene/say.h"

#include <string.h>

void rp_choices_send(rp_client *client, rp_id message, rp_id choice) {
    const char *name = rp_client_name(client, choice);
    rp_client_send(client, message, name, strlen(name));
}

bool rp_choices_is_playable(const rp_client *client, rp_id pawn) {
    rp_pawn_info info;
    return rp_client_pawn(client, pawn, &info) == RP_OK && info.is_playable;
}

bool rp_choices_ask_for_pawn(rp_client *client, const char *name) {
    rp_match_info match = {0};
    rp_client_match(client, &match);
    if (match.choose_pawn == 0) {
        return rp_say_failure("--pawn: the game has no message that does choose_pawn");
    }
    rp_id pawn = rp_client_find(client, RP_KIND_PAWN, name);
    if (pawn == 0) {
        return rp_say_failure("--pawn: %s", rp_client_error(client));
    }
    if (!rp_choices_is_playable(client, pawn)) {
        return rp_say_failure("--pawn: \"%s\" is not playable", name);
    }
    rp_choices_send(client, match.choose_pawn, pawn);
    return true;
}

void rp_choices_toggle_readiness(const rp_scene *scene) {
    const rp_player_info *own = rp_scene_player(scene, rp_client_player(scene->client));
    if (own != NULL && scene->match.needs_ready) {
        rp_client_set_ready(scene->client, !own->is_ready);
    }
}
