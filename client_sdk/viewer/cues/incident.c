#include "cues/incident.h"

#include <string.h>
#include <strings.h>

enum { MOST_BONES = 1024 };

static const float plain_radius = 0.4F;
static const float least_radius = 0.08F;
static const float clearance_metres = 0.06F;
static const float ground_search_metres = 2;

static vec3s direction_or_up(vec3s vector) {
    return glms_vec3_norm2(vector) > 1e-8F ? glms_vec3_normalize(vector) : rp_xyz(0, 1, 0);
}

static rp_incident on_actor(const rp_scene *scene, rp_actor_id target_id, rp_actor_id source_id,
                            vec3s place) {
    rp_incident incident = {.target = target_id,
                            .source = source_id,
                            .contact = target_id != 0 ? RP_ON_BODY : RP_ON_LEVEL,
                            .place = place,
                            .start = place,
                            .direction = rp_xyz(0, 1, 0),
                            .radius = plain_radius};
    const rp_actor_info *target = rp_scene_actor(scene, target_id);
    const rp_actor_info *source = rp_scene_actor(scene, source_id);
    if (target != NULL) {
        incident.radius = target->radius;
        incident.direction = rp_heading(target->facing, 0);
    }
    if (source != NULL && source != target) {
        incident.start = rp_actor_middle(source);
        incident.direction = direction_or_up(glms_vec3_sub(place, incident.start));
    }
    return incident;
}

rp_incident rp_incident_of_cue(const rp_scene *scene, const rp_cue_event *cue) {
    rp_incident incident = on_actor(scene, cue->target, cue->source, rp_from_sdk(cue->place));
    incident.subject = RP_INCIDENT_CUE;
    incident.key = cue->key;
    incident.tag = cue->tag;
    incident.fallback = cue->target != 0 ? "cue" : "surface";
    return incident;
}

rp_incident rp_incident_of_notify(const rp_scene *scene, const rp_notify_event *notify) {
    const rp_actor_info *actor = rp_scene_actor(scene, notify->actor);
    rp_incident incident = on_actor(scene, notify->actor, notify->actor,
                                    actor != NULL ? rp_actor_middle(actor) : glms_vec3_zero());
    incident.tag = actor != NULL ? notify->tag : 0;
    return incident;
}

rp_incident rp_incident_of_hit(const rp_scene *scene, const rp_hit_event *hit) {
    rp_incident incident = on_actor(scene, hit->victim, hit->attacker, rp_from_sdk(hit->place));
    incident.contact = RP_ON_BODY;
    incident.direction = direction_or_up(rp_from_sdk(hit->direction));
    return incident;
}

static void take_normal(rp_incident *incident, rp_vector normal) {
    incident->has_normal = glms_vec3_norm2(rp_from_sdk(normal)) > 0;
    if (incident->has_normal) {
        incident->direction = glms_vec3_normalize(rp_from_sdk(normal));
    }
}

static void take_flight(rp_incident *incident, const rp_projectile_info *info) {
    incident->place = rp_from_sdk(info->position);
    incident->velocity = rp_from_sdk(info->velocity);
    incident->direction = direction_or_up(incident->velocity);
}

rp_incident rp_incident_of_projectile(const rp_projectile_event *event) {
    const rp_projectile_info *info = &event->info;
    rp_incident incident = {.subject = RP_INCIDENT_PROJECTILE,
                            .key = info->id,
                            .tag = info->look,
                            .fallback = "projectile",
                            .target = event->victim,
                            .source = info->owner,
                            .start = rp_from_sdk(info->position),
                            .radius = fmaxf(info->radius, least_radius)};
    take_flight(&incident, info);
    if (event->phase == RP_FLIGHT_HIT) {
        incident.contact = event->victim != 0 ? RP_ON_BODY : RP_ON_LEVEL;
        take_normal(&incident, event->normal);
    }
    return incident;
}

static float alignment_of(const rp_strike_info *strike, rp_vector muzzle) {
    vec3s from = rp_from_sdk(strike->from);
    return glms_vec3_dot(direction_or_up(glms_vec3_sub(rp_from_sdk(muzzle), from)),
                         direction_or_up(glms_vec3_sub(rp_from_sdk(strike->to), from)));
}

