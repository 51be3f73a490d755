// Lends a room's games to its replay, and starts the archive.
#include "host/parts.h"
#include "replay/format.h"

// For what is waiting to be written. Only as much of it as has been needed is resident.
enum { QUEUE_BYTES = 32 << 20, QUEUE_BYTES_FOR_SESSION = 64 << 10 };

static void report(void *context, bool is_failure, const char *session, const char *text) {
    rp_log_write(context, is_failure ? RP_LOG_ERROR : RP_LOG_INFO, session, "%s", text);
}

bool rp_host_open_archive(rp_host *host, char *error, size_t error_size) {
    const rp_host_options *options = &host->options;
    if (options->replays.is_off || options->replays.megabytes == 0) {
        return true;
    }
    rp_arena arena = {0};
    host->archive = rp_archive_open(&(rp_archive_options){
        .folder = rp_arena_format(&arena, "%s/" RP_REPLAY_FOLDER, options->data_folder),
        .cap_bytes = (uint64_t)options->replays.megabytes << 20,
        .keep_days = options->replays.days,
        .queue_bytes = QUEUE_BYTES + (size_t)options->max_sessions * QUEUE_BYTES_FOR_SESSION,
        .context = host->log,
        .report = report});
    rp_arena_release(&arena);
    if (host->archive == NULL) {
        snprintf(error, error_size, "cannot start a thread for replays");
    }
    return host->archive != NULL;
}

static void let_go(void *edition) {
    rp_edition_let_go(edition);
}

static rp_game_loan lend(rp_edition *edition) {
    return (rp_game_loan){edition->game, &edition->bundle, rp_edition_hold(edition), let_go};
}

void rp_room_begin_recording(rp_room *room, rp_session_options *options) {
    rp_archive *archive = room->worker->host->archive;
    if (archive != NULL) {
        room->recorder = rp_recorder_begin(archive, room->terms.name, options, lend(room->edition));
    }
}

void rp_room_record_order(rp_room *room, const rp_order *order) {
    if (order->bundle == NULL) {
        rp_recorder_order(room->recorder, order, NULL);
        return;
    }
    rp_game_loan game = lend(rp_room_edition_of(room, order->bundle));
    rp_recorder_order(room->recorder, order, &game);
}
