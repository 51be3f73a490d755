// Finds the sphere that holds a pawn's hit boxes, so that a strike outside it needs no pose.
#include "combat/hit_box_figure.h"

enum { SAMPLES_IN_SECOND = 20, MOST_SAMPLES = 200 };

// For what no single clip shows: blends, layers, transitions and feet on uneven ground.
static const float allowance = 1.25F;

// Far from the origin, places are rounded to half a millimetre.
static const float rounding_metres = 0.002F;

static const float mark_metres = 100;

// Each sample of a clip is shaped for the next of these aims, as yaw and pitch in quarter turns,
// and for a mark along the one after.
static const float aims[][2] = {{0, 0}, {0, 1}, {1, 0}, {0, -1}, {-1, 0}};

static float reach_of(const rp_hit_boxes *boxes, const rp_matrix *bones) {
    rp_vec3 centre = {0, boxes->centre_height, 0};
    rp_placed_box placed[RP_MAX_HIT_BOXES];
    rp_hit_boxes_place(boxes, &(rp_figure){0}, bones, placed);
    float reach = boxes->centre_height;
    for (uint32_t index = 0; index < boxes->count; index++) {
        const rp_hit_box *box = &boxes->items[index];
        bool swivels = box->mount == RP_MOUNT_YAW || box->mount == RP_MOUNT_AIM;
        rp_vec3 pivot = swivels ? box->pivot : centre;
        pivot.y = box->mount == RP_MOUNT_YAW ? centre.y : pivot.y;
        float swing = rp_hit_box_reach(box, &placed[index], pivot);
        float own = rp_vec3_distance(centre, pivot) + swing;
        reach = rp_max(reach, box->mount == RP_MOUNT_BONE ? own * allowance : own);
    }
    return reach + rounding_metres;
}

typedef struct {
    const rp_hit_boxes *boxes;
    const rp_rig *rig;
    rp_pose *pose;
    rp_matrix *bones;
} fitting;

static float reach_of_pose(const fitting *self, uint32_t sample) {
    const rp_surroundings flat = {0};
    const float *aim = aims[sample % RP_COUNT_OF(aims)];
    const float *mark = aims[(sample + 1) % RP_COUNT_OF(aims)];
    rp_stance stance = {.aim_yaw = aim[0] * RP_PI / 2,
                        .aim_pitch = aim[1] * RP_PI / 2,
                        .way_to_mark = rp_vec3_scale(
                            rp_vec3_facing(mark[0] * RP_PI / 2, mark[1] * RP_PI / 2), mark_metres),
                        .ground = {&flat, rp_trace_ground}};
    for (uint32_t bit = 0; bit < RP_MAX_SWITCHES; bit++) {
        stance.switches[bit] = (float)(sample % 2);
    }
    rp_control_shape(self->rig->control, self->rig, &stance, self->pose, self->bones);
    return reach_of(self->boxes, self->bones);
}

static float reach_of_clip(const fitting *self, const rp_clip *clip) {
    const uint32_t least = 2 * RP_COUNT_OF(aims);
    uint32_t count =
        rp_min_u32(least + (uint32_t)(clip->seconds * SAMPLES_IN_SECOND), MOST_SAMPLES);
    float reach = 0;
    for (uint32_t sample = 0; sample <= count; sample++) {
        rp_clip_sample(self->pose, self->rig, clip, clip->seconds * (float)sample / (float)count);
        reach = rp_max(reach, reach_of_pose(self, sample));
    }
    return reach;
}

static const float *measure_gaits(rp_game *game, const rp_rig *rig, const float *clip_reaches) {
    float *reaches = RP_ARENA_NEW(&game->arena, float, rig->pack_count);
    for (uint32_t pack = 0; pack < rig->pack_count; pack++) {
        rp_ids gait = rig->packs[pack].gait;
        for (uint32_t index = 0; index < gait.count; index++) {
            reaches[pack] = rp_max(reaches[pack], clip_reaches[gait.items[index]]);
        }
    }
    return reaches;
}

static void measure_rig(rp_hit_boxes *boxes, rp_game *game, const rp_rig *rig) {
    const rp_skeleton *skeleton = &rig->model->skeleton;
    rp_arena scratch = {0};
    fitting self = {boxes, rig, rp_pose_create(&scratch, skeleton),
                    RP_ARENA_NEW(&scratch, rp_matrix, skeleton->bone_count)};
    float *reaches = RP_ARENA_NEW(&game->arena, float, game->clip_names.list.count);
    boxes->reach = reach_of_pose(&self, 0);
    for (uint32_t clip = 0; clip < game->clip_names.list.count; clip++) {
        if (game->clips[clip].rig == rig->number) {
            reaches[clip] = reach_of_clip(&self, &game->clips[clip]);
            boxes->reach = rp_max(boxes->reach, reaches[clip]);
        }
    }
    boxes->clip_reaches = reaches;
    boxes->gait_reaches = measure_gaits(game, rig, reaches);
    rp_arena_release(&scratch);
}

void rp_hit_boxes_measure(rp_hit_boxes *boxes, rp_game *game, const rp_pawn *pawn) {
    boxes->centre_height = pawn->walker.height / 2;
    if (boxes->has_bones) {
        measure_rig(boxes, game, pawn->rig);
    } else {
        boxes->reach = reach_of(boxes, NULL);
    }
}

static float reach_of_segment(const rp_hit_boxes *boxes, const rp_segment *segment) {
    if (segment->clip == RP_NONE) {
        return 0;
    }
    const float *reaches =
        segment->state == RP_STATE_MOVE ? boxes->gait_reaches : boxes->clip_reaches;
    return reaches[segment->clip];
}

float rp_hit_boxes_reach_from(const rp_hit_boxes *boxes, const rp_playback *playback, double time) {
    if (boxes->clip_reaches == NULL || rp_timeline_at(playback->timeline, 0, time) == NULL) {
        return boxes->reach;
    }
    double oldest = time - RP_MAX_BLEND_SECONDS * playback->tick_rate;
    float reach = 0;
    for (uint32_t layer = 0; layer < playback->rig->layer_count; layer++) {
        const rp_segment *segment = rp_timeline_at(playback->timeline, layer, INFINITY);
        while (segment != NULL) {
            reach = rp_max(reach, reach_of_segment(boxes, segment));
            segment =
                segment->start > oldest ? rp_timeline_before(playback->timeline, segment) : NULL;
        }
    }
    return reach;
}
