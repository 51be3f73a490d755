#include "store/ban_table.h"

#include <arpa/inet.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ADDRESS_BITS = 32 };

static rp_address_range range_around(uint32_t address, uint32_t prefix_bits) {
    return (rp_address_range){address & (uint32_t)(UINT64_MAX << (ADDRESS_BITS - prefix_bits)),
                              prefix_bits};
}

bool rp_address_range_parse(const char *text, rp_address_range *range) {
    size_t length = strcspn(text, "/");
    const char *prefix = text[length] == '/' ? text + length + 1 : "32";
    size_t digits = strspn(prefix, "0123456789");
    unsigned long bits = strtoul(prefix, NULL, 10);
    char first[INET_ADDRSTRLEN];
    struct in_addr address;
    if (length >= sizeof first || digits == 0 || prefix[digits] != '\0' || bits > ADDRESS_BITS) {
        return false;
    }
    snprintf(first, sizeof first, "%.*s", (int)length, text);
    if (inet_pton(AF_INET, first, &address) != 1) {
        return false;
    }
    *range = range_around(ntohl(address.s_addr), (uint32_t)bits);
    return true;
}

static uint64_t rank_of(rp_address_range range) {
    return (uint64_t)range.prefix_bits << ADDRESS_BITS | range.first;
}

static int compare_entries(const void *first_entry, const void *second_entry) {
    const rp_ban_entry *first = first_entry;
    const rp_ban_entry *second = second_entry;
    int order = strcmp(first->account, second->account);
    uint64_t first_rank = rank_of(first->range);
    uint64_t second_rank = rank_of(second->range);
    return order != 0 ? order : (first_rank > second_rank) - (first_rank < second_rank);
}

void rp_ban_shelf_replace(rp_ban_shelf *shelf, rp_ban_table table) {
    for (uint32_t index = 0; index < table.entries.count; index++) {
        const rp_ban_entry *entry = &table.entries.items[index];
        table.prefixes |= (uint64_t)(entry->account[0] == '\0') << entry->range.prefix_bits;
    }
    if (table.entries.count > 0) {
        qsort(table.entries.items, table.entries.count, sizeof(rp_ban_entry), compare_entries);
    }
    unsigned former = shelf->current;
    shelf->tables[1 - former] = table;
    shelf->current = 1 - former;
    while (shelf->reader_counts[former] != 0) {
        sched_yield();
    }
    free(shelf->tables[former].entries.items);
    shelf->tables[former] = (rp_ban_table){0};
}

void rp_ban_shelf_release(rp_ban_shelf *shelf) {
    free(shelf->tables[shelf->current].entries.items);
}

// A table that is still the current one after its reader has been counted is not freed under it.
static unsigned begin_reading(rp_ban_shelf *shelf) {
    for (;;) {
        unsigned side = shelf->current;
        shelf->reader_counts[side]++;
        if (shelf->current == side) {
            return side;
        }
        shelf->reader_counts[side]--;
    }
}

static bool find(const rp_ban_table *table, const rp_ban_entry *key, int64_t now, rp_ban *ban) {
    const rp_ban_entry *entry =
        table->entries.count > 0
            ? bsearch(key, table->entries.items, table->entries.count, sizeof *key, compare_entries)
            : NULL;
    bool is_in_force = entry != NULL && (entry->ban.expires_at == 0 || now < entry->ban.expires_at);
    if (is_in_force && ban != NULL) {
        *ban = entry->ban;
    }
    return is_in_force;
}

bool rp_ban_shelf_find_account(rp_ban_shelf *shelf, const char *account, int64_t now, rp_ban *ban) {
    rp_ban_entry key = {0};
    if (account[0] == '\0' || strlen(account) >= sizeof key.account) {
        return false;
    }
    memcpy(key.account, account, strlen(account));
    unsigned side = begin_reading(shelf);
    bool is_found = find(&shelf->tables[side], &key, now, ban);
    shelf->reader_counts[side]--;
    return is_found;
}

bool rp_ban_shelf_find_address(rp_ban_shelf *shelf, uint32_t address, int64_t now, rp_ban *ban) {
    unsigned side = begin_reading(shelf);
    const rp_ban_table *table = &shelf->tables[side];
    bool is_found = false;
    for (int bits = ADDRESS_BITS; bits >= 0 && !is_found; bits--) {
        is_found =
            (table->prefixes >> bits & 1) != 0 &&
            find(table, &(rp_ban_entry){.range = range_around(address, (uint32_t)bits)}, now, ban);
    }
    shelf->reader_counts[side]--;
    return is_found;
}
