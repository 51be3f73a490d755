#include "cli/commands.h"
#include "cli/opened_game.h"
#include "command/output.h"
#include "simulation/simulation.h"

#include <cJSON.h>
#include <inttypes.h>
#include <time.h>

enum { MAX_PLAYERS = 128, MAX_SECONDS = 3600, MAX_SEEDS = 1 << 30, SECONDS_IN_HOUR = 3600 };

typedef struct {
    rp_simulation_options options; // with the first seed
    uint32_t seed_count;
    const char *game_words; // that choose the game again
    bool is_json;
    rp_simulation_result total;
    cJSON *failures;
} campaign;

static void note_failure(campaign *self, const rp_simulation_options *options,
                         const rp_simulation_result *result) {
    rp_arena arena = {0};
    const char *command =
        rp_arena_format(&arena, "riposte simulate%s --seed %u --seconds %u --players %u",
                        self->game_words, options->seed, options->seconds, options->players);
    cJSON *failure = cJSON_CreateObject();
    cJSON_AddNumberToObject(failure, "seed", options->seed);
    cJSON_AddStringToObject(failure, "check", result->broken);
    cJSON_AddStringToObject(failure, "message", result->text);
    cJSON_AddStringToObject(failure, "command", command);
    cJSON_AddItemToArray(self->failures, failure);
    if (!self->is_json) {
        rp_print_line(stdout, "Seed %u breaks \"%s\": %s", options->seed, result->broken,
                      result->text);
        rp_print_line(stdout, "    %s", command);
        fflush(stdout);
    }
    rp_arena_release(&arena);
}

static void run_seeds(campaign *self) {
    for (uint32_t index = 0; index < self->seed_count; index++) {
        rp_simulation_options options = self->options;
        options.seed += index;
        rp_simulation_result result = rp_simulate(&options);
        self->total.digest ^= result.digest;
        self->total.player_seconds += result.player_seconds;
        for (rp_tally_kind kind = 0; kind < RP_TALLY_KINDS; kind++) {
            self->total.tallies[kind] += result.tallies[kind];
        }
        if (result.broken != NULL) {
            note_failure(self, &options, &result);
        }
    }
}

static void print_json(const campaign *self, const char *digest, double cpu_seconds) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddBoolToObject(root, "ok", cJSON_GetArraySize(self->failures) == 0);
    cJSON_AddNumberToObject(root, "seeds", self->seed_count);
    cJSON_AddNumberToObject(root, "player_hours", self->total.player_seconds / SECONDS_IN_HOUR);
    cJSON_AddNumberToObject(root, "cpu_seconds", cpu_seconds);
    cJSON_AddStringToObject(root, "digest", digest);
    cJSON *counts = cJSON_AddObjectToObject(root, "counts");
    for (rp_tally_kind kind = 0; kind < RP_TALLY_KINDS; kind++) {
        cJSON_AddNumberToObject(counts, rp_tally_name(kind), (double)self->total.tallies[kind]);
    }
    cJSON_AddItemReferenceToObject(root, "failures", self->failures);
    char *text = cJSON_Print(root);
    puts(text);
    cJSON_free(text);
    cJSON_Delete(root);
}

static void print_text(const campaign *self, const char *digest, double cpu_seconds) {
    uint32_t failed = (uint32_t)cJSON_GetArraySize(self->failures);
    for (rp_tally_kind kind = 0; kind < RP_TALLY_KINDS; kind++) {
        printf("%12" PRIu64 " %s\n", self->total.tallies[kind], rp_tally_name(kind));
    }
    printf("%.2f player-hours in %.1f s of CPU time; digest %s\n",
           self->total.player_seconds / SECONDS_IN_HOUR, cpu_seconds, digest);
    printf("%u passed, %u failed\n", self->seed_count - failed, failed);
}

static bool hold(campaign *self) {
    char digest[2 * sizeof self->total.digest + 1];
    self->failures = cJSON_CreateArray();
    run_seeds(self);
    snprintf(digest, sizeof digest, "%016" PRIx64, self->total.digest);
    (self->is_json ? print_json : print_text)(self, digest, (double)clock() / CLOCKS_PER_SEC);
    bool has_passed = cJSON_GetArraySize(self->failures) == 0;
    cJSON_Delete(self->failures);
    return has_passed;
}

// A folder of NULL is the sample game.
static bool hold_with_game(campaign *self, const char *folder) {
    rp_opened_game opened = rp_open_game(folder, NULL);
    self->options.files = &opened.files;
    self->game_words =
        folder != NULL ? rp_arena_format(&opened.report.arena, " \"%s\"", folder) : " --sample";
    if (opened.game == NULL) {
        rp_print_findings(stderr, &opened.report);
    }
    bool has_passed = opened.game != NULL && hold(self);
    rp_close_game(&opened);
    return has_passed;
}

int rp_run_simulate(rp_arguments arguments) {
    campaign self = {
        .options = {.seed = 1, .seconds = 120, .players = 8}, .seed_count = 1, .game_words = ""};
    bool is_sample = false;
    const rp_flag flags[] = {
        {.name = "--seed",
         .value_name = "N",
         .help = "The first seed; default 1",
         .whole = &self.options.seed,
         .maximum = UINT32_MAX},
        {.name = "--seeds",
         .value_name = "COUNT",
         .help = "How many to run, counting up; default 1",
         .whole = &self.seed_count,
         .minimum = 1,
         .maximum = MAX_SEEDS},
        {.name = "--seconds",
         .value_name = "N",
         .help = "Of disturbed play in each run; default 120",
         .whole = &self.options.seconds,
         .minimum = 1,
         .maximum = MAX_SECONDS},
        {.name = "--players",
         .value_name = "N",
         .help = "That the session has room for; default 8",
         .whole = &self.options.players,
         .minimum = 1,
         .maximum = MAX_PLAYERS},
        {.name = "--sample", .help = "Play the sample game", .is_given = &is_sample},
        {.name = "--json", .help = "Print the outcome as JSON", .is_given = &self.is_json},
        {0},
    };
    const rp_usage usage = {.command = "simulate",
                            .operands = "[GAME]",
                            .about =
                                "Plays the game folder GAME, or else a game made from each seed, "
                                "at random over bad links, and checks the engine throughout.",
                            .most_operands = 1,
                            .flags = flags};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    const char *folder = arguments.count > 0 ? arguments.words[0] : NULL;
    if (folder != NULL && is_sample) {
        return rp_usage_error(usage.command, "give a game folder or --sample, not both");
    }
    bool has_passed = folder != NULL || is_sample ? hold_with_game(&self, folder) : hold(&self);
    return has_passed ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}
