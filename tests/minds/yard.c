#include "minds/yard.h"

#include "sim/minds/population.h"

static uint16_t pawn_named(const table *self, const char *name) {
    uint32_t pawn = rp_names_find(&self->game->pawn_names, name);
    assert_int_not_equal(pawn, RP_NO_NAME);
    return (uint16_t)pawn;
}

static bool is_of(const rp_actor *actor, uint16_t pawn) {
    return actor->state != NULL && rp_body_of(actor->state)->pawn == pawn;
}

uint32_t count_bodies(const table *self, const char *pawn) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < self->world->stage.actor_count; slot++) {
        count += is_of(&self->world->stage.actors[slot], pawn_named(self, pawn));
    }
    return count;
}

rp_actor *find_body(const table *self, const char *pawn, uint32_t index) {
    assert_true(index < count_bodies(self, pawn));
    rp_actor *actor = self->world->stage.actors;
    while (!is_of(actor, pawn_named(self, pawn)) || index-- > 0) {
        actor++;
    }
    return actor;
}

rp_actor *admit(const table *self, const char *pawn, rp_vec3 position) {
    rp_actor *actor = rp_population_admit(
        self->world, &(rp_arrangement){.pawn = pawn_named(self, pawn), .position = position});
    rp_pawn_equip(&self->world->stage, actor, rp_pawn_of(self->game, actor->state));
    return actor;
}

rp_vec3 feet_of(const rp_actor *actor) {
    return rp_body_of(actor->state)->motion.position;
}

void raze(const table *self, uint32_t site) {
    rp_ruin *ruin = self->world->ruin;
    const rp_structure *structure = rp_ruin_structure(ruin, site);
    for (uint32_t part = 0; part < structure->part_count; part = structure->parts[part].end) {
        rp_ruin_break(ruin, (rp_break){RP_BREAK_CRUMBLE, site, part});
    }
    rp_ruin_sort_out(ruin);
}

const rp_memory *memory_of(const table *self, const rp_actor *actor) {
    return &self->world->population->thinkers->memories[rp_actor_slot(actor->id)];
}

rp_chart *chart_of(const table *self, const char *pawn) {
    return self->world->population->thinkers->charts_of_pawns[pawn_named(self, pawn)];
}

double seconds_until_near(table *self, const rp_actor *first, const rp_actor *second,
                          double most_seconds) {
    for (uint32_t tick = 1; tick < most_seconds * self->rate; tick++) {
        rp_world_tick(self->world);
        if (rp_vec3_distance(feet_of(first), feet_of(second)) < 1.2F) {
            return (double)tick / self->rate;
        }
    }
    return 0;
}
