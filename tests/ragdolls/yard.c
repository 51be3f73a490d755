#include "ragdolls/yard.h"

#include "anim/solver_math.h"
#include "disk/reader.h"

static void add_yard(rp_files *files) {
    rp_report report = {0};
    rp_disk_read_game(files, SOURCE_FOLDER "/tests/scenarios/ragdolls", &report);
    rp_report_release(&report);
}

table *yard_open(uint32_t tick_rate) {
    return table_open(&(table_options){
        .define = "", .add_files = add_yard, .tick_rate = tick_rate, .max_players = 32});
}

static void add_floor(rp_files *files) {
    const char level[] =
        "{\"spawns\": [{}], \"shapes\": [{\"kind\": \"floor\", \"size\": [90, 90]}]}";
    rp_files_add(files, "levels/floor.json", NULL, level, strlen(level));
}

table *yard_open_sample(void) {
    return table_open(&(table_options){.settings = "'match': {'pawn': 'trooper', 'level': 'floor'}",
                                       .add_files = add_floor});
}

rp_actor *yard_spawn(const table *self, const char *pawn, rp_vec3 position) {
    uint16_t number = (uint16_t)rp_names_find(&self->game->pawn_names, pawn);
    rp_actor *actor = rp_world_spawn(self->world, &(rp_arrangement){number, 0, position, 0});
    assert_non_null(actor);
    rp_pawn_equip(&self->world->stage, actor, &self->game->pawns[number]);
    return actor;
}

void yard_throw(const table *self, rp_actor *actor, rp_vec3 velocity) {
    rp_body_throw(self->game, actor->state, velocity);
    rp_fall_begin(&self->world->stage, actor, (rp_power){.clip = RP_NONE});
}

void yard_await(table *self, const rp_actor *actor, rp_fall_phase phase) {
    for (uint32_t tick = 0; fall_of(self, actor)->phase != phase; tick++) {
        assert_true(tick < 10 * self->rate);
        table_tick(self);
    }
}

table *yard_open_match(uint32_t tick_rate) {
    table *self = yard_open(tick_rate);
    guest *player = table_join(self, steady_link(0.02));
    table_settle(self);
    server_place(self, server_body(self, player), (rp_vec3){-25, 0, -25});
    return self;
}

void assert_capsule_fits(const table *self, const rp_actor *actor) {
    const float radius = 0.4F;
    rp_vec3 bottom = rp_vec3_along(feet_of(actor), RP_UP, radius);
    rp_vec3 top = rp_vec3_along(bottom, RP_UP, 1);
    assert_true(rp_level_trace(self->world->surroundings.level, bottom, top, radius - 0.01F) == 1);
}
