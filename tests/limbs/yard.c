#include "limbs/yard.h"

#include "ragdoll/falling.h"
#include "src/rotation.h"

static const char *const files_of_yard[][2] = {
    {"levels/yard.json",
     "{'spawns': [{'at': [0, 0, -20]}, {'at': [4, 0, -20]}], 'shapes': ["
     " {'kind': 'floor', 'size': [64, 64], 'tiles': [32, 32], 'colour': '#d8c7a3',"
     "  'checker': '#c9b58d'},"
     " {'kind': 'box', 'at': [10, 0, -2], 'size': [3, 2.4, 4]},"
     " {'kind': 'box', 'at': [20, 0, -2], 'size': [3, 2.4, 4]},"
     " {'kind': 'stairs', 'at': [20, 0, 1.8], 'yaw': 180, 'size': [3, 2.4, 3.6], 'steps': 12},"
     " {'kind': 'box', 'at': [-10, 0, 0.05], 'size': [6, 3, 0.1]}],"
     " 'structures': [{'structure': 'yard_table', 'at': [-20, 0, 0]}]}"},
    {"materials/yard_wood.json", "{}"},
    {"structures/yard_table.json",
     "{'material': 'yard_wood', 'anchored': true, 'parts': [{'size': [2, 0.4, 2]}]}"},
    {"pawns/dummy.json",
     "{'extends': 'knight', '+abilities': ['dummy_back', 'dummy_forward'],"
     " '-abilities': ['die'], 'ragdoll': {'lie_seconds': 0.8, 'notify': 'Notify.Ragdoll',"
     " 'on_death': {'clip': 'death_stumble', 'seconds': 2.2}}}"},
    {"abilities/dummy_back.json",
     "{'input': 'knock_down', 'steps': [{'play': {'clip': 'knock_down'}},"
     " {'launch': {'forward': -3, 'up': 1}}]}"},
    {"abilities/dummy_forward.json",
     "{'input': 'knock_forward', 'steps': [{'play': {'clip': 'knock_forward'}},"
     " {'launch': {'forward': 3, 'up': 1}}]}"}};

static void add_yard(rp_files *files) {
    for (size_t index = 0; index < RP_COUNT_OF(files_of_yard); index++) {
        char *json =
            with_double_quotes(rp_arena_format(&files->arena, "%s", files_of_yard[index][1]));
        rp_files_add(files, files_of_yard[index][0], NULL, json, strlen(json));
    }
}

static const table_options options = {
    .settings = "'match': {'level': 'yard', 'pawn': 'dummy', 'respawn_seconds': 30}",
    .add_files = add_yard};

table *yard_load(void) {
    return table_load(&options);
}

table *yard_open(rp_vec3 place, rp_impairment link) {
    table *self = table_open(&options);
    guest *faller = table_join(self, link);
    table_join(self, link);
    table_settle(self);
    steer(faller, 0, 0);
    server_place(self, server_body(self, faller), place);
    table_wait(self, 1.5);
    return self;
}

void throw_down(table *self, rp_vec3 velocity) {
    rp_actor *body = server_body(self, &self->guests[0]);
    rp_fall_begin(&self->world->stage, body, (rp_power){.clip = RP_NONE});
    rp_body_of(body->state)->motion.velocity = velocity;
    rp_body_of(body->state)->motion.is_grounded = velocity.y <= 0;
}

void stumble(table *self, const char *wounded_bone) {
    rp_actor *body = server_body(self, &self->guests[0]);
    const rp_ragdoll_rules *rules = rp_pawn_of(self->game, body->state)->ragdoll;
    rp_fall_begin(&self->world->stage, body, rules->death);
    for (uint32_t index = 0; index < rules->model->body_count; index++) {
        if (rules->model->bodies[index].bone == bone_named(self, wounded_bone)) {
            rp_fall_of(self->game, body->state)->wound = (uint16_t)(index + 1);
        }
    }
}

skeleton skeleton_in_world(const rp_matrix *bones, uint32_t count, rp_placing actor) {
    skeleton placed = {.count = count};
    for (uint32_t bone = 0; bone < count; bone++) {
        placed.places[bone] =
            rp_vec3_add(actor.place, rp_quat_rotate(actor.rotation, bones[bone].origin));
    }
    return placed;
}

skeleton shown_skeleton(const guest *player, rp_actor_id actor) {
    rp_matrix4 matrices[MOST_BONES];
    size_t count = rp_client_model_pose(player->client, actor, matrices, MOST_BONES);
    assert_in_range(count, 1, MOST_BONES);
    rp_matrix bones[MOST_BONES];
    for (size_t bone = 0; bone < count; bone++) {
        const float *values = matrices[bone].values;
        bones[bone].origin = (rp_vec3){values[12], values[13], values[14]};
    }
    rp_actor_info info = shown_actor(player, actor);
    return skeleton_in_world(bones, (uint32_t)count,
                             (rp_placing){rp_vec3_of(info.position), rp_shown_rotation(&info)});
}

rp_ragdoll_info shown_ragdoll(const guest *player, rp_actor_id actor) {
    rp_ragdoll_info info;
    assert_int_equal(rp_client_ragdoll(player->client, actor, &info), RP_OK);
    return info;
}

float largest_step(const skeleton *first, const skeleton *second) {
    float largest = 0;
    for (uint32_t bone = 0; bone < first->count; bone++) {
        float step = rp_vec3_distance(first->places[bone], second->places[bone]);
        assert_true(isfinite(step));
        largest = rp_max(largest, step);
    }
    return largest;
}
