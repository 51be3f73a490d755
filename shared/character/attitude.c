#include "character/attitude.h"

bool rp_body_attitude(const rp_game *game, const rp_state *state, rp_quat *rotation) {
    (void)game;
    (void)state;
    *rotation = RP_NO_ROTATION;
    return false;
}

void rp_stance_orient(rp_stance *stance, rp_quat rotation) {
    (void)stance;
    (void)rotation;
}
