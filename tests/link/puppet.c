#include "link/puppet.h"

#include <stdlib.h>

// Three keys, evenly spaced. The root goes from the origin to `middle` and on to `end`.
typedef struct {
    const char *name;
    float seconds;
    rp_vec3 middle;
    rp_vec3 end;
    float degrees;
    float foot_z[3];
} motion;

static const motion motions[] = {
    {.name = "still", .seconds = 1},
    {.name = "brief", .seconds = 0.25F, .foot_z = {0.25F, 0.25F, 0.25F}},
    {"walk", 1, {0, 0, 1}, {0, 0, 2}, 0, {0.5F, -0.5F, 0.5F}},
    {"run", 0.5F, {0, 0, 1.5F}, {0, 0, 3}, 0, {0.5F, -0.5F, 0.5F}},
    {"strafe", 1, {1, 0, 0}, {2, 0, 0}, 0, {0}},
    {.name = "left", .seconds = 0.5F, .degrees = 90},
    {.name = "right", .seconds = 0.5F, .degrees = -90},
    {.name = "reach", .seconds = 1, .foot_z = {-1, 0, 1}},
    {"lunge", 1, {0, 0, 1}, {0, 0, 1.5F}, 0, {0}},
    {"vault", 1, {0, 1, 0.2F}, {0, 1, 1.2F}, 0, {0}},
    {"corner", 1, {0, 0, 1}, {0, 0, 2}, 90, {0}},
};

typedef struct {
    float times[3];
    rp_vec3 root[3];
    rp_quat turn[3];
    rp_vec3 foot[3];
} key_block;

static key_block keys_of(const motion *way) {
    key_block keys = {.root = {{0, 0, 0}, way->middle, way->end}};
    for (int key = 0; key < 3; key++) {
        float share = (float)key / 2;
        keys.times[key] = share * way->seconds;
        keys.turn[key] =
            rp_quat_about((rp_vec3){0, 1, 0}, share * way->degrees * RP_RADIANS_PER_DEGREE);
        keys.foot[key] = (rp_vec3){0.1F, -1, way->foot_z[key]};
    }
    return keys;
}

static const char *accessor(rp_arena *arena, size_t index, size_t offset, const char *type) {
    return rp_arena_format(
        arena,
        "{'bufferView': 0, 'byteOffset': %zu, 'componentType': 5126, 'count': 3, 'type': '%s'}",
        index * sizeof(key_block) + offset, type);
}

void add_puppet_model(rp_files *files) {
    rp_arena arena = {0};
    key_block blocks[RP_COUNT_OF(motions)];
    const char *accessors = "";
    const char *animations = "";
    for (size_t index = 0; index < RP_COUNT_OF(motions); index++) {
        const char *comma = index > 0 ? "," : "";
        blocks[index] = keys_of(&motions[index]);
        accessors = rp_arena_format(&arena, "%s%s %s, %s, %s, %s", accessors, comma,
                                    accessor(&arena, index, 0, "SCALAR"),
                                    accessor(&arena, index, offsetof(key_block, root), "VEC3"),
                                    accessor(&arena, index, offsetof(key_block, turn), "VEC4"),
                                    accessor(&arena, index, offsetof(key_block, foot), "VEC3"));
        size_t first = 4 * index;
        animations = rp_arena_format(
            &arena,
            "%s%s {'name': '%s', 'samplers': [{'input': %zu, 'output': %zu},"
            "{'input': %zu, 'output': %zu}, {'input': %zu, 'output': %zu}], 'channels': ["
            "{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}},"
            "{'sampler': 1, 'target': {'node': 0, 'path': 'rotation'}},"
            "{'sampler': 2, 'target': {'node': 2, 'path': 'translation'}}]}",
            animations, comma, motions[index].name, first, first + 1, first, first + 2, first,
            first + 3);
    }
    char *json = rp_arena_format(
        &arena,
        "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': ["
        "{'name': 'Root', 'children': [1]}, {'name': 'Hips', 'translation': [0, 1, 0], 'children': "
        "[2]},"
        "{'name': 'Foot'}], 'buffers': [{'uri': 'puppet.bin', 'byteLength': %zu}],"
        "'bufferViews': [{'buffer': 0, 'byteLength': %zu}], 'accessors': [%s], 'animations': [%s]}",
        sizeof blocks, sizeof blocks, accessors, animations);
    rp_files_add(files, "models/puppet.gltf", NULL, with_double_quotes(json), strlen(json));
    rp_files_add(files, "models/puppet.bin", NULL, blocks, sizeof blocks);
    rp_arena_release(&arena);
}

