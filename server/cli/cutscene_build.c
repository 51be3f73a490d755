#include "cli/cutscene.h"

#include "content/read.h"
#include "cutscene/build.h"

int rp_run_cutscene_build(rp_arguments arguments) {
    rp_build_options options = {0};
    const char *rate = NULL;
    bool is_dry_run = false;
    const rp_flag flags[] = {
        {"--rate", "FPS", "Frames a second (the list's, the master's, or the keys')",
         .text = &rate},
        {"--scene", "NAME", "The scene in the motions' names, if there are several",
         .text = &options.scene},
        {"--accept-lengths", .help = "Take cameras that now have another length",
         .is_given = &options.accepts_lengths},
        rp_dry_run_flag(&is_dry_run),
        {0},
    };
    const rp_usage usage = {
        .command = "cutscene build",
        .operands = "DIR",
        .about =
            "Reads assets.csv, cuts.csv and the glTF or FBX files CHARACTER_SCENE_CUT and\n"
            "camera_SCENE_CUT under DIR, and writes master.json and cuts/ there. It replaces only\n"
            "what it generated before.\n\n"
            "assets.csv has the column name, and may have type, model and pawn. cuts.csv has the\n"
            "columns cut, frames (48, or 1-48) and cast.",
        .fewest_operands = 1,
        .most_operands = 1,
        .flags = flags};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    if (rate != NULL && (rate[rp_scan_number(rate, '.', &options.rate)] != '\0' ||
                         options.rate < RP_LEAST_FRAME_RATE || options.rate > RP_MOST_FRAME_RATE)) {
        return rp_usage_error(usage.command, "--rate takes a number from %d to %d, not \"%s\"",
                              RP_LEAST_FRAME_RATE, RP_MOST_FRAME_RATE, rate);
    }
    rp_report report = {0};
    rp_transaction transaction;
    const char *folder = arguments.words[0];
    bool is_open = rp_transaction_open(&transaction, folder, &report);
    if (is_open && !rp_path_is_folder(folder)) {
        rp_report_error(&report, (rp_place){folder, 1, 1}, "there is no such folder");
    } else if (is_open) {
        rp_cutscene_build(&transaction, &options);
    }
    return rp_finish_transaction(&transaction, is_dry_run);
}
