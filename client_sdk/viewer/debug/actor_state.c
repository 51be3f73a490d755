#include "debug/actor_state.h"

#include "scene/aim.h"

#include <stdarg.h>
#include <stdio.h>

enum { MOST_IDS = 1024, SHOWN_ROWS = 34 };

// Long enough to read about one that does not stand still.
static const double lingering_seconds = 3;

__attribute__((format(printf, 3, 4))) static void add_row(rp_actor_state *state, const char *name,
                                                          const char *format, ...) {
    if (state->row_count++ >= RP_STATE_ROWS) {
        return;
    }
    rp_state_row *row = &state->rows[state->row_count - 1];
    row->is_heading = false;
    snprintf(row->name, sizeof row->name, "%s", name);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(row->value, sizeof row->value, format, arguments);
    va_end(arguments);
}

static void add_heading(rp_actor_state *state, const char *name, size_t count) {
    add_row(state, name, "%zu", count);
    if (state->row_count <= RP_STATE_ROWS) {
        state->rows[state->row_count - 1].is_heading = true;
    }
}

typedef size_t id_lister(const rp_client *client, rp_actor_id actor, rp_id *ids, size_t capacity);

static void add_names(rp_actor_state *state, const rp_client *client, const char *heading,
                      id_lister *list) {
    rp_id ids[MOST_IDS];
    size_t count = list(client, state->actor, ids, MOST_IDS);
    add_heading(state, heading, count);
    for (size_t index = 0; index < rp_at_most(count, MOST_IDS); index++) {
        add_row(state, rp_client_name(client, ids[index]), "%s", "");
    }
}

static void add_effects(rp_actor_state *state, const rp_client *client) {
    rp_effect_info effects[RP_STATE_ROWS];
    size_t count = rp_client_effects(client, state->actor, effects, RP_STATE_ROWS);
    add_heading(state, "Effects", count);
    for (size_t index = 0; index < rp_at_most(count, RP_STATE_ROWS); index++) {
        const rp_effect_info *effect = &effects[index];
        char time[24] = "no end";
        if (isfinite(effect->seconds_left)) {
            snprintf(time, sizeof time, "%.1f s", effect->seconds_left);
        }
        add_row(state, rp_client_name(client, effect->effect), "x%u, %s%s", effect->stacks, time,
                effect->is_paused ? ", paused" : "");
    }
}

static void add_attributes(rp_actor_state *state, const rp_client *client) {
    rp_id ids[MOST_IDS];
    rp_attribute_info values[MOST_IDS];
    size_t all = rp_at_most(rp_client_ids(client, RP_KIND_ATTRIBUTE, ids, MOST_IDS), MOST_IDS);
    size_t count = 0;
    for (size_t index = 0; index < all; index++) {
        ids[count] = ids[index];
        count += rp_client_attribute(client, state->actor, ids[index], &values[count]) == RP_OK;
    }
    add_heading(state, "Attributes", count);
    for (size_t index = 0; index < count; index++) {
        const char *name = rp_client_name(client, ids[index]);
        if (values[index].current == values[index].base) {
            add_row(state, name, "%.5g", values[index].current);
        } else {
            add_row(state, name, "%.5g, base %.5g", values[index].current, values[index].base);
        }
    }
}

static const rp_actor_info *choose(rp_actor_state *state, const rp_scene *scene,
                                   const rp_camera *camera) {
    rp_actor_id aimed_at = 0;
    rp_aim_trace(scene, camera->eye, camera->ahead, &aimed_at);
    if (aimed_at != 0) {
        state->aimed_at = aimed_at;
        state->aimed_until = scene->now_seconds + lingering_seconds;
    }
    const rp_actor_info *actor =
        scene->now_seconds < state->aimed_until ? rp_scene_actor(scene, state->aimed_at) : NULL;
    actor = actor != NULL ? actor : rp_scene_followed_body(scene);
    return actor != NULL ? actor : rp_scene_own_body(scene);
}

void rp_actor_state_read(rp_actor_state *state, const rp_scene *scene, const rp_camera *camera) {
    const rp_client *client = scene->client;
    const rp_actor_info *actor = choose(state, scene, camera);
    state->actor = actor != NULL ? actor->id : 0;
    state->row_count = 0;
    if (actor == NULL) {
        snprintf(state->title, sizeof state->title, "Aim at an actor");
        return;
    }
    const rp_player_info *player = rp_scene_player(scene, actor->player);
    snprintf(state->title, sizeof state->title, "%s%s%s", player != NULL ? player->name : "",
             player != NULL ? ": " : "", rp_client_name(client, actor->pawn));
    add_names(state, client, "Running abilities", rp_client_running);
    add_effects(state, client);
    add_names(state, client, "Tags", rp_client_tags);
    add_attributes(state, client);
}

static void draw_row(const rp_state_row *row, rp_canvas *canvas, rp_rectangle room, float middle) {
    float indent = row->is_heading ? 0 : 10;
    rp_pen value_pen = rp_column_pen(RP_INK_DIM, RP_ALIGN_RIGHT);
    rp_pen name_pen = rp_column_pen(row->is_heading ? rp_rgb(0x5ec8ff) : RP_INK, RP_ALIGN_LEFT);
    name_pen.most_width =
        fmaxf(room.width - 2 * indent - rp_canvas_measure(canvas, value_pen, row->value), 1);
    rp_canvas_text(canvas, room.x + indent, middle, name_pen, "%s", row->name);
    rp_canvas_text(canvas, room.x + room.width, middle, value_pen, "%s", row->value);
}

// What one panel cannot hold goes on in another.
void rp_actor_state_draw(const rp_actor_state *state, rp_column *column) {
    size_t kept = rp_at_most(state->row_count, RP_STATE_ROWS);
    char hint[48] = "F6";
    if (kept < state->row_count) {
        snprintf(hint, sizeof hint, "%zu left out   F6", state->row_count - kept);
    }
    for (size_t first = 0; first == 0 || first < kept; first += SHOWN_ROWS) {
        size_t count = rp_at_most(kept - first, SHOWN_ROWS);
        rp_rectangle room =
            rp_column_panel(column, state->title, hint, RP_COLUMN_ROW * (float)count);
        for (size_t row = 0; row < count; row++) {
            draw_row(&state->rows[first + row], column->canvas, room,
                     room.y + RP_COLUMN_ROW * ((float)row + 0.5F));
        }
    }
}