static const char rig[] =
    "'tags': ['Step', 'Hit', 'Drink', 'Turn', 'Safe', 'Free', 'Limp', 'Guard'],"
    "'attributes': {'Steps': {}, 'Hits': {}, 'Potions': {'base': 3}, 'Cut': {}, 'Turns': {}},"
    "'rigs': {'puppet': {'model': 'models/puppet.gltf',"
    "  'roles': {'root': 'Root', 'hips': 'Hips', 'left_foot': 'Foot'},"
    "  'packs': [{'tag': 'Limp', 'idle': 'limp', 'move': ['hobble']},"
    "    {'idle': 'idle', 'start': 'start', 'move': ['walk', 'run', 'strafe'], 'stop': 'stop',"
    "     'turn_left': 'left', 'turn_right': 'right', 'jump': 'jump', 'fall': 'fall', 'land': "
    "'land'}],"
    "  'layers': {'arms': {'mask': {'hips': 1}, 'resting': [{'tag': 'Guard', 'clip': 'guard'}]}},"
    "  'states': {'action': {'yields_with': 'Free'}, 'dodge': {'priority': 20}, 'hurt': "
    "{'priority': 30},"
    "    'wave': {'layer': 'arms'}}}},"
    "'clips': {"
    "  'idle': {'animation': 'still', 'loop': true}, 'limp': {'extends': 'idle'},"
    "  'fall': {'extends': 'idle'}, 'guard': {'extends': 'idle'},"
    "  'start': {'animation': 'brief'}, 'stop': {'extends': 'start'}, 'jump': {'extends': 'start'},"
    "  'land': {'extends': 'start'}, 'hurt': {'extends': 'start', 'state': 'hurt'},"
    "  'wave': {'animation': 'still', 'state': 'wave'},"
    "  'walk': {'loop': true, 'root_motion': 'ground',"
    "    'notifies': [{'at': 0, 'tag': 'Step'}, {'at': 0.5, 'tag': 'Step'}]},"
    "  'run': {'loop': true, 'root_motion': 'ground'}, 'strafe': {'extends': 'run'},"
    "  'hobble': {'extends': 'run', 'animation': 'walk'},"
    "  'left': {'root_motion': 'ground'}, 'right': {'extends': 'left'},"
    "  'reach': {'match': ['left_foot']},"
    "  'late_reach': {'extends': 'reach', 'animation': 'reach', 'windows': [{'from': 0.75, "
    "'entry': true}]},"
    "  'lunge': {'root_motion': 'ground', 'notifies': [{'at': 0.5, 'tag': 'Hit'}],"
    "    'windows': [{'to': 0.5, 'warp': 'target'}, {'from': 0.8, 'tag': 'Free'}]},"
    "  'dodge': {'animation': 'run', 'state': 'dodge', 'root_motion': 'ground',"
    "    'windows': [{'from': 0.1, 'to': 0.3, 'tag': 'Safe'}]},"
    "  'drink': {'animation': 'still', 'notifies': [{'at': 0.5, 'tag': 'Drink'}]},"
    "  'chant': {'animation': 'still', 'notifies': [{'at': 0.25, 'tag': 'Turn'}, {'at': 0.5, "
    "'tag': 'Hit'}],"
    "    'sections': {'in': {'to': 0.25, 'next': 'on'}, 'on': {'from': 0.25, 'to': 0.5, 'next': "
    "'on'},"
    "      'out': {'from': 0.5}}},"
    "  'climb': {'animation': 'vault', 'root_motion': 'free', 'windows': [{'warp': 'ledge'}]},"
    "  'vault': {'root_motion': 'free',"
    "    'windows': [{'to': 0.7, 'warp': 'ledge'}, {'from': 0.7, 'warp': 'landing'}]}},";

