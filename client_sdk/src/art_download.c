#include "src/art_download.h"

#include "base/display.h"
#include "base/hash.h"
#include "net/art_notes.h"
#include "src/art.h"
#include "src/client.h"
#include "src/context.h"

static bool is_whole(const rp_art_download *download) {
    return download->size > 0 && download->bytes.count == download->size;
}

void rp_art_download_reconnect(rp_art_download *download) {
    download->has_asked = false;
    download->has_offer = false;
    download->wanted_bytes = download->bytes.count;
}

static void announce(rp_inner_client *client) {
    rp_mailbox_post(&client->mailbox, &(rp_event){.kind = RP_EVENT_ART});
}

bool rp_art_download_take(rp_inner_client *client, const rp_arrival *packet) {
    rp_art_download *download = &client->art;
    rp_art_note note;
    if (!RP_HAS_DISPLAY || !download->has_asked ||
        !rp_art_note_read(&note, packet->bytes, packet->size) || note.end == 0 ||
        note.end > RP_MAX_BUNDLE_BYTES) {
        return false;
    }
    download->has_offer = true;
    if (note.hash != download->hash || note.end != download->size) {
        download->hash = note.hash;
        download->size = note.end;
        download->wanted_bytes = 0;
        download->bytes.count = 0;
    }
    uint32_t size = (uint32_t)packet->size - RP_ART_NOTE_BYTES;
    if (size == 0 || note.start != download->bytes.count ||
        size > download->size - download->bytes.count) {
        return true;
    }
    RP_LIST_RESERVE(download->bytes, download->bytes.count + size);
    memcpy(download->bytes.items + download->bytes.count, packet->bytes + RP_ART_NOTE_BYTES, size);
    download->bytes.count += size;
    download->wanted_bytes = rp_max_u32(download->wanted_bytes, download->bytes.count);
    if (is_whole(download)) {
        announce(client);
    }
    return true;
}

static void ask(rp_inner_client *client, uint32_t end) {
    rp_art_download *download = &client->art;
    uint8_t packet[RP_PACKET_BUFFER_BYTES];
    rp_art_note_write(&(rp_art_note){download->hash, download->wanted_bytes, end}, packet);
    client->transport.send(client->transport.context, client->now, RP_LANE_ART, packet,
                           RP_ART_NOTE_BYTES);
    download->has_asked = true;
    download->wanted_bytes = end;
}

void rp_art_download_advance(rp_inner_client *client) {
    const rp_art_download *download = &client->art;
    if (!RP_HAS_DISPLAY || !download->is_wanted || client->resumption.is_under_way) {
        return;
    }
    if (!download->has_asked) {
        ask(client, download->wanted_bytes);
    } else if (download->has_offer && download->wanted_bytes < download->size &&
               download->wanted_bytes - download->bytes.count <= RP_ART_WINDOW_BYTES / 2) {
        ask(client, rp_min_u32(download->bytes.count + RP_ART_WINDOW_BYTES, download->size));
    }
}

float rp_art_download_fraction(const rp_art_download *download) {
    return download->has_offer ? (float)download->bytes.count / (float)download->size : 0;
}

rp_result rp_inner_client_fetch_art(rp_inner_client *client) {
    if (client == NULL) {
        return RP_ERROR_ARGUMENT;
    }
    client->art.is_wanted = true;
    return RP_OK;
}

static void add_folder(rp_inner_art *art, const rp_bundle *bundle, const char *folder) {
    rp_files files = {0};
    if (rp_hash_bytes(0, bundle->bytes, bundle->size) != bundle->hash ||
        !rp_files_unpack(&files, bundle->bytes, bundle->size)) {
        rp_report_error(&art->report, (rp_place){folder, 1, 1}, "the server's files are damaged");
    }
    for (uint32_t index = 0; index < files.list.count; index++) {
        const rp_file *file = &files.list.items[index];
        if (strncmp(file->path, folder, strlen(folder)) == 0) {
            rp_files_add(&art->files, file->path, NULL, file->bytes, file->size);
        }
    }
    rp_files_release(&files);
}

typedef struct {
    const rp_inner_client *client;
    rp_inner_art *art;
} filling;

static void fill(void *subject) {
    const filling *work = subject;
    const rp_inner_client *client = work->client;
    if (client->play == NULL) {
        return;
    }
    if (client->keeps_models) {
        add_folder(work->art, rp_context_bundle_of(client->context, client->play->wire.game),
                   "models/");
    }
    const rp_art_download *download = &client->art;
    if (is_whole(download)) {
        add_folder(work->art, &(rp_bundle){download->bytes.items, download->size, download->hash},
                   RP_ART_FOLDER "/");
    }
}

// Only the art's heap is taken from, so the client outlives a lack of memory.
rp_art *rp_client_art(const rp_client *client) {
    if (!RP_HAS_DISPLAY) {
        rp_entry_lack(RP_HANDLE_CLIENT, client, __func__);
        return NULL;
    }
    rp_entry entry;
    if (!rp_entry_begin(&entry, RP_HANDLE_CLIENT, client, __func__)) {
        return NULL;
    }
    rp_art *art = rp_art_create_with(rp_heap_allocator(entry.guard.heap));
    filling work = {entry.object, rp_handle_find(RP_HANDLE_ART, art)};
    if (art == NULL || !rp_heap_run(work.art->object.heap, fill, &work)) {
        rp_art_destroy(art);
        art = NULL;
        rp_client_fail(work.client, RP_ERROR_MEMORY, "there is no memory for the art");
    }
    rp_entry_end(&entry);
    return art;
}
