// What a player asks of the match: a pawn, a team, and to be ready.
#ifndef RP_VIEWER_MENU_CHOICES_H
#define RP_VIEWER_MENU_CHOICES_H

#include "scene/scene.h"

// `message` is the match's choose_pawn or choose_team.
void rp_choices_send(rp_client *client, rp_id message, rp_id choice);

// For --pawn. Prints why and gives false if it cannot be chosen.
bool rp_choices_ask_for_pawn(rp_client *client, const char *name);

bool rp_choices_is_playable(const rp_client *client, rp_id pawn);
void rp_choices_toggle_readiness(const rp_scene *scene);

#endif
