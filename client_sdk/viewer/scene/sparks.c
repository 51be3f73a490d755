#include "scene/sparks.h"

#include "scene/palette.h"

enum { BURST_STREAKS = 14, ORBITING_MOTES = 5 };

static const float burst_seconds = 0.55F;

static void add_spark(rp_sparks *sparks, const rp_scene *scene, rp_id name_id, rp_spark spark) {
    const char *name = rp_client_name(scene->client, name_id);
    spark.style = rp_palette_hash(name) >> 8;
    spark.colour = rp_palette_named(name);

    // It happened at some time since the last frame, which may be long ago.
    spark.start_seconds = scene->now_seconds - fminf(scene->frame_seconds, burst_seconds) / 2;
    if (sparks->count < RP_SPARKS) {
        sparks->sparks[sparks->count++] = spark;
    }
}

static void remove_sparks(rp_sparks *sparks, rp_spark_kind kind, uint32_t key) {
    for (size_t index = sparks->count; index-- > 0;) {
        if (sparks->sparks[index].kind == kind && sparks->sparks[index].key == key) {
            sparks->sparks[index] = sparks->sparks[--sparks->count];
        }
    }
}

static void hear_cue(rp_sparks *sparks, const rp_scene *scene, const rp_cue_event *cue) {
    rp_spark spark = {.key = cue->key, .target = cue->target, .place = rp_from_sdk(cue->place)};
    switch (cue->phase) {
    case RP_CUE_EXECUTED:
        spark.kind = cue->target != 0 ? RP_SPARK_BURST : RP_SPARK_PUFF;
        add_spark(sparks, scene, cue->tag, spark);
        break;
    case RP_CUE_ADDED:
    case RP_CUE_PRESENT:
        spark.kind = RP_SPARK_LASTING;
        add_spark(sparks, scene, cue->tag, spark);
        break;
    case RP_CUE_REMOVED:
        remove_sparks(sparks, RP_SPARK_LASTING, cue->key);
        break;
    case RP_CUE_REVOKED:
        remove_sparks(sparks, RP_SPARK_BURST, cue->key);
        break;
    }
}

static rp_id look_of(const rp_projectile_info *projectile) {
    return projectile->look != 0 ? projectile->look : projectile->ability;
}

void rp_sparks_hear(rp_sparks *sparks, const rp_scene *scene, const rp_event *event) {
    if (event->kind == RP_EVENT_CUE) {
        hear_cue(sparks, scene, &event->cue);
    } else if (event->kind == RP_EVENT_PROJECTILE && event->projectile.phase == RP_FLIGHT_HIT) {
        const rp_projectile_info *info = &event->projectile.info;
        rp_spark impact = {
            .kind = RP_SPARK_IMPACT, .key = info->id, .place = rp_from_sdk(info->position)};
        add_spark(sparks, scene, look_of(info), impact);
    } else if (event->kind == RP_EVENT_STRIKE && event->strike.info.form == RP_SHOWN_EXPLOSION) {
        const rp_strike_info *info = &event->strike.info;
        rp_spark blast = {.kind = RP_SPARK_BLAST,
                          .key = info->id,
                          .place = rp_from_sdk(info->from),
                          .radius = info->radius};
        add_spark(sparks, scene, info->look, blast);
    }
}

// Steps of the golden angle spread the streaks evenly, however many there are.
static void paint_burst(const rp_brush *with, const rp_spark *spark, float progress) {
    float spread = 1 - (1 - progress) * (1 - progress);
    rp_colour colour = rp_faded(spark->colour, 1.6F * (1 - progress));
    bool has_ring = spark->kind == RP_SPARK_BURST && spark->style % 2 == 0;
    rp_paint_glow(with, spark->place, 0.5F + 0.5F * spread, rp_faded(colour, 1 - 2 * progress));
    if (has_ring) {
        rp_paint_ring(with, spark->place, 0.6F + 0.9F * spread, colour);
    }
    for (uint32_t index = 0; index < BURST_STREAKS; index++) {
        float yaw = 2.39996F * (float)(index + spark->key % 64);
        float pitch = asinf(((float)index + 0.5F) / BURST_STREAKS * 1.4F - 0.4F);
        vec3s direction = rp_heading(yaw, has_ring ? pitch / 3 : pitch);
        float reach = 0.4F + spread * (0.7F + 0.25F * (float)(index % 3));
        vec3s head = rp_raised(rp_moved(spark->place, direction, reach), -0.3F * progress);
        rp_paint_streak(with, head, direction, 0.55F - 0.35F * progress, 0.05F, colour);
    }
}

static void paint_puff(const rp_brush *with, const rp_spark *spark, float progress) {
    rp_colour colour = rp_mixed(spark->colour, rp_rgb(0xfff0d8), 0.85F);
    rp_paint_cloud(with, spark->place, 0.2F + 0.4F * progress,
                   rp_faded(colour, 0.7F * (1 - progress)));
    rp_paint_glow(with, spark->place, 0.2F, rp_faded(colour, fmaxf(1 - 3 * progress, 0)));
}

