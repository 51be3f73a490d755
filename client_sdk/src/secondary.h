// Outfits, and the actors that wear them.
#ifndef RP_SDK_SECONDARY_H
#define RP_SDK_SECONDARY_H

#include "secondary/wearer.h"
#include "src/stagecraft.h"

// Call one in every frame for an actor that has a wearer, when its pose is finished. The first is
// for a frame in which it was posed, and the second for any other.
void rp_outfit_advance(const rp_play *play, const rp_due_actor *due);
void rp_outfit_hold(const rp_play *play, rp_posed_actor *posed);

#endif
