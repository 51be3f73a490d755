// The subcommands of `riposte cutscene` that edit one.
#include "cli/cutscene.h"

#include "cutscene/edit.h"

typedef struct {
    rp_arguments arguments;
    bool is_dry_run;
    rp_report report;
    rp_transaction transaction;
    rp_edit edit;
    rp_edited_cut cut;
} command;

static bool open_folder(command *run) {
    run->edit =
        (rp_edit){.transaction = &run->transaction, .options.leaves_no_trace = run->is_dry_run};
    return rp_transaction_open(&run->transaction, run->arguments.words[0], &run->report);
}

static bool open_scene(command *run) {
    return open_folder(run) && rp_edit_open(&run->edit);
}

// The one that the second operand names.
static bool open_cut(command *run) {
    if (open_scene(run)) {
        run->cut = rp_edit_find_cut(&run->edit, run->arguments.words[1]);
    }
    return run->cut.name != NULL;
}

static int finish(command *run) {
    rp_edit_build(&run->edit);
    return rp_finish_transaction(&run->transaction, run->is_dry_run);
}

// For a command whose operands are the folder and one name.
static bool parse_named(command *run, rp_usage usage) {
    usage.fewest_operands = 2;
    usage.most_operands = 2;
    return rp_arguments_parse(&run->arguments, &usage);
}

// Numbers between commas. A text that is NULL leaves them as they are. False after printing why
// not.
static bool read_numbers(const rp_usage *usage, const char *flag, const char *text, double *numbers,
                         uint32_t count) {
    const char *at = text;
    for (uint32_t index = 0; at != NULL && index < count; index++) {
        at += strspn(at, " ");
        bool is_negative = *at == '-';
        size_t length = rp_scan_number(at + is_negative, '.', &numbers[index]);
        at += is_negative + length;
        if (length == 0 || *at++ != (index + 1 < count ? ',' : '\0') ||
            numbers[index] > RP_MAX_CUTSCENE_FRAMES) {
            rp_usage_error(usage->command, "%s takes %s of at most a million, not \"%s\"", flag,
                           count == 1 ? "a number" : "three numbers, as in 1.5,0,-2,", text);
            return false;
        }
        numbers[index] = is_negative ? 0 - numbers[index] : numbers[index];
    }
    return true;
}

static rp_flag frames_flag(const char *help, uint32_t *frames) {
    return (rp_flag){"--frames",      "N",          help,
                     .whole = frames, .minimum = 1, .maximum = RP_MAX_CUTSCENE_FRAMES};
}

static rp_flag tail_flag(uint32_t *frames) {
    return (rp_flag){"--tail", "N",
                     "Also move what the master has in the N frames before the change",
                     .whole = frames, .maximum = RP_MAX_CUTSCENE_FRAMES};
}

static rp_flag pull_in_flag(bool *pulls_in) {
    return (rp_flag){"--pull-in",
                     .help = "Move what stands in frames that are lost to the cut's last frame",
                     .is_given = pulls_in};
}

int rp_run_cutscene_create(rp_arguments arguments) {
    command run = {.arguments = arguments};
    const char *cut = "c010";
    const char *rate_text = NULL;
    const char *level = NULL;
    uint32_t frames = 0;
    double rate = 30;
    const rp_flag flags[] = {
        {"--cut", "NAME", "The name of its first cut (c010)", .text = &cut},
        frames_flag("That cut's length (two seconds)", &frames),
        {"--rate", "FPS", "Frames a second (30)", .text = &rate_text},
        {"--level", "NAME", "The level that a preview sets it in", .text = &level},
        rp_dry_run_flag(&run.is_dry_run),
        {0}};
    const rp_usage usage = {.command = "cutscene create",
                            .operands = "DIR",
                            .about = "Makes a cutscene of one cut, with lists to fill in.",
                            .fewest_operands = 1,
                            .most_operands = 1,
                            .flags = flags};
    if (!rp_arguments_parse(&run.arguments, &usage) ||
        !read_numbers(&usage, "--rate", rate_text, &rate, 1)) {
        return run.arguments.status;
    }
    if (rate < RP_LEAST_FRAME_RATE || rate > RP_MOST_FRAME_RATE) {
        return rp_usage_error(usage.command, "--rate must be from %d to %d", RP_LEAST_FRAME_RATE,
                              RP_MOST_FRAME_RATE);
    }
    if (open_folder(&run)) {
        rp_edit_create(&run.edit, cut, frames, rate, level);
    }
    return finish(&run);
}

