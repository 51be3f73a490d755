// A session on the simulated link that is recorded as a host records it, in a temporary folder.
#ifndef RP_TESTS_REPLAY_STUDIO_H
#define RP_TESTS_REPLAY_STUDIO_H

#include "link/table.h"
#include "replay/file.h"
#include "replay/record.h"
#include "replay/recorder.h"
#include "sim/parts.h"

#include <stdio.h>

// An endless floor.
#define PLAIN_GAME "'pawns': {'player': {}}"

// By then this seed has brought pieces down.
enum { OUTPOST_SEED = 1, OUTPOST_SECONDS = 20 };

typedef struct {
    rp_arena arena;
    const char *folder; // of the replays
    rp_archive *archive;
    pthread_mutex_t lock;
    char failures[4096]; // that the archive has reported

    RP_LIST(table *) tables; // which last as long as it does
    table *table;            // the latest
    rp_recorder *recorder;
    struct studio_bot *bots[MAX_GUESTS]; // of the guests that are bots
} studio;

studio *studio_open(void);

// Zeros in the options mean plenty.
void studio_open_archive(studio *self, rp_archive_options options);

// Waits until all is written.
void studio_close_archive(studio *self);

// Also deletes the folder.
void studio_close(studio *self);

void studio_begin(studio *self, const char *session_name, const table_options *options);
guest *studio_add_bot(studio *self, const char *account);
void studio_tick(studio *self);
void studio_wait(studio *self, double seconds);
void studio_order(studio *self, rp_order order);
void studio_end(studio *self);

// Eight bots in the sample game's outpost. The first guest is a spectator.
void studio_begin_outpost(studio *self);

// Two bots in PLAIN_GAME, from beginning to end. The archive must be open.
void studio_record_plain(studio *self, const char *session_name, double seconds);

typedef struct {
    const char *paths[256]; // in the order of their parts, and else of their names
    uint32_t count;
    uint64_t size;
} replay_listing;

replay_listing studio_list(studio *self);
const char *studio_only_file(studio *self);

// Copies a file with valid checksums, after `edit` has seen each chunk. The copy is outside the
// folder of replays, and the next call replaces it.
const char *studio_rewrite(studio *self, const char *path,
                           void (*edit)(void *context, rp_chunk_head *head, rp_bytes *body),
                           void *context);

// Likewise, where the first chunk of that kind has other text.
const char *studio_replace_text(studio *self, const char *path, rp_chunk_kind kind,
                                const char *text, const char *replacement);

// Replaces a chunk's records with whatever `write` writes for each.
void rewrite_records(rp_bytes *body, void (*write)(rp_tape *tape, rp_record *record, void *context),
                     void *context);

rp_bytes read_whole_file(const char *path);
void write_whole_file(const char *path, const void *bytes, size_t size);

#endif
