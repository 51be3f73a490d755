#include "debug/sliders.h"

enum { ROW = 34, KNOB = 14, REACH = 10 };

// In the units that are shown.
static const struct {
    const char *name;
    const char *unit;
    double in_one; // second, or whole
    double most;
    double step;
} scales[RP_SLIDERS] = {[RP_SLIDER_LAG] = {"Added round trip", "ms", 1000, 500, 10},
                        [RP_SLIDER_JITTER] = {"Jitter", "ms", 1000, 100, 2},
                        [RP_SLIDER_LOSS] = {"Loss, each way", "%", 100, 50, 1}};

static double *field_of(rp_sliders *sliders, rp_slider slider) {
    double *fields[RP_SLIDERS] = {&sliders->impairment.round_trip_seconds,
                                  &sliders->impairment.jitter_seconds,
                                  &sliders->impairment.loss_up};
    return fields[slider];
}

static double value_of(rp_sliders *sliders, rp_slider slider) {
    return *field_of(sliders, slider) * scales[slider].in_one;
}

static void set_chosen(rp_sliders *sliders, double value) {
    rp_slider slider = sliders->chosen;
    double stepped = round(value / scales[slider].step) * scales[slider].step;
    *field_of(sliders, slider) =
        fmin(fmax(stepped, 0), scales[slider].most) / scales[slider].in_one;
    sliders->impairment.loss_down = sliders->impairment.loss_up;
}

static void nudge(rp_sliders *sliders, int steps) {
    set_chosen(sliders, value_of(sliders, sliders->chosen) + steps * scales[sliders->chosen].step);
}

static bool hear_key(rp_sliders *sliders, SDL_Scancode key) {
    switch (key) {
    case SDL_SCANCODE_UP:
    case SDL_SCANCODE_DOWN:
        sliders->chosen =
            (sliders->chosen + (key == SDL_SCANCODE_UP ? RP_SLIDERS - 1 : 1)) % RP_SLIDERS;
        return true;
    case SDL_SCANCODE_LEFT:
    case SDL_SCANCODE_RIGHT:
        nudge(sliders, key == SDL_SCANCODE_LEFT ? -1 : 1);
        return true;
    case SDL_SCANCODE_BACKSPACE:
        sliders->impairment = (rp_impairment){.size = sizeof(rp_impairment)};
        return true;
    default:
        return false;
    }
}

static vec2s on_canvas(const rp_sliders *sliders, vec2s window, int x, int y) {
    return glms_vec2_mul(glms_vec2_div((vec2s){{(float)x, (float)y}}, window),
                         sliders->canvas_size);
}

static bool drag(rp_sliders *sliders, vec2s pointer) {
    if (sliders->is_dragging) {
        set_chosen(sliders, (pointer.x - sliders->room.x) / sliders->room.width *
                                scales[sliders->chosen].most);
    }
    return sliders->is_dragging;
}

static bool grab(rp_sliders *sliders, vec2s pointer) {
    rp_rectangle room = sliders->room;
    float row = (pointer.y - room.y) / ROW;
    sliders->is_dragging = row >= 0 && row < RP_SLIDERS && pointer.x >= room.x - REACH &&
                           pointer.x <= room.x + room.width + REACH;
    sliders->chosen = sliders->is_dragging ? (rp_slider)row : sliders->chosen;
    return drag(sliders, pointer);
}

// It never takes a release, so that nothing stays held in the game.
bool rp_sliders_hear(rp_sliders *sliders, const SDL_Event *event, vec2s window) {
    bool has_pointer = window.x > 0 && window.y > 0 && sliders->room.width > 0;
    sliders->is_dragging &= has_pointer && event->type != SDL_MOUSEBUTTONUP;
    switch (event->type) {
    case SDL_KEYDOWN:
        return hear_key(sliders, event->key.keysym.scancode);
    case SDL_MOUSEWHEEL:
        nudge(sliders, event->wheel.y);
        return true;
    case SDL_MOUSEBUTTONDOWN:
        return has_pointer && event->button.button == SDL_BUTTON_LEFT &&
               grab(sliders, on_canvas(sliders, window, event->button.x, event->button.y));
    case SDL_MOUSEMOTION:
        return has_pointer &&
               drag(sliders, on_canvas(sliders, window, event->motion.x, event->motion.y));
    default:
        return false;
    }
}

static void draw_slider(rp_sliders *sliders, rp_slider slider, rp_canvas *canvas) {
    rp_rectangle room = sliders->room;
    double value = value_of(sliders, slider);
    rp_colour colour = slider == sliders->chosen ? RP_INK_GOLD : RP_INK_DIM;
    float top = room.y + ROW * (float)slider;
    float filled = room.width * (float)fmin(value / scales[slider].most, 1);
    rp_canvas_text(canvas, room.x, top + 7, rp_column_pen(colour, RP_ALIGN_LEFT), "%s",
                   scales[slider].name);
    rp_canvas_text(canvas, room.x + room.width, top + 7, rp_column_pen(RP_INK, RP_ALIGN_RIGHT),
                   "%.0f %s", value, scales[slider].unit);
    rp_canvas_panel(canvas, (rp_rectangle){room.x, top + 20, room.width, 5}, 3,
                    rp_faded(RP_INK, 0.2F));
    rp_canvas_panel(canvas, (rp_rectangle){room.x, top + 20, filled, 5}, 3, colour);
    rp_canvas_panel(canvas, (rp_rectangle){room.x + filled - KNOB / 2.0F, top + 15.5F, KNOB, KNOB},
                    KNOB, colour);
}

void rp_sliders_draw(rp_sliders *sliders, rp_column *column) {
    sliders->room = rp_column_panel(column, "Bad link", "drag, wheel or arrows", RP_SLIDERS * ROW);
    sliders->canvas_size = (vec2s){{column->canvas->width, column->canvas->height}};
    for (rp_slider slider = 0; slider < RP_SLIDERS; slider++) {
        draw_slider(sliders, slider, column->canvas);
    }
}
