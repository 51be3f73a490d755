#include "input/gamepad.h"

static const float full_reach = 0.95F; // worn sticks never get to 1
static const float trigger_dead_zone = 0.1F;
static const float radians_per_second = 2.6F;
static const float rim_tilt = 0.95F;
static const float rim_boost = 0.7F;
static const float boosting_seconds = 0.5F;

// Buttons go by their places, whatever is printed on them.
bool rp_gamepad_start(void) {
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    return SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
}

static rp_pad_style style_of(SDL_GameController *handle) {
    switch (SDL_GameControllerGetType(handle)) {
    case SDL_CONTROLLER_TYPE_PS3:
    case SDL_CONTROLLER_TYPE_PS4:
    case SDL_CONTROLLER_TYPE_PS5:
        return RP_PAD_PLAYSTATION;
    case SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO:
        return RP_PAD_NINTENDO;
    default:
        return RP_PAD_XBOX;
    }
}

// Whether the event is from the pad in use. Another takes over by a clear touch, not by drift.
static bool is_heeded(rp_gamepad *pad, SDL_JoystickID source, bool is_clear_touch) {
    SDL_GameController *handle = SDL_GameControllerFromInstanceID(source);
    if (handle != NULL && handle != pad->handle && (is_clear_touch || pad->handle == NULL)) {
        *pad = (rp_gamepad){.handle = handle, .style = style_of(handle)};
    }
    return handle != NULL && handle == pad->handle;
}

static float beyond(float reach, float dead_zone) {
    return glm_clamp_zo((reach - dead_zone) / (full_reach - dead_zone));
}

// The dead zone is round, so that a stick keeps its direction.
static void read_stick(const float axes[2], float dead_zone, float tilts[4]) {
    float reach = hypotf(axes[0], axes[1]);
    float scale = reach > 0 ? beyond(reach, dead_zone) / reach : 0;
    for (size_t axis = 0; axis < 2; axis++) {
        tilts[2 * axis] = fmaxf(-axes[axis] * scale, 0);
        tilts[2 * axis + 1] = fmaxf(axes[axis] * scale, 0);
    }
}

static void hear_axis(rp_gamepad *pad, const SDL_ControllerAxisEvent *event, float dead_zone) {
    float value = (float)event->value / SDL_JOYSTICK_AXIS_MAX;
    if (event->axis >= SDL_CONTROLLER_AXIS_MAX ||
        !is_heeded(pad, event->which, fabsf(value) > 0.5F)) {
        return;
    }
    float *axes = pad->axes;
    axes[event->axis] = value;
    read_stick(axes + SDL_CONTROLLER_AXIS_LEFTX, dead_zone, pad->tilts + RP_PAD_LEFT_STICK);
    read_stick(axes + SDL_CONTROLLER_AXIS_RIGHTX, dead_zone, pad->tilts + RP_PAD_RIGHT_STICK);
    pad->tilts[RP_PAD_LT] = beyond(axes[SDL_CONTROLLER_AXIS_TRIGGERLEFT], trigger_dead_zone);
    pad->tilts[RP_PAD_RT] = beyond(axes[SDL_CONTROLLER_AXIS_TRIGGERRIGHT], trigger_dead_zone);
}

static void hear_button(rp_gamepad *pad, const SDL_ControllerButtonEvent *event) {
    bool is_down = event->state == SDL_PRESSED;
    if (event->button < RP_PAD_LT && is_heeded(pad, event->which, is_down)) {
        pad->tilts[event->button] = is_down ? 1 : 0;
    }
}

static void hear_removal(rp_gamepad *pad, SDL_JoystickID source) {
    SDL_GameController *handle = SDL_GameControllerFromInstanceID(source);
    if (handle == pad->handle) {
        *pad = (rp_gamepad){.style = pad->style};
    }
    SDL_GameControllerClose(handle);
}

void rp_gamepad_hear(rp_gamepad *pad, const SDL_Event *event, float dead_zone) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        SDL_GameControllerOpen(event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        hear_removal(pad, event->cdevice.which);
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        hear_axis(pad, &event->caxis, dead_zone);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN || event->type == SDL_CONTROLLERBUTTONUP) {
        hear_button(pad, &event->cbutton);
    }
}

static void rumble(const rp_gamepad *pad, float heavy, float light, Uint32 milliseconds) {
    SDL_GameControllerRumble(pad->handle, (Uint16)(UINT16_MAX * glm_clamp_zo(heavy)),
                             (Uint16)(UINT16_MAX * glm_clamp_zo(light)), milliseconds);
}

void rp_gamepad_feel(const rp_gamepad *pad, const rp_scene *scene, const rp_event *event,
                     float strength) {
    const rp_actor_info *body = rp_scene_own_body(scene);
    const rp_hit_event *hit = &event->hit;
    if (pad->handle == NULL || strength <= 0 || body == NULL || event->kind != RP_EVENT_HIT ||
        hit->outcome == RP_HIT_HEALED || hit->outcome == RP_HIT_REVIVED) {
        return;
    }
    if (hit->victim == body->id) {
        float share = hit->amount / fmaxf(body->max_health, 1);
        rumble(pad, strength * fminf(0.3F + 2 * share, 1), strength * 0.3F, 200);
    } else if (hit->attacker == body->id) {
        rumble(pad, 0, strength * 0.6F, 70);
    }
}

// The integral of a ramp that rises from 0 to 1 and then stays there.
static float boosted_seconds(float rim_seconds) {
    float rising = fminf(rim_seconds, boosting_seconds);
    return rising * rising / (2 * boosting_seconds) + rim_seconds - rising;
}

vec2s rp_stick_turn(vec2s tilt, float seconds, float *rim_seconds) {
    float reach = fminf(glms_vec2_norm(tilt), 1);
    float extra = 0;
    if (reach >= rim_tilt) {
        extra = boosted_seconds(*rim_seconds + seconds) - boosted_seconds(*rim_seconds);
    }
    *rim_seconds = reach >= rim_tilt ? fminf(*rim_seconds + seconds, boosting_seconds) : 0;
    return glms_vec2_scale(glms_vec2_normalize(tilt),
                           radians_per_second * reach * reach * (seconds + rim_boost * extra));
}
