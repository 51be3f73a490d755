// How a player's profile gets into a session.
#ifndef RP_SIM_CAREERS_H
#define RP_SIM_CAREERS_H

#include "sim/profile.h"
#include "sim/session.h"

enum { RP_PROFILE_ORDER_BYTES = sizeof(rp_profile) };

// The order points into `bytes`. The loadout of one that `is_imposed` replaces even a choice that
// the player has made in the session.
rp_order rp_profile_order(const rp_profile *profile, bool is_imposed,
                          uint8_t bytes[RP_PROFILE_ORDER_BYTES]);

// Whether a player, a spectator or someone who is joining has that account, which is not "".
bool rp_session_has_account(const rp_session *session, const char *account);

#endif
