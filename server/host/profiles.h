// Players as the store, the game and the running sessions know them together. These wait for the
// disk, and are for any thread but a worker's.
#ifndef RP_HOST_PROFILES_H
#define RP_HOST_PROFILES_H

#include "host/host.h"
#include "store/records.h"

// As the store's, with the player's `level`.
rp_store_answer rp_host_read_player(rp_host *host, const char *account);

// Refuses a loadout that the game lacks or the level does not allow. Tells the player's sessions.
rp_store_answer rp_host_amend_player(rp_host *host, const char *actor, const char *account,
                                     const rp_amendment *amendment);

// Kicks the player from every session first.
rp_store_answer rp_host_erase_player(rp_host *host, const char *actor, const char *account);

#endif
