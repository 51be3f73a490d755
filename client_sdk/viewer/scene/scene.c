#include "scene/scene.h"

void rp_scene_read(rp_scene *scene, const rp_client *client, double now_seconds) {
    scene->frame_seconds = scene->client == NULL ? 0 : (float)(now_seconds - scene->now_seconds);
    scene->now_seconds = now_seconds;
    scene->client = client;
    if (rp_client_match(client, &scene->match) != RP_OK) {
        scene->match = (rp_match_info){0};
    }
    size_t actors = rp_client_actors(client, scene->actors, RP_SCENE_ACTORS);
    size_t players = rp_client_players(client, scene->players, RP_SCENE_PLAYERS);
    size_t projectiles = rp_client_projectiles(client, scene->projectiles, RP_SCENE_PROJECTILES);
    scene->actor_count = rp_at_most(actors, RP_SCENE_ACTORS);
    scene->player_count = rp_at_most(players, RP_SCENE_PLAYERS);
    scene->projectile_count = rp_at_most(projectiles, RP_SCENE_PROJECTILES);
}

const rp_actor_info *rp_scene_own_body(const rp_scene *scene) {
    return scene->actor_count > 0 && scene->actors[0].is_own ? &scene->actors[0] : NULL;
}

const rp_actor_info *rp_scene_actor(const rp_scene *scene, rp_actor_id id) {
    for (size_t index = 0; index < scene->actor_count; index++) {
        if (scene->actors[index].id == id) {
            return &scene->actors[index];
        }
    }
    return NULL;
}

const rp_player_info *rp_scene_player(const rp_scene *scene, rp_player_id id) {
    for (size_t index = 0; index < scene->player_count; index++) {
        if (scene->players[index].id == id) {
            return &scene->players[index];
        }
    }
    return NULL;
}
