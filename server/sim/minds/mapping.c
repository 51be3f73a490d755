// Decides which pawns need a navmesh, and which can share one.
#include "character/movement_model.h"
#include "sim/minds/thought.h"

static bool needs_navmesh(const rp_game *game, uint32_t number) {
    const rp_pawn *pawn = &game->pawns[number];
    bool can_move = pawn->speed.attribute != RP_NONE || pawn->speed.number > 0;
    return game->minds->is_minded[number] && can_move &&
           rp_pawn_movement(pawn) != RP_MOVES_CLIMBING;
}

static bool walk_alike(const rp_walker *first, const rp_walker *second) {
    return first->radius == second->radius && first->height == second->height &&
           first->step_height == second->step_height &&
           first->min_ground_normal_y == second->min_ground_normal_y;
}

static rp_chart *chart_for(rp_world *world, rp_thinkers *thinkers, const rp_walker *walker) {
    rp_chart *nearest = NULL;
    float least_gap = FLT_MAX;
    for (uint32_t index = 0; index < thinkers->chart_count; index++) {
        const rp_walker *meshed = &thinkers->charts[index]->navmesh.walker;
        if (walk_alike(meshed, walker)) {
            return thinkers->charts[index];
        }
        if (fabsf(meshed->radius - walker->radius) < least_gap) {
            least_gap = fabsf(meshed->radius - walker->radius);
            nearest = thinkers->charts[index];
        }
    }
    if (thinkers->chart_count == RP_MAX_NAVMESHES) {
        return nearest;
    }
    return thinkers->charts[thinkers->chart_count++] =
               rp_chart_create(&world->pool.arena, world->surroundings.level, world->ruin, walker,
                               world->stage.tick_rate);
}

void rp_thinkers_map_level(rp_world *world, rp_thinkers *thinkers) {
    const rp_game *game = world->surroundings.game;
    if (thinkers->has_mapped || world->surroundings.level == NULL) {
        return;
    }
    thinkers->has_mapped = true;
    for (uint32_t pawn = 0; pawn < game->pawn_names.list.count; pawn++) {
        if (needs_navmesh(game, pawn)) {
            thinkers->charts_of_pawns[pawn] = chart_for(world, thinkers, &game->pawns[pawn].walker);
        }
    }
}
