#include "character/motion.h"
#include "ruin/plot.h"

static const rp_walker walker = {0.4F, 1.8F, 0.4F, 0.7F, 20, 50};

// Two blocks, one on the other, from 4.5 to 5.5 along x. They are parts 1 and 2.
static rp_ruin *open_wall(void) {
    return plot_open("{`material`: `stone`, `parts`: [{`size`: [6, 2, 1], `split`: [[1, 2, 1]]}]}",
                     "`at`: [5, 0, 0], `yaw`: 90");
}

static float metres_along_x(const rp_level *level, float height) {
    return 10 * rp_level_trace(level, (rp_vec3){0, height, 0}, (rp_vec3){10, height, 0}, 0);
}

static rp_vec3 move_for_a_while(const rp_ruin *ruin, rp_motion motion) {
    for (int tick = 0; tick < 120; tick++) {
        rp_motion_advance(&motion, &walker, &ruin->level, 1.0F / 60);
    }
    return motion.position;
}

TEST(a_wall_stops_a_walker_until_it_has_crumbled) {
    rp_ruin *ruin = open_wall();
    rp_motion start = {.velocity = {5, 0, 0}, .is_grounded = true};
    assert_near(move_for_a_while(ruin, start).x, 4.5 - walker.radius, 0.01);
    rp_ruin_break(ruin, (rp_break){RP_BREAK_CRUMBLE, 0, 0});
    assert_near(move_for_a_while(ruin, start).x, 10, 0.01);
    plot_close(ruin);
}

TEST(a_rewound_ray_meets_what_stood_in_its_tick) {
    rp_ruin *ruin = open_wall();
    ruin->tick = 100;
    rp_ruin_break(ruin, (rp_break){RP_BREAK_PART, 0, 1});
    rp_ruin_sort_out(ruin);
    rp_piece *top = rp_ruin_piece_of(ruin, 0, 2);
    rp_piece_move(ruin, top, (rp_rigid_pose){{8, 0, 0}, top->pose.rotation});
    rp_level before = rp_ruin_level_at(ruin, 99);
    rp_level after = rp_ruin_level_at(ruin, 100);
    assert_near(metres_along_x(&before, 0.5F), 4.5, 1e-4);
    assert_near(metres_along_x(&before, 1.5F), 4.5, 1e-4);
    assert_near(metres_along_x(&after, 0.5F), 10, 0);
    assert_near(metres_along_x(&after, 1.5F), 7.5, 1e-4);
    plot_close(ruin);
}

TEST(a_piece_is_stood_on_only_while_it_rests) {
    rp_ruin *ruin = open_wall();
    rp_ruin_break(ruin, (rp_break){RP_BREAK_PART, 0, 1});
    rp_ruin_sort_out(ruin);
    rp_piece *top = rp_ruin_piece_of(ruin, 0, 2);
    rp_piece_move(ruin, top, (rp_rigid_pose){{20, -1, 0}, RP_NO_ROTATION});
    rp_motion start = {.position = {22, 3, 0}};
    assert_near(move_for_a_while(ruin, start).y, 0, 1e-3);
    rp_piece_rest(ruin, top, rp_piece_resting_pose(ruin, top));
    assert_near(move_for_a_while(ruin, start).y, 1, 2e-3);
    plot_close(ruin);
}

// A wall of 13 by 9 cubes loses its lowest row and its middle column. Its halves move to 3 and 6 m.
TEST(each_part_of_a_large_piece_is_met_where_that_piece_is) {
    rp_ruin *ruin =
        plot_open("{`material`: `stone`, `parts`: [{`size`: [1, 9, 13], `split`: [[1, 9, 13]]}]}",
                  "`at`: [0, 0, 0]");
    const rp_structure *wall = rp_ruin_structure(ruin, 0);
    for (uint32_t part = 1; part < wall->part_count; part++) {
        rp_vec3 centre = wall->parts[part].mass.centre;
        if (centre.y < 1 || fabsf(centre.z) < 0.5F) {
            rp_ruin_break(ruin, (rp_break){RP_BREAK_CRUMBLE, 0, part});
        }
    }
    rp_ruin_sort_out(ruin);
    assert_int_equal(ruin->piece_count, 2);
    for (uint32_t index = 0; index < 2; index++) {
        rp_piece *half = ruin->wrecks[0]->pieces.items[index];
        rp_vec3 place = {half->mass.centre.z < 0 ? 3 : 6, 0, 0};
        rp_piece_move(ruin, half, (rp_rigid_pose){place, RP_NO_ROTATION});
    }
    rp_level level = rp_ruin_level_at(ruin, ruin->tick);
    for (uint32_t part = 1; part < wall->part_count; part++) {
        rp_vec3 from = wall->parts[part].mass.centre;
        double face = from.z < 0 ? 2.5 : 5.5;
        assert_near(10 * rp_level_trace(&level, from, (rp_vec3){10, from.y, from.z}, 0),
                    rp_part_is_broken(ruin->wrecks[0], part) ? 10 : face, 1e-3);
    }
    plot_close(ruin);
}

TEST(gathering_loses_no_face_of_a_crowded_place) {
    rp_ruin *ruin = plot_open("{`material`: `stone`, `parts`: [{`size`: [1, 1, 1],"
                              " `row`: {`count`: 100, `step`: [0, 1, 0]}}]}",
                              "`at`: [0, 2, 0]");
    rp_nearby nearby;
    rp_level_gather(&ruin->level, (rp_box){{-1, 1, -1}, {1, 200, 1}}, &nearby);
    float area = 0;
    for (uint32_t index = 0; index < nearby.count; index++) {
        rp_vec3 centre;
        area += rp_polygon_measure(rp_nearby_facet(&nearby, index)->corners, 3, &centre);
    }
    assert_near(area, 100 * 6, 1e-3);
    plot_close(ruin);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wall_stops_a_walker_until_it_has_crumbled),
        cmocka_unit_test(a_rewound_ray_meets_what_stood_in_its_tick),
        cmocka_unit_test(a_piece_is_stood_on_only_while_it_rests),
        cmocka_unit_test(each_part_of_a_large_piece_is_met_where_that_piece_is),
        cmocka_unit_test(gathering_loses_no_face_of_a_crowded_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
