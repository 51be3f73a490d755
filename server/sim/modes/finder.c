#include "sim/modes/referee.h"

const rp_mode_hooks *rp_mode_hooks_find(const rp_game *game, const char *name) {
    (void)game;
    (void)name;
    return NULL;
}
