#include "cli/commands.h"
#include "cli/explanation.h"
#include "cli/libraries.h"
#include "command/output.h"
#include "disk/walk.h"
#include "draft/draft.h"
#include "review/graph.h"

#include <errno.h>

typedef struct {
    void (*write)(const rp_graph *graph, FILE *stream); // NULL if the format is unknown
    const char *path;                                   // NULL for standard output
} destination;

static destination destination_of(const char *word) {
    const char *dot = strrchr(word, '.');
    const char *format = dot != NULL ? dot + 1 : word;
    destination found = {.path = dot != NULL ? word : NULL};
    if (rp_name_compare(format, "svg") == 0) {
        found.write = rp_graph_write_svg;
    } else if (rp_name_compare(format, "dot") == 0 || rp_name_compare(format, "gv") == 0) {
        found.write = rp_graph_write_dot;
    }
    return found;
}

// After a bare --graph may come the game or the ability.
static bool is_destination(const char *word) {
    destination found = destination_of(word);
    return !rp_path_is_folder(word) && (found.write != NULL || found.path != NULL);
}

static bool write_graph(const rp_graph *graph, destination output) {
    if (output.path == NULL) {
        output.write(graph, stdout);
        return true;
    }
    rp_draft draft = rp_draft_open(output.path);
    if (draft.stream != NULL) {
        output.write(graph, draft.stream);
    }
    bool is_written = rp_draft_close(&draft, true);
    if (!is_written) {
        rp_complain("cannot write %s: %s", output.path, strerror(errno));
    }
    return is_written;
}

static bool draw(const rp_game *game, const char *ability, destination output) {
    uint32_t focus = RP_NO_NAME;
    if (ability != NULL) {
        focus = rp_find_or_complain(&game->rules.ability_names, ability, "ability");
        if (focus == RP_NO_NAME) {
            return false;
        }
    }
    rp_arena arena = {0};
    const char *title = ability != NULL ? game->rules.abilities[focus].name : game->name;
    rp_graph graph = rp_graph_of(&game->rules, title, focus, &arena);
    bool is_written = write_graph(&graph, output);
    rp_arena_release(&arena);
    return is_written;
}

// Without a format it prints text.
static bool explain(rp_opened_game *opened, const char *ability, destination output) {
    rp_print_findings(stderr, &opened->report);
    if (opened->game == NULL) {
        return false;
    }
    if (output.write != NULL) {
        return draw(opened->game, ability, output);
    }
    if (ability != NULL) {
        return rp_explain_asset(opened, ability);
    }
    rp_explain_game(opened->game);
    return true;
}

int rp_run_explain(rp_arguments arguments) {
    bool wants_graph = false;
    const char *graph = "dot";
    const char *libraries = NULL;
    const rp_flag flags[] = {
        {.name = "--graph",
         .value_name = "[FILE]",
         .help = "Draw to FILE.svg or FILE.dot; \"svg\" or \"dot\" (the default) prints it",
         .is_given = &wants_graph,
         .text = &graph,
         .is_value = is_destination},
        rp_module_flag(&libraries),
        {0},
    };
    const rp_usage usage = {
        .command = "explain",
        .operands = "GAME [NAME]",
        .about =
            "Prints an ability with its inheritance resolved, and what it cancels, blocks, and "
            "is\ncancelled and blocked by. Without NAME, lists those relations for all.\nFor a "
            "weapon, prints its rate of fire and who spawns with it.",
        .fewest_operands = 1,
        .most_operands = 2,
        .flags = flags};
    if (!rp_arguments_parse(&arguments, &usage)) {
        return arguments.status;
    }
    if (destination_of(graph).write == NULL) {
        return rp_usage_error(usage.command,
                              "--graph takes FILE.svg, FILE.dot, svg or dot, not \"%s\"", graph);
    }
    rp_modules modules = {0};
    if (!rp_load_libraries(&modules, libraries)) {
        return RP_EXIT_FAILURE;
    }
    rp_opened_game opened = rp_open_game(arguments.words[0], &modules);
    bool is_done = explain(&opened, arguments.count > 1 ? arguments.words[1] : NULL,
                           wants_graph ? destination_of(graph) : (destination){0});
    rp_close_game(&opened);
    return is_done ? RP_EXIT_SUCCESS : RP_EXIT_FAILURE;
}
