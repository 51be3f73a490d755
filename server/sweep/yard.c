#include "sweep/yard.h"

#include "content/text.h"

#define YARD_NAME "riposte_sweep_yard"

enum { METRES_BETWEEN_SPOTS = 40, BLOCK_WIDTH = 10 };

// In metres. Each block begins at z = 0.
static const struct {
    float height;
    float depth;
    float gap;
} spots[RP_YARD_SPOTS] = {{0, 0, 0},       {0.9F, 0.5F, 0.3F}, {0.9F, 4, 0.3F}, {1.6F, 4, 0.3F},
                          {2.2F, 4, 0.3F}, {12, 4, 0.3F},      {12, 4, 6}};

void rp_yard_add_file(rp_files *files) {
    rp_text text = {0};
    rp_text_add(&text,
                "{\"spawns\": [{}], \"shapes\": [{\"kind\": \"floor\", \"size\": [900, 900]}");
    for (uint32_t spot = 1; spot < RP_YARD_SPOTS; spot++) {
        double depth = spots[spot].depth;
        rp_text_add(&text, rp_arena_format(
                               &files->arena,
                               ", {\"kind\": \"box\", \"at\": [%u, 0, %g], \"size\": [%d, %g, %g]}",
                               spot * METRES_BETWEEN_SPOTS, depth / 2, BLOCK_WIDTH,
                               (double)spots[spot].height, depth));
    }
    rp_text_add(&text, "]}");
    const char *level = rp_text_finish(&text, &files->arena);
    rp_files_add(files, "levels/" YARD_NAME ".json", NULL, level, strlen(level));
}

uint16_t rp_yard_level(const rp_game *game, uint32_t spot) {
    return spot == 0 ? RP_NONE : (uint16_t)rp_names_find(&game->level_names, YARD_NAME);
}

rp_vec3 rp_yard_place(uint32_t spot, float radius) {
    return (rp_vec3){(float)(spot * METRES_BETWEEN_SPOTS), 0, -radius - spots[spot].gap};
}

const char *rp_yard_describe(uint32_t spot, rp_arena *arena) {
    return spot == 0
               ? ""
               : rp_arena_format(arena, " before a block %g m high", (double)spots[spot].height);
}
