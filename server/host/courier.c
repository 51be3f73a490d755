#include "host/courier.h"

#include "net/art_notes.h"

#include <stdlib.h>

// For all connections together, so that a crowd of newcomers cannot make a tick late.
enum { CHUNKS_IN_ROUND = 32 };

void rp_courier_stock(rp_courier *courier, rp_edition *art) {
    rp_edition_let_go(courier->art);
    courier->art = art;
    for (uint32_t index = 0; index < courier->parcels.count; index++) {
        rp_parcel *parcel = &courier->parcels.items[index];
        *parcel = (rp_parcel){.connection = parcel->connection};
    }
}

static rp_parcel *find_parcel(const rp_courier *courier, uint32_t connection) {
    for (uint32_t index = 0; index < courier->parcels.count; index++) {
        if (courier->parcels.items[index].connection == connection) {
            return &courier->parcels.items[index];
        }
    }
    return NULL;
}

void rp_courier_hear(rp_courier *courier, const rp_arrival *packet) {
    rp_art_note wish;
    if (!rp_art_note_read(&wish, packet->bytes, packet->size)) {
        return;
    }
    rp_parcel *parcel = find_parcel(courier, packet->connection);
    if (parcel == NULL) {
        parcel = RP_LIST_PUSH(courier->parcels);
        *parcel = (rp_parcel){.connection = packet->connection};
    }
    const rp_edition *art = courier->art;
    if (art != NULL && wish.hash == art->bundle.hash && wish.end <= art->bundle.size &&
        wish.start >= parcel->wanted_bytes) {
        parcel->sent_bytes = parcel->wanted_bytes == 0 ? wish.start : parcel->sent_bytes;
        parcel->wanted_bytes = wish.end;
    }
}

void rp_courier_forget(rp_courier *courier, uint32_t connection) {
    rp_parcel *parcel = find_parcel(courier, connection);
    if (parcel != NULL) {
        *parcel = courier->parcels.items[--courier->parcels.count];
    }
}

// Without bytes it is an offer.
static void send_chunk(rp_parcel *parcel, const rp_bundle *bundle, const rp_outlet *outlet) {
    uint8_t packet[RP_PACKET_BUFFER_BYTES];
    uint32_t size = rp_min_u32(parcel->wanted_bytes - parcel->sent_bytes, RP_ART_CHUNK_BYTES);
    rp_art_note_write(&(rp_art_note){bundle->hash, parcel->sent_bytes, bundle->size}, packet);
    memcpy(packet + RP_ART_NOTE_BYTES, bundle->bytes + parcel->sent_bytes, size);
    outlet->send(outlet->context, parcel->connection, RP_LANE_ART, packet,
                 RP_ART_NOTE_BYTES + size);
    parcel->sent_bytes += size;
    parcel->has_offer = true;
}

void rp_courier_deliver(rp_courier *courier, const rp_outlet *outlet) {
    uint32_t sent_count = 0;
    for (bool has_sent = courier->art != NULL; has_sent && sent_count < CHUNKS_IN_ROUND;) {
        has_sent = false;
        for (uint32_t index = 0; index < courier->parcels.count; index++) {
            rp_parcel *parcel = &courier->parcels.items[index];
            if (!parcel->has_offer || parcel->sent_bytes < parcel->wanted_bytes) {
                send_chunk(parcel, &courier->art->bundle, outlet);
                has_sent = true;
                sent_count++;
            }
        }
    }
}

void rp_courier_release(rp_courier *courier) {
    rp_edition_let_go(courier->art);
    free(courier->parcels.items);
}
