// Two SDK clients on a bad link: one strafes, and the other shoots at the head that it is shown.
#include "base/hash.h"
#include "cli/bench.h"
#include "cli/embedded.h"
#include "game/load.h"
#include "rehearsal/rehearsal.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    TICK_RATE = 60,
    DUELS = 10, // each on a link with another seed
    SHOTS_IN_DUEL = 500,
    TICKS_BETWEEN_SHOTS = 11,
    SHORTEST_DASH_TICKS = 12,
    LONGEST_DASH_TICKS = 60,
};

static const float distance_metres = 20;
static const float lane_metres = 6;

static const char settings_format[] = "{`format`: 1, `tick_rate`: %d%s}";

// Its head is 22 cm across, like that of the model.
static const char pawn_text[] =
    "{`rig`: `humanoid`, `speed`: 5, `health`: `Health`, `aim_height`: 1.6, `abilities`: "
    "[`shoot`], `hit_boxes`: ["
    "{`shape`: `sphere`, `bone`: `head`, `at`: [0, 0.1, 0.01], `radius`: 0.11, `zone`: `Aim.Head`},"
    "{`shape`: `capsule`, `bone`: `hips`, `to_bone`: `chest`, `radius`: 0.17},"
    "{`shape`: `capsule`, `bone`: `left_upper_arm`, `to_bone`: `left_forearm`, `radius`: 0.06},"
    "{`shape`: `capsule`, `bone`: `right_upper_arm`, `to_bone`: `right_forearm`, `radius`: 0.06},"
    "{`shape`: `capsule`, `bone`: `left_thigh`, `to_bone`: `left_shin`, `radius`: 0.09},"
    "{`shape`: `capsule`, `bone`: `right_thigh`, `to_bone`: `right_shin`, `radius`: 0.09},"
    "{`shape`: `capsule`, `bone`: `left_shin`, `to_bone`: `left_foot`, `radius`: 0.07},"
    "{`shape`: `capsule`, `bone`: `right_shin`, `to_bone`: `right_foot`, `radius`: 0.07}]}";

static const char ability_text[] =
    "{`steps`: [{`strike`: {`hitscan`: {`range`: 100}, `damage`: 0}}]}";

static bool is_of_humanoid(const char *path) {
    static const char *const folders[] = {"rigs/humanoid", "controls/humanoid", "models/", "clips/",
                                          "tags/"};
    bool is_wanted = false;
    for (size_t index = 0; index < RP_COUNT_OF(folders); index++) {
        is_wanted |= strncmp(path, folders[index], strlen(folders[index])) == 0;
    }
    return is_wanted;
}

static void add_files(rp_files *files, bool is_compensated) {
    for (const rp_file *file = rp_sample_files; file->path != NULL; file++) {
        if (is_of_humanoid(file->path)) {
            rp_files_add(files, file->path, NULL, file->bytes, file->size);
        }
    }
    char settings[128];
    snprintf(settings, sizeof settings, settings_format, TICK_RATE,
             is_compensated ? "" : ", `max_rewind_seconds`: 0");
    rp_bench_add_file(files, RP_GAME_FILE, settings);
    rp_bench_add_file(files, "tags/aim.json", "[`Aim.Head`]");
    rp_bench_add_file(files, "attributes/aim.json", "{`Health`: {`base`: 100}}");
    rp_bench_add_file(files, "abilities/shoot.json", ability_text);
    rp_bench_add_file(files, "pawns/duellist.json", pawn_text);
}

typedef struct {
    rp_rehearsal *rehearsal;
    rp_client *shooter;
    rp_client *runner;
    rp_input running;
    uint32_t turn_tick;
    uint32_t generator;
    rp_aim_figures *figures;
} duel;

static rp_client *join(const duel *self, const char *name, uint32_t seed) {
    rp_impairment link = {.size = sizeof link,
                          .round_trip_seconds = 0.15,
                          .jitter_seconds = 0.02,
                          .loss_up = 0.05,
                          .loss_down = 0.05,
                          .seed = seed};
    return rp_rehearsal_join(self->rehearsal, name, &link);
}

static void embody(const duel *self, const rp_client *client, float z, float yaw) {
    rp_session *session = rp_rehearsal_session(self->rehearsal);
    rp_world *world = rp_session_world(session);
    rp_actor *body = rp_world_spawn(world, &(rp_arrangement){.position.z = z, .yaw = yaw});
    rp_pawn_equip(&world->stage, body, world->surroundings.game->pawns);
    rp_session_possess(session, rp_client_player(client), body->id);
}

