// Pad, menus, settings and camera, from SDL's events to what a server on a simulated link has.
#include "hud/hud.h"
#include "input/controls.h"
#include "link/table.h"
#include "programs/lab.h"
#include "support/display.h"

#include <glob.h>

#define HELD(name)                                                       \
    "'" name "': {'input': '" name "', 'activation_owned_tags': ['" name \
    "'], 'steps': [{'wait_input': 'release'}]},"
#define BUTTONS "'attack', 'guard', 'jump', 'dodge', 'm1', 'm2', 'm3', 'm4', 'm5', 'm6', 'm7', 'm8'"

static const char *const buttons[] = {"attack", "guard", "jump", "dodge", "m1", "m2",
                                      "m3",     "m4",    "m5",   "m6",    "m7", "m8"};

// clang-format off
static const table_options game = {
    .define =
        "'tags': [" BUTTONS "],"
        "'attributes': {'Health': {'base': 100, 'min': 0, 'visibility': 'all'},"
        "  'Fury': {'base': 3}, 'Mana': {'base': 5}, 'MaxMana': {'base': 9}},"
        "'abilities': {" HELD("attack") HELD("guard") HELD("jump") HELD("dodge") HELD("m1")
            HELD("m2") HELD("m3") HELD("m4") HELD("m5") HELD("m6") HELD("m7") HELD("m8") "},"
        "'pawns': {'hero': {'speed': 5, 'health': 'Health', 'abilities': [" BUTTONS "]}}",
    .settings =
        "'match': {'teams': ['Blue', 'Red']},"
        "'progression': {'levels': [100]},"
        "'loadouts': {'light': {}, 'royal': {'level': 2}},"
        "'messages': {'wear': {'does': 'choose_loadout'}, 'join': {'does': 'choose_team'}}"};
// clang-format on

typedef struct {
    table *table;
    guest *player;
    SDL_Joystick *pad;
    Uint16 heavy_rumble;
    rp_scene scene;
    rp_camera camera;
    rp_view_controls controls;
} couch;

static void play(couch *at, double seconds) {
    for (long frame = lround(seconds * at->table->rate); frame > 0; frame--) {
        table_tick(at->table);
        rp_scene_read(&at->scene, at->player->client,
                      at->scene.now_seconds + 1.0 / at->table->rate);
        for (SDL_Event event; SDL_PollEvent(&event);) {
            rp_controls_hear(&at->controls, &event, &at->scene, &at->camera);
        }
        rp_controls_steer(&at->controls, &at->camera, &at->scene);
        rp_camera_follow(&at->camera, &at->scene, 1.6F);
        rp_controls_send(&at->controls, &at->camera, &at->scene);
    }
}

static int note_rumble(void *data, Uint16 heavy, Uint16 light) {
    (void)light;
    ((couch *)data)->heavy_rumble = heavy;
    return 0;
}

// A trigger rests at the low end of its axis.
static void plug_in(couch *at) {
    SDL_VirtualJoystickDesc description = {.version = SDL_VIRTUAL_JOYSTICK_DESC_VERSION,
                                           .type = SDL_JOYSTICK_TYPE_GAMECONTROLLER,
                                           .naxes = SDL_CONTROLLER_AXIS_MAX,
                                           .nbuttons = SDL_CONTROLLER_BUTTON_MAX,
                                           .vendor_id = 0x1209,
                                           .product_id = 1,
                                           .userdata = at,
                                           .Rumble = note_rumble};
    at->pad = SDL_JoystickOpen(SDL_JoystickAttachVirtualEx(&description));
    assert_non_null(at->pad);
    play(at, 0.1);
}

static void unplug(couch *at) {
    for (int index = SDL_NumJoysticks(); index-- > 0;) {
        SDL_JoystickDetachVirtual(index);
    }
    play(at, 0.2);
    SDL_JoystickClose(at->pad);
    at->pad = NULL;
}

static couch *sit_down(const char *settings_path) {
    couch *at = rp_allocate(1, sizeof *at);
    at->table = table_open(&game);
    at->player = table_join(at->table, steady_link(0));
    table_settle(at->table);
    server_place(at->table, server_body(at->table, at->player), (rp_vec3){0});
    at->camera = rp_camera_start();
    rp_preferences_load(&at->controls.preferences, settings_path);
    plug_in(at);
    rp_controls_bind(&at->controls, &at->scene);
    return at;
}

