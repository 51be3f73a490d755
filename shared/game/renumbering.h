// Finds in one edition of a game what has the same name in another.
#ifndef RP_GAME_RENUMBERING_H
#define RP_GAME_RENUMBERING_H

#include "character/turn.h"

typedef struct {
    const rp_game *from;
    const rp_game *to;
} rp_renumbering;

// These give RP_NONE for RP_NONE, and for a name that has gone.
uint16_t rp_renumber_in(const rp_names *from, const rp_names *to, uint32_t number);

// `names` is a member of rp_game.
#define RP_RENUMBER(games, names, number) \
    rp_renumber_in(&(games)->from->names, &(games)->to->names, number)

// Follows redirects.
uint16_t rp_renumber_tag(const rp_renumbering *games, uint32_t tag);

// 0 for 0, and for a team that has gone. One without a name keeps its number.
uint32_t rp_renumber_team(const rp_renumbering *games, uint32_t team);

// A bit for each button.
uint64_t rp_renumber_buttons(const rp_renumbering *games, uint64_t buttons);

// One whose subject has gone becomes RP_COMMAND_NOTHING.
void rp_renumber_command(const rp_renumbering *games, rp_command *command);

#endif
