// Outfits on the actors of a real client.
#include "ability/actor.h"
#include "limbs/yard.h"
#include "link/heap_watch.h"
#include "src/play.h"

// A plait of three bones of 0.15 m, from just behind the head.
static const char model_text[] =
    "{'asset': {'version': '2.0'}, 'scenes': [{'nodes': [0]}], 'nodes': ["
    "{'name': 'head', 'translation': [0, 1.6, 0], 'children': [1]},"
    "{'name': 'plait0', 'translation': [0, 0, -0.1], 'children': [2]},"
    "{'name': 'plait1', 'translation': [0, -0.15, 0], 'children': [3]},"
    "{'name': 'plait2', 'translation': [0, -0.15, 0], 'children': [4]},"
    "{'name': 'plait3', 'translation': [0, -0.15, 0]}], 'skins': [{'joints': [4, 0]}]}";

#define PLAIT(keys) "{'version': 1, 'physics': [{'type': 'chain', 'bones': ['plait0'], " keys "}]}"

enum { ADDED_BONES = 4, OWN = 0, OTHER = 1 };

static const rp_vec3 down = {0, -1, 0};

// The first guest watches, and everyone wears the outfit.
typedef struct {
    table *table;
    const guest *watcher;
    rp_client *client;
    rp_outfit_id outfit;
    screen shown;
    rp_posing_options options;
    rp_posing_stats stats;
    const char *problem; // the art's first
} show;

static rp_actor_id body_of(const show *self, uint32_t whose) {
    return rp_client_body(self->table->guests[whose].client);
}

static rp_actor *on_server(const show *self, uint32_t whose) {
    return server_body(self->table, &self->table->guests[whose]);
}

// The art is destroyed at once, since an outfit must not need it.
static rp_outfit_id add_outfit(show *self, const char *file) {
    rp_art *art = rp_art_create(NULL);
    rp_art_add(art, "art/plait.gltf", with_quotes(self->table, model_text), strlen(model_text));
    if (file != NULL) {
        rp_art_add(art, "art/plait.json", with_quotes(self->table, file), strlen(file));
    }
    rp_outfit_id outfit;
    assert_int_equal(rp_client_add_outfit(self->client,
                                          shown_actor(self->watcher, body_of(self, OWN)).rig,
                                          rp_art_open_model(art, "art/plait.gltf", NULL),
                                          "art/plait.json", NULL, &outfit),
                     RP_OK);
    const char *problem = rp_art_next_problem(art);
    self->problem = problem != NULL ? rp_arena_format(&self->table->texts, "%s", problem) : NULL;
    rp_art_destroy(art);
    return outfit;
}

static void pose(show *self) {
    for (uint32_t whose = 0; whose < self->table->guest_count; whose++) {
        rp_client_wear(self->client, body_of(self, whose), self->outfit);
    }
    assert_int_equal(rp_client_pose(self->client, &self->options, &self->stats), RP_OK);
}

static void run_frame(show *self) {
    next_frame(&self->shown);
    pose(self);
}

static void run_for(show *self, double seconds) {
    for (uint32_t frame = 0; frame * self->shown.seconds < seconds - 1e-6; frame++) {
        run_frame(self);
    }
}

static show open_show(table *session, const char *file, double frames_in_second) {
    show self = {.table = session,
                 .watcher = &session->guests[0],
                 .client = session->guests[0].client,
                 .options = {.size = sizeof self.options, .full_rate_metres = INFINITY}};
    self.outfit = add_outfit(&self, file);
    assert_null(self.problem);
    self.shown = screen_of(session, self.watcher, frames_in_second);
    run_frame(&self);
    return self;
}

static show open_puppets(const char *file, double frames_in_second) {
    return open_show(puppet_open(NULL, 2, steady_link(0.1)), file, frames_in_second);
}

// In the world.
static rp_vec3 plait_place(const show *self, uint32_t whose, uint32_t joint) {
    skeleton bones = shown_skeleton(self->watcher, body_of(self, whose));
    return bones.places[bones.count - ADDED_BONES + joint];
}

static rp_vec3 plait_of(const show *self, uint32_t whose) {
    return rp_vec3_subtract(plait_place(self, whose, 3), plait_place(self, whose, 0));
}

// How far the tip is from where it would hang in a wind of that speed along z, with a drag of 2.
static float stray_of(const show *self, uint32_t whose, float wind) {
    rp_vec3 way = rp_vec3_normalize((rp_vec3){0, -9.8F, 2 * wind});
    return rp_vec3_distance(plait_of(self, whose), rp_vec3_scale(way, 0.45F));
}

