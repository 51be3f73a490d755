// Editions of a table's game, and orders to reload them. In every text, ' stands for ".
#ifndef RP_TESTS_RELOAD_EDITING_H
#define RP_TESTS_RELOAD_EDITING_H

#include "link/table.h"

typedef struct edition {
    rp_files files;
    rp_game *game; // these two from its first order on
    rp_bundle bundle;
    const rp_game *cached; // the clients' copy, after edition_cache
    struct edition *earlier;
} edition;

// A copy of the table's first files.
edition *edition_draft(const table *self);

// A text of NULL removes the file.
void edition_write(edition *draft, const char *path, const char *text);
void edition_replace(edition *draft, const char *path, const char *old_text, const char *new_text);

// Of the sample: adds one of everything, unused and first in order, so that every number changes.
void edition_renumber(edition *draft);

// Spares the table's clients the download and the compiling, however often it is ordered.
void edition_cache(const table *self, edition *draft);

void edition_compile(edition *draft);
bool edition_order(const table *self, edition *draft);

// These tick until the session plays it, or a client does. They fail the test after 60 seconds.
void await_session(table *self, const edition *draft);
void await_client(table *self, const guest *player, const edition *draft);

// Orders it, and waits for the session and every client.
void reload_with(table *self, edition *draft);

// Closes the table, and frees every edition.
void editing_close(table *self);

// The sample in that level, with no end to its match.
table *open_sample(const char *level, const char *pawn, table_options options);

uint32_t count_reloads(const guest *player, rp_reload_phase phase);
bool is_running(const table *self, const rp_actor *actor, const char *ability);

#endif
