#include "pawns/yard.h"

#include "base/hash.h"

static const char rules[] =
    "'tags': ['Thrust'], 'attributes': {'Energy': {'base': 100, 'min': 0, 'max': 100}},"
    "'abilities': {'jump': {'input': 'jump', 'steps': [{'launch': {'up': 7}}]},"
    "  'dash': {'input': 'dash', 'steps': [{'dash': {'speed': 150, 'seconds': 0.1}}]},"
    "  'fly': {'input': 'fly', 'activation_owned_tags': ['Thrust'],"
    "    'steps': [{'wait_input': 'release'}]}},"
    "'pawns': {'walk': {'abilities': ['jump', 'dash', 'fly']},"
    "  'float': {'extends': 'walk', 'movement': 'float', 'speed': 30},"
    "  'jet': {'extends': 'walk', 'movement': {'kind': 'jet', 'thrust_tag': 'Thrust',"
    "    'energy': 'Energy', 'lift': 200, 'rise_speed': 50, 'speed': 20, 'drain': 60}},"
    "  'climb': {'extends': 'walk', 'movement': 'climb', 'speed': 6},"
    "  'tank': {'extends': 'walk', 'movement': {'kind': 'tank', 'turret': {'offset': 0.25}},"
    "    'radius': 0.8, 'aim_height': 1.5, 'weight': 9000},"
    "  'mech': {'extends': 'walk', 'movement': 'mech'}},";

static const char *rubble(rp_arena *arena, uint32_t seed) {
    const char *const kinds[] = {"'box'", "'ramp'", "'ramp'", "'stairs', 'steps': 5"};
    const char *shapes = "";
    for (int index = 0; index < 40; index++) {
        double numbers[7];
        for (size_t number = 0; number < RP_COUNT_OF(numbers); number++) {
            numbers[number] = rp_random_fraction(&seed);
        }
        shapes = rp_arena_format(
            arena, "%s{'kind': %s, 'at': [%f, %f, %f], 'yaw': %f, 'size': [%f, %f, %f]},", shapes,
            kinds[index % 4], numbers[0] * 24 - 12, index % 5 == 0 ? numbers[1] * 3 : 0,
            numbers[2] * 24 - 12, numbers[3] * 360, 1 + numbers[4] * 3, 0.1 + numbers[5] * 2.5,
            0.5 + numbers[6] * 4);
    }
    return shapes;
}

table *yard_open(const char *pawn, uint32_t rubble_seed, table_options options) {
    rp_arena arena = {0};
    options.define = rp_arena_format(
        &arena,
        "%s 'levels': {'yard': {'spawns': [{'at': [0, 6, 0], 'yaw': 90}], 'shapes': [%s"
        "{'kind': 'floor', 'size': [40, 40], 'tiles': [40, 40]},"
        "{'kind': 'floor', 'at': [0, 8, 0], 'size': [40, 40]},"
        "{'kind': 'pillar', 'at': [0, 0, 9], 'radius': 0.3, 'top_radius': 2, 'height': 3,"
        "  'ring': {'count': 2}},"
        "{'kind': 'box', 'at': [0, 0, 15.005], 'size': [40, 8, 0.01], 'ring': {'count': 4}}]}}",
        rules, rubble(&arena, rubble_seed));
    options.settings = rp_arena_format(&arena, "'match': {'pawn': '%s', 'seconds': 3600}", pawn);
    table *self = table_open(&options);
    rp_arena_release(&arena);
    return self;
}

rp_actor *yard_spawn(table *self, rp_vec3 position) {
    uint16_t pawn = self->game->match.pawn;
    rp_actor *actor =
        rp_world_spawn(self->world, &(rp_arrangement){.pawn = pawn, .position = position});
    rp_pawn_equip(&self->world->stage, actor, &self->game->pawns[pawn]);
    return actor;
}

void yard_steer(table *self, const rp_actor *actor, rp_steering steering) {
    self->world->turns[rp_actor_slot(actor->id)] =
        (rp_turn){.kind = RP_TURN_GIVEN, .controls.steering = steering};
}

double degrees_apart(rp_quat first, rp_quat second) {
    rp_quat turn = rp_quat_multiply(rp_quat_inverse(first), second);
    double sine = rp_vec3_length((rp_vec3){turn.x, turn.y, turn.z});
    return 2 * atan2(sine, fabs((double)turn.w)) * 180 / M_PI;
}
