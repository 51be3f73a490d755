// What a frontend is given to draw.
#include "ruin_link/yard.h"

enum { BLOCK, POST, OTHER_POST, SITES, DROP_METRES = 10 };

static const yard_plan plan = {
    .structures = "'block': {'material': 'steel', 'parts': [{'size': [1, 1, 1]}]},"
                  "'post': {'material': 'steel', 'colour': '#ff0000', 'inner_colour': '#0000ff',"
                  "  'parts': [{'size': [1, 2, 1], 'split': [[1, 2, 1]]}]}",
    .sites = "{'structure': 'block', 'name': 'weight', 'at': [0, 10, 8]},"
             "{'structure': 'post', 'at': [5, 0, 8], 'row': {'count': 2, 'step': [5, 0, 0]}}"};

static const rp_ruin_event *only_event(const guest *player, rp_ruin_event_kind kind) {
    assert_int_equal(count_ruin_events(player, kind), 1);
    const rp_event *event = player->events.items;
    while (event->kind != RP_EVENT_RUIN || event->ruin.kind != kind) {
        event++;
    }
    return &event->ruin;
}

// A landing may fall across two snapshots, and is then told as two impacts.
static float lost_speed(const guest *player) {
    float speed = 0;
    for (uint32_t index = 0; index < player->events.count; index++) {
        const rp_event *event = &player->events.items[index];
        speed += event->kind == RP_EVENT_RUIN ? event->ruin.speed : 0;
    }
    return speed;
}

// It lands at the root of 2 g h, which is 14 m/s, or 0.23 m a tick.
static void watch_fall(rp_impairment link, float longest_step) {
    table *self = yard_open(&plan, link);
    const guest *player = self->guests;
    yard_watch(player);
    yard_cut_anchors(self, BLOCK);
    rp_piece_info piece = {.centre.y = DROP_METRES + 0.5F};
    for (uint32_t tick = 0; tick < 5 * self->rate; tick++) {
        float height = piece.centre.y;
        table_tick(self);
        assert_int_equal(rp_client_pieces(player->client, &piece, 1) +
                             rp_client_standing_parts(player->client, BLOCK, NULL, 0),
                         1);
        assert_near(piece.centre.y, height, longest_step);
    }
    assert_near(piece.centre.y, 0.5, 0.05);
    assert_near(piece.kilograms, 2000, 1);
    assert_int_equal(only_event(player, RP_RUIN_LOOSED)->piece, piece.id);
    assert_int_equal(only_event(player, RP_RUIN_SETTLED)->piece, piece.id);
    assert_near(lost_speed(player), 14, 3);
    assert_has_servers_ruin(self, player);
    table_close(self);
}

TEST(a_falling_piece_is_shown_without_jumps_and_its_landing_is_told) {
    watch_fall(steady_link(0.1), 0.25F);
    for (uint32_t seed = 1; seed <= 8; seed++) {
        watch_fall(bad_link(seed), 0.35F);
    }
}

TEST(only_the_sites_that_changed_are_listed) {
    table *self = yard_open(&plan, steady_link(0.1));
    rp_client *client = self->guests->client;
    uint32_t sites[SITES];
    uint32_t revision = yard_watch(self->guests).revision;
    assert_int_equal(rp_client_changed_sites(client, 0, sites, SITES), SITES);
    assert_int_equal(rp_client_changed_sites(client, revision, sites, SITES), 0);
    const uint32_t broken_sites[] = {POST, OTHER_POST, POST};
    for (uint32_t turn = 0; turn < RP_COUNT_OF(broken_sites); turn++) {
        uint32_t before = yard_watch(self->guests).revision;
        yard_break(self, RP_BREAK_PART, broken_sites[turn], turn);
        table_wait(self, 0.5);
        assert_int_equal(rp_client_changed_sites(client, before, sites, SITES), 1);
        assert_int_equal(sites[0], broken_sites[turn]);
    }
    assert_int_equal(rp_client_changed_sites(client, revision, sites, SITES), 2);
    table_close(self);
}

static rp_vec3 corner_of(const rp_ruin_triangle *triangle, int corner) {
    rp_vector place = triangle->corners[corner];
    return (rp_vec3){place.x, place.y, place.z};
}

TEST(a_parts_triangles_enclose_it_and_its_inner_faces_have_their_colour) {
    table *self = yard_open(&plan, steady_link(0));
    rp_ruin_triangle triangles[12];
    assert_int_equal(rp_client_part_triangles(self->guests->client, POST, 1, triangles, 12), 12);
    float volume = 0;
    uint32_t inner_count = 0;
    for (const rp_ruin_triangle *triangle = triangles; triangle < triangles + 12; triangle++) {
        rp_vec3 span = rp_vec3_cross(corner_of(triangle, 1), corner_of(triangle, 2));
        volume += rp_vec3_dot(corner_of(triangle, 0), span) / 6;
        inner_count += triangle->is_inner;
        assert_int_equal(triangle->colours[0], triangle->is_inner ? 0x0000ff : 0xff0000);
    }
    assert_near(volume, 1, 1e-5);
    assert_int_equal(inner_count, 2);
    table_close(self);
}

TEST(a_number_that_names_nothing_is_an_error) {
    table *self = yard_open(&plan, steady_link(0));
    rp_client *client = self->guests->client;
    rp_site_info site;
    rp_material_info material;
    assert_int_equal(rp_client_site(client, BLOCK, &site), RP_OK);
    assert_string_equal(site.name, "weight");
    assert_int_equal(rp_client_site(client, SITES, &site), RP_ERROR_ARGUMENT);
    assert_contains(rp_client_error(client), "there is no site 3");
    assert_int_equal(rp_client_material(client, 99, &material), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_part_triangles(client, POST, 3, NULL, 0), 0);
    assert_contains(rp_client_error(client), "there is no part 3");
    assert_int_equal(rp_client_standing_parts(client, POST, NULL, 1), 0);
    assert_int_equal(rp_client_ruin(client, NULL), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_pieces(NULL, NULL, 0) + rp_client_debris(NULL, NULL, 0), 0);
    table_close(self);
}

static void a_level_with_structures_has_its_name(void **state) {
    (void)state;
    table *self = yard_open(&plan, (rp_impairment){0});
    assert_string_equal(rp_client_level_name(self->guests->client), "yard");
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_falling_piece_is_shown_without_jumps_and_its_landing_is_told),
        cmocka_unit_test(only_the_sites_that_changed_are_listed),
        cmocka_unit_test(a_parts_triangles_enclose_it_and_its_inner_faces_have_their_colour),
        cmocka_unit_test(a_number_that_names_nothing_is_an_error),
        cmocka_unit_test(a_level_with_structures_has_its_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
