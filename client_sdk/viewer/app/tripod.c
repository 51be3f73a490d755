#include "app/tripod.h"

#include "scene/say.h"

#include <stdlib.h>
#include <string.h>

static const float most_metres = 100000;

static bool take_point(const char **text, char ending, vec3s *point) {
    for (size_t axis = 0; axis < 3; axis++) {
        char *end;
        point->raw[axis] = strtof(*text, &end);
        if (end == *text || *end != (axis < 2 ? ',' : ending) ||
            !(fabsf(point->raw[axis]) <= most_metres)) {
            return false;
        }
        *text = end + 1;
    }
    return true;
}

bool rp_tripod_parse(rp_tripod *tripod, const char *text) {
    static const char prefix[] = "body:";
    tripod->follows_body = strncmp(text, prefix, strlen(prefix)) == 0;
    const char *rest = text + (tripod->follows_body ? strlen(prefix) : 0);
    tripod->is_set =
        take_point(&rest, ':', &tripod->eye) && take_point(&rest, '\0', &tripod->target) &&
        hypotf(tripod->eye.x - tripod->target.x, tripod->eye.z - tripod->target.z) > 0.001F;
    return tripod->is_set ||
           rp_say_failure("--camera needs two points that are not in one upright line, such as "
                          "0,5,-20:0,1,0, not \"%s\"",
                          text);
}

static vec3s in_world(const rp_actor_info *body, vec3s point) {
    return body == NULL
               ? point
               : glms_vec3_add(rp_from_sdk(body->position), rp_turned(body->rotation, point));
}

rp_camera rp_tripod_hold(const rp_tripod *tripod, const rp_camera *camera, const rp_scene *scene,
                         float aspect) {
    rp_camera held = *camera;
    if (!tripod->is_set) {
        return held;
    }
    const rp_actor_info *body = tripod->follows_body ? rp_scene_watched_body(scene) : NULL;
    vec3s eye = in_world(body, tripod->eye);
    rp_lens lens = rp_lens_at(eye, glms_vec3_sub(in_world(body, tripod->target), eye),
                              rp_xyz(0, 1, 0), camera->field_of_view, aspect);
    rp_camera_take_lens(&held, &lens);
    return held;
}
