// What the viewer makes of a ruin, on a simulated link with no window. A mesh is judged by the
// volume that its triangles enclose, and by where the middle of that is in the world.
#include "link/table.h"
#include "scene/aim.h"
#include "scene/debris.h"
#include "sim/breaking/breaking.h"

#include <stdlib.h>

enum { COLUMN, PANE, SITES };
enum { FOOT, HEAD };

// The column's foot is a cubic metre, and its head two.
static const table_options game = {
    .define =
        "'materials': {'stone': {}, 'glass': {'transparent': true}},"
        "'structures': {"
        "  'column': {'material': 'stone', 'colour': '#ff0000', 'parts': ["
        "    {'size': [1, 1, 1]}, {'size': [2, 1, 1], 'at': [0, 1, 0]}]},"
        "  'pane': {'material': 'glass', 'parts': [{'size': [2, 2, 0.05], 'at': [1, 0, 0]}]}},"
        "'levels': {'yard': {'spawns': [{'at': [0, 0, 0]}],"
        "  'shapes': [{'kind': 'floor', 'size': [40, 40]}], 'structures': ["
        "    {'structure': 'column', 'at': [3, 0, 8]},"
        "    {'structure': 'pane', 'at': [-4, 0, 8], 'yaw': 90}]}}",
    .settings = "'match': {'level': 'yard', 'seconds': 20, 'intermission_seconds': 1}"};

typedef struct {
    table *table;
    rp_client *client;
    rp_scene scene;
    rp_camera camera;
    rp_ruins ruins;
    rp_picture picture;
} stage;

typedef struct {
    float volume;
    vec3s middle;
} bulk;

static void draw_frames(stage *at, int count) {
    while (count-- > 0) {
        table_tick(at->table);
        assert_true(rp_ruins_read(&at->ruins, at->client));
        rp_picture_clear(&at->picture);
        rp_debris_draw(&at->ruins, at->client, &(rp_brush){&at->picture, &at->camera});
    }
}

static stage *stage_open(void) {
    stage *at = rp_allocate(1, sizeof *at);
    at->table = table_open(&game);
    at->client = table_join(at->table, steady_link(0.05))->client;
    at->camera = (rp_camera){.right = rp_xyz(-1, 0, 0), .up = rp_xyz(0, 1, 0)};
    table_settle(at->table);
    draw_frames(at, 1);
    assert_int_equal(at->ruins.site_count, SITES);
    return at;
}

static void stage_close(stage *at) {
    rp_ruins_release(&at->ruins);
    table_close(at->table);
    free(at);
}

// Each triangle makes a tetrahedron with the origin. One that faces inwards counts as negative.
static bulk bulk_of(const rp_part_mesh *meshes, size_t count, rp_part_layer layer) {
    bulk sum = {0};
    for (const rp_part_mesh *mesh = meshes; mesh < meshes + count; mesh++) {
        const rp_corner_list *list = &mesh->layers[layer];
        for (size_t first = 0; first < list->count; first += 3) {
            mat3s corners;
            for (size_t index = 0; index < 3; index++) {
                corners.col[index] =
                    glms_mat4_mulv3(mesh->placement, list->corners[first + index].position, 1);
            }
            float volume = glms_mat3_det(corners) / 6;
            sum.volume += volume;
            sum.middle = rp_moved(sum.middle, glms_mat3_mulv(corners, rp_xyz(1, 1, 1)), volume / 4);
        }
    }
    sum.middle = glms_vec3_divs(sum.middle, sum.volume);
    return sum;
}

static bulk standing(const stage *at, size_t site, rp_part_layer layer) {
    return bulk_of(&at->ruins.meshes[site], 1, layer);
}

static bulk loose(const stage *at) {
    return bulk_of(&at->ruins.meshes[SITES], at->ruins.slot_count, RP_LAYER_OPAQUE);
}

