// What a frontend reads, its hints, and its mistakes.
#include "poses/puppet.h"

static void run_and_pose(table *self, double seconds) {
    for (uint32_t ticks = rp_ticks_of(seconds, self->rate); ticks > 0; ticks--) {
        table_tick(self);
        pose_all(&self->guests[0]);
    }
}

TEST(a_rig_lists_its_bones_and_its_mesh) {
    table *self = puppet_open(NULL, 1, steady_link(0));
    const guest *player = &self->guests[0];
    rp_id rig = shown_actor(player, rp_client_body(player->client)).rig;
    rp_bone_info bones[PUPPET_BONES];
    assert_int_equal(rp_client_bones(player->client, rig, bones, PUPPET_BONES), PUPPET_BONES);
    const rp_bone_info *hand = &bones[bone_named(self, "hand")];
    assert_string_equal(hand->role, "right_hand");
    assert_string_equal(bones[hand->parent].name, "chest");
    assert_string_equal(bones[hand->parent].role, "");
    assert_int_equal(hand->node, 4);
    assert_true(hand->is_hit_bone);
    assert_int_equal(bones[0].parent, -1);

    rp_bone_info first;
    assert_int_equal(rp_client_bones(player->client, rig, &first, 1), PUPPET_BONES);
    assert_int_equal(rp_client_vertices(player->client, rig, NULL, 0), 3);
    assert_int_equal(rp_client_indices(player->client, rig, NULL, 0), 3);
    table_close(self);
}

static rp_vec3 transformed(const rp_matrix4 *matrix, rp_vector point) {
    const float *at = matrix->values;
    return (rp_vec3){at[0] * point.x + at[4] * point.y + at[8] * point.z + at[12],
                     at[1] * point.x + at[5] * point.y + at[9] * point.z + at[13],
                     at[2] * point.x + at[6] * point.y + at[10] * point.z + at[14]};
}

TEST(clips_and_the_three_forms_of_a_pose_agree) {
    table *self = puppet_open(NULL, 1, steady_link(0));
    const guest *player = &self->guests[0];
    rp_actor_id body = rp_client_body(player->client);
    tap(player, "bow");
    run_and_pose(self, 0.5);
    rp_clip_info clip;
    assert_int_equal(rp_client_clips(player->client, body, &clip, 1), 1);
    assert_int_equal(clip.clip, id_of(player, RP_KIND_CLIP, "bow"));
    assert_string_equal(clip.layer, "body");
    assert_string_equal(clip.state, "action");
    double angle = 1 - 0.8 * clip.seconds;

    rp_bone_transform locals[PUPPET_BONES];
    assert_int_equal(rp_client_local_pose(player->client, body, locals, PUPPET_BONES),
                     PUPPET_BONES);
    assert_near(locals[bone_named(self, "chest")].rotation[0], sin(angle / 2), 1e-3);
    rp_vec3 hand = posed_place(player, body, bone_named(self, "hand"));
    assert_near(hand.z, 0.1 * sin(angle) + 0.6 * cos(angle), 1e-3);

    rp_vertex corners[3];
    rp_matrix4 joints[32];
    rp_client_vertices(player->client, shown_actor(player, body).rig, corners, 3);
    assert_in_range(rp_client_skinning(player->client, body, joints, 32), 3, 32);
    rp_vec3 corner = transformed(&joints[corners[2].joints[0]], corners[2].position);
    assert_near(rp_vec3_distance(corner, hand), 0, 1e-5);
    table_close(self);
}

TEST(the_weights_of_the_body_sum_to_one_through_transitions) {
    table *self = puppet_open(NULL, 1, steady_link(0));
    guest *player = &self->guests[0];
    size_t most = 0;
    for (int tick = 0; tick < 600; tick++) {
        play_at_random(player);
        table_tick(self);
        rp_clip_info clips[64];
        size_t count = rp_client_clips(player->client, rp_client_body(player->client), clips, 64);
        float sum = 0;
        for (size_t index = 0; index < count; index++) {
            sum += strcmp(clips[index].layer, "body") == 0 ? clips[index].weight : 0;
            assert_int_equal(clips[index].is_additive, strcmp(clips[index].layer, "extra") == 0);
        }
        assert_near(sum, 1, 1e-5);
        most = count > most ? count : most;
    }
    assert_true(most >= 3);
    table_close(self);
}

