// The door keeps the banned out. This is for those who were in before their ban.
#ifndef RP_HOST_BANISHING_H
#define RP_HOST_BANISHING_H

#include "host/host.h"

// From every session, also those who are away or still joining, and counts them. False if a stuck
// worker was passed over. For any thread but a worker's.
bool rp_host_remove_banned(rp_host *host, uint32_t *count);

#endif