static void get_up(couch *at) {
    unplug(at);
    table_close(at->table);
    free(at);
}

static void set_control(couch *at, int control, bool is_down) {
    if (control >= RP_PAD_LT) {
        SDL_JoystickSetVirtualAxis(at->pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT + control - RP_PAD_LT,
                                   is_down ? SDL_JOYSTICK_AXIS_MAX : SDL_JOYSTICK_AXIS_MIN);
    } else {
        SDL_JoystickSetVirtualButton(at->pad, control, is_down);
    }
    play(at, 0.2);
}

static void set_key(couch *at, const char *name, bool is_down) {
    rp_key key = rp_key_named(name);
    if (rp_key_device(key) == RP_DEVICE_PAD) {
        set_control(at, (key - RP_KEY_PAD) % RP_PAD_CONTROLS, is_down);
        return;
    }
    SDL_PushEvent(&(SDL_Event){
        .key = {.type = is_down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = (SDL_Scancode)key}});
    play(at, 0.2);
}

static void tap_keys(couch *at, const char *const *names) {
    for (; *names != NULL; names++) {
        set_key(at, *names, true);
        set_key(at, *names, false);
    }
}

// `x` is to the right and `y` up. `axis` is the stick's first.
static void tilt(couch *at, SDL_GameControllerAxis axis, double x, double y) {
    SDL_JoystickSetVirtualAxis(at->pad, axis, (Sint16)(x * SDL_JOYSTICK_AXIS_MAX));
    SDL_JoystickSetVirtualAxis(at->pad, axis + 1, (Sint16)(-y * SDL_JOYSTICK_AXIS_MAX));
}

// The only one; "" if there is none.
static const char *held_button(const couch *at) {
    const char *held = "";
    for (size_t index = 0; index < SDL_arraysize(buttons); index++) {
        if (server_has_tag(at->table, server_body(at->table, at->player), buttons[index])) {
            assert_string_equal(held, "");
            held = buttons[index];
        }
    }
    return held;
}

static void assert_key_holds(couch *at, const char *name, const char *button) {
    bool is_layered = rp_key_named(name) >= RP_KEY_LAYER;
    set_key(at, "PadLB", is_layered);
    set_key(at, name, true);
    set_key(at, "PadLB", false);
    assert_string_equal(held_button(at), button);
    set_key(at, name, false);
    assert_string_equal(held_button(at), "");
}

static vec3s velocity_after(couch *at, double seconds) {
    play(at, seconds);
    return rp_from_sdk(shown_actor(at->player, rp_client_body(at->player->client)).velocity);
}

static void choose_row(couch *at, const char *title) {
    const rp_menu *menu = &at->controls.menu;
    for (int step = 0; strcmp(menu->rows[menu->marked].title.text, title) != 0; step++) {
        assert_in_range(step, 0, menu->row_count);
        tap_keys(at, WORDS("PadDown"));
    }
    tap_keys(at, WORDS("PadA"));
}

TEST(a_dozen_buttons_fit_on_a_pad_and_the_hud_names_them) {
    static const char *const keys[] = {"PadRT", "PadLT",  "PadA",   "PadB",   "PadX",   "PadY",
                                       "PadRB", "LayerX", "LayerY", "LayerB", "LayerA", "PadUp"};
    couch *at = sit_down("");
    rp_bindings *bindings = &at->controls.bindings;
    rp_id layered = id_of(at->player, RP_KIND_BUTTON, "m4");
    for (size_t index = 0; index < SDL_arraysize(buttons); index++) {
        assert_key_holds(at, keys[index], buttons[index]);
    }
    assert_key_holds(at, "LayerRT", "attack");
    assert_string_equal(rp_bindings_button_label(bindings, layered).text, "LB+X");
    bindings->style = RP_PAD_PLAYSTATION;
    assert_string_equal(rp_bindings_button_label(bindings, layered).text, "L1+Square");
    tap_keys(at, WORDS("Space"));
    assert_int_equal(bindings->device, RP_DEVICE_DESK);
    get_up(at);
}