int rp_run_cutscene_add_cut(rp_arguments arguments) {
    command run = {.arguments = arguments};
    rp_new_cut cut = {0};
    const rp_flag flags[] = {
        frames_flag("Its length (its camera's, or two seconds)", &cut.frames),
        {"--after", "CUT", "The cut that it follows (the last)", .text = &cut.after},
        {"--before", "CUT", "The cut that follows it", .text = &cut.before},
        tail_flag(&cut.tail_frames),
        rp_dry_run_flag(&run.is_dry_run),
        {0}};
    const rp_usage usage = {.command = "cutscene add-cut",
                            .operands = "DIR CUT",
                            .about = "Adds a cut, and moves what follows it.",
                            .flags = flags};
    if (!parse_named(&run, usage)) {
        return run.arguments.status;
    }
    if (cut.after != NULL && cut.before != NULL) {
        return rp_usage_error(usage.command, "give --after or --before, not both");
    }
    cut.name = run.arguments.words[1];
    if (open_scene(&run)) {
        rp_edit_add_cut(&run.edit, &cut);
    }
    return finish(&run);
}

int rp_run_cutscene_move_cut(rp_arguments arguments) {
    command run = {.arguments = arguments};
    const char *after = NULL;
    const char *before = NULL;
    const rp_flag flags[] = {{"--after", "CUT", "The cut that it is to follow", .text = &after},
                             {"--before", "CUT", "The cut that is to follow it", .text = &before},
                             rp_dry_run_flag(&run.is_dry_run),
                             {0}};
    const rp_usage usage = {
        .command = "cutscene move-cut",
        .operands = "DIR CUT",
        .about = "Moves a cut, with what the master and the rules have in its frames.",
        .flags = flags};
    if (!parse_named(&run, usage)) {
        return run.arguments.status;
    }
    if ((after != NULL) == (before != NULL)) {
        return rp_usage_error(usage.command, "give either --after or --before");
    }
    if (open_cut(&run)) {
        rp_edit_move_cut(&run.edit, &run.cut, before != NULL ? before : after, before != NULL);
    }
    return finish(&run);
}

int rp_run_cutscene_remove_cut(rp_arguments arguments) {
    command run = {.arguments = arguments};
    const rp_flag flags[] = {rp_dry_run_flag(&run.is_dry_run), {0}};
    if (!parse_named(&run, (rp_usage){.command = "cutscene remove-cut",
                                      .operands = "DIR CUT",
                                      .about = "Takes a cut out, and moves what follows it. Its "
                                               "motions and people's files stay.",
                                      .flags = flags})) {
        return run.arguments.status;
    }
    if (open_cut(&run)) {
        rp_edit_remove_cut(&run.edit, &run.cut);
    }
    return finish(&run);
}

int rp_run_cutscene_remove_role(rp_arguments arguments) {
    command run = {.arguments = arguments};
    bool takes_tracks = false;
    const rp_flag flags[] = {{"--with-tracks", .help = "Also remove people's tracks that need it",
                              .is_given = &takes_tracks},
                             rp_dry_run_flag(&run.is_dry_run),
                             {0}};
    if (!parse_named(
            &run,
            (rp_usage){.command = "cutscene remove-role",
                       .operands = "DIR ROLE",
                       .about =
                           "Takes a role out of the assets and of every cast. Its motions stay.",
                       .flags = flags})) {
        return run.arguments.status;
    }
    if (open_scene(&run)) {
        rp_edit_remove_role(&run.edit, run.arguments.words[1], takes_tracks);
    }
    return finish(&run);
}

