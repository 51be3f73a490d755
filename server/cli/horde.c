#include "cli/horde.h"

#include "cli/bench.h"
#include "cli/embedded.h"
#include "game/load.h"
#include "rehearsal/rehearsal.h"
#include "sim/minds/thinkers.h"
#include "sim/strikes/hits.h"

#include <stdlib.h>

enum {
    TICK_RATE = 60,
    SNAPSHOT_RATE = 30,
    PLAYERS = 8,
    INSECTS = 1000, // in each arena
    MOST_ARENAS = 10,
    ARENAS_IN_ROW = 5,
    ARENA_SPACING_METRES = 80,
    WARMING_TICKS = 125, // until the first shells have come down
    MEASURED_TICKS = 600,
    COMPARED_STRETCHES = 10,
    STRETCH_TICKS = 12,
    SETTLING_TICKS = 2, // before each stretch, since the other session has had the caches
    MOST_JOINING_TICKS = 600,
};

static const float nest_ring_metres = 17;
static const float hero_ring_metres = 19;
static const float shelling_pitch = 1.2F;
static const float circling_radians = 0.8F; // a second

// Every arena is in view, so that snapshots grow with the rest.
static const char settings[] = "{`format`: 1, `view_distance`: 4000}";

// Nobody dies, so that the load stays whole.
static const char game_format[] =
    "{`define`: {"
    "`tags`: [`Look.Shell`, `Look.Acid`],"
    "`attributes`: {`Health`: {`base`: 1e6, `min`: 0}},"
    "`weapons`: {`mortar`: {`trigger`: `automatic`, `interval`: 0.08, `pellets`: 14,"
    "  `spread`: {`angle`: 12}, `strike`: {`damage`: 5,"
    "    `projectile`: {`speed`: 10, `gravity`: 10, `seconds`: 4, `look`: `Look.Shell`}}}},"
    "`abilities`: {`fire`: {`input`: `fire`, `steps`: [{`fire`: `right`}]},"
    "  `bite`: {`cooldown`: {`seconds`: 1}, `steps`: [{`wait`: 0.2},"
    "    {`strike`: {`sweep`: {`reach`: 1.5, `arc`: 60}, `damage`: 10}}]},"
    "  `spit`: {`cooldown`: {`seconds`: 2}, `steps`: [{`wait`: 0.2},"
    "    {`strike`: {`projectile`: {`speed`: 10, `gravity`: 5, `look`: `Look.Acid`}, `damage`: "
    "3}}]}},"
    "`minds`: {`swarm`: {`senses`: {`sight`: 100, `awareness`: 100}, `aim_error`: 4,"
    "  `far_distance`: 4000, `moves`: [{`do`: `chase`, `scatter`: 40}],"
    "  `actions`: [{`activate`: `bite`, `range`: 1.4}, {`activate`: `spit`, `needs`: `target`,"
    "    `min_range`: 1.4, `lead_speed`: 10, `lead_gravity`: 5}]}},"
    "`pawns`: {`hero`: {`team`: 1, `health`: `Health`, `weight`: 400, `abilities`: [`fire`],"
    "    `weapons`: {`right`: [`mortar`]}},"
    "  `insect`: {`team`: 2, `health`: `Health`, `radius`: 0.35, `height`: 0.7, `weight`: 20,"
    "    `movement`: {`kind`: `climb`}, `mind`: `swarm`, `abilities`: [`bite`, `spit`]}},"
    "`levels`: {`horde`: {`spawns`: [{}], `shapes`: [%s], `population`: [%s]}}}}";

static const char arena_format[] = "%s{`kind`: `group`, `at`: [%g, 0, %g], `shapes`: %s},";
static const char nest_format[] =
    "%s{`pawn`: `insect`, `count`: %d, `at`: [%g, 0, %g], `spread`: 11},";

typedef struct {
    uint32_t arenas;
    rp_bundle bundle;
    rp_game *game;
    rp_rehearsal *rehearsal;
    rp_world *world;
    rp_client *clients[PLAYERS];
    rp_actor_id stand_ins[MOST_ARENAS * PLAYERS]; // for the players of the further arenas
    uint32_t stand_in_count;
    uint32_t attacks;
    uint32_t injuries;
    uint32_t fewest_projectiles; // after any tick since it was warm
} horde;

static const char *arena_shapes(rp_arena *arena) {
    const rp_file *file = rp_sample_files;
    while (strcmp(file->path, "levels/arena.json") != 0) {
        file++;
    }
    rp_report report = {0};
    rp_file shown = {file->path, file->path, file->bytes, file->size};
    const rp_value *level =
        rp_content_json(&(rp_content){.arena = arena, .report = &report}, &shown);
    rp_report_release(&report);
    return rp_value_print(arena, rp_value_member(level, "shapes"));
}