// The dead zone is 0.18 and full speed comes at 0.95, so 0.565 is half way.
TEST(a_stick_is_analogue_and_unplugging_lets_go) {
    couch *at = sit_down("");
    tilt(at, SDL_CONTROLLER_AXIS_LEFTX, 0.1, 0.1);
    assert_near(glms_vec3_norm(velocity_after(at, 0.5)), 0, 1e-3);
    tilt(at, SDL_CONTROLLER_AXIS_LEFTX, 0, 0.565);
    assert_near(velocity_after(at, 1).z, 2.5, 0.05);
    tilt(at, SDL_CONTROLLER_AXIS_LEFTX, 0.6, 0.8);
    assert_near(glms_vec3_distance(velocity_after(at, 1), rp_xyz(-3, 0, 4)), 0, 0.1);

    set_key(at, "PadA", true);
    unplug(at);
    assert_string_equal(held_button(at), "");
    assert_near(glms_vec3_norm(velocity_after(at, 1)), 0, 1e-3);
    plug_in(at);
    assert_key_holds(at, "PadA", "jump");

    // Half way turns at a quarter of 2.6 radians a second.
    tilt(at, SDL_CONTROLLER_AXIS_RIGHTX, 0.565, 0);
    play(at, 1);
    assert_near(at->camera.yaw, -0.65, 0.01);
    at->controls.preferences.now.values[RP_SETTING_INVERT] = 1;
    tilt(at, SDL_CONTROLLER_AXIS_RIGHTX, 0, 0.565);
    play(at, 1);
    assert_near(at->camera.pitch, -0.2 - 0.65, 0.01);
    get_up(at);
}

// The boost of 0.7 is there for three quarters of the first second.
TEST(a_stick_at_its_rim_turns_alike_at_any_frame_rate) {
    for (int rate = 24; rate <= 240; rate += 27) {
        float rim_seconds = 0;
        float turn = 0;
        for (int frame = 0; frame < rate; frame++) {
            turn += rp_stick_turn((vec2s){{1, 0}}, 1 / (float)rate, &rim_seconds).x;
        }
        assert_near(turn, 2.6 * (1 + 0.7 * 0.75), 1e-3);
    }
}

TEST(a_pad_rumbles_by_the_share_of_health_lost) {
    couch *at = sit_down("");
    tap_keys(at, WORDS("PadA"));
    rp_event event = {.kind = RP_EVENT_HIT, .hit = {.victim = 999, .amount = 10}};
    rp_gamepad_feel(&at->controls.devices.pad, &at->scene, &event, 1);
    assert_int_equal(at->heavy_rumble, 0);
    event.hit.victim = rp_client_body(at->player->client);
    rp_gamepad_feel(&at->controls.devices.pad, &at->scene, &event, 0.5F);
    assert_near(at->heavy_rumble, 0.25 * UINT16_MAX, 1);
    get_up(at);
}

TEST(the_menu_takes_the_pad_and_chooses_loadout_and_team) {
    couch *at = sit_down("");
    const rp_menu *menu = &at->controls.menu;
    rp_id team = at->scene.players[0].team;
    set_key(at, "PadRT", true);
    tap_keys(at, WORDS("PadStart"));
    tilt(at, SDL_CONTROLLER_AXIS_LEFTX, 1, 0);
    assert_near(glms_vec3_norm(velocity_after(at, 0.3)), 0, 1e-3);
    assert_string_equal(held_button(at), "");
    tilt(at, SDL_CONTROLLER_AXIS_LEFTX, 0, 0);

    choose_row(at, "Loadout");
    choose_row(at, "Royal");
    assert_string_equal(menu->rows[menu->marked].note.text, "Needs level 2");
    choose_row(at, "Light");
    rp_profile_info profile;
    rp_client_profile(at->player->client, &profile);
    assert_string_equal(profile.loadout, "light");

    choose_row(at, "Team");
    tap_keys(at, WORDS("PadDown", "PadA", "PadB"));
    assert_int_not_equal(at->scene.players[0].team, team);
    assert_int_equal(menu->page, RP_PAGE_NONE);
    get_up(at);
}