int rp_run_cutscene_add_role(rp_arguments arguments) {
    command run = {.arguments = arguments};
    const char *cells[RP_ASSET_COLUMNS] = {0};
    bool is_prop = false;
    bool updates = false;
    const rp_flag flags[] = {
        {"--model", "PATH", "Its model, in the cutscene's folder or the game's",
         .text = &cells[RP_COLUMN_MODEL]},
        {"--pawn", "NAME", "The pawn that it stands for", .text = &cells[RP_COLUMN_PAWN]},
        {"--face", "PATH", "The description of its face", .text = &cells[RP_COLUMN_FACE]},
        {"--secondary", "PATH", "That of its hair and cloth", .text = &cells[RP_COLUMN_SECONDARY]},
        {"--prop", .help = "It needs no motion", .is_given = &is_prop},
        {"--update", .help = "Change a role that is listed already", .is_given = &updates},
        rp_dry_run_flag(&run.is_dry_run),
        {0}};
    const rp_usage usage = {.command = "cutscene add-role",
                            .operands = "DIR ROLE",
                            .about = "Adds a character or a prop to the list of assets.",
                            .flags = flags};
    if (!parse_named(&run, usage)) {
        return run.arguments.status;
    }
    cells[RP_COLUMN_NAME] = run.arguments.words[1];
    cells[RP_COLUMN_KIND] = is_prop ? "prop" : NULL;
    if (open_scene(&run)) {
        rp_edit_add_role(&run.edit, cells, updates);
    }
    return finish(&run);
}

int rp_run_cutscene_place(rp_arguments arguments) {
    command run = {.arguments = arguments};
    const char *position_text = NULL;
    const char *towards_text = NULL;
    const char *yaw_text = NULL;
    double position[3];
    double towards[3];
    double yaw = 0;
    const rp_flag flags[] = {
        {"--at", "X,Y,Z", "Where it stands, in metres", .text = &position_text},
        {"--yaw", "DEGREES", "How it faces: 0 is along +z, and 90 along +x", .text = &yaw_text},
        {"--towards", "X,Y,Z", "A point that it faces", .text = &towards_text},
        rp_dry_run_flag(&run.is_dry_run),
        {0}};
    const rp_usage usage = {
        .command = "cutscene place",
        .operands = "DIR CUT ROLE",
        .about = "Puts a role, or the camera, at a place in a cut. A motion plays from there.",
        .fewest_operands = 3,
        .most_operands = 3,
        .flags = flags};
    if (!rp_arguments_parse(&run.arguments, &usage) ||
        !read_numbers(&usage, "--at", position_text, position, 3) ||
        !read_numbers(&usage, "--towards", towards_text, towards, 3) ||
        !read_numbers(&usage, "--yaw", yaw_text, &yaw, 1)) {
        return run.arguments.status;
    }
    if (yaw_text != NULL && towards_text != NULL) {
        return rp_usage_error(usage.command, "give --yaw or --towards, not both");
    }
    rp_placing placing = {position_text != NULL ? position : NULL,
                          towards_text != NULL ? towards : NULL, yaw_text != NULL ? &yaw : NULL};
    if (open_cut(&run)) {
        rp_edit_place(&run.edit, &run.cut, run.arguments.words[2], &placing);
    }
    return finish(&run);
}

int rp_run_cutscene_set_length(rp_arguments arguments) {
    command run = {.arguments = arguments};
    rp_new_length length = {0};
    const rp_flag frames = frames_flag(NULL, &length.frames);
    const rp_flag flags[] = {tail_flag(&length.tail_frames),
                             pull_in_flag(&length.pulls_in),
                             rp_dry_run_flag(&run.is_dry_run),
                             {0}};
    const rp_usage usage = {.command = "cutscene set-length",
                            .operands = "DIR CUT FRAMES",
                            .about =
                                "Sets a cut's length, locked or not, and moves what follows it.",
                            .fewest_operands = 3,
                            .most_operands = 3,
                            .flags = flags};
    if (!rp_arguments_parse(&run.arguments, &usage) ||
        !rp_flag_set(&usage, &frames, "FRAMES", run.arguments.words[2])) {
        return run.arguments.status;
    }
    if (open_cut(&run)) {
        rp_edit_set_length(&run.edit, &run.cut, &length);
    }
    return finish(&run);
}

static int set_locks(rp_arguments arguments, const char *name, const char *about, bool is_locked) {
    command run = {.arguments = arguments};
    const rp_flag flags[] = {rp_dry_run_flag(&run.is_dry_run), {0}};
    if (!rp_arguments_parse(&run.arguments, &(rp_usage){.command = name,
                                                        .operands = "DIR [CUT...]",
                                                        .about = about,
                                                        .fewest_operands = 1,
                                                        .most_operands = UINT32_MAX,
                                                        .flags = flags})) {
        return run.arguments.status;
    }
    if (open_scene(&run)) {
        rp_edit_lock(&run.edit, run.arguments.words + 1, run.arguments.count - 1, is_locked);
    }
    return finish(&run);
}

