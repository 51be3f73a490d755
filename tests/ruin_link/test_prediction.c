// A player walks up to cover, through where it was, and over rubble, without being corrected.
#include "ruin_link/yard.h"

static const float wall_face = 4;

static const yard_plan wall = {
    .structures = "'wall': {'material': 'steel',"
                  "  'parts': [{'size': [6, 3, 1], 'split': [[3, 1, 1], {'cells': 4}]}]}",
    .sites = "{'structure': 'wall', 'at': [0, 0, 4.5]}"};

// A plank hangs a metre up, over a kerb near its far end. It falls to make a ramp.
static const yard_plan plank = {
    .structures = "'plank': {'material': 'steel', 'parts': [{'size': [4, 0.1, 6]}]},"
                  "'kerb': {'material': 'steel', 'parts': [{'size': [6, 0.8, 0.5]}]}",
    .sites = "{'structure': 'plank', 'at': [0, 1, 7], 'yaw': 5},"
             "{'structure': 'kerb', 'at': [0, 0, 9]}"};

static rp_vec3 place_of(const table *self, const guest *player) {
    return rp_body_of(server_body(self, player)->state)->motion.position;
}

static void crumble_middle_of_wall(table *self) {
    const rp_structure *structure = rp_ruin_structure(self->world->ruin, 0);
    yard_break(self, RP_BREAK_CRUMBLE, 0, structure->parts[1].end);
}

// Returns the greatest height that it reached.
static float walk_undisturbed(table *self, guest *player, double seconds) {
    uint64_t corrections = stats_of(player).corrections;
    float height = 0;
    steer(player, 1, 0);
    for (uint32_t tick = 0; tick < seconds * self->rate; tick++) {
        table_tick(self);
        height = rp_max(height, place_of(self, player).y);
    }
    assert_int_equal(stats_of(player).corrections, corrections);
    return height;
}

TEST(standing_cover_stops_a_player_as_predicted) {
    table *self = yard_open(&wall, steady_link(0.2));
    guest *player = self->guests;
    walk_undisturbed(self, player, 3);
    float radius = shown_actor(player, rp_client_body(player->client)).radius;
    assert_near(place_of(self, player).z, wall_face - radius, 0.05);
    table_close(self);
}

TEST(a_gap_that_the_client_has_heard_of_is_walked_through_as_predicted) {
    table *self = yard_open(&wall, steady_link(0.2));
    guest *player = self->guests;
    crumble_middle_of_wall(self);
    walk_undisturbed(self, player, 3);
    assert_true(place_of(self, player).z > wall_face + 3);
    table_close(self);
}

// The client, which is over 0.2 s ahead of its news, has by then predicted running into the wall.
TEST(cover_that_breaks_just_before_it_is_reached_costs_no_correction) {
    table *self = yard_open(&wall, steady_link(0.2));
    guest *player = self->guests;
    float radius = shown_actor(player, rp_client_body(player->client)).radius;
    while (place_of(self, player).z < wall_face - radius - 0.5F) {
        walk_undisturbed(self, player, 0.01);
    }
    crumble_middle_of_wall(self);
    walk_undisturbed(self, player, 1);
    assert_true(place_of(self, player).z > wall_face + 3);
    table_close(self);
}

// The news comes 0.1 s after the break, when the client has already predicted 0.1 s beyond that.
TEST(cover_that_breaks_while_it_is_leant_on_costs_one_correction_at_most) {
    table *self = yard_open(&wall, steady_link(0.2));
    guest *player = self->guests;
    walk_undisturbed(self, player, 2);
    uint64_t corrections = stats_of(player).corrections;
    crumble_middle_of_wall(self);
    table_wait(self, 0.3);
    assert_in_range(stats_of(player).corrections - corrections, 0, 1);
    walk_undisturbed(self, player, 1);
    assert_true(place_of(self, player).z > wall_face + 3);
    table_close(self);
}

TEST(settled_rubble_is_walked_on_as_predicted_by_a_witness_and_by_a_joiner) {
    table *self = yard_open(&plank, steady_link(0.2));
    yard_cut_anchors(self, 0);
    yard_wait_for_rest(self);
    table_wait(self, 0.5);
    assert_true(walk_undisturbed(self, self->guests, 4) > 0.9F);
    guest *joiner = yard_join_late(self, steady_link(0.2));
    table_settle(self);
    assert_true(walk_undisturbed(self, joiner, 4) > 0.9F);
    table_close(self);
}

TEST(a_trace_meets_the_part_that_is_shown_and_passes_through_a_gap) {
    table *self = yard_open(&wall, steady_link(0.1));
    rp_client *client = self->guests->client;
    const rp_vector from = {0, 1, 0};
    const rp_vector to = {0, 1, 10};
    rp_part_hit hit;
    assert_int_equal(rp_client_trace_part(client, from, to, 0, &hit), RP_OK);
    assert_true(hit.has_part);
    assert_near(hit.point.z, wall_face, 1e-4);
    assert_near(hit.normal.z, -1, 1e-4);
    assert_near(rp_client_trace(client, from, to, 0), 0.4, 1e-4);
    crumble_middle_of_wall(self);
    table_wait(self, 0.5);
    assert_int_equal(rp_client_trace_part(client, from, to, 0, &hit), RP_OK);
    assert_false(hit.has_part);
    assert_near(rp_client_trace(client, from, to, 0), 1, 0);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(standing_cover_stops_a_player_as_predicted),
        cmocka_unit_test(a_gap_that_the_client_has_heard_of_is_walked_through_as_predicted),
        cmocka_unit_test(cover_that_breaks_just_before_it_is_reached_costs_no_correction),
        cmocka_unit_test(cover_that_breaks_while_it_is_leant_on_costs_one_correction_at_most),
        cmocka_unit_test(settled_rubble_is_walked_on_as_predicted_by_a_witness_and_by_a_joiner),
        cmocka_unit_test(a_trace_meets_the_part_that_is_shown_and_passes_through_a_gap),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
