// Fetches the game's art during play, and again whenever the server's changes.
#ifndef RP_SDK_ART_DOWNLOAD_H
#define RP_SDK_ART_DOWNLOAD_H

#include "base/memory.h"
#include "base/transport.h"
#include "src/entry.h"

typedef struct {
    bool is_wanted;
    bool has_asked; // on this connection
    bool has_offer;
    uint64_t hash;
    uint32_t size;
    uint32_t wanted_bytes;
    RP_LIST(uint8_t) bytes;
} rp_art_download;

// When a connection opens. What has come is kept, in case the server's art is still the same.
void rp_art_download_reconnect(rp_art_download *download);

// False if the packet makes no sense.
bool rp_art_download_take(rp_inner_client *client, const rp_arrival *packet);

// In each update during play.
void rp_art_download_advance(rp_inner_client *client);
float rp_art_download_fraction(const rp_art_download *download);

#endif
