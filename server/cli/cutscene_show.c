// `riposte cutscene show`: a cutscene as it was last built.
#include "cli/cutscene.h"

#include "command/output.h"
#include "content/text.h"
#include "cutscene/plan.h"

enum { SHORTEST_COLUMN = 4 };

static int wider(int width, const char *text) {
    return (int)strlen(text) > width ? (int)strlen(text) : width;
}

static const char *cast_of(const rp_screenplay *screenplay, const rp_screenplay_cut *cut,
                           rp_arena *arena) {
    const rp_track_kind showing[] = {RP_TRACK_TRANSFORM, RP_TRACK_ANIMATION, RP_TRACK_VERTICES,
                                     RP_TRACK_VISIBILITY};
    rp_text cast = {0};
    for (uint32_t role = 0; role < screenplay->role_count; role++) {
        bool is_in_it = false;
        for (size_t kind = 0; kind < RP_COUNT_OF(showing); kind++) {
            is_in_it = is_in_it || rp_cut_track(cut, showing[kind], role) != NULL;
        }
        rp_text_add(&cast, is_in_it && cast.count > 0 ? ", " : "");
        rp_text_add(&cast, is_in_it ? screenplay->roles[role].name : "");
    }
    rp_text_add(&cast, cast.count == 0 ? "-" : "");
    return rp_text_finish(&cast, arena);
}

static void print_cuts(rp_transaction *transaction, const rp_screenplay *screenplay) {
    rp_arena *arena = &transaction->arena;
    int width = SHORTEST_COLUMN;
    for (uint32_t index = 0; index < screenplay->cut_count; index++) {
        width = wider(width, screenplay->cuts[index].name);
    }
    printf("\n%-*s   first    last  frames  seconds  locked  camera  cast\n", width, "cut");
    for (const rp_screenplay_cut *cut = screenplay->cuts;
         cut < screenplay->cuts + screenplay->cut_count; cut++) {
        rp_document file;
        rp_document_open(
            &file, transaction,
            rp_arena_format(arena, "cuts/%s/%s", cut->name, rp_cut_file_names[RP_CUT_FILE]));
        const rp_value *lock = rp_generated(&file, "locked");
        double camera = rp_member_number(rp_generated(&file, "sources"), "camera_frames");
        rp_print_line(stdout, "%-*s  %6u  %6u  %6u  %7.2f  %-6s  %6s  %s", width, cut->name,
                      cut->first_frame, cut->first_frame + cut->frame_count - 1, cut->frame_count,
                      cut->frame_count / screenplay->rate,
                      lock == NULL || lock->flag ? "yes" : "no",
                      camera > 0 ? rp_arena_format(arena, "%.0f", camera) : "-",
                      cast_of(screenplay, cut, arena));
    }
}

static void print_roles(const rp_screenplay *screenplay) {
    int name_width = SHORTEST_COLUMN;
    int pawn_width = SHORTEST_COLUMN;
    const rp_screenplay_role *end = screenplay->roles + screenplay->role_count;
    for (const rp_screenplay_role *role = screenplay->roles; role < end; role++) {
        name_width = wider(name_width, role->name);
        pawn_width = wider(pawn_width, role->pawn);
    }
    printf("\n%-*s  %-*s  model\n", name_width, "role", pawn_width, "pawn");
    for (const rp_screenplay_role *role = screenplay->roles; role < end; role++) {
        rp_print_line(stdout, "%-*s  %-*s  %s", name_width, role->name, pawn_width,
                      role->pawn[0] != '\0' ? role->pawn : "-",
                      role->model[0] != '\0' ? role->model : "-");
    }
}

int rp_run_cutscene_show(rp_arguments arguments) {
    const rp_usage usage = {
        .command = "cutscene show",
        .operands = "DIR",
        .about =
            "Lists the cuts, their lengths and the roles, as they were last built. The column\n"
            "\"camera\" is the length of the delivered camera.",
        .fewest_operands = 1,
        .most_operands = 1};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    rp_report report = {0};
    rp_transaction transaction;
    bool is_open = rp_transaction_open(&transaction, arguments.words[0], &report);
    if (is_open && !rp_transaction_has(&transaction, RP_MASTER_FILE)) {
        rp_report_error(&report, rp_transaction_place(&transaction, RP_MASTER_FILE),
                        "this file is missing; \"riposte cutscene build\" or \"create\" makes it");
    }
    const rp_screenplay *screenplay =
        report.error_count == 0 ? rp_cutscene_screenplay(&transaction) : NULL;
    rp_print_findings(stderr, &report);
    if (screenplay != NULL) {
        rp_print_line(stdout, "%s: %u frames at %.5g a second, %.2f s",
                      rp_cutscene_name(&transaction), screenplay->frame_count, screenplay->rate,
                      screenplay->frame_count / screenplay->rate);
        print_cuts(&transaction, screenplay);
        print_roles(screenplay);
    }
    rp_transaction_close(&transaction);
    rp_report_release(&report);
    return screenplay != NULL ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}