static float greatest_stray(show *self, uint32_t whose, float wind, double seconds) {
    float greatest = 0;
    for (uint32_t frame = 0; frame * self->shown.seconds < seconds - 1e-6; frame++) {
        run_frame(self);
        float stray = stray_of(self, whose, wind);
        greatest = stray <= greatest ? greatest : stray;
    }
    return greatest;
}

static void blow(const show *self, float speed) {
    assert_int_equal(rp_client_set_wind(self->client, &(rp_wind){.velocity.z = speed}), RP_OK);
}

TEST(the_pose_calls_give_the_outfits_bones_and_its_models_joints) {
    show self = open_puppets(PLAIT("'drag': 2"), 60);
    rp_actor_id body = body_of(&self, OTHER);
    blow(&self, 4);
    run_for(&self, 3);
    assert_near(stray_of(&self, OTHER, 4), 0, 0.01);

    enum { COUNT = PUPPET_BONES + ADDED_BONES };
    rp_bone_info bones[COUNT];
    rp_bone_transform locals[COUNT];
    rp_matrix4 matrices[COUNT];
    assert_int_equal(rp_client_outfit_bones(self.client, self.outfit, bones, COUNT), COUNT);
    assert_int_equal(rp_client_local_pose(self.client, body, locals, COUNT), COUNT);
    assert_int_equal(rp_client_model_pose(self.client, body, matrices, COUNT), COUNT);
    assert_string_equal(bones[PUPPET_BONES].name, "plait0");
    assert_string_equal(bones[bones[PUPPET_BONES].parent].role, "head");
    rp_vec3 tip = {0};
    for (int32_t bone = COUNT - 1; bone >= 0; bone = bones[bone].parent) {
        const float *turn = locals[bone].rotation;
        tip = rp_vec3_add(rp_quat_rotate((rp_quat){turn[0], turn[1], turn[2], turn[3]}, tip),
                          rp_vec3_of(locals[bone].translation));
    }
    const float *last = matrices[COUNT - 1].values;
    assert_near(rp_vec3_distance(tip, (rp_vec3){last[12], last[13], last[14]}), 0, 1e-5);

    rp_matrix4 joints[2];
    assert_int_equal(rp_client_skinning(self.client, body, joints, 2), 2);
    assert_memory_equal(&joints[0], &matrices[COUNT - 1], sizeof joints[0]);
    assert_int_equal(rp_client_wear(self.client, body, add_outfit(&self, "{'version': 1}")), RP_OK);
    rp_client_skinning(self.client, body, joints, 2);
    assert_near(joints[0].values[13], 1.6 - 0.45, 1e-5);
    assert_int_equal(rp_client_wear(self.client, body, 0), RP_OK);
    assert_int_equal(rp_client_model_pose(self.client, body, NULL, 0), PUPPET_BONES);
    table_close(self.table);
}

// The idle clip sways the head by 3 cm, which stirs the plait by less than 1.
TEST(teleports_and_corrections_leave_a_plait_hanging) {
    const double rates[] = {24, 240};
    const float leaps[] = {1.5F, 6, 200};
    for (size_t index = 0; index < 2 * RP_COUNT_OF(rates); index++) {
        uint32_t whose = index % 2;
        show self = open_puppets(PLAIT("'drag': 2"), rates[index / 2]);
        for (size_t leap = 0; leap < RP_COUNT_OF(leaps); leap++) {
            rp_vec3 place = rp_vec3_of(shown_actor(self.watcher, body_of(&self, whose)).position);
            place.z += leap == 0 && whose == OWN ? 0.4F : leaps[leap];
            server_place(self.table, on_server(&self, whose), place);
            assert_near(greatest_stray(&self, whose, 0, 0.75), 0, 0.01);
            assert_near(shown_actor(self.watcher, body_of(&self, whose)).position.z, place.z, 0.05);
        }
        assert_true(whose == OTHER || stats_of(self.watcher).corrections >= 3);
        table_close(self.table);
    }
}

TEST(a_walker_trails_its_plait_alike_in_slow_motion_and_through_a_hit_stop) {
    const float scales[] = {0.2F, 0};
    for (uint32_t whose = OWN; whose <= OTHER; whose++) {
        show self = open_puppets(PLAIT("'drag': 2"), 60);
        steer(&self.table->guests[whose], 1, 0);
        run_for(&self, 3);
        assert_near(greatest_stray(&self, whose, -2, 0.5), 0, 0.015);
        for (size_t index = 0; index < RP_COUNT_OF(scales); index++) {
            rp_actor_scale_time(&self.table->world->stage, on_server(&self, whose), scales[index],
                                45);
            float stray = greatest_stray(&self, whose, -2, 0.5);
            assert_near(rp_client_time_scale_of(self.client, body_of(&self, whose)), scales[index],
                        0.01);
            assert_near(fmaxf(stray, greatest_stray(&self, whose, -2, 1)), 0, 0.04);
        }
        table_close(self.table);
    }
}