// A line does not tell its hand. It goes to the one that points its way, or else to each in turn.
static bool suits_left_hand(const rp_strike_info *strike, rp_vector right, rp_vector left) {
    const float clear_lead = 0.2F;
    float lead = alignment_of(strike, left) - alignment_of(strike, right);
    return fabsf(lead) > clear_lead ? lead > 0 : strike->id % 2 == 0;
}

// A weapon's line that starts at its bearer's aim is drawn from the muzzle.
static vec3s start_of(const rp_scene *scene, const rp_strike_info *strike) {
    const rp_actor_info *owner = rp_scene_actor(scene, strike->owner);
    vec3s from = rp_from_sdk(strike->from);
    if (owner == NULL || strike->ability != 0 ||
        glms_vec3_distance(from, rp_from_sdk(owner->aim_origin)) > owner->radius) {
        return from;
    }
    rp_vector right;
    rp_vector left;
    bool has_right = rp_client_muzzle(scene->client, owner->id, RP_HAND_RIGHT, &right) == RP_OK;
    bool has_left = rp_client_muzzle(scene->client, owner->id, RP_HAND_LEFT, &left) == RP_OK;
    if (has_left && (!has_right || suits_left_hand(strike, right, left))) {
        return rp_from_sdk(left);
    }
    return has_right ? rp_from_sdk(right) : from;
}

rp_incident rp_incident_of_strike(const rp_scene *scene, const rp_strike_info *strike) {
    static const char *const forms[] = {"tracer", "explosion", "beam", "zone"};
    rp_incident incident = {.subject = RP_INCIDENT_STRIKE,
                            .key = strike->id,
                            .tag = strike->look,
                            .fallback = strike->form <= RP_SHOWN_ZONE ? forms[strike->form] : NULL,
                            .source = strike->owner,
                            .place = rp_from_sdk(strike->to),
                            .start = rp_from_sdk(strike->from),
                            .direction = rp_xyz(0, 1, 0),
                            .radius = fmaxf(strike->radius, least_radius)};
    if (strike->form == RP_SHOWN_TRACER || strike->form == RP_SHOWN_BEAM) {
        incident.start = start_of(scene, strike);
        incident.direction = direction_or_up(glms_vec3_sub(incident.place, incident.start));
        incident.contact = strike->ending == RP_ENDS_AT_LEVEL  ? RP_ON_LEVEL
                           : strike->ending == RP_ENDS_AT_BODY ? RP_ON_BODY
                                                               : RP_ON_ANY;
        take_normal(&incident, strike->normal);
    }
    return incident;
}

static const rp_actor_info *visible_actor(const rp_scene *scene, rp_actor_id id) {
    const rp_actor_info *actor = rp_scene_actor(scene, id);
    return actor != NULL && !actor->is_stowed ? actor : NULL;
}

static bool follow_actor(rp_incident *incident, const rp_scene *scene) {
    const rp_actor_info *actor = visible_actor(scene, incident->target);
    if (actor != NULL) {
        const rp_actor_info *source = rp_scene_actor(scene, incident->source);
        incident->place = rp_actor_middle(actor);
        incident->start = source != NULL ? rp_actor_middle(source) : incident->place;
        incident->velocity = rp_from_sdk(actor->velocity);
        incident->direction = rp_heading(actor->facing, 0);
    }
    return actor != NULL || incident->target == 0;
}

static bool follow_projectile(rp_incident *incident, const rp_scene *scene) {
    for (size_t index = 0; index < scene->projectile_count; index++) {
        if (scene->projectiles[index].id == incident->key) {
            take_flight(incident, &scene->projectiles[index]);
            return true;
        }
    }
    return false;
}

static bool follow_strike(rp_incident *incident, const rp_scene *scene) {
    for (size_t index = 0; index < scene->strike_count; index++) {
        if (scene->strikes[index].id == incident->key) {
            *incident = rp_incident_of_strike(scene, &scene->strikes[index]);
            return true;
        }
    }
    return false;
}

