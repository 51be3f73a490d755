// Follows a session from one edition of its game to the next. docs/protocol.md has the letters.
#ifndef RP_SDK_FOLLOWING_H
#define RP_SDK_FOLLOWING_H

#include "net/letters.h"
#include "src/entry.h"

struct rp_play;

// A game from the client's context, with the terms on which the session will play it.
typedef struct {
    const rp_game *game; // or NULL
    rp_welcome terms;
} rp_next_game;

// Ready when zeroed.
typedef struct {
    bool is_fetching;
    uint32_t received_bytes; // of chunks, on this connection
    uint32_t earlier_bytes;  // so many of those belong to earlier downloads
    rp_next_game loaded;
    rp_next_game agreed;
    uint32_t agreed_tick;     // snapshots after it are of the agreed game
    uint32_t last_tick;       // of the present game; 0 until that is known
    uint32_t first_tick;      // snapshots up to it are of an earlier one
    uint32_t letters_edition; // whose numbers the server's letters now have
} rp_following;

// For a client that plays. Each is false if what came makes no sense.
bool rp_following_take_letter(rp_inner_client *client, rp_letter *letter);
bool rp_following_take_snapshot(rp_inner_client *client, const uint8_t *bytes, size_t size);

// Once the download that it began is complete. It takes over the game.
void rp_following_take_game(rp_inner_client *client, const rp_game *game);

// For a new connection of the same visit.
void rp_following_reconnect(rp_inner_client *client);
void rp_following_end(rp_inner_client *client);

// changeover.c: gives the client a play of the agreed game, with all that outlasts a reload.
void rp_changeover_make(rp_inner_client *client);

// After each snapshot, until the new play has had one.
void rp_changeover_finish(struct rp_play *play);

#endif
