// Where each bot joins, and with what token. To stand in for a backend, this is the one part of the
// bots that uses more than the SDK's public headers.
#ifndef RP_BOTS_ENTRY_H
#define RP_BOTS_ENTRY_H

#include "options.h"

typedef struct rp_bots_entry rp_bots_entry;

// Looks up names and reads files. NULL after printing why not. The options must outlive it.
rp_bots_entry *rp_bots_entry_open(const rp_bots_options *options);
void rp_bots_entry_close(rp_bots_entry *entry);

// For one bot, numbered from 0. Returns why it cannot begin to join, or NULL.
const char *rp_bots_entry_join(const rp_bots_entry *entry, uint32_t number, rp_client *client);

#endif
