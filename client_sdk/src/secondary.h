// Outfits, and the actors that wear them.
#ifndef RP_SDK_SECONDARY_H
#define RP_SDK_SECONDARY_H

#include "src/stagecraft.h"

// Call one whenever an actor's pose has changed: the first if it was posed, and the second if not.
// They do nothing without a wearer.
void rp_outfit_advance(const rp_play *play, const rp_due_actor *due);
void rp_outfit_hold(const rp_play *play, rp_posed_actor *posed);

#endif
