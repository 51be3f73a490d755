#include "viewer/playhouse.h"

#include "app/preview_loading.h"
#include "app/previewing.h"
#include "app/screenshot.h"

#include <getopt.h>

enum { TEXT_BYTES = 8192 };

void house_write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

// Accessors 0 to 4: the corners, a shift of them by 0.5 m up, no shift, two times and two places.
static void write_numbers(void) {
    static const float numbers[] = {
        -0.25F, 0.75F, 0, -0.25F, 1.25F, 0, 0.25F,    1.25F, 0, -0.25F, 0.75F, 0, 0.25F, 1.25F, 0,
        0.25F,  0.75F, 0, 0,      0.5F,  0, 0,        0.5F,  0, 0,      0.5F,  0, 0,     0.5F,  0,
        0,      0.5F,  0, 0,      0.5F,  0, [54] = 0, 2,     0, 0,      0,     1, 0,     0};
    house_write_bytes("game/art/numbers.bin", numbers, sizeof numbers);
}

// Its node "bone" carries the square, and its clip slides that 1 m along x in 2 s. The last morph
// target is the one that shifts it.
static void write_model(test_lab *lab, const char *path, const char *colour, int morph_count) {
    char targets[TEXT_BYTES / 2] = "";
    char names[TEXT_BYTES / 8] = "";
    for (int index = 1; index < morph_count; index++) {
        SDL_strlcat(targets, "{`POSITION`: 2},", sizeof targets);
        SDL_strlcat(names, "``,", sizeof names);
    }
    char text[TEXT_BYTES];
    snprintf(
        text, sizeof text,
        "{`asset`: {`version`: `2.0`}, `scenes`: [{`nodes`: [0]}],"
        "`nodes`: [{`name`: `bone`, `children`: [1]}, {`name`: `square`, `mesh`: 0, `translation`: "
        "[0, 0.001, 0]}],"
        "`buffers`: [{`uri`: `numbers.bin`, `byteLength`: 248}],"
        "`bufferViews`: [{`buffer`: 0, `byteLength`: 248}], `accessors`: ["
        "{`bufferView`: 0, `componentType`: 5126, `count`: 6, `type`: `VEC3`},"
        "{`bufferView`: 0, `byteOffset`: 72, `componentType`: 5126, `count`: 6, `type`: `VEC3`},"
        "{`bufferView`: 0, `byteOffset`: 144, `componentType`: 5126, `count`: 6, `type`: `VEC3`},"
        "{`bufferView`: 0, `byteOffset`: 216, `componentType`: 5126, `count`: 2, `type`: `SCALAR`},"
        "{`bufferView`: 0, `byteOffset`: 224, `componentType`: 5126, `count`: 2, `type`: `VEC3`}],"
        "`materials`: [{`name`: `paint`, `pbrMetallicRoughness`: {`baseColorFactor`: [%s, 1], "
        "`metallicFactor`: 0}}],"
        "`meshes`: [{`extras`: {`targetNames`: [%s`jaw_open`]}, `primitives`: [{`material`: 0,"
        "`attributes`: {`POSITION`: 0}, `targets`: [%s{`POSITION`: 1}]}]}],"
        "`animations`: [{`samplers`: [{`input`: 3, `output`: 4}],"
        "`channels`: [{`sampler`: 0, `target`: {`node`: 0, `path`: `translation`}}]}]}",
        colour, names, targets);
    lab_write(lab, path, text);
}

static void write_game(test_lab *lab) {
    lab_write(lab, "game/game.json", "{`format`: 1, `match`: {`level`: `set`}}");
    lab_write(lab, "game/levels/set.json",
              "{`spawns`: [{`at`: [0, 0, 0]}], `shapes`: ["
              "{`kind`: `floor`, `size`: [40, 40], `colour`: `#000000`},"
              "{`kind`: `box`, `at`: [0, 0, 6], `size`: [20, 9, 1], `colour`: `#000000`}]}");
    lab_write(lab, "game/art/stages/default.json", "{`fog`: {`distance`: 100000}}");
    lab_write(lab, "game/art/materials.json",
              "{`paint`: {`shading`: `toon`, `lighting`: 0, `outline`: 0}}");
    write_numbers();
    write_model(lab, "game/art/card.gltf", "0.8, 0, 0", 1);
    write_model(lab, "game/art/other.gltf", "0, 0.8, 0", 2);
    write_model(lab, "game/art/baked.gltf", "0.8, 0, 0", HOUSE_BAKED_FRAMES);
}

int house_set_up(void **state) {
    playhouse *house = calloc(1, sizeof *house);
    *state = house;
    if (house == NULL || lab_set_up((void **)&house->lab) != 0) {
        return -1;
    }
    write_game(house->lab);
    return 0;
}

int house_tear_down(void **state) {
    playhouse *house = *state;
    if (house->view != NULL) {
        rp_viewer_close(house->view);
    }
    int result = lab_tear_down((void **)&house->lab);
    free(house);
    return result;
}

