// The art's lane, to a client that has asked for the art. A part named "archive" is compressed and
// sent as a server would, since no change of a packet gets past the hash.
#include "base/hash.h"
#include "fuzz/ends.h"
#include "fuzz/playing.h"
#include "hostile/mock.h"
#include "net/art_notes.h"

#include <zlib.h>

enum { BUNDLE_VERSION = 1, BUNDLE_HEAD_BYTES = 5, ARCHIVE_BYTES = 1 << 16 };

static void send_archive(mock *server, const rp_file *archive) {
    uint8_t bundle[BUNDLE_HEAD_BYTES + ARCHIVE_BYTES] = {BUNDLE_VERSION, (uint8_t)archive->size,
                                                         (uint8_t)(archive->size >> 8)};
    uLongf packed = ARCHIVE_BYTES;
    if (compress(bundle + BUNDLE_HEAD_BYTES, &packed, archive->bytes, archive->size) != Z_OK) {
        return;
    }
    rp_art_note note = {.end = (uint32_t)(BUNDLE_HEAD_BYTES + packed)};
    note.hash = rp_hash_bytes(0, bundle, note.end);
    for (; note.start < note.end; note.start += RP_ART_CHUNK_BYTES) {
        uint8_t packet[RP_PACKET_BUFFER_BYTES];
        uint32_t size = rp_min_u32(note.end - note.start, RP_ART_CHUNK_BYTES);
        rp_art_note_write(&note, packet);
        memcpy(packet + RP_ART_NOTE_BYTES, bundle + note.start, size);
        mock_send(server, RP_LANE_ART, packet, RP_ART_NOTE_BYTES + size);
    }
}

bool fuzz(const rp_file *input) {
    fuzz_parts parts = parts_of(input);
    mock *server = mock_open(0, (rp_client_options){0});
    mock_welcome_to(server, "'pawns': {'player': {}}");
    rp_client_fetch_art(server->client);
    mock_send_empty_snapshot(server, 1);
    for (uint32_t index = 0; index < parts.list.count; index++) {
        const rp_file *part = &parts.list.items[index];
        rp_arrival packet;
        if (packet_of_part(part, &packet)) {
            mock_send(server, packet.lane, packet.bytes, packet.size);
        } else if (strcmp(part->path, "archive") == 0) {
            send_archive(server, part);
        }
        mock_update(server);
    }
    rp_art *art = rp_client_art(server->client);
    bool has_come = rp_art_file(art, "art/hud.json", &(size_t){0}) != NULL;
    finish_art(art);
    mock_close(server);
    parts_release(&parts);
    return has_come;
}
