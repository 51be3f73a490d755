// Chooses the scene and the take, and moves the camera from one to the next.
#include "src/director.h"

#include "base/display.h"
#include "src/client.h"

static const float patience_seconds = 0.25F;

typedef struct {
    rp_inner_director *director;
    rp_art *art;
    const char *path;
} reading;

static void read_scenes(void *subject) {
    const reading *work = subject;
    rp_inner_director *director = work->director;
    director->scene_count = rp_camera_scenes_read(&director->scenes, &director->arena,
                                                  director->client, work->art, work->path);
}

// It has a heap of its own, and uses the client and the art by their handles, as a frontend would.
rp_director *rp_director_create(const rp_client *client, rp_art *art, const char *path) {
    if (!RP_HAS_DISPLAY) {
        rp_entry_lack(RP_HANDLE_CLIENT, client, __func__);
        return NULL;
    }
    const rp_inner_client *inner = rp_inner_client_of(client);
    if (rp_object_status(inner) != RP_OK || rp_art_status(art) != RP_OK || path == NULL) {
        return NULL;
    }
    rp_director *handle = rp_object_create(
        RP_HANDLE_DIRECTOR, rp_heap_allocator(inner->object.heap), sizeof(rp_inner_director));
    rp_inner_director *director = rp_handle_find(RP_HANDLE_DIRECTOR, handle);
    if (director == NULL) {
        return NULL;
    }
    director->client = client;
    director->take = RP_NO_TAKE;
    if (!rp_heap_run(director->object.heap, read_scenes, &(reading){director, art, path}) ||
        rp_art_status(art) != RP_OK) {
        rp_director_destroy(handle);
        return NULL;
    }
    return handle;
}

static void release(void *object) {
    rp_inner_director *director = object;
    rp_arena_release(&director->arena);
    rp_free(director->actors.items);
    rp_free(director->projectiles.items);
}

void rp_director_destroy(rp_director *director) {
    rp_inner_director *inner = rp_object_close(RP_HANDLE_DIRECTOR, director);
    if (inner != NULL) {
        rp_object_destroy(inner, release);
    }
}

static void begin_move(rp_inner_director *director, float seconds) {
    director->move = (rp_camera_move){.start = director->shown,
                                      .feet = director->shown_feet,
                                      .began_at = director->now,
                                      .seconds = seconds};
    director->has_cut = seconds == 0;
}

static void begin_take(rp_inner_director *director, rp_take take, float blend_seconds) {
    if (take != RP_NO_TAKE) {
        director->scene->last_take = take;
    }
    if (take != RP_NO_TAKE || director->take != RP_NO_TAKE) {
        begin_move(director, take != RP_NO_TAKE ? blend_seconds : director->back_seconds);
    }
    director->take = take;
    director->take_began_at = director->now;
    director->clear_at = director->now;
}

static rp_film_set place_set(rp_inner_director *director, const rp_director_view *play) {
    size_t count = rp_client_actors(director->client, NULL, 0);
    RP_LIST_RESERVE(director->actors, count);
    rp_film_set set = {.client = director->client,
                       .actors = director->actors.items,
                       .actor_count =
                           rp_client_actors(director->client, director->actors.items, count),
                       .play = play};
    const rp_actor_info *body = set.actors;
    while (body->id != director->body) {
        body++;
    }
    rp_film_set_place(&set, body, &director->scene->occasion);
    // Whoever stands in for the other stays so, also after falling.
    director->scene->occasion.other = set.other;
    return set;
}

static rp_framed_take frame_take(const rp_inner_director *director, const rp_film_set *set) {
    return rp_take_frame(set, director->scene, director->take,
                         (float)(director->now - director->take_began_at));
}

// Cuts away from a take that is over, or has lost sight of its subject.
static void review_take(rp_inner_director *director, const rp_film_set *set) {
    const rp_camera_shot *shot = &director->scene->shots[director->take / 2];
    if (frame_take(director, set).score > 0) {
        director->clear_at = director->now;
    }
    bool is_blind = director->now - director->clear_at > patience_seconds;
    bool is_over = shot->has_end && director->now - director->take_began_at > shot->seconds;
    if (is_blind || is_over) {
        rp_take next = rp_take_choose(set, director->scene, director->take);
        if (is_blind || next != RP_NO_TAKE) {
            begin_take(director, next, 0);
        }
    }
}

