// Rigs on bodies that have an attitude. The puppet's hips are 1 m up, and its foot, in the clip
// "brief", is at (0.1, -1, 0.25) from them.
#include "link/puppet.h"
#include "pawns/yard.h"
#include "sim/boxes/bones.h"
#include "src/rotation.h"

enum { FOOT = 2 };

static const char define[] =
    "'rigs': {'puppet': {'model': 'models/puppet.gltf', 'control': 'turret',"
    "  'roles': {'root': 'Root', 'hips': 'Hips', 'left_foot': 'Foot'},"
    "  'packs': [{'idle': 'brief', 'move': ['walk', 'strafe'], 'jump': 'still', 'fall': "
    "'still'}]}},"
    "'controls': {'turret': {'nodes': ["
    "  {'type': 'aim', 'bones': {'hips': 1}, 'pitch': [0, 45], 'yaw': [0, 0]},"
    "  {'type': 'aim', 'bones': {'root': 1}, 'pitch': [0, 0], 'yaw': [-180, 180]}]}},"
    "'clips': {'brief': {'loop': true}, 'still': {'loop': true},"
    "  'walk': {'loop': true, 'root_motion': 'ground'}, 'strafe': {'extends': 'walk'},"
    "  'lunge': {'root_motion': 'ground'}},"
    "'abilities': {'lunge': {'steps': [{'play': {'clip': 'lunge'}}]}},"
    "'pawns': {'tank': {'rig': 'puppet', 'movement': 'tank', 'speed': 2, 'abilities': ['lunge']},"
    "  'climb': {'extends': 'tank', 'movement': 'climb'}},"
    "'levels': {'yard': {'spawns': [{'at': [-10, 0, -10]}], 'shapes': ["
    "  {'kind': 'floor', 'size': [60, 60]}, {'kind': 'box', 'at': [0, 0, 10.5], 'size': [8, 30, "
    "1]},"
    "  {'kind': 'ramp', 'at': [20, 0, 0], 'size': [8, 15, 20]}]}}";

static table *open_with(const char *settings) {
    table *self = table_open(
        &(table_options){.define = define, .settings = settings, .add_files = add_puppet_model});
    table_join(self, steady_link(0.1));
    table_settle(self);
    return self;
}

// From the feet, on the server and on the client.
static void assert_foot(table *self, const rp_actor *actor, rp_vec3 expected) {
    rp_vec3 tested = rp_vec3_subtract(rp_world_bone(self->world, actor, FOOT), place_of(actor));
    assert_near(rp_vec3_distance(tested, expected), 0, 0.01);
    rp_client *client = self->guests[0].client;
    rp_matrix4 bones[FOOT + 1];
    rp_client_pose(
        client, &(rp_posing_options){.size = sizeof(rp_posing_options), .full_rate_metres = 1000},
        NULL);
    assert_int_equal(rp_client_model_pose(client, actor->id, bones, FOOT + 1), FOOT + 1);
    rp_actor_info info = shown_actor(self->guests, actor->id);
    const float *at = &bones[FOOT].values[12];
    rp_vec3 shown = rp_quat_rotate(rp_shown_rotation(&info), (rp_vec3){at[0], at[1], at[2]});
    assert_near(rp_vec3_distance(shown, expected), 0, 0.01);
}

TEST(a_turret_bone_follows_the_aim_all_the_way_round_on_a_slope) {
    table *self = open_with("'match': {'pawn': 'tank'}");
    rp_actor *tank = yard_spawn(self, (rp_vec3){20, 8, 0});
    // The slope rises 3 in 4, so actor space has y at (0, 0.8, -0.6) and z at (0, 0.6, 0.8).
    table_wait(self, 2);
    assert_foot(self, tank, (rp_vec3){0.1F, 0.15F, 0.2F});
    drive(self, tank, 0, 0, 90);
    table_wait(self, 3);
    assert_foot(self, tank, (rp_vec3){0.25F, -0.06F, -0.08F});
    drive(self, tank, 0, 0, 180);
    table_wait(self, 3);
    // Backwards, a level aim is 3 in 4 above the hull, which swings the foot to (0.1, 0.35, 0.8).
    assert_foot(self, tank, (rp_vec3){-0.1F, -0.2F, -0.85F});
    table_close(self);
}

TEST(legs_and_root_motion_go_by_the_hull) {
    table *self = open_with("'match': {'pawn': 'tank'}");
    rp_actor *tank = yard_spawn(self, (rp_vec3){0, 0, 0});
    drive(self, tank, 0, 0, 90);
    table_wait(self, 2);
    start(self, tank, "lunge", 0);
    table_wait(self, 2);
    assert_near(rp_vec3_distance(place_of(tank), (rp_vec3){0, 0, 1.5F}), 0, 0.2);
    drive(self, tank, 1, 0, 90);
    table_wait(self, 1);
    assert_string_equal(state_of(self, tank, 0), "move");
    assert_int_equal(rp_playing(rp_animator_of(tank->state), 0)->heading, 0);
    table_close(self);
}

TEST(a_climber_walks_up_a_wall_and_is_posed_on_it) {
    table *self = open_with("'match': {'pawn': 'climb'}");
    rp_actor *climber = yard_spawn(self, (rp_vec3){0, 0, 8});
    table_wait(self, 0.5);
    drive(self, climber, 1, 0, 0);
    assert_string_equal(states_during(self, climber, 3), "move");
    drive(self, climber, 0, 0, 0);
    table_wait(self, 2);
    assert_near(rp_body_middle(self->game, climber->state).z, 10 - 0.4, 0.01);
    // An aim just under level is behind straight down in actor space, which must not twist it.
    yard_steer(self, climber, (rp_steering){.pitch = -RP_QUARTER_TURN / 16});
    table_wait(self, 1);
    assert_foot(self, climber, (rp_vec3){0.1F, 0.25F, 0});
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_turret_bone_follows_the_aim_all_the_way_round_on_a_slope),
        cmocka_unit_test(legs_and_root_motion_go_by_the_hull),
        cmocka_unit_test(a_climber_walks_up_a_wall_and_is_posed_on_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