TEST(a_gaze_turns_the_head_and_a_push_moves_it) {
    table *self = puppet_open("{'type': 'reaction', 'bones': {'chest': 1, 'head': 1}, 'pins': []},"
                              "{'type': 'look_at', 'bones': {'head': 1}, 'bias': 0}",
                              1, steady_link(0));
    const guest *player = &self->guests[0];
    rp_actor_id body = rp_client_body(player->client);
    uint32_t head = bone_named(self, "head");
    steer(&self->guests[0], 0, 0);
    assert_int_equal(rp_client_look_at(player->client, body, &(rp_vector){100, 1.6F, 100}), RP_OK);
    run_and_pose(self, 2);
    rp_matrix4 matrices[PUPPET_BONES];
    rp_client_model_pose(player->client, body, matrices, PUPPET_BONES);
    assert_near(atan2f(matrices[head].values[8], matrices[head].values[10]), M_PI / 4, 0.02);

    assert_int_equal(
        rp_client_push(player->client, body, (rp_vector){0, 1.6F, 0}, (rp_vector){0, 0, -3}),
        RP_OK);
    run_and_pose(self, 0.1);
    assert_near(posed_place(player, body, head).z, -0.03, 0.02);
    table_close(self);
}

static rp_result reload(table *self, const char *text) {
    const guest *player = &self->guests[0];
    return rp_client_reload_control(player->client, id_of(player, RP_KIND_RIG, "puppet"),
                                    with_quotes(self, text), strlen(text));
}

static float height_of_hips(table *self, const guest *player) {
    pose_all(player);
    return posed_place(player, rp_client_body(player->client), bone_named(self, "hips")).y;
}

TEST(a_reload_changes_one_client_and_a_mistake_changes_nothing) {
    static const char *const mistakes[][2] = {
        {"", "1:1: "},
        {"[]", "must be an object"},
        {"{'nodes': [\n  {'type': 'stanse'}]}", "2:12: "},
        {"{'nodes': [{'type': 'stance', 'hips': 'tail'}]}", "\"tail\""},
        {"{'nodes': [{'type': 'stance', 'tag': 'Low'}]}", "\"Low\""},
        {"{'abstract': true, 'nodes': []}", "abstract"},
        {"{'extends': 'other'}", "\"other\""}};
    table *self = puppet_open(NULL, 2, steady_link(0));
    const guest *player = &self->guests[0];
    assert_near(height_of_hips(self, player), 0.95, 1e-4);
    assert_int_equal(reload(self, "{'nodes': [{'type': 'foot_lock'}]}"), RP_OK);
    run_and_pose(self, 0.1);
    assert_int_equal(reload(self, "{'nodes': [{'type': 'stance'}, {'type': 'look_at',"
                                  "'bones': {'head': 1}}]}"),
                     RP_OK);
    for (size_t index = 0; index < RP_COUNT_OF(mistakes); index++) {
        assert_int_equal(reload(self, mistakes[index][0]), RP_ERROR_ARGUMENT);
        assert_contains(rp_client_error(player->client), mistakes[index][1]);
        assert_near(height_of_hips(self, player), 0.85, 1e-4);
    }
    assert_near(height_of_hips(self, &self->guests[1]), 0.95, 1e-4);
    table_close(self);
}