// Of the nests and of the heroes, eight of which lie in a ring in each arena.
static rp_vec3 post_of(uint32_t number, float radius) {
    uint32_t arena = number / PLAYERS;
    uint32_t row = arena / ARENAS_IN_ROW;
    rp_vec3 middle = {(float)(arena % ARENAS_IN_ROW), 0, (float)row};
    return rp_vec3_along(rp_vec3_scale(middle, ARENA_SPACING_METRES),
                         rp_vec3_facing(2 * RP_PI * (float)number / PLAYERS, 0), radius);
}

static const char *game_text(rp_arena *texts, uint32_t arenas) {
    const char *one_arena = arena_shapes(texts);
    const char *shapes = "";
    const char *nests = "";
    for (uint32_t arena = 0; arena < arenas; arena++) {
        rp_vec3 at = post_of(arena * PLAYERS, 0);
        shapes =
            rp_arena_format(texts, arena_format, shapes, (double)at.x, (double)at.z, one_arena);
    }
    for (uint32_t nest = 0; nest < arenas * PLAYERS; nest++) {
        rp_vec3 at = post_of(nest, nest_ring_metres);
        nests = rp_arena_format(texts, nest_format, nests, INSECTS / PLAYERS, (double)at.x,
                                (double)at.z);
    }
    return rp_arena_format(texts, game_format, shapes, nests);
}

static void count_notice(void *context, const rp_notice *notice) {
    horde *self = context;
    self->attacks += notice->kind == RP_NOTICE_ACTIVATION &&
                     notice->verdict.answer == RP_ANSWER_ACTIVATED &&
                     self->world->pilots[rp_actor_slot(notice->actor)] == 0;
    self->injuries += notice->kind == RP_NOTICE_LOWERED;
}

static bool load(horde *self) {
    rp_arena texts = {0};
    rp_files files = {0};
    rp_bench_add_file(&files, RP_SCENARIO_FILE, game_text(&texts, self->arenas));
    rp_bench_add_file(&files, RP_GAME_FILE, settings);
    self->game = rp_bench_load(&files);
    self->bundle = rp_files_pack(&files);
    rp_files_release(&files);
    rp_arena_release(&texts);
    return self->game != NULL;
}

static bool have_bodies(const horde *self) {
    bool have_all = true;
    for (uint32_t index = 0; index < PLAYERS; index++) {
        have_all &= rp_client_body(self->clients[index]) != 0;
    }
    return have_all;
}

static void add_stand_ins(horde *self) {
    for (uint32_t hero = PLAYERS; hero < self->arenas * PLAYERS; hero++) {
        rp_arrangement place = {.pawn = self->game->match.pawn,
                                .position = post_of(hero, hero_ring_metres)};
        rp_actor *body = rp_world_spawn(self->world, &place);
        rp_pawn_equip(&self->world->stage, body, &self->game->pawns[place.pawn]);
        rp_button_press(&self->world->stage, body, 0, hero);
        self->stand_ins[self->stand_in_count++] = body->id;
    }
}

// They join over a perfect link, so that few ticks of the swarm are spent on it.
static bool gather_players(horde *self) {
    for (uint32_t index = 0; index < PLAYERS; index++) {
        self->clients[index] = rp_rehearsal_join(self->rehearsal, "ranger", NULL);
    }
    for (uint32_t tick = 0; !have_bodies(self); tick++) {
        if (tick == MOST_JOINING_TICKS) {
            return false;
        }
        rp_rehearsal_tick_clients(self->rehearsal, 1);
        rp_rehearsal_tick_server(self->rehearsal);
    }
    for (uint32_t index = 0; index < PLAYERS; index++) {
        rp_client *client = self->clients[index];
        const rp_actor *body = rp_stage_find(&self->world->stage, rp_client_body(client));
        rp_body_of(body->state)->motion = (rp_motion){.position = post_of(index, hero_ring_metres)};
        rp_client_impair(
            client, &(rp_impairment){.size = sizeof(rp_impairment), .round_trip_seconds = 0.1});
        rp_client_press(client, rp_client_find(client, RP_KIND_BUTTON, "fire"));
    }
    add_stand_ins(self);
    return true;
}

// Everyone runs in a circle, and holds the game's only button.
static void steer_heroes(const horde *self) {
    float turned = (float)self->world->stage.tick / TICK_RATE * circling_radians;
    for (uint32_t index = 0; index < PLAYERS; index++) {
        rp_input input = {.forward = 1, .yaw = (float)index + turned, .pitch = shelling_pitch};
        rp_client_set_input(self->clients[index], &input);
        rp_bench_drop_events(self->clients[index]);
    }
    for (uint32_t index = 0; index < self->stand_in_count; index++) {
        rp_steering steering = {.yaw = rp_angle_of((float)(index % PLAYERS) + turned),
                                .pitch = (int16_t)rp_angle_of(shelling_pitch),
                                .forward = RP_FULL_TILT};
        self->world->turns[rp_actor_slot(self->stand_ins[index])] =
            (rp_turn){.kind = RP_TURN_GIVEN, .controls = {.held = 1, .steering = steering}};
    }
}