TEST_IN_LAB(what_the_menu_changes_lasts_and_what_a_flag_sets_does_not) {
    (void)lab;
    couch *at = sit_down("new/viewer.json");
    at->controls.preferences.now.values[RP_SETTING_VOLUME] = 5;
    tap_keys(at, WORDS("Esc"));
    choose_row(at, "Settings");
    choose_row(at, "Field of view");
    tap_keys(at, WORDS("PadRight", "PadB"));
    choose_row(at, "Controls");
    choose_row(at, "Jump");
    set_key(at, "PadLB", true);
    tap_keys(at, WORDS("PadDown"));
    set_key(at, "PadLB", false);

    // A reserved key is passed over. Moving forward gets Space in exchange.
    tap_keys(at, WORDS("Left", "Enter", "F3", "W", "Esc", "Esc"));
    get_up(at);

    at = sit_down("new/viewer.json");
    const float *values = at->controls.preferences.now.values;
    assert_near(values[RP_SETTING_FIELD_OF_VIEW], 60, 0);
    assert_near(values[RP_SETTING_VOLUME], 80, 0);
    assert_key_holds(at, "LayerDown", "jump");
    assert_key_holds(at, "W", "jump");
    assert_key_holds(at, "PadA", "");
    set_key(at, "Space", true);
    assert_near(velocity_after(at, 1).z, 5, 0.1);
    assert_int_equal(glob("new/viewer.json?*", 0, NULL, &(glob_t){0}), GLOB_NOMATCH);
    get_up(at);
}

static void point_at(couch *at, rp_rectangle box, float share) {
    rp_menu *menu = &at->controls.menu;
    vec2s place = {{box.x + share * box.width, box.y + box.height / 2}};
    rp_menu_point(menu, rp_controls_menu_context(&at->controls, &at->scene),
                  glms_vec2_div(place, menu->canvas_size));
}

static void set_mouse_button(couch *at, bool is_down) {
    SDL_PushEvent(&(SDL_Event){.button = {.type = is_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                          .button = SDL_BUTTON_LEFT}});
    play(at, 0.1);
}

TEST(the_mouse_drags_a_slider_and_a_held_key_repeats) {
    couch *at = sit_down("");
    rp_menu *menu = &at->controls.menu;
    const float *volume = &at->controls.preferences.now.values[RP_SETTING_VOLUME];
    menu->canvas_size = (vec2s){{1280, 720}};
    rp_controls_open_menu(&at->controls, &at->scene, RP_PAGE_SETTINGS);
    rp_rectangle slider = rp_menu_slider_box(rp_menu_row_box(menu, RP_SETTING_VOLUME));
    point_at(at, slider, 0.5F);
    set_mouse_button(at, true);
    assert_near(*volume, 50, 0);
    point_at(at, slider, 0.2F);
    set_mouse_button(at, false);
    point_at(at, slider, 0.9F);
    assert_near(*volume, 20, 0);
    set_key(at, "PadRight", true);
    assert_near(*volume, 25, 0);
    play(at, 2);
    assert_near(*volume, 100, 0);
    get_up(at);
}

TEST_IN_LAB(a_broken_file_gives_what_is_sound_and_is_never_written_over) {
    static const char *const texts[] = {"{`shake`: 20, `volume`: 900}",
                                        "{`shake`: 20, `keys`: {`jump`: `PadA`}}",
                                        "{`shake`: 20, `keys`: {`a`: `Q`, `b`: `q`}}",
                                        "{`shake`: 20, `volum`: 1}",
                                        "{`shake`: 2",
                                        ""};
    rp_preferences *preferences = RP_ARENA_NEW(&lab->arena, rp_preferences, 1);
    for (size_t index = 0; index < SDL_arraysize(texts); index++) {
        lab_write(lab, "viewer.json", texts[index]);
        const char *before = lab_read(lab, "viewer.json");
        rp_preferences_load(preferences, "viewer.json");
        assert_near(preferences->now.values[RP_SETTING_SHAKE], index < 4 ? 20 : 100, 0);
        assert_contains(preferences->trouble, "viewer.json");
        rp_preferences_set(preferences, RP_SETTING_RUMBLE, 0);
        assert_false(rp_preferences_save(preferences));
        assert_string_equal(lab_read(lab, "viewer.json"), before);
    }
}

TEST_IN_LAB(every_key_and_any_name_comes_back_from_a_linked_file) {
    for (rp_key key = 1; key < RP_KEY_COUNT; key++) {
        assert_string_equal(rp_key_name(rp_key_named(rp_key_name(key).text)).text,
                            rp_key_name(key).text);
    }
    rp_preferences *preferences = RP_ARENA_NEW(&lab->arena, rp_preferences, 1);
    lab_write(lab, "real.json", "{}");
    assert_int_equal(symlink("real.json", "link.json"), 0);
    rp_preferences_load(preferences, "link.json");
    rp_key_wish wish = {"a\"\n\\é", RP_DEVICE_DESK, SDL_SCANCODE_BACKSLASH};
    rp_preferences_wish(preferences, &wish);
    assert_true(rp_preferences_save(preferences));
    rp_preferences_load(preferences, "real.json");
    assert_string_equal(preferences->now.wishes.items[0].action, wish.action);
    assert_int_equal(preferences->now.wishes.items[0].key, wish.key);
}

