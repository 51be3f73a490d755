// The bans in memory. A table never changes; a shelf lets one thread replace it under any number of
// readers, who take no lock.
#ifndef RP_STORE_BAN_TABLE_H
#define RP_STORE_BAN_TABLE_H

#include "base/memory.h"
#include "store/bans.h"

#include <stdatomic.h>

typedef struct {
    uint32_t first; // in the machine's byte order
    uint32_t prefix_bits;
} rp_address_range;

// It is of a range if the account is "".
typedef struct {
    char account[RP_MAX_ACCOUNT_BYTES + 1];
    rp_address_range range;
    rp_ban ban;
} rp_ban_entry;

typedef struct {
    RP_LIST(rp_ban_entry) entries;
    uint64_t prefixes; // a bit for each length that some range has
} rp_ban_table;

// Empty when zeroed.
typedef struct {
    rp_ban_table tables[2];
    atomic_uint reader_counts[2];
    atomic_uint current;
} rp_ban_shelf;

// Takes "A.B.C.D" and "A.B.C.D/BITS", and clears the bits beyond the prefix.
bool rp_address_range_parse(const char *text, rp_address_range *range);

// Takes over the entries, which may be in any order. Waits for the readers of the former table.
void rp_ban_shelf_replace(rp_ban_shelf *shelf, rp_ban_table table);
void rp_ban_shelf_release(rp_ban_shelf *shelf);

bool rp_ban_shelf_find_account(rp_ban_shelf *shelf, const char *account, int64_t now, rp_ban *ban);

// Gives the narrowest that is in force.
bool rp_ban_shelf_find_address(rp_ban_shelf *shelf, uint32_t address, int64_t now, rp_ban *ban);

#endif
