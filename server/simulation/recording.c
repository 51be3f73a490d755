// A run is recorded into a scratch folder, as a server would, and then run again from that.
#include "disk/walk.h"
#include "replay/verify.h"
#include "simulation/ordeal.h"

#include <stdio.h>
#include <stdlib.h>

// A run outpaces the thread that writes it.
enum { QUEUE_BYTES = 64 << 20 };

static void ignore_report(void *context, bool is_failure, const char *session, const char *text) {
    (void)context;
    (void)is_failure;
    (void)session;
    (void)text;
}

void rp_ordeal_prepare_recording(rp_ordeal *run, rp_session_options *options) {
    run->replay_folder = rp_make_scratch_folder(&run->arena);
    if (run->replay_folder != NULL) {
        run->archive = rp_archive_open(&(rp_archive_options){.folder = run->replay_folder,
                                                             .cap_bytes = UINT64_C(1) << 40,
                                                             .queue_bytes = QUEUE_BYTES,
                                                             .report = ignore_report});
    }
    if (run->archive == NULL) {
        rp_ordeal_fail(run, NULL, RP_CHECK_REPLAY,
                       "nothing can be recorded in the temporary folder");
        return;
    }
    options->max_connections = rp_rehearsal_connections(options);
    run->recorder = rp_recorder_begin(run->archive, "simulation", options,
                                      (rp_game_loan){options->game, options->bundle, NULL, NULL});
}

static void record_arrival(void *context, const rp_arrival *arrival) {
    rp_recorder_arrival(context, arrival);
}

void rp_ordeal_begin_recording(rp_ordeal *run) {
    rp_recorder_watch(run->recorder, run->session);
    rp_rehearsal_tap(run->rehearsal, record_arrival, run->recorder);
}

bool rp_ordeal_order(rp_ordeal *run, rp_order order) {
    rp_game_loan loan = {.game = order.game, .bundle = order.bundle};
    bool is_obeyed = rp_session_obey(run->session, &order);
    if (is_obeyed) {
        rp_recorder_order(run->recorder, &order, order.game != NULL ? &loan : NULL);
    }
    return is_obeyed;
}

static uint32_t verify(rp_ordeal *run, const char *path) {
    rp_verification found = rp_replay_verify(path, run->edition->files.modules);
    if (found.outcome != RP_REPLAY_SAME) {
        rp_ordeal_fail(run, NULL, RP_CHECK_REPLAY, "it does not agree in tick %u. %s", found.tick,
                       found.text);
    }
    return found.tick;
}

void rp_ordeal_verify_recording(rp_ordeal *run) {
    if (run->archive == NULL) {
        return;
    }
    rp_ordeal_order(run, (rp_order){.kind = RP_ORDER_STOP, .reason = RP_CLOSE_SERVER_STOPPED});
    rp_recorder_end(run->recorder);
    rp_archive_close(run->archive);
    rp_paths paths = {0};
    rp_report report = {0};
    uint32_t last_tick = 0;
    rp_disk_list(&run->arena, run->replay_folder, &paths, &report);
    for (uint32_t index = 0; index < paths.count; index++) {
        paths.items[index] = rp_path_join(&run->arena, run->replay_folder, paths.items[index]);
        last_tick = rp_max_u32(last_tick, verify(run, paths.items[index]));
    }
    if (last_tick != rp_ordeal_now(run) && run->result.player_seconds > 0) {
        rp_ordeal_fail(run, NULL, RP_CHECK_REPLAY, "the recording ends in tick %u", last_tick);
    }
    for (uint32_t index = 0; index < paths.count; index++) {
        remove(paths.items[index]);
    }
    remove(run->replay_folder);
    run->result.tallies[RP_TALLY_REPLAYS] += paths.count;
    rp_report_release(&report);
    free(paths.items);
}
