#include "hud/hud.h"

static const float number_seconds = 1.1F;
static const float marker_seconds = 0.35F;
static const float hurt_seconds = 0.8F;

// Pellets and rapid fire add up to one number.
static const double adding_seconds = 0.25;

static rp_hit_number *number_for(rp_hits *hits, const rp_hit_event *hit, double now_seconds) {
    for (size_t index = 0; index < rp_at_most(hits->count, RP_HIT_NUMBERS); index++) {
        rp_hit_number *number = &hits->numbers[index];
        if (number->victim == hit->victim && number->outcome == hit->outcome &&
            now_seconds < number->seconds + adding_seconds) {
            return number;
        }
    }
    rp_hit_number *number = &hits->numbers[hits->count++ % RP_HIT_NUMBERS];
    *number = (rp_hit_number){.victim = hit->victim,
                              .outcome = hit->outcome,
                              .place = rp_from_sdk(hit->place),
                              .seconds = now_seconds};
    return number;
}

static void hear_hit(rp_hits *hits, const rp_scene *scene, const rp_hit_event *hit) {
    rp_actor_id own = rp_client_body(scene->client);
    if (own == 0 || (hit->attacker != own && hit->victim != own)) {
        return;
    }
    rp_hit_number *number = number_for(hits, hit, scene->now_seconds);
    number->amount += hit->amount + hit->absorbed;
    number->zone = hit->zone;
    number->is_own = hit->victim == own;
    if (hit->outcome == RP_HIT_HURT && number->is_own) {
        hits->hurt_until = scene->now_seconds + hurt_seconds;
        hits->hurt_direction = rp_from_sdk(hit->direction);
    } else if (hit->outcome == RP_HIT_HURT && scene->now_seconds >= hits->kill_until) {
        hits->marker_until = scene->now_seconds + marker_seconds;
    }
}

void rp_hits_hear(rp_hits *hits, const rp_scene *scene, const rp_event *event) {
    if (event->kind == RP_EVENT_HIT) {
        hear_hit(hits, scene, &event->hit);
    } else if (event->kind == RP_EVENT_KILL &&
               event->kill.killer_player == rp_client_player(scene->client)) {
        hits->marker_until = scene->now_seconds + marker_seconds;
        hits->kill_until = hits->marker_until;
    }
}

static const char *word_for(rp_hit_outcome outcome) {
    static const char *const words[] = {
        [RP_HIT_HURT] = "",           [RP_HIT_GUARDED] = "Guarded ",
        [RP_HIT_PARRIED] = "Parried", [RP_HIT_GUARD_BROKEN] = "Guard broken ",
        [RP_HIT_DODGED] = "Dodged",   [RP_HIT_IMMUNE] = "Immune",
        [RP_HIT_HEALED] = "+",        [RP_HIT_DOWNED] = "Downed",
        [RP_HIT_REVIVED] = "Revived"};
    return (size_t)outcome < sizeof words / sizeof words[0] ? words[outcome] : "";
}

static rp_colour colour_of(const rp_hit_number *number) {
    if (number->outcome == RP_HIT_HEALED || number->outcome == RP_HIT_REVIVED) {
        return rp_rgb(0x6cf09a);
    }
    if (number->outcome != RP_HIT_HURT) {
        return RP_INK;
    }
    return number->is_own ? RP_INK_ALARM : RP_INK_GOLD;
}

// It starts beside the hit, to leave the crosshair clear.
static void draw_number(rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera,
                        const rp_hit_number *number) {
    float progress = (float)(scene->now_seconds - number->seconds) / number_seconds;
    vec2s place;
    if (progress >= 1 || !rp_hud_place(canvas, camera, number->place, &place)) {
        return;
    }
    char amount[16] = "";
    if (number->amount > 0) {
        snprintf(amount, sizeof amount, "%.0f", fmaxf(number->amount, 1));
    }
    float pop = fmaxf(1 - 7 * progress, 0);
    rp_pen pen = {26 + 14 * pop, rp_faded(colour_of(number), 3 * (1 - progress)), RP_ALIGN_LEFT, 0};
    place.x += 28;
    place.y -= (number->outcome == RP_HIT_HURT ? 16.0F : -12.0F) + 70 * progress * (2 - progress);
    rp_title text;
    snprintf(text.text, sizeof text.text, "%s%s", word_for(number->outcome), amount);
    rp_canvas_text(canvas, place.x, place.y, pen, "%s", text.text);
    place.x += rp_canvas_measure(canvas, pen, text.text) + 5;
    pen.size = 13;
    rp_canvas_text(canvas, place.x, place.y + 3, pen, "%s",
                   rp_title_of_tag(rp_client_name(scene->client, number->zone)).text);
}

static void draw_dot(rp_canvas *canvas, float angle, float distance, float size, rp_colour colour) {
    rp_rectangle dot = {(canvas->width - size) / 2 + distance * sinf(angle),
                        (canvas->height - size) / 2 - distance * cosf(angle), size, size};
    rp_canvas_panel(canvas, dot, size / 2, colour);
}

static void draw_marker(rp_canvas *canvas, rp_colour colour) {
    for (int arm = 0; arm < 4; arm++) {
        for (int step = 0; step < 7; step++) {
            draw_dot(canvas, GLM_PI_2f * ((float)arm + 0.5F), 11 + 1.6F * (float)step, 3.4F,
                     colour);
        }
    }
}

// An arc on the side that the blow came from.
static void draw_hurt(rp_canvas *canvas, const rp_camera *camera, vec3s direction, float opacity) {
    if (direction.x == 0 && direction.z == 0) {
        return;
    }
    float angle = camera->yaw - atan2f(-direction.x, -direction.z);
    for (int step = -12; step <= 12; step++) {
        draw_dot(canvas, angle + 0.025F * (float)step, 130, 11 - 0.5F * fabsf((float)step),
                 rp_faded(rp_rgb(0xff3b30), opacity));
    }
}

void rp_hits_draw(const rp_hits *hits, rp_canvas *canvas, const rp_scene *scene,
                  const rp_camera *camera) {
    double now = scene->now_seconds;
    for (size_t index = 0; index < rp_at_most(hits->count, RP_HIT_NUMBERS); index++) {
        draw_number(canvas, scene, camera, &hits->numbers[index]);
    }
    if (now < hits->marker_until) {
        rp_colour colour = now < hits->kill_until ? rp_rgb(0xff3b30) : RP_INK;
        draw_marker(canvas, rp_faded(colour, (float)(hits->marker_until - now) / marker_seconds));
    }
    if (now < hits->hurt_until) {
        draw_hurt(canvas, camera, hits->hurt_direction, (float)(hits->hurt_until - now));
    }
}