static void write_cut(test_lab *lab, const char *path, const char *tracks) {
    char text[TEXT_BYTES];
    snprintf(text, sizeof text,
             "{`version`: 1, `generated`: {`frames`: 20}, `tracks`: [{`kind`: `camera`}%s]}",
             tracks);
    lab_write(lab, path, text);
}

void house_write(playhouse *house, const char *role, const char *master, const char *one,
                 const char *two) {
    char text[TEXT_BYTES];
    snprintf(
        text, sizeof text,
        "{`version`: 1, `generated`: {`rate`: 10, `roles`: {`card`: {`model`: `art/card.gltf`}},"
        "`cuts`: [{`name`: `one`, `first`: 0, `frames`: 20}, {`name`: `two`, `first`: 20, "
        "`frames`: 20}],"
        "`tracks`: [{`kind`: `camera`, `position`: [0, 1, -5], `angles`: [0, 0, 0], `film_back`: "
        "[30, 20], `focal_length`: 50}]},"
        "`roles`: {`card`: {`root`: `bone`%s}}, `tracks`: [{`kind`: `transform`, `target`: "
        "`card`}%s]}",
        role, master);
    lab_write(house->lab, HOUSE_FOLDER "/master.json", text);
    write_cut(house->lab, HOUSE_FOLDER "/cuts/one/cut.json", one);
    write_cut(house->lab, HOUSE_FOLDER "/cuts/two/cut.json", two);
}

void house_open(playhouse *house, const char *const *words) {
    enum { MOST_WORDS = 16 };
    const char *arguments[MOST_WORDS] = {"riposte-view", "--size", "240x160", "--quality", "low"};
    int count = 5;
    while (*words != NULL) {
        arguments[count++] = *words++;
    }
    if (house->view != NULL) {
        rp_viewer_close(house->view);
        house->view = NULL;
    }
    optind = 1;
    assert_true(rp_view_options_parse(&house->options, count, (char **)arguments));
    house->view = rp_viewer_open(&house->options);
    assert_non_null(house->view);
}

void house_load(playhouse *house) {
    if (house->view == NULL) {
        house_open(house, WORDS("--cutscene", HOUSE_FOLDER));
    }
    assert_true(rp_viewer_load_preview(house->view));
    assert_int_equal(house->view->preview.problems.count, 0);
}

void house_stage(playhouse *house, const char *role, const char *master) {
    house_write(house, role, master, "", "");
    house_load(house);
}

void house_draw(playhouse *house, const rp_frame *frame) {
    static int photo_count;
    rp_renderer *renderer = &house->view->renderer;
    assert_true(rp_viewer_draw(house->view, frame));
    rp_image_read(&renderer->finished, &house->pixels[0][0][0]);
    if (getenv("STUDIO_PHOTOS") != NULL) {
        char path[PATH_MAX];
        snprintf(path, sizeof path, "%s/%03d.png", getenv("STUDIO_PHOTOS"), photo_count++);
        assert_true(rp_screenshot_save(path, &renderer->finished));
    }
}

void house_show(playhouse *house, double seconds) {
    rp_frame frame =
        rp_viewer_compose_cutscene(house->view, seconds, (rp_extent){HOUSE_WIDTH, HOUSE_HEIGHT});
    house_draw(house, &frame);
    const char *problem = rp_art_next_problem(house->view->art);
    if (problem != NULL) {
        fail_msg("%s", problem);
    }
}

const unsigned char *house_pixel(const playhouse *house, int x, int y) {
    return house->pixels[HOUSE_HEIGHT / 2 + y][HOUSE_WIDTH / 2 + x];
}

house_patch house_find(const playhouse *house, int channel) {
    enum { LEAD = 90 };
    house_patch patch = {0};
    for (int y = -HOUSE_HEIGHT / 2; y < HOUSE_HEIGHT / 2; y++) {
        for (int x = -HOUSE_WIDTH / 2; x < HOUSE_WIDTH / 2; x++) {
            const unsigned char *pixel = house_pixel(house, x, y);
            if (pixel[channel] >
                LEAD + SDL_max(pixel[(channel + 1) % 3], pixel[(channel + 2) % 3])) {
                patch.count++;
                patch.x += ((float)x + 0.5F - patch.x) / (float)patch.count;
                patch.y += ((float)y + 0.5F - patch.y) / (float)patch.count;
            }
        }
    }
    return patch;
}

int house_count_white(const playhouse *house, int lowest, int highest) {
    enum { LEAST = 130 };
    int count = 0;
    for (int y = lowest; y < highest; y++) {
        for (int x = -HOUSE_WIDTH / 2; x < HOUSE_WIDTH / 2; x++) {
            const unsigned char *pixel = house_pixel(house, x, y);
            count += pixel[RED] > LEAST && pixel[GREEN] > LEAST && pixel[BLUE] > LEAST;
        }
    }
    return count;
}
