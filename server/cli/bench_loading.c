// Loading games from files in memory: parsing, inheritance, checking and compiling.
#include "cli/bench.h"
#include "cli/opened_game.h"
#include "content/text.h"
#include "game/load.h"

#include <stdlib.h>

enum {
    ABILITIES = 2000,
    FAMILIES = 64,
    TAGS = 4096,
    OTHER_TAGS = 4 + FAMILIES, // the parents of each ability's own tags, and State.Stunned
    LARGE_LOADS = 3,
    SMALL_LOADS = 4
};

static void add_tags(rp_files *files) {
    rp_text text = {0};
    rp_text_add(&text, "[`State.Stunned`");
    for (uint32_t number = 0; number < TAGS - OTHER_TAGS; number++) {
        rp_text_add(&text,
                    number < ABILITIES
                        ? rp_arena_format(&files->arena, ",\n`Ability.Family%u.Spell%u`",
                                          number % FAMILIES, number)
                        : rp_arena_format(&files->arena, ",\n`Cue.Spell%u`", number - ABILITIES));
    }
    rp_text_add(&text, "]");
    rp_bench_add_file(files, "tags/all.json", rp_text_finish(&text, &files->arena));
}

static void add_spell(rp_files *files, uint32_t number) {
    rp_arena *arena = &files->arena;
    rp_bench_add_file(
        files, rp_arena_format(arena, "abilities/spell%u.json", number),
        rp_arena_format(
            arena,
            "{`extends`: `spell`, `params`: {`price`: %u},\n"
            " `ability_tags`: [`Ability.Family%u.Spell%u`],\n"
            " `cancel_abilities_with_tag`: [`Ability.Family%u`],\n"
            " `steps`: [{`cue`: `Cue.Spell%u`}, {`wait`: 0.25},\n"
            "  {`if`: `target.Health > 10`, `then`: [{`apply`: `hex%u`, `to`: `target`}]},\n"
            "  {`wait`: `0.5 / level`}]}\n",
            number % 50, number % FAMILIES, number, (number + 1) % FAMILIES, number, number));
    rp_bench_add_file(
        files, rp_arena_format(arena, "effects/hex%u.json", number),
        rp_arena_format(arena,
                        "{`duration`: 5, `period`: 1, `cues`: [`Cue.Spell%u`],\n"
                        " `stacking`: {`limit`: 3}, `modifiers`: [\n"
                        "  {`attribute`: `Health`, `value`: `-max(%u, source.Attack * level)`}]}\n",
                        number, number % 20));
}

static void add_large_game(rp_files *files) {
    rp_bench_add_file(files, RP_GAME_FILE, "{`format`: 1, `name`: `large`}");
    rp_bench_add_file(files, "attributes/all.json",
                      "{`Health`: {`base`: 100}, `Mana`: {`base`: 100}, `Attack`: {`base`: 5}}");
    rp_bench_add_file(files, "abilities/spell.json",
                      "{`abstract`: true, `cost`: {`Mana`: `$price + level`}, `cooldown`: 2,"
                      " `activation_blocked_tags`: [`State.Stunned`]}");
    add_tags(files);
    for (uint32_t number = 0; number < ABILITIES; number++) {
        add_spell(files, number);
    }
}

// Gives the mean, and releases the files.
static bool time_loads(rp_files *files, uint32_t count, double *seconds) {
    bool has_loaded = true;
    *seconds = 0;
    for (uint32_t turn = 0; turn < count && has_loaded; turn++) {
        double start = rp_bench_seconds();
        rp_game *game = rp_bench_load(files);
        *seconds += (rp_bench_seconds() - start) / count;
        has_loaded = game != NULL;
        rp_game_destroy(game);
    }
    rp_files_release(files);
    return has_loaded;
}

bool rp_bench_loading(rp_load_figures *figures) {
    rp_files large = {0};
    rp_files sample = {0};
    add_large_game(&large);
    rp_add_sample_rules(&sample);
    rp_bundle bundle = rp_files_pack(&sample);
    figures->sample_bytes = bundle.size;
    free(bundle.bytes);
    bool has_loaded = time_loads(&large, LARGE_LOADS, &figures->large_seconds);
    has_loaded &= time_loads(&sample, SMALL_LOADS, &figures->sample_seconds);
    return has_loaded;
}