static rp_actor_id add_other(couch *at, rp_vec3 place) {
    guest *other = table_join(at->table, steady_link(0));
    table_settle(at->table);
    server_place(at->table, server_body(at->table, other), place);
    play(at, 0.5);
    return rp_client_body(other->client);
}

static void assert_frames_both(const couch *at, rp_actor_id target) {
    assert_int_equal(at->camera.target, target);
    assert_int_equal(at->controls.input.target, target);
    vec2s own = {0};
    vec2s other = {0};
    assert_true(rp_camera_project(&at->camera, rp_from_sdk(at->scene.actors[0].position), &own));
    assert_true(rp_camera_project(&at->camera, rp_actor_middle(rp_scene_actor(&at->scene, target)),
                                  &other));
    assert_near(other.x, 0.5, 0.15);
    assert_true(other.y < own.y);
}

// Teams alternate, so the second to join after the player is an ally.
TEST(lock_on_frames_a_foe_while_circling_and_a_flick_takes_the_next) {
    couch *at = sit_down("");
    rp_actor_id left = add_other(at, (rp_vec3){3, 0, 6});
    add_other(at, (rp_vec3){0, 0, 7});
    rp_actor_id right = add_other(at, (rp_vec3){-7, 0, 8});
    server_place(at->table, server_body(at->table, at->player), (rp_vec3){0});
    tap_keys(at, WORDS("PadRS"));
    assert_frames_both(at, left);

    tilt(at, SDL_CONTROLLER_AXIS_RIGHTX, 1, 0);
    play(at, 0.2);
    tilt(at, SDL_CONTROLLER_AXIS_RIGHTX, 0, 0);
    play(at, 0.5);
    tilt(at, SDL_CONTROLLER_AXIS_LEFTX, 0.8, 0.3);
    for (int step = 0; step < 10; step++) {
        assert_frames_both(at, right);
        play(at, 0.4);
    }
    server_place(at->table, server_body(at->table, at->player), (rp_vec3){60, 0, 0});
    play(at, 1);
    assert_int_equal(at->camera.target, 0);
    get_up(at);
}

TEST(a_shake_turns_the_lens_and_not_the_aim) {
    couch *at = sit_down("");
    rp_input steady = at->controls.input;
    at->camera.shake = rp_xyz(0, 0.1F, 0);
    at->camera.field_of_view = 1.2F;
    play(at, 0.1);
    rp_lens lens = rp_camera_lens(&at->camera, 1.6F);
    assert_near(asinf(lens.ahead.y), at->camera.pitch + 0.1, 1e-4);
    assert_near(lens.field_of_view, 1.2, 1e-6);
    assert_near(at->controls.input.pitch, steady.pitch, 1e-3);
    get_up(at);
}

// At 12 m/s, less the sixth of a second that it takes to get going.
TEST(the_free_camera_flies_alike_at_any_frame_rate_and_glides_back_to_a_player) {
    couch *at = sit_down("");
    at->scene.match.phase = RP_MATCH_LOBBY;
    rp_actor_info body = at->scene.actors[0];
    at->scene.actor_count = 0;
    for (int rate = 24; rate <= 240; rate *= 10) {
        float start = at->camera.eye.y;
        rp_spectating spectating = {0};
        at->scene.frame_seconds = 1 / (float)rate;
        for (int frame = 0; frame < 2 * rate; frame++) {
            rp_spectating_update(&spectating, &at->scene, &at->camera, rp_xyz(0, 1, 0));
            rp_camera_follow(&at->camera, &at->scene, 1.6F);
        }
        assert_near(at->camera.eye.y - start, 22, 0.01);
    }
    at->scene.actor_count = 1;
    at->scene.followed = body.player;
    for (int frame = 0; frame < 480; frame++) {
        vec3s before = at->camera.eye;
        rp_camera_follow(&at->camera, &at->scene, 1.6F);
        assert_near(glms_vec3_distance(before, at->camera.eye), 0, 1);
    }
    assert_near(glms_vec3_distance(at->camera.eye, rp_actor_middle(&body)), 6, 1);
    get_up(at);
}

