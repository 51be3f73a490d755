#include "cli/subcommands.h"

#include "content/names.h"

#include <stdio.h>
#include <string.h>

static void print_help(FILE *stream, const char *command, const char *about,
                       const rp_subcommand *table) {
    fprintf(stream, "Usage: riposte %s COMMAND [ARGUMENTS]\n\n%s\n\nCommands:\n", command, about);
    for (const rp_subcommand *entry = table; entry->name != NULL; entry++) {
        fprintf(stream, "  %-14s %s\n", entry->name, entry->summary);
    }
    fprintf(stream, "\n\"riposte %s COMMAND --help\" describes a command.\n", command);
}

int rp_run_subcommand(const char *command, const char *about, const rp_subcommand *table,
                      rp_arguments arguments) {
    if (arguments.count == 0) {
        print_help(stderr, command, about, table);
        return RP_EXIT_USAGE;
    }
    const char *name = arguments.words[0];
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_help(stdout, command, about, table);
        return RP_EXIT_SUCCESS;
    }
    const char *nearest = "--help";
    for (const rp_subcommand *entry = table; entry->name != NULL; entry++) {
        if (strcmp(entry->name, name) == 0) {
            return entry->run(
                (rp_arguments){.words = arguments.words + 1, .count = arguments.count - 1});
        }
        if (rp_name_distance(name, entry->name) <= rp_name_distance(name, nearest)) {
            nearest = entry->name;
        }
    }
    return rp_usage_error(command, "unknown command \"%s\"; did you mean \"%s\"?", name, nearest);
}
