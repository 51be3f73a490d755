// Follows which of the director's scenes hold.
#include "src/client.h"
#include "src/director.h"

static void begin(rp_camera_scene *scene, double now, uint32_t key, rp_actor_id other) {
    scene->occasion =
        (rp_scene_occasion){.holds = true, .began_at = now, .key = key, .other = other};
}

static void end(rp_camera_scene *scene, double ended_at) {
    scene->occasion.holds = false;
    scene->occasion.ended_at = ended_at;
}

static void follow(rp_scene_occasion *occasion, const rp_projectile_info *projectile) {
    occasion->projectile = rp_vec3_of(projectile->position);
    if (rp_vec3_length(rp_vec3_of(projectile->velocity)) > 0) {
        occasion->flight = rp_vec3_of(projectile->velocity);
    }
}

static void hear_cue(const rp_inner_director *director, rp_camera_scene *scene,
                     const rp_cue_event *cue) {
    bool is_ours = cue->target == director->body || cue->source == director->body;
    if (cue->phase == RP_CUE_REVOKED && cue->key == scene->occasion.key) {
        end(scene, -INFINITY);
    } else if (cue->phase == RP_CUE_EXECUTED && is_ours &&
               rp_client_tag_matches(director->client, cue->tag, scene->tag)) {
        begin(scene, director->now, cue->key,
              cue->target == director->body ? cue->source : cue->target);
    }
}

static void hear_projectile(const rp_inner_director *director, rp_camera_scene *scene,
                            const rp_projectile_event *event) {
    const rp_projectile_info *info = &event->info;
    if (event->phase == RP_FLIGHT_LAUNCHED && info->owner == director->body &&
        !scene->occasion.holds && rp_client_tag_matches(director->client, info->look, scene->tag)) {
        begin(scene, director->now, info->id, info->target);
    }
    if (!scene->occasion.holds || info->id != scene->occasion.key) {
        return;
    }
    follow(&scene->occasion, info);
    scene->occasion.other = event->victim != 0 ? event->victim : scene->occasion.other;
    if (event->phase != RP_FLIGHT_LAUNCHED && event->phase != RP_FLIGHT_GLANCED) {
        end(scene, event->phase == RP_FLIGHT_REVOKED ? -INFINITY : director->now);
    }
}

void rp_inner_director_hear(rp_inner_director *director, const rp_event *event) {
    if (director == NULL || event == NULL || director->body == 0) {
        return;
    }
    for (uint32_t index = 0; index < director->scene_count; index++) {
        rp_camera_scene *scene = &director->scenes[index];
        if (event->kind == RP_EVENT_CUE && scene->cause == RP_SCENE_CUE) {
            hear_cue(director, scene, &event->cue);
        } else if (event->kind == RP_EVENT_PROJECTILE && scene->cause == RP_SCENE_PROJECTILE) {
            hear_projectile(director, scene, &event->projectile);
        }
        if (event->kind == RP_EVENT_CUE) {
            rp_director_hear_turn(director, scene, &event->cue);
        }
    }
}

// False if it is gone.
static bool track_projectile(rp_inner_director *director, rp_scene_occasion *occasion) {
    size_t count = rp_client_projectiles(director->client, NULL, 0);
    RP_LIST_RESERVE(director->projectiles, count + 1);
    rp_client_projectiles(director->client, director->projectiles.items, count);
    for (size_t index = 0; index < count; index++) {
        if (director->projectiles.items[index].id == occasion->key) {
            follow(occasion, &director->projectiles.items[index]);
            return true;
        }
    }
    return false;
}

static rp_actor_id lock_of(const rp_inner_director *director) {
    rp_targeting_info targeting;
    bool is_known = director->body == rp_client_body(director->client) &&
                    rp_client_targeting(director->client, &targeting) == RP_OK;
    return is_known ? targeting.lock : 0;
}

static void watch_tag(const rp_inner_director *director, rp_camera_scene *scene) {
    bool has_tag = rp_client_has_tag(director->client, director->body, scene->tag);
    if (has_tag && !scene->occasion.holds) {
        begin(scene, director->now, 0, 0);
    } else if (!has_tag && scene->occasion.holds) {
        end(scene, director->now);
    }
    scene->occasion.other = has_tag ? lock_of(director) : scene->occasion.other;
}

void rp_director_watch(rp_inner_director *director) {
    for (uint32_t index = 0; index < director->scene_count; index++) {
        rp_camera_scene *scene = &director->scenes[index];
        rp_scene_occasion *occasion = &scene->occasion;
        if (scene->cause == RP_SCENE_WHILE) {
            watch_tag(director, scene);
        } else if (occasion->holds && scene->cause == RP_SCENE_CUE &&
                   director->now >= occasion->began_at + scene->seconds) {
            end(scene, occasion->began_at + scene->seconds);
        } else if (occasion->holds && scene->cause == RP_SCENE_PROJECTILE &&
                   !track_projectile(director, occasion)) {
            end(scene, director->now);
        }
    }
}

void rp_director_forget(rp_inner_director *director) {
    director->turn.actor = 0;
    for (uint32_t index = 0; index < director->scene_count; index++) {
        end(&director->scenes[index], -INFINITY);
    }
}

static bool outranks(const rp_camera_scene *scene, const rp_camera_scene *other) {
    return scene->priority != other->priority ? scene->priority > other->priority
                                              : scene->occasion.began_at > other->occasion.began_at;
}

rp_camera_scene *rp_director_wanted_scene(const rp_inner_director *director) {
    rp_camera_scene *playing = director->scene;
    bool lingers = playing != NULL && !playing->occasion.holds &&
                   director->now < playing->occasion.ended_at + playing->linger;
    rp_camera_scene *best = NULL;
    for (uint32_t index = 0; index < director->scene_count; index++) {
        rp_camera_scene *scene = &director->scenes[index];
        best = scene->occasion.holds && (best == NULL || outranks(scene, best)) ? scene : best;
    }
    bool is_new = lingers && best != NULL && best->occasion.began_at > playing->occasion.began_at;
    return lingers && !is_new ? playing : best;
}
