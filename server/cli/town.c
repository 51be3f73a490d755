#include "cli/town.h"

#include "cli/bench.h"
#include "game/load.h"
#include "net/snapshot.h"
#include "sim/boxes/history.h"
#include "sim/breaking/breaking.h"
#include "sim/rubble/rubble.h"

#include <stdlib.h>

enum {
    TOWERS_IN_ROW = 10,
    BLOCK_METRES = 30, // from one tower to the next
    CRATES_IN_ROW = 25,
};

static const float circling_radians = 2; // a second

// A tower has 200 blocks, each of which breaks into 9 shards: 2,000 parts. Nobody dies.
static const char game_format[] =
    "{`define`: {"
    "`attributes`: {`Health`: {`base`: 1e9}},"
    "`materials`: {`stone`: {`density`: 2400, `bonds`: {`strength`: 10}}},"
    "`structures`: {"
    "  `tower`: {`material`: `stone`, `split`: [{`cells`: 9}],"
    "    `parts`: [{`kind`: `arc`, `radius`: 3, `thickness`: 0.6, `height`: 1,"
    "      `ring`: {`count`: 10}, `row`: {`count`: 20, `step`: [0, 1, 0]}}]},"
    "  `crate`: {`material`: `stone`, `anchored`: false,"
    "    `parts`: [{`size`: [0.6, 0.5, 0.7], `tilt`: [20, 30]}]}},"
    "`pawns`: {`runner`: {`health`: `Health`}},"
    "`levels`: {`town`: {`spawns`: [{`at`: [15, 0, 15]}], `structures`: [%s],"
    "  `shapes`: [{`kind`: `box`, `at`: [0, -2, 0], `size`: [800, 2, 800]}]}}}}";

static const char tower_format[] = "%s{`structure`: `tower`, `at`: [%u, 0, %u]},";
static const char crates_format[] = "%s{`structure`: `crate`, `at`: [0, 0.4, -%u], `yaw`: %u,"
                                    " `row`: {`count`: %d, `step`: [2, 0, 0]}},";

static const char *game_text(rp_arena *texts, const rp_town_plan *plan) {
    const char *sites = "";
    for (uint32_t tower = 0; tower < plan->tower_count; tower++) {
        sites = rp_arena_format(texts, tower_format, sites, tower % TOWERS_IN_ROW * BLOCK_METRES,
                                tower / TOWERS_IN_ROW * BLOCK_METRES);
    }
    for (uint32_t row = 0; row < plan->crate_count / CRATES_IN_ROW; row++) {
        sites = rp_arena_format(texts, crates_format, sites, BLOCK_METRES + 2 * row, 17 * row,
                                CRATES_IN_ROW);
    }
    return rp_arena_format(texts, game_format, sites);
}

bool rp_town_plan_load(rp_town_plan *plan) {
    rp_arena texts = {0};
    rp_files files = {0};
    rp_bench_add_file(&files, RP_SCENARIO_FILE, game_text(&texts, plan));
    plan->game = rp_bench_load(&files);
    plan->bundle = rp_files_pack(&files);
    rp_files_release(&files);
    rp_arena_release(&texts);
    return plan->game != NULL;
}

void rp_town_plan_release(rp_town_plan *plan) {
    rp_game_destroy(plan->game);
    free(plan->bundle.bytes);
}

rp_client *rp_town_join(rp_town *town) {
    const rp_impairment link = {.size = sizeof link, .round_trip_seconds = 0.1};
    town->clients[town->client_count] = rp_rehearsal_join(town->rehearsal, "runner", &link);
    return town->clients[town->client_count++];
}

// In a ring around the first tower.
static void post_players(const rp_town *town) {
    for (uint32_t index = 0; index < town->client_count; index++) {
        rp_actor *body = rp_stage_find(&town->world->stage, rp_client_body(town->clients[index]));
        rp_vec3 way = rp_vec3_facing(2 * RP_PI * (float)index / RP_TOWN_PLAYERS, 0);
        rp_body_of(body->state)->motion =
            (rp_motion){.position = rp_vec3_scale(way, BLOCK_METRES / 2.0F)};
        rp_history_restart(town->world, body);
    }
}

rp_town rp_town_open(const rp_town_plan *plan, uint32_t player_count) {
    rp_town town = {.rehearsal =
                        rp_rehearsal_create(&(rp_session_options){.game = plan->game,
                                                                  .bundle = &plan->bundle,
                                                                  .tick_rate = RP_TOWN_TICK_RATE,
                                                                  .max_players = RP_TOWN_PLAYERS})};
    town.world = rp_session_world(rp_rehearsal_session(town.rehearsal));
    while (town.client_count < player_count) {
        rp_town_join(&town);
    }
    rp_rehearsal_settle(town.rehearsal);
    post_players(&town);
    for (uint32_t tick = 0; tick < RP_TOWN_TICK_RATE; tick++) {
        rp_town_tick(&town);
    }
    return town;
}

void rp_town_close(rp_town *town) {
    rp_rehearsal_destroy(town->rehearsal);
}

double rp_town_tick(rp_town *town) {
    float turned = (float)town->world->stage.tick / RP_TOWN_TICK_RATE * circling_radians;
    for (uint32_t index = 0; index < town->client_count; index++) {
        rp_client_set_input(town->clients[index],
                            &(rp_input){.forward = 1, .yaw = (float)index + turned});
        rp_bench_drop_events(town->clients[index]);
    }
    return rp_bench_tick(town->rehearsal);
}

bool rp_town_is_at_rest(const rp_town *town) {
    return rp_breaking_is_idle(town->world) && rp_rubble_is_idle(town->world);
}

double rp_town_bytes_sent_to(const rp_client *client) {
    rp_link_stats stats = {0};
    rp_client_stats(client, &stats);
    return (double)(stats.bytes_received + RP_SNAPSHOT_WRAPPING_BYTES * stats.snapshots);
}
