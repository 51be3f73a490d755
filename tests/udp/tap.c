#define _GNU_SOURCE

#include "udp/tap.h"

#include <stdlib.h>
#include <unistd.h>

udp_tap tap_open(rp_address server) {
    return (udp_tap){.far_side = raw_open_towards(server, RP_ADDRESS_LOOPBACK),
                     .near_side = raw_open_towards((rp_address){0}, RP_ADDRESS_LOOPBACK)};
}

void tap_close(udp_tap *tap) {
    close(tap->far_side.socket);
    close(tap->near_side.socket);
    free(tap->seen.items);
}

rp_address tap_address(const udp_tap *tap) {
    return raw_address(&tap->near_side);
}

void tap_inject(const udp_tap *tap, bool is_up, const void *bytes, size_t size) {
    if (is_up) {
        raw_put(&tap->far_side, bytes, size);
    } else {
        raw_put_to(&tap->near_side, tap->client, bytes, size);
    }
}

static bool is_lost(udp_tap *tap, const tapped_datagram *tapped) {
    rp_seal_label label;
    if (tapped->is_up || tap->sealed_to_lose == 0 ||
        !rp_seal_read_label(tapped->datagram.bytes, tapped->datagram.size, &label)) {
        return false;
    }
    tap->sealed_to_lose--;
    return true;
}

static void relay_from(udp_tap *tap, const raw_client *side, bool is_up) {
    for (tapped_datagram tapped = {.is_up = is_up};
         raw_take(side, &tapped.datagram, is_up ? &tap->client : NULL);) {
        *RP_LIST_PUSH(tap->seen) = tapped;
        if (!is_lost(tap, &tapped)) {
            tap_inject(tap, is_up, tapped.datagram.bytes, tapped.datagram.size);
        }
    }
}

bool tap_relay(udp_tap *tap) {
    relay_from(tap, &tap->near_side, true);
    relay_from(tap, &tap->far_side, false);
    return true;
}

bool tap_has_seen(const udp_tap *tap, const void *bytes, size_t size) {
    for (uint32_t index = 0; index < tap->seen.count; index++) {
        const raw_datagram *datagram = &tap->seen.items[index].datagram;
        if (memmem(datagram->bytes, datagram->size, bytes, size) != NULL) {
            return true;
        }
    }
    return false;
}

// Each comes with and without the four bytes of a checksum, and the repeats make it long enough to
// pass for a sealed datagram.
static void forge_goodbyes(const udp_tap *tap, uint8_t slot, uint8_t session) {
    static const uint8_t goodbye[] = {RAW_DISCONNECT | 0x40, 0xff, 0, 0, 0, 0, 0, RP_CLOSE_KICKED};
    for (size_t start = 2; start <= 6; start += 4) {
        uint8_t bytes[6 + 4 * sizeof goodbye] = {(uint8_t)(session << 4), slot};
        for (size_t count = 1; count <= 4; count++) {
            memcpy(bytes + start + (count - 1) * sizeof goodbye, goodbye, sizeof goodbye);
            tap_inject(tap, true, bytes, start + count * sizeof goodbye);
            tap_inject(tap, false, bytes, start + count * sizeof goodbye);
        }
    }
}

void tap_meddle(udp_tap *tap) {
    for (uint8_t session = 0; session < 4; session++) {
        forge_goodbyes(tap, 0, session);
    }
    for (uint32_t index = 0; index < tap->seen.count; index++) {
        tapped_datagram tapped = tap->seen.items[index];
        raw_datagram *datagram = &tapped.datagram;
        tap_inject(tap, tapped.is_up, datagram->bytes, datagram->size);
        tap_inject(tap, !tapped.is_up, datagram->bytes, datagram->size);
        // In a sealed one, this is a number that has not been used yet.
        datagram->bytes[2] ^= 0x40;
        tap_inject(tap, tapped.is_up, datagram->bytes, datagram->size);
    }
}