// The clip "rest" lasts a second, and has a Beat at 0.1 s.
TEST(a_notify_tunes_the_strength_until_its_clip_ends) {
    for (uint32_t whose = OWN; whose <= OTHER; whose++) {
        show self =
            open_puppets(PLAIT("'drag': 2, 'notifies': {'Beat': 0, 'Low': 0.5}, 'blend': 0.2"), 60);
        blow(&self, 4);
        run_for(&self, 3);
        tap(&self.table->guests[whose], "rest");
        while (count_events(self.watcher, RP_EVENT_NOTIFY) == 0) {
            assert_near(greatest_stray(&self, whose, 4, 0.01), 0, 0.06);
            assert_true(self.shown.frames < 240);
        }
        run_for(&self, 0.05);
        assert_true(stray_of(&self, whose, 0) > 0.1F);
        run_for(&self, 0.2);
        assert_near(greatest_stray(&self, whose, 0, 0.5), 0, 1e-4);
        run_for(&self, 0.6);
        assert_near(stray_of(&self, whose, 4), 0, 0.02);
        table_close(self.table);
    }
}

TEST(cloth_can_be_switched_off_and_on_and_be_reset) {
    show self = open_puppets(PLAIT("'drag': 2"), 60);
    rp_actor_id body = body_of(&self, OTHER);
    blow(&self, 4);
    run_for(&self, 3);
    float blown = stray_of(&self, OTHER, 0);
    assert_int_equal(rp_client_set_cloth(self.client, body, false), RP_OK);
    run_for(&self, 0.1);
    assert_near(stray_of(&self, OTHER, 0), blown / 2, 0.02);
    run_for(&self, 0.12);
    assert_near(greatest_stray(&self, OTHER, 0, 0.5), 0, 1e-5);
    assert_near(stray_of(&self, OWN, 4), 0, 0.01);
    assert_int_equal(rp_client_set_cloth(self.client, body, true), RP_OK);
    assert_near(greatest_stray(&self, OTHER, 0, 0.01), 0, 0.005);
    run_for(&self, 3);
    assert_near(stray_of(&self, OTHER, 4), 0, 0.01);
    assert_int_equal(rp_client_reset_cloth(self.client, body), RP_OK);
    assert_near(greatest_stray(&self, OTHER, 0, 0.01), 0, 0.005);
    table_close(self.table);
}

TEST(a_far_actors_plait_is_simulated_seldom_and_moves_in_every_frame) {
    show self = open_puppets(PLAIT("'drag': 2"), 120);
    self.options.full_rate_metres = 1;
    run_for(&self, 0.5);
    blow(&self, 4);
    run_for(&self, 0.3);
    uint32_t interpolated = 0;
    for (uint32_t frame = 0; frame < 24; frame++) {
        rp_vec3 before = plait_of(&self, OTHER);
        run_frame(&self);
        interpolated += self.stats.interpolated;
        float speed = rp_vec3_distance(before, plait_of(&self, OTHER)) * 120;
        assert_true(speed > 0.05F && speed < 1.8F); // a swing of 39 degrees reaches 1.6 m/s
    }
    assert_true(interpolated >= 22);
    run_for(&self, 3);
    assert_near(stray_of(&self, OTHER, 4), 0, 0.01);
    table_close(self.table);
}

static double costly_clock(void *context) {
    return *(double *)context += 1;
}

// Only the player's own body and one other fit in each frame.
TEST(a_plait_waits_with_its_actor_for_the_budget_and_keeps_its_time) {
    show self = open_show(puppet_open(NULL, 5, steady_link(0.1)), PLAIT("'drag': 2"), 120);
    double clock = 0;
    self.options.budget_seconds = 0.001F;
    self.options.clock = costly_clock;
    self.options.context = &clock;
    blow(&self, 4);
    uint32_t waits = 0;
    for (uint32_t frame = 0; frame < 420; frame++) {
        run_frame(&self);
        waits += self.stats.put_off + self.stats.interpolated;
    }
    assert_true(waits >= 3 * 420);
    for (uint32_t whose = 0; whose < 5; whose++) {
        assert_near(stray_of(&self, whose, 4), 0, 0.01);
    }
    table_close(self.table);
}

