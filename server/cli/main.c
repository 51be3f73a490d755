#include "cli/commands.h"
#include "command/output.h"
#include "command/sibling.h"
#include "content/names.h"
#include "physics/physics.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *summary;
    int (*run)(rp_arguments arguments);
} command;

static int run_fbx(rp_arguments arguments) {
    return rp_run_sibling("fbx", arguments);
}

static int run_voice(rp_arguments arguments) {
    return rp_run_sibling("voice", arguments);
}

static const command commands[] = {
    {"serve", "Host a game for players", rp_run_serve},
    {"token", "Issue a connect token, or make a key", rp_run_token},
    {"db", "Check or back up a server's database", rp_run_db},
    {"new", "Make a small game to start from", rp_run_new},
    {"check", "Find the mistakes in a game's files", rp_run_check},
    {"explain", "Show an ability, and what cancels and blocks what", rp_run_explain},
    {"test", "Run scenarios, plain and over a simulated link", rp_run_test},
    {"sweep", "Try every ability for corrections and leftovers", rp_run_sweep},
    {"simulate", "Play at random over bad links, and check the engine", rp_run_simulate},
    {"duel", "Have bots fight as every pair of pawns", rp_run_duel},
    {"replay", "Describe, verify or play a recorded session", rp_run_replay},
    {"anim", "Show the bones, clips and poses of a glTF file", rp_run_anim},
    {"fracture", "Split a mesh into the parts of a structure", rp_run_fracture},
    {"voice", "Make the tracks that move a speaker's face", run_voice},
    {"cutscene", "Build a cutscene from a shot list, or edit it", rp_run_cutscene},
    {"assets", "Copy assets between games, or export a part of a level", rp_run_assets},
    {"fbx", "Convert an FBX file to glTF", run_fbx},
    {"bench", "Measure a part of the server on this machine", rp_run_bench},
};

static void print_help(FILE *stream) {
    fprintf(stream, "Usage: riposte COMMAND [ARGUMENTS]\n\n"
                    "Hosts, checks and tests multiplayer games.\n\nCommands:\n");
    for (size_t index = 0; index < RP_COUNT_OF(commands); index++) {
        fprintf(stream, "  %-9s %s\n", commands[index].name, commands[index].summary);
    }
    fprintf(stream, "\nOptions:\n  --version  Print the version\n\n"
                    "\"riposte COMMAND --help\" describes a command.\n");
}

static void print_version(void) {
    char physics[32];
    rp_physics_name(physics, sizeof physics);
    printf("riposte %s (%s)\n", RP_VERSION, physics);
}

static int run_command(const char *name, rp_arguments arguments) {
    const char *nearest = name[0] == '-' ? "--version" : commands[0].name;
    for (size_t index = 0; index < RP_COUNT_OF(commands); index++) {
        if (strcmp(commands[index].name, name) == 0) {
            return commands[index].run(arguments);
        }
        if (rp_name_distance(name, commands[index].name) < rp_name_distance(name, nearest)) {
            nearest = commands[index].name;
        }
    }
    return rp_usage_error("", "unknown command \"%s\"; did you mean \"%s\"?", name, nearest);
}

static int run(int count, char **words) {
    if (count < 2) {
        print_help(stderr);
        return RP_EXIT_USAGE;
    }
    const char *name = words[1];
    if (strcmp(name, "help") == 0 && count > 2) {
        return run_command(words[2], (rp_arguments){.words = (char *[]){"--help"}, .count = 1});
    }
    if (strcmp(name, "help") == 0 || strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_help(stdout);
        return RP_EXIT_SUCCESS;
    }
    if (strcmp(name, "--version") == 0) {
        print_version();
        return RP_EXIT_SUCCESS;
    }
    return run_command(name, (rp_arguments){.words = words + 2, .count = (uint32_t)count - 2});
}

int main(int count, char **words) {
    return rp_finish_output(run(count, words));
}