int rp_run_cutscene_lock(rp_arguments arguments) {
    return set_locks(arguments, "cutscene lock", "Locks the lengths of these cuts, or of all.",
                     true);
}

int rp_run_cutscene_unlock(rp_arguments arguments) {
    return set_locks(arguments, "cutscene unlock",
                     "Lets these cuts, or all, take the lengths of new cameras.", false);
}

int rp_run_cutscene_rename(rp_arguments arguments) {
    command run = {.arguments = arguments};
    const rp_flag flags[] = {rp_dry_run_flag(&run.is_dry_run), {0}};
    const rp_usage usage = {
        .command = "cutscene rename",
        .operands = "DIR CUT NAME",
        .about = "Renames a cut, its folder and its motions, and mends whatever names them.",
        .fewest_operands = 3,
        .most_operands = 3,
        .flags = flags};
    if (!rp_arguments_parse(&run.arguments, &usage)) {
        return run.arguments.status;
    }
    if (open_cut(&run)) {
        rp_edit_rename(&run.edit, &run.cut, run.arguments.words[2]);
    }
    return finish(&run);
}

int rp_run_cutscene_set_animation(rp_arguments arguments) {
    command run = {.arguments = arguments};
    rp_chosen_animation animation = {.speed = 1};
    const char *first = NULL;
    double source_first = 0;
    const char *speed = NULL;
    bool clears = false;
    const rp_flag flags[] = {
        {"--clip", "NAME", "Which of the file's animations (its first)", .text = &animation.clip},
        {"--from", "FRAME", "The frame of it that the cut begins with (its first key's)",
         .text = &first},
        {"--speed", "FACTOR", "How fast it plays (1)", .text = &speed},
        {"--loop", .help = "Repeat it", .is_given = &animation.loops},
        {"--clear", .help = "Without a file: go back to the delivered motion", .is_given = &clears},
        rp_dry_run_flag(&run.is_dry_run),
        {0}};
    const rp_usage usage = {
        .command = "cutscene set-animation",
        .operands = "DIR CUT ROLE [FILE]",
        .about = "Has a role play an animation in a cut, whatever is delivered for it.",
        .fewest_operands = 3,
        .most_operands = 4,
        .flags = flags};
    if (!rp_arguments_parse(&run.arguments, &usage) ||
        !read_numbers(&usage, "--from", first, &source_first, 1) ||
        !read_numbers(&usage, "--speed", speed, &animation.speed, 1)) {
        return run.arguments.status;
    }
    if (clears != (run.arguments.count == 3)) {
        return rp_usage_error(usage.command, "give either a file or --clear");
    }
    animation.source_first = first != NULL ? &source_first : NULL;
    animation.file = clears ? NULL : run.arguments.words[3];
    if (open_cut(&run)) {
        rp_edit_set_animation(&run.edit, &run.cut, run.arguments.words[2], &animation);
    }
    return finish(&run);
}

int rp_run_cutscene_reimport(rp_arguments arguments) {
    command run = {.arguments = arguments};
    rp_reimport reimport = {0};
    const rp_flag flags[] = {{"--accept-length",
                              .help = "Give the cut its camera's length, and move what follows",
                              .is_given = &reimport.accepts_length},
                             tail_flag(&reimport.length.tail_frames),
                             pull_in_flag(&reimport.length.pulls_in),
                             rp_dry_run_flag(&run.is_dry_run),
                             {0}};
    const rp_usage usage = {
        .command = "cutscene reimport",
        .operands = "DIR CUT ROLE [FILE]",
        .about =
            "Takes FILE as the delivered motion of a role, or of the camera; or reads that afresh.",
        .fewest_operands = 3,
        .most_operands = 4,
        .flags = flags};
    if (!rp_arguments_parse(&run.arguments, &usage)) {
        return run.arguments.status;
    }
    reimport.role = run.arguments.words[2];
    reimport.file = run.arguments.count == 4 ? run.arguments.words[3] : NULL;
    if (open_cut(&run)) {
        rp_edit_reimport(&run.edit, &run.cut, &reimport);
    }
    return finish(&run);
}
