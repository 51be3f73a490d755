// The game that a run begins with, and those that it is reloaded with.
#include "game/load.h"
#include "simulation/invention.h"
#include "simulation/ordeal.h"

#include <stdlib.h>

static void write_files(const rp_ordeal *run, rp_files *files) {
    const rp_files *given = run->options.files;
    if (given == NULL) {
        rp_invent_game(files, run->options.seed, run->edition_count);
    }
    for (uint32_t index = 0; given != NULL && index < given->list.count; index++) {
        const rp_file *file = &given->list.items[index];
        rp_files_add(files, file->path, file->shown_path, file->bytes, file->size);
        files->modules = given->modules;
    }
    if (run->edition_count % 2 == 1) {
        rp_invent_padding(files);
    }
}

bool rp_ordeal_add_edition(rp_ordeal *run) {
    rp_ordeal_edition *edition = RP_ARENA_NEW(&run->arena, rp_ordeal_edition, 1);
    rp_report report = {0};
    write_files(run, &edition->files);
    edition->earlier = run->edition;
    edition->game = rp_game_load(&edition->files, &report);
    edition->bundle = rp_files_pack(&edition->files);
    run->edition = edition;
    run->edition_count++;
    for (uint32_t index = 0; index < report.findings.count; index++) {
        if (!report.findings.items[index].is_warning) {
            rp_ordeal_fail(run, NULL, RP_CHECK_LOADING, "%s",
                           rp_report_describe(&report, &report.findings.items[index]));
        }
    }
    rp_report_release(&report);
    return edition->game != NULL;
}

void rp_ordeal_reload(rp_ordeal *run) {
    if (rp_ordeal_add_edition(run)) {
        rp_order order = {
            .kind = RP_ORDER_RELOAD, .game = run->edition->game, .bundle = &run->edition->bundle};
        run->result.tallies[RP_TALLY_RELOADS] += rp_ordeal_order(run, order);
    }
}

void rp_ordeal_release_editions(rp_ordeal *run) {
    for (rp_ordeal_edition *edition = run->edition; edition != NULL; edition = edition->earlier) {
        rp_game_destroy(edition->game);
        rp_files_release(&edition->files);
        free(edition->bundle.bytes);
    }
}
