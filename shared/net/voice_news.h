// A body's voice, for a client whose forecast was right in all else. The server may begin a line
// at any time, and this spares it sending the whole state for a round trip.
#ifndef RP_NET_VOICE_NEWS_H
#define RP_NET_VOICE_NEWS_H

#include "character/speech.h"
#include "net/wire.h"

static inline bool rp_voices_equal(const rp_voice *first, const rp_voice *second) {
    return memcmp(first, second, sizeof *first) == 0;
}

// `voice` is NULL if it is that of the newest snapshot that the client has.
void rp_voice_write(rp_writer *writer, const rp_game *game, uint32_t tick, const rp_voice *voice);

// Changes the voice of `state`. `newest` is that body's state in the newest snapshot, or NULL.
void rp_voice_read(rp_reader *reader, const rp_game *game, uint32_t tick, const rp_state *newest,
                   rp_state *state);

#endif
