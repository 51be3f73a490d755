#include "hud/hud.h"

static const double remark_seconds = 3;
static const double idle_warning_seconds = 10;

bool rp_hud_place(const rp_canvas *canvas, const rp_camera *camera, vec3s point, vec2s *place) {
    if (!rp_camera_project(camera, point, place)) {
        return false;
    }
    *place = (vec2s){{place->x * canvas->width, place->y * canvas->height}};
    return true;
}

rp_title rp_hud_name_of(const rp_scene *scene, const rp_actor_info *actor) {
    if (actor == NULL) {
        return (rp_title){"someone"};
    }
    rp_title name = rp_title_of(rp_client_name(scene->client, actor->pawn));
    const rp_player_info *player = rp_scene_player(scene, actor->player);
    if (player != NULL) {
        snprintf(name.text, sizeof name.text, "%s", player->name);
    }
    return name;
}

static const char *denial_text(rp_denial_reason reason) {
    switch (reason) {
    case RP_DENIED_NOTHING_THERE:
        return "Nothing is in reach";
    case RP_DENIED_TOO_FAR:
        return "Too far";
    case RP_DENIED_OUT_OF_SIGHT:
        return "Out of sight";
    case RP_DENIED_TAKEN:
        return "Already taken";
    case RP_DENIED_NO_ROOM:
        return "No room";
    default:
        return "Not allowed";
    }
}

static void remark(rp_hud *hud, const rp_scene *scene, const char *start, const char *rest) {
    snprintf(hud->remark, sizeof hud->remark, "%s%s", start, rest);
    hud->remark_until = scene->now_seconds + remark_seconds;
}

void rp_hud_hear(rp_hud *hud, const rp_scene *scene, const rp_event *event) {
    rp_hits_hear(&hud->hits, scene, event);
    rp_chat_hear(&hud->chat, scene, event);
    rp_ability_bar_hear(&hud->refusal, scene, event);
    if (event->kind == RP_EVENT_IDLE_WARNING) {
        remark(hud, scene, "Move, or you will be dropped for being idle", "");
        hud->remark_until = scene->now_seconds + fmin(event->seconds_left, idle_warning_seconds);
    } else if (event->kind == RP_EVENT_KILL) {
        rp_feed_hear(&hud->feed, scene, &event->kill);
    } else if (event->kind == RP_EVENT_ACTOR_ENTERED && event->actor.is_own) {
        hud->feed.own_death = (rp_feed_line){0};
    } else if (event->kind == RP_EVENT_CONTROL && event->control.kind == RP_CONTROL_DENIED) {
        remark(hud, scene, denial_text(event->control.reason), "");
    } else if (event->kind == RP_EVENT_RELOAD && event->reload.phase == RP_RELOAD_DONE) {
        remark(hud, scene, "The game was reloaded", "");
    } else if (event->kind == RP_EVENT_MESSAGE_REFUSED) {
        remark(hud, scene, "Refused: ", event->message.bytes);
    } else if (event->kind == RP_EVENT_MESSAGE &&
               event->message.message == scene->match.choose_pawn &&
               event->message.sender == rp_client_player(scene->client)) {
        remark(hud, scene, "You spawn as: ", rp_title_of(event->message.bytes).text);
    }
}

static void draw_clock(rp_canvas *canvas, const rp_scene *scene) {
    const rp_player_info *own = rp_scene_player(scene, rp_client_player(scene->client));
    bool is_warm_up = scene->match.phase == RP_MATCH_WARM_UP;
    if (scene->match.phase != RP_MATCH_PLAYING && !is_warm_up) {
        return;
    }
    float middle = canvas->width / 2;
    rp_canvas_panel(canvas, (rp_rectangle){middle - 78, 12, 156, 54}, 9, RP_BACKING);
    float left = ceilf(scene->match.seconds_left);
    rp_pen large = {26, left <= 10 ? RP_INK_ALARM : RP_INK, RP_ALIGN_CENTRE, 0};
    if (isfinite(left)) {
        rp_canvas_text(canvas, middle, 31, large, "%.0f:%02.0f", floorf(left / 60),
                       fmodf(left, 60));
    } else {
        rp_canvas_text(canvas, middle, 31, large, "Match %u", scene->match.number);
    }
    rp_pen small = {13, RP_INK_DIM, RP_ALIGN_CENTRE, 148};
    if (is_warm_up || own == NULL) {
        rp_canvas_text(canvas, middle, 54, small, "%s", is_warm_up ? "Warm-up" : "Watching");
    } else {
        rp_canvas_text(canvas, middle, 54, small, "Score %u  ·  #%td of %zu", own->score,
                       own - scene->players + 1, scene->player_count);
    }
}