TEST(a_ragdolls_plait_falls_with_it_and_lies_on_the_ground) {
    show self = open_show(yard_open(OPEN_FLOOR, steady_link(0.05)), PLAIT("'radius': 0.02"), 60);
    throw_down(self.table, (rp_vec3){0, 2, 4});
    for (uint32_t frame = 0; frame < 90; frame++) {
        run_frame(&self);
        for (uint32_t joint = 1; joint <= 3; joint++) {
            rp_vec3 place = plait_place(&self, OWN, joint);
            assert_near(rp_vec3_distance(place, plait_place(&self, OWN, joint - 1)), 0.15, 0.0015);
            assert_true(place.y > 0.01F);
        }
    }
    assert_int_not_equal(shown_ragdoll(self.watcher, body_of(&self, OWN)).phase, RP_RAGDOLL_NONE);
    assert_near(plait_place(&self, OWN, 3).y, 0.02, 0.01);
    table_close(self.table);
}

static void walk_in_gusts(rp_parallel_for *parallel_for, rp_vec3 plaits[4]) {
    uint32_t calls = 0;
    show self = open_show(puppet_open(NULL, 4, steady_link(0.1)), PLAIT("'drag': 2"), 60);
    self.options.parallel_for = parallel_for;
    self.options.threads = 2;
    self.options.context = &calls;
    rp_client_set_wind(self.client, &(rp_wind){.velocity.x = 3, .gusts = 1, .gust_seconds = 1});
    steer(&self.table->guests[2], 1, 0);
    run_for(&self, 1);
    for (uint32_t frame = 0; frame < 30; frame++) {
        next_frame(&self.shown);
        uint32_t allocations = allocations_elsewhere;
        pose(&self);
        assert_int_equal(allocations_elsewhere, allocations);
    }
    for (uint32_t whose = 0; whose < 4; whose++) {
        plaits[whose] = plait_of(&self, whose);
    }
    assert_int_equal(calls, parallel_for != NULL ? 90 : 0);
    table_close(self.table);
}

TEST(threads_change_no_bit_and_a_frame_allocates_nothing) {
    rp_vec3 alone[4];
    rp_vec3 shared[4];
    walk_in_gusts(NULL, alone);
    walk_in_gusts(on_two_threads, shared);
    assert_memory_equal(alone, shared, sizeof alone);
    assert_true(rp_vec3_distance(alone[0], alone[1]) > 0.01F);
}

TEST(mistakes_are_problems_of_the_art_or_errors_of_the_call) {
    show self = open_puppets(PLAIT("'drag': 2"), 60);
    rp_actor_id body = body_of(&self, OWN);
    add_outfit(&self, PLAIT("'notifies': {\n'Baet': 0}"));
    assert_string_equal(self.problem,
                        "art/plait.json:2:1: unknown tag \"Baet\"; did you mean \"Beat\"?");
    add_outfit(&self, NULL);
    assert_string_equal(self.problem, "art/plait.json:1:1: there is no such file");
    rp_outfit_id broken = add_outfit(&self, "{\n]");
    assert_contains(self.problem, "art/plait.json:2:1: ");
    assert_int_equal(rp_client_wear(self.client, body, broken), RP_OK);
    assert_near(rp_vec3_distance(plait_of(&self, OWN), rp_vec3_scale(down, 0.45F)), 0, 1e-5);

    const rp_wind winds[] = {
        {.velocity.x = NAN}, {.velocity.y = 101}, {.gusts = 2}, {.gust_seconds = -1}};
    for (size_t index = 0; index < RP_COUNT_OF(winds); index++) {
        assert_int_equal(rp_client_set_wind(self.client, &winds[index]), RP_ERROR_ARGUMENT);
    }
    assert_int_equal(rp_client_remove_outfits(self.client), RP_OK);
    assert_int_equal(rp_client_model_pose(self.client, body, NULL, 0), PUPPET_BONES);
    assert_int_not_equal(add_outfit(&self, PLAIT("'drag': 2")), self.outfit);
    assert_int_equal(rp_client_wear(self.client, body, self.outfit), RP_ERROR_ARGUMENT);
    assert_contains(rp_client_error(self.client), "there is no outfit 1");
    table_close(self.table);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_pose_calls_give_the_outfits_bones_and_its_models_joints),
        cmocka_unit_test(teleports_and_corrections_leave_a_plait_hanging),
        cmocka_unit_test(a_walker_trails_its_plait_alike_in_slow_motion_and_through_a_hit_stop),
        cmocka_unit_test(a_notify_tunes_the_strength_until_its_clip_ends),
        cmocka_unit_test(cloth_can_be_switched_off_and_on_and_be_reset),
        cmocka_unit_test(a_far_actors_plait_is_simulated_seldom_and_moves_in_every_frame),
        cmocka_unit_test(a_plait_waits_with_its_actor_for_the_budget_and_keeps_its_time),
        cmocka_unit_test(a_ragdolls_plait_falls_with_it_and_lies_on_the_ground),
        cmocka_unit_test(threads_change_no_bit_and_a_frame_allocates_nothing),
        cmocka_unit_test(mistakes_are_problems_of_the_art_or_errors_of_the_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