// At full speed, turning back at random, and before it leaves its lane.
static void strafe(duel *self, uint32_t tick) {
    rp_actor_info own;
    if (rp_client_actor(self->runner, rp_client_body(self->runner), &own) != RP_OK) {
        return;
    }
    if (tick >= self->turn_tick || own.position.x * self->running.right > lane_metres) {
        float share = rp_random_fraction(&self->generator);
        self->running.right = -self->running.right;
        self->turn_tick = tick + SHORTEST_DASH_TICKS +
                          (uint32_t)(share * (LONGEST_DASH_TICKS - SHORTEST_DASH_TICKS));
    }
    rp_client_set_input(self->runner, &self->running);
}

// False until the shooter has a body, and sees the other.
static bool take_aim(const duel *self) {
    rp_hit_box_info head;
    rp_input input = {0};
    return rp_client_hit_boxes(self->shooter, rp_client_body(self->runner), &head, 1) > 0 &&
           rp_client_aim_at(self->shooter, head.centre, &input.yaw, &input.pitch) == RP_OK &&
           rp_client_set_input(self->shooter, &input) == RP_OK;
}

static void pass_tick(const duel *self) {
    rp_id head = rp_client_find(self->shooter, RP_KIND_TAG, "Aim.Head");
    rp_event event;
    rp_rehearsal_tick(self->rehearsal);
    while (rp_client_poll(self->runner, &event)) {
    }
    while (rp_client_poll(self->shooter, &event)) {
        self->figures->head_hits += event.kind == RP_EVENT_HIT && event.hit.zone == head;
    }
}

static void fight(duel *self) {
    const rp_world *world = rp_session_world(rp_rehearsal_session(self->rehearsal));
    rp_id shoot = rp_client_find(self->shooter, RP_KIND_ABILITY, "shoot");
    const uint32_t firing_ticks = SHOTS_IN_DUEL * TICKS_BETWEEN_SHOTS;
    for (uint32_t tick = 0, aimed = 0; tick < firing_ticks + 3 * TICK_RATE; tick++) {
        strafe(self, tick);
        if (take_aim(self) && aimed < firing_ticks && aimed++ % TICKS_BETWEEN_SHOTS == 0) {
            rp_client_activate(self->shooter, shoot, 0);
            self->figures->shots++;
            self->figures->rewind_seconds +=
                (double)world->turns[0].controls.view_lag / RP_LAG_STEPS_IN_TICK / TICK_RATE;
        }
        pass_tick(self);
    }
}

static bool hold_duel(const rp_game *game, const rp_bundle *bundle, uint32_t number,
                      rp_aim_figures *figures) {
    rp_session_options options = {.game = game,
                                  .bundle = bundle,
                                  .max_players = 2,
                                  .script = &(rp_script){.actor_count = 2, .level = RP_NONE}};
    duel self = {.rehearsal = rp_rehearsal_create(&options),
                 .running = {.right = 1, .yaw = RP_PI},
                 .generator = rp_hash_pair(number, 0),
                 .figures = figures};
    self.shooter = join(&self, "shooter", 2 * number);
    self.runner = join(&self, "runner", 2 * number + 1);
    bool have_joined = rp_rehearsal_settle(self.rehearsal);
    if (have_joined) {
        embody(&self, self.shooter, 0, 0);
        embody(&self, self.runner, distance_metres, RP_PI);
        fight(&self);
    }
    rp_rehearsal_destroy(self.rehearsal);
    return have_joined;
}

bool rp_bench_aim(bool is_compensated, uint32_t haste, rp_aim_figures *figures) {
    rp_files files = {0};
    add_files(&files, is_compensated);
    rp_game *game = rp_bench_load(&files);
    rp_bundle bundle = rp_files_pack(&files);
    bool has_run = game != NULL;
    for (uint32_t number = 0; has_run && number < DUELS / haste; number++) {
        has_run = hold_duel(game, &bundle, number, figures);
    }
    figures->rewind_seconds /= rp_max_u32(figures->shots, 1);
    free(bundle.bytes);
    rp_game_destroy(game);
    rp_files_release(&files);
    return has_run;
}
