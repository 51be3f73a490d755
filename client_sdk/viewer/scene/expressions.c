#include "scene/expressions.h"

#include "stage/reading.h"

static const float blink_seconds = 0.2F;
static const float hurt_seconds = 0.3F;
static const float change_seconds = 0.12F;

void rp_expressions_read(rp_expressions *expressions, const rp_look *look, const rp_mesh *mesh,
                         const rp_art_model *model, rp_art *art, const rp_client *client) {
    static const char *const keys[RP_FIRST_TAG_EXPRESSION] = {"blink", "hurt", "dead"};
    *expressions = (rp_expressions){.count = RP_FIRST_TAG_EXPRESSION};
    for (size_t index = 0; index < RP_FIRST_TAG_EXPRESSION; index++) {
        rp_mesh_read_morph(mesh, model, art, rp_look_member(look, keys[index]),
                           expressions->weights[index]);
    }
    RP_EACH_DATUM(member, rp_look_by_tags(look, art, "tag_morphs")) {
        rp_id tag = rp_look_subject(art, client, RP_KIND_TAG, member);
        if (tag != 0) {
            expressions->tags[expressions->count] = tag;
            rp_mesh_read_weights(mesh, model, art, member,
                                 expressions->weights[expressions->count++]);
        }
    }
}

// Each actor has a pace of its own, of 3 to 5 seconds.
static float blink_of(rp_actor_id actor, double now_seconds) {
    double share = (double)(rp_actor_hash(actor) % 1024) / 1024;
    float since = (float)fmod(now_seconds + 5 * share, 3 + 2 * share);
    return glm_clamp_zo(1.5F - 3 * fabsf(since / blink_seconds - 0.5F));
}

static bool is_called_for(const rp_countenance *countenance, const rp_expressions *expressions,
                          size_t index, const rp_scene *scene, const rp_actor_info *actor) {
    if (index == RP_EXPRESSION_DEAD || actor->is_dead) {
        return index == RP_EXPRESSION_DEAD && actor->is_dead;
    }
    return index == RP_EXPRESSION_HURT
               ? scene->now_seconds < countenance->hurt_until_seconds
               : rp_client_has_tag(scene->client, actor->id, expressions->tags[index]);
}

void rp_countenance_update(rp_countenance *countenance, const rp_expressions *expressions,
                           const rp_scene *scene, const rp_actor_info *actor, bool is_hurt) {
    float step = scene->frame_seconds / change_seconds;
    if (countenance->actor != actor->id) {
        *countenance = (rp_countenance){.actor = actor->id};
        step = 1;
    }
    if (is_hurt) {
        countenance->hurt_until_seconds = scene->now_seconds + hurt_seconds;
    }
    for (size_t index = RP_EXPRESSION_HURT; index < expressions->count; index++) {
        float change = is_called_for(countenance, expressions, index, scene, actor) ? step : -step;
        countenance->strengths[index] = glm_clamp_zo(countenance->strengths[index] + change);
    }
    countenance->strengths[RP_EXPRESSION_BLINK] = blink_of(actor->id, scene->now_seconds);
}

static float weight_named(const rp_morph_weight *morphs, size_t count, const char *name) {
    for (size_t index = 0; index < count; index++) {
        if (morphs[index].weight != 0 && strcmp(morphs[index].name, name) == 0) {
            return morphs[index].weight;
        }
    }
    return 0;
}

// Lids that pain has narrowed must not also blink.
void rp_countenance_show(const rp_countenance *countenance, const rp_expressions *expressions,
                         const rp_mesh *mesh, const rp_morph_weight *face, size_t face_count,
                         float weights[RP_MESH_MORPHS]) {
    const float *strengths = countenance->strengths;
    float distress = fmaxf(strengths[RP_EXPRESSION_HURT], strengths[RP_EXPRESSION_DEAD]);
    for (size_t morph = 0; morph < mesh->morph_count; morph++) {
        float blinks = expressions->weights[RP_EXPRESSION_BLINK][morph];
        float lively = face_count > 0 ? weight_named(face, face_count, mesh->morphs[morph].name)
                                      : blinks * strengths[RP_EXPRESSION_BLINK];
        float weight = mesh->morphs[morph].weight + lively * (1 - blinks * distress);
        for (size_t index = RP_EXPRESSION_HURT; index < expressions->count; index++) {
            weight += strengths[index] * expressions->weights[index][morph];
        }
        weights[morph] = glm_clamp(weight, -1, 1);
    }
}
