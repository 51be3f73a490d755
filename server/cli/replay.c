// `riposte replay`: describes and verifies recorded sessions.
#include "cli/commands.h"
#include "cli/libraries.h"
#include "command/output.h"
#include "replay/summary.h"
#include "replay/verify.h"

#include <cjson/cJSON.h>
#include <inttypes.h>

static const char *const endings[] = {[RP_FILE_COMPLETE] = "complete",
                                      [RP_FILE_GOES_ON] = "continued",
                                      [RP_FILE_CUT_SHORT] = "cut_short",
                                      [RP_FILE_DAMAGED] = "damaged"};

static void print_json(cJSON *object) {
    char *text = cJSON_PrintUnformatted(object);
    puts(text != NULL ? text : "null");
    cJSON_free(text);
    cJSON_Delete(object);
}

static bool parse(rp_arguments *arguments, const char *command, const char *about, bool *is_json,
                  rp_flag other) {
    const rp_flag flags[] = {
        {"--json", NULL, "Print a JSON object", .is_given = is_json}, other, {0}};
    const rp_usage usage = {.command = command,
                            .operands = "FILE",
                            .about = about,
                            .fewest_operands = 1,
                            .most_operands = 1,
                            .flags = flags};
    return rp_arguments_parse(arguments, &usage);
}

static cJSON *verification_to_json(const rp_verification *result) {
    static const char *const outcomes[] = {[RP_REPLAY_SAME] = "same",
                                           [RP_REPLAY_DIFFERS] = "differs",
                                           [RP_REPLAY_OTHER_VERSION] = "other_version",
                                           [RP_REPLAY_OTHER_PHYSICS] = "other_physics",
                                           [RP_REPLAY_DAMAGED] = "damaged",
                                           [RP_REPLAY_UNREADABLE] = "unreadable"};
    static const char *const differences[] = {[RP_DIFFERS_IN_BODIES] = "bodies",
                                              [RP_DIFFERS_IN_TRACK] = "track",
                                              [RP_DIFFERS_IN_WORLD] = "world"};
    cJSON *object = cJSON_CreateObject();
    cJSON_AddStringToObject(object, "outcome", outcomes[result->outcome]);
    cJSON_AddNumberToObject(object, "ticks", result->tick);
    if (result->outcome == RP_REPLAY_DIFFERS) {
        cJSON_AddNumberToObject(object, "first_different_tick", result->tick);
        cJSON_AddNumberToObject(object, "last_same_tick", result->agreed_tick);
        cJSON_AddStringToObject(object, "difference", differences[result->difference]);
    }
    if (result->outcome != RP_REPLAY_UNREADABLE) {
        cJSON_AddStringToObject(object, "ending", endings[result->ending]);
    }
    cJSON_AddStringToObject(object, "text", result->text);
    return object;
}