// Returns the server's time.
static double pass_tick(horde *self) {
    steer_heroes(self);
    double seconds = rp_bench_tick(self->rehearsal);
    self->fewest_projectiles =
        rp_min_u32(self->fewest_projectiles, self->world->hits->projectile_count);
    return seconds;
}

static uint32_t count_chasers(const rp_world *world) {
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        const rp_actor *actor = &world->stage.actors[slot];
        count += actor->state != NULL && rp_thinkers_target(world, actor) != 0;
    }
    return count;
}

static uint64_t bytes_received(const rp_client *client) {
    rp_link_stats stats = {0};
    rp_client_stats(client, &stats);
    return stats.bytes_received;
}

static void sum_up_times(double *times, uint32_t ticks, rp_horde_figures *figures) {
    for (uint32_t tick = 0; tick < ticks; tick++) {
        figures->tick_seconds += times[tick] / ticks;
    }
    figures->slow_tick_seconds = rp_bench_99th_percentile(times, ticks);
}

static void measure(horde *self, uint32_t ticks, rp_horde_figures *figures) {
    const double seconds = (double)ticks / TICK_RATE;
    double times[MEASURED_TICKS];
    uint64_t bytes[PLAYERS] = {0};
    for (uint32_t index = 0; index < PLAYERS; index++) {
        bytes[index] = bytes_received(self->clients[index]);
    }
    self->attacks = 0;
    self->injuries = 0;
    *figures = (rp_horde_figures){.chasing_insects = RP_MAX_ACTORS,
                                  .budget_bytes = SNAPSHOT_RATE * RP_MAX_PACKET_BYTES};
    for (uint32_t tick = 0; tick < ticks; tick++) {
        times[tick] = pass_tick(self);
        figures->chasing_insects = fmin(figures->chasing_insects, count_chasers(self->world));
    }
    sum_up_times(times, ticks, figures);
    figures->projectiles = self->fewest_projectiles;
    figures->attacks = self->attacks / seconds;
    figures->injuries = self->injuries / seconds;
    for (uint32_t index = 0; index < PLAYERS; index++) {
        double received = (double)(bytes_received(self->clients[index]) - bytes[index]);
        figures->client_bytes = fmax(figures->client_bytes, received / seconds);
    }
}

// It must be ended even if this fails.
static bool begin_fight(horde *self) {
    if (!load(self)) {
        return false;
    }
    rp_session_options options = {.game = self->game,
                                  .bundle = &self->bundle,
                                  .tick_rate = TICK_RATE,
                                  .max_players = self->arenas * PLAYERS,
                                  .context = self,
                                  .notice = count_notice};
    self->rehearsal = rp_rehearsal_create(&options);
    self->world = rp_session_world(rp_rehearsal_session(self->rehearsal));
    if (!gather_players(self)) {
        return false;
    }
    for (uint32_t tick = 0; tick < WARMING_TICKS; tick++) {
        pass_tick(self);
    }
    self->fewest_projectiles = RP_MAX_PROJECTILES;
    return true;
}

static void end_fight(horde *self) {
    rp_rehearsal_destroy(self->rehearsal);
    rp_game_destroy(self->game);
    free(self->bundle.bytes);
}

static bool measure_one_fight(uint32_t haste, rp_horde_figures *figures) {
    horde one = {.arenas = 1};
    bool is_ready = begin_fight(&one);
    if (is_ready) {
        measure(&one, MEASURED_TICKS / haste, figures);
    }
    end_fight(&one);
    return is_ready;
}

// Returns the server's time.
static double pass_stretch(horde *self) {
    for (uint32_t tick = 0; tick < SETTLING_TICKS; tick++) {
        pass_tick(self);
    }
    double seconds = 0;
    for (uint32_t tick = 0; tick < STRETCH_TICKS; tick++) {
        seconds += pass_tick(self);
    }
    return seconds;
}

// They take turns, so that whatever else the machine is doing slows both alike.
static void compare(horde *one, horde *ten, uint32_t stretches, rp_horde_figures *figures) {
    double one_seconds = 0;
    double ten_seconds = 0;
    for (uint32_t stretch = 0; stretch < stretches; stretch++) {
        one_seconds += pass_stretch(one);
        ten_seconds += pass_stretch(ten);
    }
    figures->tenfold_projectiles = ten->fewest_projectiles;
    figures->tenfold_cost = ten_seconds / one_seconds;
}

static bool measure_ten_fights(uint32_t haste, rp_horde_figures *figures) {
    horde one = {.arenas = 1};
    horde ten = {.arenas = MOST_ARENAS};
    bool are_ready = begin_fight(&ten) && begin_fight(&one);
    if (are_ready) {
        compare(&one, &ten, COMPARED_STRETCHES / haste, figures);
    }
    end_fight(&one);
    end_fight(&ten);
    return are_ready;
}

bool rp_bench_horde(uint32_t haste, rp_horde_figures *figures) {
    return measure_one_fight(haste, figures) && measure_ten_fights(haste, figures);
}