TEST(the_ability_bar_keeps_between_the_corners_without_overlap) {
    rp_canvas *canvas = rp_allocate(1, sizeof *canvas);
    canvas->width = 1280;
    canvas->height = 720;
    assert_near(rp_ability_bar_tile(canvas, 11, 12).y, rp_ability_bar_tile(canvas, 0, 12).y, 0);
    for (size_t count = 2; count <= RP_MOST_BINDINGS; count++) {
        for (size_t index = 1; index < count; index++) {
            rp_rectangle last = rp_ability_bar_tile(canvas, index - 1, count);
            rp_rectangle tile = rp_ability_bar_tile(canvas, index, count);
            assert_true(last.x > 250 && tile.x + tile.width < 1030 && tile.y > 0);
            assert_true(tile.x > last.x + last.width || tile.y + tile.height < last.y);
        }
    }
    free(canvas);
}

TEST(the_art_styles_gauges_and_its_mistakes_are_placed) {
    couch *at = sit_down("");
    char text[] = "{'gauges': {'Fury': {'most': 4, 'segments': 4, 'special': true},\n'Furry': {}}, "
                  "'hide_buttons': ['m8']}";
    rp_art *art = rp_art_create(NULL);
    rp_art_add(art, "art/hud.json", with_double_quotes(text), strlen(text));
    rp_hud *hud = rp_allocate(1, sizeof *hud);
    rp_hud_style_read(&hud->style, art, at->player->client);
    assert_contains(rp_art_next_problem(art), "art/hud.json:2:");
    assert_int_equal(hud->style.gauge_count, 2);
    assert_int_equal(hud->style.gauges[1].attribute, id_of(at->player, RP_KIND_ATTRIBUTE, "Mana"));
    assert_true(rp_hud_style_hides(&hud->style, id_of(at->player, RP_KIND_BUTTON, "m8")));

    // Three of four segments are filled, and only those are shaded.
    rp_canvas *canvas = rp_allocate(1, sizeof *canvas);
    canvas->font = rp_font_create((const char *[]){NULL});
    rp_canvas_begin(canvas, 1.6F);
    rp_special_gauges_draw(hud, canvas, &at->scene, 600);
    int filled = 0;
    for (size_t index = 0; index < canvas->quad_count; index++) {
        filled += canvas->quads[index].shape.shade > 0;
    }
    assert_int_equal(filled, 3);
    rp_font_destroy(canvas->font);
    rp_art_destroy(art);
    free(canvas);
    free(hud);
    get_up(at);
}

int main(int count, char **arguments) {
    move_to_own_display(count, arguments);

    // No real pad is opened.
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_IGNORE_DEVICES_EXCEPT, "0x1209/0x0001");
    if (!rp_gamepad_start()) {
        return EXIT_FAILURE;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dozen_buttons_fit_on_a_pad_and_the_hud_names_them),
        cmocka_unit_test(a_stick_is_analogue_and_unplugging_lets_go),
        cmocka_unit_test(a_stick_at_its_rim_turns_alike_at_any_frame_rate),
        cmocka_unit_test(a_pad_rumbles_by_the_share_of_health_lost),
        cmocka_unit_test(the_menu_takes_the_pad_and_chooses_loadout_and_team),
        LAB_TEST(what_the_menu_changes_lasts_and_what_a_flag_sets_does_not),
        cmocka_unit_test(the_mouse_drags_a_slider_and_a_held_key_repeats),
        LAB_TEST(a_broken_file_gives_what_is_sound_and_is_never_written_over),
        LAB_TEST(every_key_and_any_name_comes_back_from_a_linked_file),
        cmocka_unit_test(lock_on_frames_a_foe_while_circling_and_a_flick_takes_the_next),
        cmocka_unit_test(a_shake_turns_the_lens_and_not_the_aim),
        cmocka_unit_test(the_free_camera_flies_alike_at_any_frame_rate_and_glides_back_to_a_player),
        cmocka_unit_test(the_ability_bar_keeps_between_the_corners_without_overlap),
        cmocka_unit_test(the_art_styles_gauges_and_its_mistakes_are_placed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