static void draw_notice(rp_canvas *canvas, const char *headline, const char *detail) {
    float middle = canvas->width / 2;
    float top = 0.24F * canvas->height;
    rp_canvas_panel(canvas, (rp_rectangle){middle - 260, top, 520, 88}, 12, RP_BACKING);
    rp_canvas_text(canvas, middle, top + 32, (rp_pen){28, RP_INK, RP_ALIGN_CENTRE, 490}, "%s",
                   headline);
    rp_canvas_text(canvas, middle, top + 64, (rp_pen){16, RP_INK_DIM, RP_ALIGN_CENTRE, 490}, "%s",
                   detail);
}

void rp_hints_draw(rp_canvas *canvas, float y, const rp_bindings *bindings, const rp_hint *hints,
                   size_t count) {
    float x = canvas->width / 2 + 10;
    for (const rp_hint *hint = hints; hint < hints + count; hint++) {
        x -= rp_canvas_hint_width(canvas, rp_bindings_command_label(bindings, hint->command).text,
                                  hint->deed) /
             2;
    }
    for (const rp_hint *hint = hints; hint < hints + count; hint++) {
        x = rp_canvas_hint(canvas, x, y, rp_bindings_command_label(bindings, hint->command).text,
                           hint->deed);
    }
}

static void draw_watching(rp_canvas *canvas, const rp_scene *scene, const rp_bindings *bindings) {
    const rp_player_info *followed = rp_scene_player(scene, scene->followed);
    float middle = canvas->width / 2;
    float top = canvas->height - 84;
    rp_canvas_panel(canvas, (rp_rectangle){middle - 260, top, 520, 66}, 9, RP_BACKING);
    const char *unfollowed = scene->player_count > 0 ? "Free camera" : "Waiting for players";
    rp_canvas_text(canvas, middle, top + 21, (rp_pen){20, RP_INK, RP_ALIGN_CENTRE, 500}, "%s%s",
                   followed != NULL ? "Following " : "",
                   followed != NULL ? followed->name : unfollowed);
    const rp_hint hints[] = {{RP_COMMAND_NEXT_PLAYER, "Next"},
                             {RP_COMMAND_FORWARD, "Fly"},
                             {RP_COMMAND_RISE, "Up"},
                             {RP_COMMAND_SINK, "Down"},
                             {RP_COMMAND_HURRY, "Fast"}};
    rp_hints_draw(canvas, top + 48, bindings, hints, SDL_arraysize(hints));
}

static void draw_respawn(const rp_hud *hud, rp_canvas *canvas, const rp_scene *scene) {
    char headline[RP_CANVAS_TEXT_BYTES] = "You died";
    if (hud->feed.own_death.has_killer) {
        snprintf(headline, sizeof headline, "Defeated by %s", hud->feed.own_death.killer.name);
    }
    char detail[RP_CANVAS_TEXT_BYTES] = "Waiting to respawn";
    float left = scene->match.respawn_seconds_left;
    if (left > 0 && isfinite(left)) {
        snprintf(detail, sizeof detail, "Respawning in %.0f s", ceilf(left));
    }
    draw_notice(canvas, headline, scene->mode.is_out ? "No lives left" : detail);
}

// Also shows how far a helper has got.
static void draw_downed(rp_canvas *canvas, const rp_scene *scene, const rp_actor_info *body) {
    rp_condition_info condition = {0};
    rp_client_condition(scene->client, body->id, &condition);
    char detail[RP_CANVAS_TEXT_BYTES] = "Waiting for help";
    if (condition.bleed_out_seconds > 0) {
        snprintf(detail, sizeof detail, "Bleeding out in %.0f s", condition.bleed_out_seconds);
    }
    draw_notice(canvas, "You are down", detail);
    for (size_t index = 0; index < scene->actor_count; index++) {
        rp_control_info helper;
        if (rp_client_control(scene->client, scene->actors[index].id, &helper) == RP_OK &&
            helper.held == body->id) {
            rp_rectangle bar = {canvas->width / 2 - 260, 0.24F * canvas->height + 94, 520, 14};
            rp_canvas_bar(canvas, bar, helper.progress, rp_rgb(0x2da44e));
        }
    }
}

static void draw_help(rp_canvas *canvas, const rp_bindings *bindings) {
    const rp_hint hints[] = {
        {RP_COMMAND_LOCK, "Lock on"}, {RP_COMMAND_SCORES, "Scores"}, {RP_COMMAND_MENU, "Menu"}};
    float middle = canvas->width / 2;
    rp_canvas_panel(canvas, (rp_rectangle){middle - 200, 122, 400, 60}, 9, RP_BACKING);
    rp_canvas_text(canvas, middle, 140, (rp_pen){19, RP_INK_GOLD, RP_ALIGN_CENTRE, 0},
                   "Click to play");
    rp_hints_draw(canvas, 165, bindings, hints, SDL_arraysize(hints));
}

