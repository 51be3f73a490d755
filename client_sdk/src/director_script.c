// Reads the director's scenes.
#include "src/director.h"

#include "content/read.h"
#include "src/client.h"

static const float radians_in_degree = RP_PI / 180;

static const char *const anchors[] = {"body", "other", "between", "projectile", "play", NULL};
static const char *const causes[] = {"while", "cue", "projectile"};

static float number(rp_art *art, const rp_datum *object, const char *key, float least, float most,
                    float fallback) {
    return rp_art_number(art, rp_datum_member(object, key), least, most, fallback);
}

static rp_vec3 point(rp_art *art, const rp_datum *object, const char *key, rp_vec3 fallback) {
    return rp_vec3_of(rp_art_vector(art, rp_datum_member(object, key), rp_vector_of(fallback)));
}

static rp_camera_anchor anchor(rp_art *art, const rp_datum *object, const char *key,
                               const rp_camera_scene *scene) {
    const rp_datum *word = rp_datum_member(object, key);
    rp_camera_anchor chosen = rp_art_choice(art, word, anchors, RP_ANCHOR_BODY);
    if (chosen == RP_ANCHOR_PROJECTILE && scene->cause != RP_SCENE_PROJECTILE) {
        rp_art_complain(art, word, "only a scene with \"projectile\" has one to film");
        return RP_ANCHOR_BODY;
    }
    return chosen;
}

static rp_camera_shot read_shot(rp_art *art, const rp_datum *datum, const rp_camera_scene *scene) {
    const rp_datum *object =
        rp_art_object(art, datum, "shot",
                      RP_WORDS("from", "at", "to", "seconds", "orbit", "subject", "look", "fov",
                               "roll", "blur", "mirror", "weight"));
    rp_camera_shot shot = {.has_look = rp_datum_member(object, "look") != NULL,
                           .has_end = rp_datum_member(object, "seconds") != NULL};
    shot.from = anchor(art, object, "from", scene);
    shot.subject = anchor(art, object, "subject", scene);
    shot.at = point(art, object, "at", (rp_vec3){0});
    shot.to = point(art, object, "to", shot.at);
    shot.look = point(art, object, "look", (rp_vec3){0});
    shot.has_mirror = rp_art_flag(art, rp_datum_member(object, "mirror"), false);
    shot.seconds = number(art, object, "seconds", 0.05F, 600, scene->seconds);
    shot.orbit = number(art, object, "orbit", -1440, 1440, 0) * radians_in_degree;
    shot.field_of_view = number(art, object, "fov", 2, 150, 0) * radians_in_degree;
    shot.roll = number(art, object, "roll", -180, 180, 0) * radians_in_degree;
    shot.blur = number(art, object, "blur", 0, 3, 0) / 100;
    shot.weight = number(art, object, "weight", 0.001F, 1000, 1);
    return shot;
}

// 0 if there is none, or after a problem.
static rp_id tag_named(const rp_client *client, rp_art *art, const rp_datum *datum) {
    const char *name = rp_art_text(art, datum, NULL);
    rp_id tag = name != NULL ? rp_client_find(client, RP_KIND_TAG, name) : 0;
    if (name != NULL && tag == 0) {
        rp_art_complain(art, datum, rp_client_error(client));
    }
    return tag;
}

static bool read_cause(rp_camera_scene *scene, const rp_client *client, rp_art *art,
                       const rp_datum *object) {
    const rp_datum *tag = NULL;
    uint32_t count = 0;
    for (rp_scene_cause cause = RP_SCENE_WHILE; cause <= RP_SCENE_PROJECTILE; cause++) {
        if (rp_datum_member(object, causes[cause]) != NULL) {
            tag = rp_datum_member(object, causes[cause]);
            scene->cause = cause;
            count++;
        }
    }
    if (count != 1) {
        rp_art_complain(art, object, "a scene needs one of \"while\", \"cue\" and \"projectile\"");
        return false;
    }
    scene->tag = tag_named(client, art, tag);
    return scene->tag != 0;
}

static void read_shots(rp_camera_scene *scene, rp_arena *arena, rp_art *art, const rp_datum *list) {
    scene->shots = RP_ARENA_NEW(arena, rp_camera_shot, RP_MAX_CAMERA_SHOTS);
    for (const rp_datum *entry = rp_datum_first(list); entry != NULL;
         entry = rp_datum_next(entry)) {
        if (scene->shot_count == RP_MAX_CAMERA_SHOTS) {
            rp_art_complain(art, entry, "a scene has at most 16 shots");
            return;
        }
        scene->shots[scene->shot_count++] = read_shot(art, entry, scene);
    }
}

static bool read_scene(rp_camera_scene *scene, rp_arena *arena, const rp_client *client,
                       rp_art *art, const rp_datum *datum) {
    const rp_datum *object =
        rp_art_object(art, datum, "scene",
                      RP_WORDS("while", "cue", "projectile", "seconds", "linger", "priority",
                               "blend", "back", "hides_hud", "faces", "turn_seconds", "shots"));
    const char *name = rp_datum_key(datum);
    *scene = (rp_camera_scene){.name = rp_arena_copy(arena, name, strlen(name)),
                               .occasion.ended_at = -INFINITY,
                               .last_take = RP_NO_TAKE};
    if (object == NULL || !read_cause(scene, client, art, object)) {
        return false;
    }
    scene->seconds = number(art, object, "seconds", 0.05F, 600, 1);
    scene->linger = number(art, object, "linger", 0, 60, 0);
    scene->blend = number(art, object, "blend", 0, 60, 0.3F);
    scene->back = number(art, object, "back", 0, 60, 0.3F);
    scene->faces = tag_named(client, art, rp_datum_member(object, "faces"));
    scene->turn_seconds = number(art, object, "turn_seconds", 0, 60, 0.3F);
    scene->priority = rp_art_whole(art, rp_datum_member(object, "priority"), 0, 100, 0);
    scene->hides_hud = rp_art_flag(art, rp_datum_member(object, "hides_hud"), false);
    read_shots(scene, arena, art, rp_art_list(art, rp_art_require(art, object, "shots")));
    return scene->shot_count > 0;
}

uint32_t rp_camera_scenes_read(rp_camera_scene **scenes, rp_arena *arena, const rp_client *client,
                               rp_art *art, const char *path) {
    const rp_datum *file = rp_art_object(art, rp_art_json(art, path), "file", NULL);
    *scenes = RP_ARENA_NEW(arena, rp_camera_scene, RP_MAX_CAMERA_SCENES);
    uint32_t count = 0;
    for (const rp_datum *entry = rp_datum_first(file); entry != NULL;
         entry = rp_datum_next(entry)) {
        if (count == RP_MAX_CAMERA_SCENES) {
            rp_art_complain(art, entry, "a file has at most 256 scenes");
            break;
        }
        if (strcmp(rp_datum_key(entry), "about") != 0) {
            count += read_scene(&(*scenes)[count], arena, client, art, entry);
        }
    }
    return count;
}