bool rp_incident_follow(rp_incident *incident, const rp_scene *scene) {
    switch (incident->subject) {
    case RP_INCIDENT_CUE:
        return follow_actor(incident, scene);
    case RP_INCIDENT_PROJECTILE:
        return follow_projectile(incident, scene);
    case RP_INCIDENT_STRIKE:
        return follow_strike(incident, scene);
    default:
        return true;
    }
}

bool rp_find_ground(const rp_scene *scene, float metres, vec3s *point, vec3s *normal) {
    vec3s from = rp_raised(*point, clearance_metres);
    vec3s to = rp_raised(*point, -metres);
    float share = rp_client_trace(scene->client, rp_to_sdk(from), rp_to_sdk(to), 0);
    if (share < 1) {
        *point = glms_vec3_lerp(from, to, share);
        *normal = rp_xyz(0, 1, 0);
    }
    return share < 1;
}

// From the bone's space to the actor's. The name may be a role's.
static bool find_bone(const rp_client *client, const rp_actor_info *actor, const char *name,
                      mat4s *matrix) {
    rp_bone_info bones[MOST_BONES];
    rp_matrix4 pose[MOST_BONES];
    if (actor->rig == 0) {
        return false;
    }
    size_t count = rp_client_bones(client, actor->rig, bones, MOST_BONES);
    for (size_t index = 0; index < rp_at_most(count, MOST_BONES); index++) {
        if (strcasecmp(bones[index].name, name) == 0 || strcasecmp(bones[index].role, name) == 0) {
            bool is_posed = rp_client_model_pose(client, actor->id, pose, index + 1) > index;
            if (is_posed) {
                memcpy(matrix->raw, pose[index].values, sizeof pose[index].values);
            }
            return is_posed;
        }
    }
    return false;
}

// False if it names a bone that the actor lacks. The point is then where it would be without.
static bool locate_on_actor(const rp_client *client, const rp_actor_info *actor, rp_cue_site at,
                            const rp_attachment *mount, vec3s *point) {
    float height = at == RP_AT_FEET  ? clearance_metres
                   : at == RP_AT_TOP ? actor->height
                                     : actor->height / 2;
    mat4s matrix = glms_translate_make(rp_xyz(0, height, 0));
    bool is_found = mount->bone[0] == '\0' || find_bone(client, actor, mount->bone, &matrix);
    *point = glms_vec3_add(rp_from_sdk(actor->position),
                           rp_turned(actor->rotation, glms_mat4_mulv3(matrix, mount->offset, 1)));
    return is_found;
}

static vec3s locate_in_world(const rp_incident *incident, rp_cue_site at, const rp_scene *scene) {
    vec3s point = at == RP_AT_START ? incident->start : incident->place;
    vec3s normal =
        incident->has_normal && at != RP_AT_START ? incident->direction : glms_vec3_zero();
    if (at == RP_AT_GROUND) {
        rp_find_ground(scene, fmaxf(incident->radius, ground_search_metres), &point, &normal);
    }
    return rp_moved(point, normal, clearance_metres);
}

bool rp_incident_locate(const rp_incident *incident, const rp_element *element,
                        const rp_scene *scene, vec3s points[2]) {
    const rp_attachment *mounts = element->mounts;
    if (element->at < RP_AT_FEET && mounts[0].bone[0] == '\0') {
        vec3s point = locate_in_world(incident, element->at, scene);
        points[0] = glms_vec3_add(point, mounts[0].offset);
        points[1] = element->has_edge ? glms_vec3_add(point, mounts[1].offset) : points[0];
        return true;
    }
    const rp_actor_info *actor =
        visible_actor(scene, incident->target != 0 ? incident->target : incident->source);
    if (actor == NULL) {
        return false;
    }
    bool has_bone = locate_on_actor(scene->client, actor, element->at, &mounts[0], &points[0]);
    points[1] = points[0];
    if (!element->has_edge) {
        return true;
    }
    rp_attachment edge = mounts[1];
    if (edge.bone[0] == '\0') {
        memcpy(edge.bone, mounts[0].bone, sizeof edge.bone);
    }
    return has_bone && locate_on_actor(scene->client, actor, element->at, &edge, &points[1]);
}