static int verify(rp_arguments arguments) {
    bool is_json = false;
    const char *libraries = NULL;
    if (!parse(&arguments, "replay verify",
               "Runs a recorded session again, and names the first tick that differs.", &is_json,
               rp_module_flag(&libraries))) {
        return arguments.status;
    }
    rp_modules modules = {0};
    if (!rp_load_libraries(&modules, libraries)) {
        return RP_EXIT_FAILURE;
    }
    const char *path = arguments.words[0];
    rp_verification result = rp_replay_verify(path, &modules);
    if (is_json) {
        print_json(verification_to_json(&result));
    } else if (result.outcome == RP_REPLAY_SAME) {
        rp_print_line(stdout, "%s: %s", path, result.text);
    } else {
        rp_complain("%s: %s", path, result.text);
    }
    return result.outcome == RP_REPLAY_SAME ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

static cJSON *names_to_json(const rp_name_list *names) {
    cJSON *list = cJSON_CreateArray();
    for (uint32_t index = 0; index < names->count; index++) {
        cJSON_AddItemToArray(list, cJSON_CreateString(names->items[index]));
    }
    return list;
}

static cJSON *summary_to_json(const rp_replay_file *file, const rp_replay_summary *summary) {
    cJSON *object = rp_heading_to_json(&file->heading);
    cJSON_AddStringToObject(object, "ending", endings[file->ending]);
    cJSON_AddNumberToObject(object, "bytes", (double)file->size);
    cJSON_AddNumberToObject(object, "first_tick", file->first_tick);
    cJSON_AddNumberToObject(object, "last_tick", file->last_tick);
    cJSON_AddNumberToObject(object, "seconds", summary->seconds);
    cJSON_AddNumberToObject(object, "orders", summary->order_count);
    cJSON *stages = cJSON_AddArrayToObject(object, "stages");
    for (uint32_t index = 0; index < summary->stages.count; index++) {
        const rp_summarized_stage *stage = &summary->stages.items[index];
        cJSON *item = cJSON_CreateObject();
        cJSON_AddNumberToObject(item, "tick", stage->tick);
        cJSON_AddStringToObject(item, "game", stage->game);
        cJSON_AddStringToObject(item, "game_hash", stage->game_hash);
        cJSON_AddStringToObject(item, "level", stage->level);
        cJSON_AddStringToObject(item, "mode", stage->mode);
        cJSON_AddStringToObject(item, "difficulty", stage->difficulty);
        cJSON_AddNumberToObject(item, "tick_rate", stage->tick_rate);
        cJSON_AddItemToArray(stages, item);
    }
    cJSON_AddItemToObject(object, "players", names_to_json(&summary->players));
    cJSON_AddItemToObject(object, "accounts", names_to_json(&summary->accounts));
    cJSON_AddItemToObject(object, "modules", names_to_json(&summary->modules));
    return object;
}

static void print_names(const char *title, const rp_name_list *names) {
    rp_print_line(stdout, "%-10s%u", title, names->count);
    for (uint32_t index = 0; index < names->count; index++) {
        rp_print_line(stdout, "          %s", names->items[index]);
    }
}

static void print_summary(const rp_replay_file *file, const rp_replay_summary *summary) {
    static const char *const states[] = {[RP_FILE_COMPLETE] = "complete",
                                         [RP_FILE_GOES_ON] = "continued in a next part",
                                         [RP_FILE_CUT_SHORT] = "cut short, or still being written",
                                         [RP_FILE_DAMAGED] = "damaged after that"};
    const rp_heading *heading = &file->heading;
    rp_print_line(stdout, "Session   %s, part %u, begun %s", heading->session, heading->part,
                  heading->began);
    rp_print_line(stdout, "Length    %.1f s, ticks %u to %u, %" PRIu64 " bytes; %s",
                  summary->seconds, file->first_tick, file->last_tick, file->sound_size,
                  states[file->ending]);
    rp_print_line(stdout, "Made by   Riposte %s with %s on %s", heading->riposte, heading->physics,
                  heading->processor);
    rp_print_line(stdout, "Versions  format %u, track %u, rules %u, protocol %u", heading->format,
                  heading->track, heading->rules, heading->protocol);
    for (uint32_t index = 0; index < summary->stages.count; index++) {
        const rp_summarized_stage *stage = &summary->stages.items[index];
        rp_print_line(stdout, "Game      %s (%s), level \"%s\", at %u Hz, from tick %u",
                      stage->game, stage->game_hash, stage->level, stage->tick_rate, stage->tick);
        if (stage->mode[0] != '\0') {
            rp_print_line(stdout, "Mode      %s %s", stage->mode, stage->difficulty);
        }
    }
    rp_print_line(stdout, "Orders    %u", summary->order_count);
    if (summary->modules.count > 0) {
        print_names("Modules", &summary->modules);
    }
    print_names("Players", &summary->players);
    print_names("Accounts", &summary->accounts);
}

static int describe(rp_arguments arguments) {
    bool is_json = false;
    if (!parse(&arguments, "replay info", "Tells what a replay holds, and who is in it.", &is_json,
               (rp_flag){0})) {
        return arguments.status;
    }
    rp_replay_file file;
    rp_replay_summary summary = {0};
    bool is_read =
        rp_replay_open(&file, arguments.words[0]) && rp_replay_summarize(&file, &summary);
    if (!is_read) {
        rp_complain("%s: %s", arguments.words[0], file.error);
    } else if (is_json) {
        print_json(summary_to_json(&file, &summary));
    } else {
        print_summary(&file, &summary);
    }
    rp_replay_summary_release(&summary);
    rp_replay_close(&file);
    return is_read ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}

int rp_run_replay(rp_arguments arguments) {
    static const struct {
        const char *name;
        int (*run)(rp_arguments arguments);
    } actions[] = {{"info", describe}, {"verify", verify}, {"serve", rp_run_replay_serve}};
    const char *name = arguments.count > 0 ? arguments.words[0] : "";
    for (size_t index = 0; index < RP_COUNT_OF(actions); index++) {
        if (strcmp(name, actions[index].name) == 0) {
            return actions[index].run(
                (rp_arguments){.words = arguments.words + 1, .count = arguments.count - 1});
        }
    }
    const rp_usage usage = {.command = "replay",
                            .operands = "info|verify|serve FILE",
                            .about =
                                "Works on a recorded session. \"info\" describes it, \"verify\" "
                                "runs it again,\nand \"serve\" plays it to clients.",
                            .most_operands = UINT32_MAX};
    return rp_arguments_parse(&arguments, &usage)
               ? rp_usage_error("replay", "\"info\", \"verify\" or \"serve\" must come first")
               : arguments.status;
}