static const char rules[] =
    "'effects': {'add': {'abstract': true, 'modifiers': [{'attribute': '$to', 'value': 1}]},"
    "  'step': {'extends': 'add', 'params': {'to': 'Steps'}}, 'hit': {'extends': 'add', 'params': "
    "{'to': 'Hits'}},"
    "  'cut': {'extends': 'add', 'params': {'to': 'Cut'}}, 'turn': {'extends': 'add', 'params': "
    "{'to': 'Turns'}},"
    "  'limp': {'duration': 1, 'granted_tags': ['Limp']}, 'guard': {'duration': 9, 'granted_tags': "
    "['Guard']}},"
    "'abilities': {"
    "  'count_steps': {'triggers': [{'event': 'Step'}], 'steps': [{'apply': 'step'}]},"
    "  'count_turns': {'triggers': [{'event': 'Turn'}], 'steps': [{'apply': 'turn'}]},"
    "  'jump': {'input': 'jump', 'steps': [{'launch': {'up': 6}}]},"
    "  'lunge': {'input': 'lunge', 'steps': [{'play': {'clip': 'lunge', 'warp': {'to': 'target'}}},"
    "    {'wait_notify': 'Hit'}, {'apply': 'hit'}, {'wait_clip': true}]},"
    "  'hasty': {'input': 'hasty', 'steps': [{'play': {'clip': 'lunge', 'rate': 2, "
    "'if_interrupted': 'continue'}},"
    "    {'wait_clip': true}, {'if': 'interrupted', 'then': [{'apply': 'cut'}]}]},"
    "  'dodge': {'input': 'dodge', 'steps': [{'play': {'clip': 'dodge', 'face': 'move'}}, "
    "{'wait_clip': true}]},"
    "  'drink': {'input': 'drink', 'cost': {'Potions': 1}, 'steps': [{'play': {'clip': 'drink'}},"
    "    {'wait_notify': 'Drink'}, {'commit': true}, {'wait_clip': true}]},"
    "  'chant': {'input': 'chant', 'steps': [{'play': {'clip': 'chant'}}, {'wait': 1.9},"
    "    {'play': {'clip': 'chant', 'section': 'out'}}, {'wait_notify': 'Hit'}, {'apply': 'hit'}]},"
    "  'shove': {'requestable': false, 'triggers': [{'event': 'Safe'}],"
    "    'steps': [{'play': {'clip': 'hurt', 'to': 'target'}}]},"
    "  'wave': {'input': 'wave', 'steps': [{'play': {'clip': 'wave'}}]},"
    "  'reach': {'input': 'reach', 'steps': [{'play': {'clip': 'reach'}}]},"
    "  'late_reach': {'input': 'reach', 'steps': [{'play': {'clip': 'late_reach'}}]},"
    "  'climb': {'input': 'jump', 'priority': 1, 'activate_if': 'ledge.height > 0',"
    "    'steps': [{'play': {'clip': 'climb', 'warp': {'to': 'ledge'}}}, {'wait_clip': true}]},"
    "  'vault': {'input': 'jump', 'priority': 2, 'activate_if': 'ledge.height > 0 && ledge.depth < "
    "1',"
    "    'steps': [{'play': {'clip': 'vault', 'warp': {'to': 'ledge'}}}, {'wait_clip': true}]}},"
    "'levels': {'yard': {'spawns': [{'at': [0, 0, 0]}], 'shapes': [{'kind': 'floor', 'size': "
    "[4000, 4000]},"
    "  {'kind': 'box', 'at': [10, 0, 2.25], 'size': [4, 0.9, 0.5]},"
    "  {'kind': 'box', 'at': [20, 0, 4], 'size': [4, 2.1, 4]},"
    "  {'kind': 'box', 'at': [30, 0, 4], 'size': [4, 6, 4]},"
    "  {'kind': 'stairs', 'at': [40, 0, 4], 'size': [4, 2.5, 4], 'steps': 12},"
    "  {'kind': 'box', 'at': [50, 0, 4], 'size': [4, 1, 4]},"
    "  {'kind': 'box', 'at': [50, 2.2, 4], 'size': [4, 1, 4]}]}}";

