// What the player could do now: targets, things within reach, and a point that waits to be chosen.
#include "hud/hud.h"

enum { MOST_PROSPECTS = 256, MOST_PROMPTS = 3, ROW_HEIGHT = 32, ARM = 13 };

static void draw_brackets(rp_canvas *canvas, vec2s centre, float reach, float thickness,
                          rp_colour colour) {
    for (int corner = 0; corner < 4; corner++) {
        bool is_right = corner % 2 == 1;
        bool is_low = corner >= 2;
        float x = centre.x + (is_right ? reach : -reach);
        float y = centre.y + (is_low ? reach : -reach);
        rp_canvas_panel(
            canvas,
            (rp_rectangle){is_right ? x - ARM : x, is_low ? y - thickness : y, ARM, thickness}, 0,
            colour);
        rp_canvas_panel(
            canvas,
            (rp_rectangle){is_right ? x - thickness : x, is_low ? y - ARM : y, thickness, ARM}, 0,
            colour);
    }
}

static void mark_actor(rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera,
                       rp_actor_id id, rp_colour colour, const char *label) {
    const rp_actor_info *actor = rp_scene_actor(scene, id);
    vec2s place;
    if (actor == NULL || !rp_hud_place(canvas, camera, rp_actor_middle(actor), &place)) {
        return;
    }
    float metres = glms_vec3_distance(camera->eye, rp_actor_middle(actor));
    float reach = glm_clamp(0.4F * actor->height / metres * canvas->height, 16, 90);
    draw_brackets(canvas, place, reach + 1, 6, rp_faded(RP_BACKING, 0.7F));
    draw_brackets(canvas, place, reach, 4, colour);
    rp_canvas_text(canvas, place.x, place.y + reach + 11, (rp_pen){14, colour, RP_ALIGN_CENTRE, 0},
                   "%s", label);
}

// Each target is marked once, with the first key that would take it.
static void draw_targets(rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera,
                         const rp_bindings *bindings) {
    rp_actor_id marked[RP_MOST_BINDINGS + 1] = {scene->targeting.lock};
    mark_actor(canvas, scene, camera, camera->target == marked[0] ? 0 : marked[0],
               scene->targeting.is_lock_hidden ? RP_INK_DIM : rp_rgb(0xff3b30), "Locked");
    for (size_t index = 0; index < bindings->count; index++) {
        rp_id ability = rp_scene_ready_ability(scene, bindings->items[index].button);
        rp_actor_id target = ability != 0 ? rp_client_pick_target(scene->client, ability) : 0;
        for (size_t earlier = 0; earlier <= index; earlier++) {
            target = marked[earlier] == target ? 0 : target;
        }
        marked[index + 1] = target;
        mark_actor(canvas, scene, camera, target, rp_faded(RP_INK, 0.8F),
                   rp_bindings_button_label(bindings, bindings->items[index].button).text);
    }
}

// `key` may be NULL.
static void draw_prompt(rp_canvas *canvas, float *top, const char *key, const char *text,
                        float progress) {
    rp_pen pen = {17, RP_INK, RP_ALIGN_LEFT, 400};
    float key_width = key != NULL ? rp_canvas_key_width(canvas, key) : 0;
    float width = key_width + rp_canvas_measure(canvas, pen, text) + 24;
    rp_rectangle row = {(canvas->width - width) / 2, *top, width, ROW_HEIGHT};
    rp_canvas_bar(canvas, row, progress, rp_rgb(0x2da44e));
    if (key != NULL) {
        rp_canvas_key(canvas, (vec2s){{row.x + 7 + key_width / 2, row.y + 16}}, key, RP_INK);
    }
    rp_canvas_text(canvas, row.x + key_width + 13, row.y + 16, pen, "%s", text);
    *top += ROW_HEIGHT + 4;
}

static void draw_prospect(rp_canvas *canvas, float *top, const rp_scene *scene,
                          const rp_bindings *bindings, const rp_prospect_info *prospect,
                          float progress) {
    const rp_client *client = scene->client;
    rp_title deed = rp_title_of_tag(
        rp_client_name(client, prospect->prompt != 0 ? prospect->prompt : prospect->ability));
    char text[RP_CANVAS_TEXT_BYTES];
    snprintf(text, sizeof text, "%s: %s%s", deed.text,
             rp_hud_name_of(scene, rp_scene_actor(scene, prospect->actor)).text,
             prospect->hold_seconds > 0 ? " (hold)" : "");
    draw_prompt(canvas, top, rp_bindings_button_label(bindings, prospect->button).text, text,
                progress);
}

static void draw_prospects(rp_canvas *canvas, float *top, const rp_scene *scene,
                           const rp_camera *camera, const rp_bindings *bindings) {
    rp_control_info control = {0};
    rp_client_control(scene->client, rp_client_body(scene->client), &control);
    rp_prospect_info prospects[MOST_PROSPECTS];
    size_t count = rp_client_prospects(scene->client, prospects, MOST_PROSPECTS);
    int rows = 0;
    bool shows_hold = false;
    for (size_t index = 0; index < rp_at_most(count, MOST_PROSPECTS); index++) {
        const rp_prospect_info *each = &prospects[index];
        bool is_held = each->kind == RP_PROSPECT_INTERACT && each->actor == control.held;
        bool is_offered = control.held == 0 && each->is_chosen && each->button != 0 &&
                          rp_client_obstacle(scene->client, each->ability).reason == RP_REASON_NONE;
        if ((is_held || is_offered) && !shows_hold && rows++ < MOST_PROMPTS) {
            mark_actor(canvas, scene, camera, each->actor, rp_rgb(0x6cf09a), "");
            draw_prospect(canvas, top, scene, bindings, each, is_held ? control.progress : 0);
            shows_hold = is_held;
        }
    }
    if (control.held != 0 && !shows_hold) {
        draw_prompt(canvas, top, NULL, "Keep holding", control.progress);
    }
}

static void draw_choosing(rp_canvas *canvas, float *top, const rp_scene *scene,
                          const rp_bindings *bindings) {
    const rp_targeting_info *targeting = &scene->targeting;
    if (targeting->confirm != 0) {
        draw_prompt(canvas, top, rp_bindings_button_label(bindings, targeting->confirm).text,
                    rp_title_of(rp_client_name(scene->client, targeting->choosing)).text, 0);
    } else {
        draw_prompt(canvas, top, NULL, "Release to confirm", 0);
    }
    if (targeting->cancel != 0) {
        draw_prompt(canvas, top, rp_bindings_button_label(bindings, targeting->cancel).text,
                    "Cancel", 0);
    }
}

void rp_prompts_draw(rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera,
                     const rp_bindings *bindings) {
    float top = 0.66F * canvas->height;
    if (scene->targeting.choosing != 0) {
        draw_choosing(canvas, &top, scene, bindings);
    } else {
        draw_targets(canvas, scene, camera, bindings);
        draw_prospects(canvas, &top, scene, camera, bindings);
    }
}
