#include "assets/area.h"
#include "assets/copy.h"
#include "cli/commands.h"
#include "cli/cutscene.h"
#include "cli/libraries.h"
#include "cli/opened_game.h"
#include "cli/subcommands.h"
#include "command/output.h"
#include "content/folder.h"
#include "content/read.h"
#include "disk/reader.h"

#include <string.h>

static int run_copy(rp_arguments arguments) {
    rp_modules modules = {0};
    rp_copy_request request = {.modules = &modules};
    bool is_dry_run = false;
    const char *libraries = NULL;
    const rp_flag flags[] = {
        {"--force", .help = "Overwrite what is newer in TO", .is_given = &request.is_forced},
        {"--keep-newer", .help = "Leave what is newer in TO, and copy the rest",
         .is_given = &request.keeps_newer},
        rp_dry_run_flag(&is_dry_run),
        rp_module_flag(&libraries),
        {0},
    };
    const rp_usage usage = {
        .command = "assets copy",
        .operands = "FROM TO ASSET...",
        .about = "Copies assets, with all that they depend on, from the game FROM to the game TO. "
                 "An ASSET is\n"
                 "KIND:NAME, such as pawn:knight or cutscene:opening, or a file's path within "
                 "FROM. Nothing is\n"
                 "changed if TO has a newer revision of something, or would have errors.",
        .fewest_operands = 3,
        .most_operands = UINT32_MAX,
        .flags = flags};
    if (!rp_arguments_parse_with_modules(&arguments, &usage, &libraries, &modules)) {
        return arguments.status;
    }
    if (request.is_forced && request.keeps_newer) {
        return rp_usage_error(usage.command, "--force and --keep-newer contradict each other");
    }
    request.source = arguments.words[0];
    request.wanted = arguments.words + 2;
    request.wanted_count = arguments.count - 2;
    rp_report report = {0};
    rp_transaction transaction;
    if (rp_transaction_open(&transaction, arguments.words[1], &report)) {
        rp_assets_copy(&transaction, &request);
    }
    return rp_finish_transaction(&transaction, is_dry_run);
}

static bool read_box(const char *text, rp_box *box) {
    enum { NUMBERS = 6 };
    float numbers[NUMBERS];
    for (int index = 0; index < NUMBERS; index++) {
        double number = 0;
        size_t length = rp_scan_number(text + (*text == '-'), '.', &number);
        numbers[index] = (float)(*text == '-' ? -number : number);
        text += length + (*text == '-');
        if (length == 0 || number > 1e9 || *text++ != (index + 1 < NUMBERS ? ',' : '\0')) {
            return false;
        }
    }
    *box = (rp_box){{numbers[0], numbers[1], numbers[2]}, {numbers[3], numbers[4], numbers[5]}};
    return numbers[0] < numbers[3] && numbers[1] < numbers[4] && numbers[2] < numbers[5];
}

static int export_area(rp_opened_game *opened, rp_area_request *request, char **operands,
                       bool is_dry_run) {
    rp_arena *arena = &opened->files.arena;
    rp_file made = {0};
    if (opened->game != NULL && rp_disk_read_art(&opened->files, operands[0], &opened->report)) {
        uint32_t level = rp_find_or_complain(&opened->game->level_names, operands[1], "level");
        if (level == RP_NO_NAME) {
            return RP_EXIT_FAILURE;
        }
        request->game = opened->game;
        request->files = &opened->files;
        request->level = (uint16_t)level;
        made = rp_area_export(request, arena, &opened->report);
    }
    if (made.bytes == NULL) {
        rp_print_findings(stderr, &opened->report);
        return RP_EXIT_FAILURE;
    }
    const char *slash = strrchr(operands[2], '/');
    rp_report report = {0};
    rp_transaction transaction;
    if (rp_transaction_open(&transaction, rp_folder_of(arena, operands[2]), &report)) {
        rp_transaction_write(&transaction, slash != NULL ? slash + 1 : operands[2], made.bytes,
                             made.size);
    }
    return rp_finish_transaction(&transaction, is_dry_run);
}

static int run_export_area(rp_arguments arguments) {
    rp_area_request request = {0};
    bool is_dry_run = false;
    const char *box = "";
    const char *libraries = NULL;
    const rp_flag flags[] = {
        {"--box", "CORNERS", "The lowest and the highest corner, as X,Y,Z,X,Y,Z in metres",
         .text = &box},
        {"--stage", "NAME", "Take the props of this stage (default: the level's)",
         .text = &request.stage},
        rp_dry_run_flag(&is_dry_run),
        rp_module_flag(&libraries),
        {0},
    };
    const rp_usage usage = {
        .command = "assets export-area",
        .operands = "GAME LEVEL OUT.glb",
        .about = "Writes a box of a level as one glTF file for animators, in the level's "
                 "coordinates, with its\n"
                 "structures, its props and their materials. Textures are reduced to 512 pixels.",
        .fewest_operands = 3,
        .most_operands = 3,
        .flags = flags};
    rp_modules modules = {0};
    if (!rp_arguments_parse_with_modules(&arguments, &usage, &libraries, &modules)) {
        return arguments.status;
    }
    if (!read_box(box, &request.box)) {
        return rp_usage_error(
            usage.command,
            "--box takes the lowest corner and then the highest, such as -10,-1,-10,10,8,10");
    }
    if (!rp_file_has_extension(&(rp_file){.path = arguments.words[2]}, ".glb")) {
        return rp_usage_error(usage.command,
                              "the file is binary glTF, so its name must end in .glb");
    }
    rp_opened_game opened = rp_open_game(arguments.words[0], &modules);
    int status = export_area(&opened, &request, arguments.words, is_dry_run);
    rp_close_game(&opened);
    return status;
}

int rp_run_assets(rp_arguments arguments) {
    static const rp_subcommand subcommands[] = {
        {"copy", "Copy assets to another game, with all that they depend on", run_copy},
        {"export-area", "Write a box of a level as glTF", run_export_area},
        {0},
    };
    return rp_run_subcommand("assets", "Moves assets between games, and to animators.", subcommands,
                             arguments);
}