table *open_puppets_with(uint32_t tick_rate, void (*add_files)(rp_files *files)) {
    rp_arena arena = {0};
    table *self = table_open(&(table_options){.define = rp_arena_format(&arena, "%s%s", rig, rules),
                                              .settings = "'match': {'seconds': 9000}",
                                              .tick_rate = tick_rate,
                                              .add_files = add_files});
    rp_arena_release(&arena);
    return self;
}

table *open_puppets(uint32_t tick_rate) {
    return open_puppets_with(tick_rate, add_puppet_model);
}

rp_actor *spawn_puppet(table *self, float x, float z) {
    rp_actor *actor = rp_world_spawn(self->world, &(rp_arrangement){.position = {x, 0, z}});
    rp_pawn_equip(&self->world->stage, actor, self->game->pawns);
    table_wait(self, 0.2);
    return actor;
}

void drive(table *self, const rp_actor *actor, float forward, float right, float degrees) {
    self->world->turns[rp_actor_slot(actor->id)] =
        (rp_turn){.kind = RP_TURN_GIVEN,
                  .controls.steering = {.yaw = rp_angle_of(degrees * RP_RADIANS_PER_DEGREE),
                                        .forward = (int8_t)(forward * RP_FULL_TILT),
                                        .right = (int8_t)(right * RP_FULL_TILT)}};
}

static uint16_t ability_named(const table *self, const char *name) {
    uint32_t ability = rp_names_find(&self->game->rules.ability_names, name);
    assert_int_not_equal(ability, RP_NO_NAME);
    return (uint16_t)ability;
}

rp_answer start(table *self, rp_actor *actor, const char *ability, rp_actor_id target) {
    rp_stage *stage = &self->world->stage;
    return rp_ability_activate(stage, actor, ability_named(self, ability), target,
                               rp_stage_new_cause(stage))
        .answer;
}

void cancel(table *self, rp_actor *actor, const char *ability) {
    rp_ability_cancel(&self->world->stage, actor, ability_named(self, ability));
}

bool is_active(const table *self, const rp_actor *actor, const char *ability) {
    return rp_state_running(actor->state, ability_named(self, ability)) != NULL;
}

const char *state_of(const table *self, const rp_actor *actor, uint32_t layer) {
    const rp_segment *segment = rp_playing(rp_animator_of(actor->state), layer);
    return self->game->rigs->states[segment != NULL ? segment->state : RP_STATE_REST].name;
}

const char *clip_of(const table *self, const rp_actor *actor, uint32_t layer) {
    const rp_segment *segment = rp_playing(rp_animator_of(actor->state), layer);
    const rp_clip *clip = segment != NULL ? rp_segment_clip(self->game->rigs, segment) : NULL;
    return clip != NULL ? clip->name : "";
}

rp_vec3 place_of(const rp_actor *actor) {
    return rp_body_of(actor->state)->motion.position;
}

const char *states_during(table *self, const rp_actor *actor, double seconds) {
    const char *states = "";
    for (uint32_t ticks = rp_ticks_of(seconds, self->rate); ticks > 0; ticks--) {
        uint32_t earlier = rp_playing(rp_animator_of(actor->state), 0)->start;
        table_tick(self);
        if (rp_playing(rp_animator_of(actor->state), 0)->start != earlier) {
            states = rp_arena_format(&self->texts, "%s%s%s", states, states[0] != '\0' ? " " : "",
                                     state_of(self, actor, 0));
        }
    }
    return states;
}

uint32_t count_notifies(const guest *player, rp_actor_id actor, const char *tag) {
    rp_id wanted = id_of(player, RP_KIND_TAG, tag);
    uint32_t count = 0;
    for (uint32_t index = 0; index < player->events.count; index++) {
        const rp_event *event = &player->events.items[index];
        count += event->kind == RP_EVENT_NOTIFY && event->notify.actor == actor &&
                 event->notify.tag == wanted;
    }
    return count;
}