// The ring stops where the damage does.
static void paint_blast(const rp_brush *with, const rp_spark *spark, float progress) {
    float radius = spark->radius * (1 - 0.6F * powf(1 - progress, 3));
    float opacity = 1.8F * (1 - progress);
    rp_colour colour = rp_faded(rp_mixed(spark->colour, rp_rgb(0xff8a1e), 0.85F), opacity);
    rp_paint_ring(with, rp_raised(spark->place, 0.1F), radius, rp_faded(spark->colour, opacity));
    for (uint32_t index = 0; index < BURST_STREAKS; index++) {
        vec3s direction = rp_heading(2.39996F * (float)(index + spark->key % 64),
                                     asinf(((float)index + 0.5F) / BURST_STREAKS));
        rp_paint_glow(with, rp_moved(spark->place, direction, 0.5F * radius), 0.35F * radius,
                      rp_mixed(colour, rp_faded(rp_rgb(0x30302e), colour.alpha), progress));
        rp_paint_streak(with, rp_moved(spark->place, direction, 1.1F * radius), direction,
                        0.4F * radius, 0.025F * radius, colour);
    }
    rp_paint_glow(with, rp_raised(spark->place, 0.2F * radius), 0.7F * radius,
                  rp_faded(colour, 1.2F - 2 * progress));
}

static void paint_aura(const rp_brush *with, const rp_spark *spark, const rp_actor_info *actor,
                       float age_seconds) {
    vec3s feet = rp_from_sdk(actor->position);
    rp_colour colour = rp_faded(spark->colour, 0.4F + 6 * age_seconds);
    float orbit = actor->radius * (1.6F + 0.2F * (float)(spark->style % 3));
    rp_paint_ring(with, rp_raised(feet, 0.06F), 1.2F * orbit, colour);
    for (uint32_t index = 0; index < ORBITING_MOTES; index++) {
        float share = (float)index / ORBITING_MOTES;
        float rise = spark->style % 2 == 0 ? fmodf(0.8F * age_seconds + 2 * share, 1) : 0.6F;
        vec3s outward = rp_heading(2 * GLM_PIf * share + 4 * age_seconds, 0);
        vec3s place = rp_moved(rp_raised(feet, rise * actor->height), outward, orbit);
        rp_paint_glow(with, place, 0.13F, rp_faded(colour, 4 * (1 - rise)));
    }
}

// The tail never reaches back past whoever threw it.
static void paint_projectile(const rp_brush *with, const rp_scene *scene,
                             const rp_projectile_info *projectile) {
    rp_colour colour = rp_palette_named(rp_client_name(scene->client, look_of(projectile)));
    vec3s place = rp_from_sdk(projectile->position);
    vec3s velocity = rp_from_sdk(projectile->velocity);
    float radius = fmaxf(projectile->radius, 0.08F);
    float tail = fminf(0.14F * glms_vec3_norm(velocity), 5);
    const rp_actor_info *owner = rp_scene_actor(scene, projectile->owner);
    if (owner != NULL) {
        vec3s muzzle = rp_from_sdk(owner->aim_origin);
        tail = fminf(tail, glms_vec3_distance(place, muzzle));
    }
    vec3s direction = glms_vec3_normalize(velocity);
    rp_paint_streak(with, place, direction, tail, 0.7F * radius, rp_faded(colour, 0.55F));
    rp_paint_streak(with, rp_moved(place, direction, radius), direction, tail / 2, radius, colour);
    rp_paint_glow(with, place, 2.4F * radius, colour);
}

void rp_sparks_draw(rp_sparks *sparks, const rp_scene *scene, const rp_brush *with) {
    for (size_t index = sparks->count; index-- > 0;) {
        rp_spark *spark = &sparks->sparks[index];
        float age_seconds = (float)(scene->now_seconds - spark->start_seconds);
        if (spark->kind == RP_SPARK_LASTING) {
            const rp_actor_info *target = rp_scene_actor(scene, spark->target);
            if (target != NULL && !target->is_stowed) {
                paint_aura(with, spark, target, age_seconds);
            }
        } else if (age_seconds < burst_seconds && spark->kind == RP_SPARK_BLAST) {
            paint_blast(with, spark, age_seconds / burst_seconds);
        } else if (age_seconds < burst_seconds && spark->kind == RP_SPARK_PUFF) {
            paint_puff(with, spark, age_seconds / burst_seconds);
        } else if (age_seconds < burst_seconds) {
            paint_burst(with, spark, age_seconds / burst_seconds);
        } else {
            *spark = sparks->sparks[--sparks->count];
        }
    }
    for (size_t index = 0; index < scene->projectile_count; index++) {
        paint_projectile(with, scene, &scene->projectiles[index]);
    }
}