static void assert_bulk(bulk seen, float volume, vec3s middle) {
    assert_near(seen.volume, volume, 0.002);
    assert_near(glms_vec3_distance(seen.middle, middle), 0, 0.05);
}

static void crumble(stage *at, uint32_t site, uint32_t part) {
    rp_breaking_break(at->table->world, (rp_break){RP_BREAK_CRUMBLE, site, part}, (rp_culprit){0});
}

TEST(what_stands_is_drawn_in_its_place_and_glass_apart) {
    stage *at = stage_open();
    assert_bulk(standing(at, COLUMN, RP_LAYER_OPAQUE), 3, rp_xyz(3, (0.5F + 2 * 1.5F) / 3, 8));
    assert_bulk(standing(at, PANE, RP_LAYER_CLEAR), 0.2F, rp_xyz(-4, 1, 7));
    assert_int_equal(at->ruins.meshes[COLUMN].layers[RP_LAYER_CLEAR].count, 0);
    assert_int_equal(at->ruins.meshes[PANE].layers[RP_LAYER_OPAQUE].count, 0);
    assert_int_equal(at->ruins.slot_count, 0);
    stage_close(at);
}

TEST(a_part_that_crumbles_leaves_chips_and_dust_for_a_while) {
    stage *at = stage_open();
    uint32_t pane_revision = at->ruins.meshes[PANE].revision;
    crumble(at, COLUMN, HEAD);
    draw_frames(at, 30);
    assert_bulk(standing(at, COLUMN, RP_LAYER_OPAQUE), 1, rp_xyz(3, 0.5F, 8));
    assert_int_equal(at->ruins.meshes[PANE].revision, pane_revision);

    assert_true(at->picture.effects.particle_count > 0);
    assert_true(at->picture.effects.chip_count > 0);
    for (size_t index = 0; index < at->picture.effects.chip_count; index++) {
        const rp_drawn_chip *chip = &at->picture.effects.chips[index];
        assert_true(glms_vec3_distance(chip->centre, rp_xyz(3, 1.5F, 8)) < 3);
        assert_true(chip->colour.red > chip->colour.green);
    }
    draw_frames(at, 15 * 60);
    assert_int_equal(at->picture.effects.chip_count + at->picture.effects.particle_count, 0);
    stage_close(at);
}

TEST(a_piece_is_drawn_where_it_falls_until_the_next_match) {
    stage *at = stage_open();
    crumble(at, COLUMN, FOOT);
    draw_frames(at, 4 * 60);
    assert_int_equal(at->ruins.meshes[COLUMN].layers[RP_LAYER_OPAQUE].count, 0);
    assert_bulk(loose(at), 2, rp_xyz(3, 0.5F, 8));

    draw_frames(at, 18 * 60);
    assert_near(standing(at, COLUMN, RP_LAYER_OPAQUE).volume, 3, 0.002);
    assert_near(loose(at).volume, 0, 0);
    stage_close(at);
}

// Unlike the ground that is walked on, this includes a piece while it moves.
TEST(the_crosshair_finds_a_falling_piece) {
    stage *at = stage_open();
    crumble(at, COLUMN, FOOT);
    draw_frames(at, 25);
    float height = loose(at).middle.y;
    assert_near(height, 1, 0.45);
    rp_scene_read(&at->scene, at->client, 1);
    vec3s seen = rp_aim_trace(&at->scene, rp_xyz(3, 9, 8), rp_xyz(0, -1, 0), &(rp_actor_id){0});
    assert_near(seen.y, height + 0.5, 0.02);
    stage_close(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_stands_is_drawn_in_its_place_and_glass_apart),
        cmocka_unit_test(a_part_that_crumbles_leaves_chips_and_dust_for_a_while),
        cmocka_unit_test(the_crosshair_finds_a_falling_piece),
        cmocka_unit_test(a_piece_is_drawn_where_it_falls_until_the_next_match)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