// In lines of a fixed number of bytes, broken between words where there is room.
static void draw_error(rp_canvas *canvas, const char *text) {
    enum { LINE_BYTES = 90, LINE_HEIGHT = 24 };
    for (int top = 110; *text != '\0'; top += LINE_HEIGHT) {
        int length = (int)strnlen(text, LINE_BYTES);
        int cut = length;
        while (length == LINE_BYTES && cut > 0 && text[cut - 1] != ' ') {
            cut--;
        }
        length = cut > 0 ? cut : length;
        float left = canvas->width / 2 - 440;
        rp_canvas_panel(canvas, (rp_rectangle){left, (float)top, 880, LINE_HEIGHT}, 0, RP_BACKING);
        rp_canvas_text(canvas, left + 10, (float)top + LINE_HEIGHT / 2.0F,
                       (rp_pen){15, RP_INK_ALARM, RP_ALIGN_LEFT, 860}, "%.*s", length, text);
        text += length;
    }
}

static void draw_centre(const rp_hud *hud, rp_canvas *canvas, const rp_scene *scene,
                        const rp_camera *camera, const rp_bindings *bindings) {
    const rp_actor_info *body = rp_scene_own_body(scene);
    rp_match_phase phase = scene->match.phase;
    if (hud->wants_scores || phase == RP_MATCH_ENDED || phase == RP_MATCH_LOBBY ||
        phase == RP_MATCH_COUNTDOWN) {
        rp_scoreboard_draw(canvas, scene, bindings);
    } else if (rp_client_is_spectator(scene->client)) {
        draw_watching(canvas, scene, bindings);
    } else if (!hud->has_had_body) {
        draw_notice(canvas, "Joined", "Waiting for a body");
    } else if (body == NULL || body->is_dead) {
        draw_respawn(hud, canvas, scene);
    } else {
        rp_prompts_draw(canvas, scene, camera, bindings);
        if (!hud->hides_crosshair) {
            rp_crosshair_draw(canvas, scene, camera, body);
        }
        if (rp_scene_is_downed(scene, body)) {
            draw_downed(canvas, scene, body);
        }
        if (hud->is_mouse_free && bindings->device == RP_DEVICE_DESK) {
            draw_help(canvas, bindings);
        }
    }
}

static void draw_asides(const rp_hud *hud, rp_canvas *canvas, const rp_scene *scene) {
    if (scene->now_seconds < hud->remark_until) {
        rp_canvas_text(canvas, canvas->width / 2, 0.19F * canvas->height,
                       (rp_pen){20, RP_INK_GOLD, RP_ALIGN_CENTRE, 600}, "%s", hud->remark);
    }
    if (hud->overlay != NULL) {
        rp_legend_draw(canvas, hud->overlay, scene->client);
    }
    if (hud->control_error != NULL) {
        draw_error(canvas, hud->control_error);
    }
}

void rp_hud_draw(rp_hud *hud, rp_canvas *canvas, const rp_scene *scene, const rp_camera *camera,
                 const rp_bindings *bindings) {
    rp_playback_bar_draw(canvas, scene->client, bindings);
    if (rp_client_connection(scene->client) != RP_PLAYING) {
        return;
    }
    rp_nameplates_draw(canvas, scene, camera);
    rp_hits_draw(&hud->hits, canvas, scene, camera);
    const rp_actor_info *body = rp_scene_own_body(scene);
    hud->has_had_body |= body != NULL;
    if (body != NULL && !body->is_dead && !hud->is_under_menu) {
        rp_vitals_draw(hud, canvas, scene);
        rp_weapon_list_draw(canvas, scene);
        rp_ability_bar_draw(hud, canvas, scene, bindings);
    }
    rp_feed_draw(&hud->feed, canvas, scene);
    rp_chat_draw(&hud->chat, canvas, scene, hud->typing);
    if (!hud->is_under_menu) {
        draw_clock(canvas, scene);
        rp_mode_panel_draw(canvas, scene);
        draw_centre(hud, canvas, scene, camera, bindings);
    }
    draw_asides(hud, canvas, scene);
}

rp_grade rp_hud_grade(rp_hud *hud, const rp_scene *scene) {
    const rp_actor_info *body = rp_scene_own_body(scene);
    bool is_out = body != NULL ? body->is_dead || rp_scene_is_downed(scene, body)
                               : scene->match.respawn_seconds_left > 0;
    hud->greyness = glm_clamp_zo(hud->greyness + (is_out ? 2.0F : -4.0F) * scene->frame_seconds);
    float hurt = (float)fmax(hud->hits.hurt_until - scene->now_seconds, 0);
    if (body != NULL && body->max_health > 0 && !is_out) {
        hurt = fmaxf(hurt, 0.7F - 2.5F * body->health / body->max_health);
    }
    return (rp_grade){.saturation = -0.85F * hud->greyness,
                      .vignette = rp_faded(rp_rgb(0xb01010), 0.7F * hurt)};
}