static void assert_all_refuse(rp_client *client, rp_actor_id actor, rp_id rig) {
    assert_int_equal(rp_client_bones(client, rig, NULL, 0), 0);
    assert_int_equal(rp_client_vertices(client, rig, NULL, 0), 0);
    assert_int_equal(rp_client_indices(client, rig, NULL, 0), 0);
    assert_int_equal(rp_client_clips(client, actor, NULL, 0), 0);
    assert_int_equal(rp_client_local_pose(client, actor, NULL, 0), 0);
    assert_int_equal(rp_client_model_pose(client, actor, NULL, 0), 0);
    assert_int_equal(rp_client_skinning(client, actor, NULL, 0), 0);
    assert_int_not_equal(rp_client_look_at(client, actor, NULL), RP_OK);
    assert_int_not_equal(rp_client_set_significance(client, actor, 1), RP_OK);
    assert_int_not_equal(rp_client_push(client, actor, (rp_vector){0}, (rp_vector){0}), RP_OK);
    assert_int_not_equal(rp_client_reload_control(client, rig, "{}", 2), RP_OK);
}

TEST(what_does_not_exist_is_refused) {
    table *self = puppet_open(NULL, 2, steady_link(0));
    const guest *player = &self->guests[0];
    rp_id rig = id_of(player, RP_KIND_RIG, "puppet");
    rp_actor_id other = rp_client_body(self->guests[1].client);
    assert_int_equal(rp_client_model_pose(player->client, other, NULL, 0), 0);
    pose_all(player);
    assert_all_refuse(NULL, other, rig);
    assert_all_refuse(player->client, 0, 0);
    assert_all_refuse(player->client, UINT32_MAX, rig + 1);

    rp_client_disconnect(self->guests[1].client);
    run_and_pose(self, 1);
    assert_all_refuse(player->client, other, id_of(player, RP_KIND_CLIP, "bow"));

    rp_client *idle = rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)});
    assert_all_refuse(idle, other, rig);
    assert_int_equal(
        rp_client_pose(idle, &(rp_posing_options){.size = sizeof(rp_posing_options)}, NULL),
        RP_ERROR_NOT_PLAYING);
    rp_client_destroy(idle);
    table_close(self);
}

TEST(bad_values_are_refused) {
    const size_t size = sizeof(rp_posing_options);
    const rp_posing_options bad[] = {{0},
                                     {.size = size, .camera = {NAN, 0, 0}},
                                     {.size = size, .full_rate_metres = -1},
                                     {.size = size, .budget_seconds = NAN}};
    table *self = puppet_open(NULL, 1, steady_link(0));
    rp_client *client = self->guests[0].client;
    rp_actor_id body = rp_client_body(client);
    rp_id rig = id_of(&self->guests[0], RP_KIND_RIG, "puppet");
    for (size_t index = 0; index < RP_COUNT_OF(bad); index++) {
        assert_int_equal(rp_client_pose(client, &bad[index], NULL), RP_ERROR_ARGUMENT);
    }
    assert_int_equal(rp_client_pose(client, NULL, NULL), RP_ERROR_ARGUMENT);
    pose_all(&self->guests[0]);
    rp_vector nowhere = {0, INFINITY, 0};
    assert_int_equal(rp_client_look_at(client, body, &nowhere), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_push(client, body, nowhere, (rp_vector){0}), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_push(client, body, (rp_vector){0}, nowhere), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_set_significance(client, body, NAN), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_reload_control(client, rig, NULL, 1), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_skinning(client, body, NULL, 1), 0);
    assert_int_equal(rp_client_bones(client, rig, NULL, 1), 0);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rig_lists_its_bones_and_its_mesh),
        cmocka_unit_test(clips_and_the_three_forms_of_a_pose_agree),
        cmocka_unit_test(the_weights_of_the_body_sum_to_one_through_transitions),
        cmocka_unit_test(a_gaze_turns_the_head_and_a_push_moves_it),
        cmocka_unit_test(a_reload_changes_one_client_and_a_mistake_changes_nothing),
        cmocka_unit_test(what_does_not_exist_is_refused),
        cmocka_unit_test(bad_values_are_refused)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