// Where the camera is meant to be, were it not on its way there.
static rp_framed_take direct(rp_inner_director *director, const rp_director_view *play) {
    rp_framed_take in_play = {.viewpoint = {.eye = play->eye,
                                            .yaw = play->yaw,
                                            .pitch = play->pitch,
                                            .roll = play->roll,
                                            .field_of_view = play->field_of_view,
                                            .keeps_aim = true}};
    rp_camera_scene *scene = rp_director_wanted_scene(director);
    bool is_new = scene != director->scene;
    director->scene = scene;
    if (scene == NULL) {
        begin_take(director, RP_NO_TAKE, 0);
        return in_play;
    }
    rp_film_set set = place_set(director, play);
    if (is_new || director->take == RP_NO_TAKE) {
        begin_take(director, rp_take_choose(&set, scene, RP_NO_TAKE), scene->blend);
    } else {
        review_take(director, &set);
    }
    if (director->take == RP_NO_TAKE) {
        return in_play;
    }
    director->back_seconds = scene->back;
    return frame_take(director, &set);
}

static float between(float from, float to, float share) {
    return from + (to - from) * share;
}

// The way round is that of the last frame, so that it cannot flip when the ends lie opposite.
static float turned(float from, float to, float share, float *turn) {
    *turn += remainderf(to - from - *turn, 2 * RP_PI);
    return from + *turn * share;
}

// Around the body rather than through it.
static rp_vec3 swing(rp_camera_move *move, rp_vec3 feet, rp_vec3 end, float share) {
    rp_vec3 first = rp_vec3_subtract(rp_vec3_of(move->start.eye), move->feet);
    rp_vec3 last = rp_vec3_subtract(end, feet);
    float angle = turned(atan2f(first.x, first.z), atan2f(last.x, last.z), share, &move->swing);
    float radius = between(hypotf(first.x, first.z), hypotf(last.x, last.z), share);
    return rp_vec3_add(feet, (rp_vec3){radius * sinf(angle), between(first.y, last.y, share),
                                       radius * cosf(angle)});
}

static rp_director_view blend(rp_inner_director *director, const rp_framed_take *end,
                              const rp_actor_info *body) {
    rp_camera_move *move = &director->move;
    rp_director_view shown = end->viewpoint;
    float seconds = (float)(director->now - move->began_at);
    if (seconds >= move->seconds) {
        return shown;
    }
    float part = seconds / move->seconds;
    float share = part * part * (3 - 2 * part);
    const rp_director_view *start = &move->start;
    rp_vec3 eye = swing(move, rp_vec3_of(body->position), rp_vec3_of(shown.eye), share);
    shown.eye = rp_vector_of(rp_eye_reach(director->client, rp_vec3_of(body->aim_origin), eye));
    shown.keeps_aim = shown.keeps_aim && start->keeps_aim;
    if (!shown.keeps_aim) {
        shown.yaw = turned(start->yaw, shown.yaw, share, &move->turn);
        shown.pitch = between(start->pitch, shown.pitch, share);
    } else {
        shown.eye = end->viewpoint.eye;
    }
    shown.roll = between(start->roll, shown.roll, share);
    shown.field_of_view = between(start->field_of_view, shown.field_of_view, share);
    shown.blur = between(start->blur, shown.blur, share);
    shown.focus_metres = shown.scene != NULL ? shown.focus_metres : start->focus_metres;
    return shown;
}

static bool is_sound(const rp_director_view *view) {
    return isfinite(view->eye.x + view->eye.y + view->eye.z + view->yaw + view->pitch + view->roll +
                    view->field_of_view);
}

rp_result rp_inner_director_update(rp_inner_director *director, rp_actor_id body,
                                   float frame_seconds, const rp_director_view *play,
                                   rp_director_view *shown) {
    rp_result status =
        rp_object_status(director != NULL ? rp_inner_client_of(director->client) : NULL);
    if (director == NULL || status != RP_OK) {
        return status;
    }
    if (play == NULL || shown == NULL || !is_sound(play) ||
        !(frame_seconds >= 0 && isfinite(frame_seconds))) {
        return rp_client_refuse(director->client, "rp_director_update", RP_ERROR_ARGUMENT,
                                "an argument is NULL, negative or not finite");
    }
    rp_actor_info actor = {0};
    bool has_body = body != 0 && rp_client_actor(director->client, body, &actor) == RP_OK;
    director->now += frame_seconds;
    director->has_cut = false;
    if (actor.id != director->body || !has_body) {
        rp_director_forget(director);
        director->body = actor.id;
        director->back_seconds = 0;
        director->move.seconds = 0;
        director->shown = *play;
        director->shown_feet = rp_vec3_of(actor.position);
    }
    if (has_body) {
        rp_director_watch(director);
    }
    rp_framed_take end = direct(director, play);
    director->shown = blend(director, &end, &actor);
    director->shown.has_cut = director->has_cut;
    director->shown_feet = rp_vec3_of(actor.position);
    rp_director_view given = *play; // which may be `shown` itself
    *shown = director->shown;
    rp_director_turn(director, &actor, frame_seconds, &given, shown);
    return RP_OK;
}
