// Hit boxes for the frontend: as an actor is shown, and as the server says that it tested them.
#include "combat/hit_box_figure.h"
#include "src/float_mode.h"
#include "src/ragdolls.h"
#include "src/rotation.h"
#include "src/stagecraft.h"
#include "src/targets.h"

static rp_hit_box_info info_of(const rp_play *play, const rp_hit_box *box,
                               const rp_placed_box *placed) {
    static const rp_hit_shape shapes[] = {[RP_FORM_SPHERE] = RP_HIT_SPHERE,
                                          [RP_FORM_CAPSULE] = RP_HIT_CAPSULE,
                                          [RP_FORM_BOX] = RP_HIT_BOX};
    rp_quat rotation =
        box->form == RP_FORM_BOX ? rp_matrix_decompose(&placed->frame).rotation : RP_NO_ROTATION;
    return (rp_hit_box_info){
        .shape = shapes[box->form],
        .zone = rp_id_of(play, RP_KIND_TAG, box->zone),
        .bone = box->bone != RP_NO_BONE ? box->bone : -1,
        .centre = rp_vector_of(rp_vec3_blend(placed->frame.origin, placed->end, 0.5F)),
        .from = rp_vector_of(placed->frame.origin),
        .to = rp_vector_of(placed->end),
        .radius = box->radius,
        .size = rp_vector_of(rp_vec3_scale(box->half_size, 2)),
        .rotation = {rotation.x, rotation.y, rotation.z, rotation.w}};
}

static rp_figure figure_of(const rp_play *play, const rp_actor_info *info) {
    rp_figure figure = {.position = rp_vec3_of(info->position),
                        .aim_yaw = info->yaw,
                        .aim_pitch = info->pitch,
                        .way_to_mark = rp_shown_way_to_mark(play, info),
                        .has_attitude = rp_shown_has_attitude(play, info),
                        .attitude = rp_shown_rotation(info)};
    rp_shown_playback(play, info->id, &figure.playback, &figure.time);
    rp_ragdoll_view ragdoll;
    if (rp_shown_ragdoll(play, info, &ragdoll) && ragdoll.phase != RP_FALL_GETTING_UP &&
        figure.playback.rig != NULL) {
        figure.position = rp_fallen_feet(figure.playback.rig, ragdoll.place, ragdoll.rotation);
        figure.attitude = ragdoll.rotation;
        figure.has_attitude = true;
        figure.is_fallen = true;
    }
    return figure;
}

const rp_hit_boxes *rp_shown_boxes(rp_play *play, const rp_actor_info *actor,
                                   rp_placed_box *placed) {
    const rp_hit_boxes *boxes = play->wire.game->pawns[rp_id_number(play, actor->pawn)].hit_boxes;
    rp_figure figure = figure_of(play, actor);
    const rp_rig *rig = figure.playback.rig;
    if (boxes->has_bones && (rig == NULL || rig->number != rp_id_number(play, actor->rig))) {
        return NULL;
    }
    const rp_matrix *bones = NULL;
    if (boxes->has_bones) {
        bones = rp_figure_pose(&figure, rp_troupe_of(play, rig->number)->benches[0].poser,
                               &play->surroundings);
    }
    rp_hit_boxes_place(boxes, &figure, bones, placed);
    return boxes;
}

static size_t list_boxes(rp_play *play, const rp_actor_info *actor, rp_hit_box_info *infos,
                         size_t capacity) {
    rp_placed_box placed[RP_MAX_HIT_BOXES];
    const rp_hit_boxes *boxes = rp_shown_boxes(play, actor, placed);
    if (boxes == NULL) {
        return 0;
    }
    for (size_t index = 0; index < boxes->count && index < capacity; index++) {
        infos[index] = info_of(play, &boxes->items[index], &placed[index]);
    }
    return boxes->count;
}

size_t rp_inner_client_hit_boxes(rp_inner_client *client, rp_actor_id actor, rp_hit_box_info *boxes,
                                 size_t capacity) {
    rp_play *play = rp_client_play_for_list(client, boxes, capacity);
    rp_actor_info info;
    if (play == NULL) {
        return 0;
    }
    if (!rp_shown_actor(play, actor, &info)) {
        rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR, "the actor %u is not in view", actor);
        return 0;
    }
    rp_float_mode mode;
    rp_float_mode_begin(&mode);
    size_t count = list_boxes(play, &info, boxes, capacity);
    rp_float_mode_end(&mode);
    return count;
}

rp_result rp_inner_client_aim_at(const rp_inner_client *client, rp_vector point, float *yaw,
                                 float *pitch) {
    const float furthest_metres = 1e6F;
    rp_result result = rp_client_check_pointer(client, pitch != NULL ? yaw : NULL);
    if (result != RP_OK || yaw == NULL || pitch == NULL) {
        return result;
    }
    const rp_state *state = client->play->prediction.actor.state;
    if (!(rp_vec3_length(rp_vec3_of(point)) <= furthest_metres)) {
        return rp_client_fail(client, RP_ERROR_ARGUMENT,
                              "the point must be within 1,000 km of the origin");
    }
    if (state == NULL) {
        return rp_client_fail(client, RP_ERROR_NO_SUCH_ACTOR, "the player has no body");
    }
    rp_vec3 way =
        rp_vec3_subtract(rp_vec3_of(point), rp_body_aim_origin(client->play->wire.game, state));
    *yaw = rp_atan2(way.x, way.z);
    *pitch = rp_atan2(way.y, sqrtf(way.x * way.x + way.z * way.z));
    return RP_OK;
}

static void post_box(rp_play *play, const rp_hit_boxes *boxes, uint32_t index,
                     const rp_packed_box *packed) {
    const rp_box_test *test = &play->sight.test;
    rp_placed_box placed = rp_box_unpack(boxes, index, packed, test->origin);
    rp_hit_test_event event = {
        .actor = rp_shown_id(play, play->sight.tested_actor),
        .from = rp_vector_of(test->from),
        .to = rp_vector_of(test->to),
        .radius = (float)test->radius_millimetres / 1000,
        .rewind_seconds = (float)test->lag / (float)(RP_LAG_STEPS_IN_TICK * play->wire.tick_rate),
        .index = (uint16_t)index,
        .count = (uint16_t)boxes->count,
        .touched = test->touched - 1,
        .box = info_of(play, &boxes->items[index], &placed)};
    rp_mailbox_post(play->mailbox, &(rp_event){.kind = RP_EVENT_HIT_TEST, .hit_test = event});
}

void rp_box_report_show(rp_play *play, const rp_news *news) {
    const rp_box_news *details = &news->box;
    rp_eyesight *sight = &play->sight;
    if (details->count == 0) {
        sight->tested_actor = news->other;
        sight->test = details->test;
        return;
    }
    const rp_hit_boxes *boxes = play->wire.game->pawns[sight->test.pawn].hit_boxes;
    if (sight->tested_actor == 0 || details->first + details->count > boxes->count) {
        return;
    }
    for (uint32_t index = 0; index < details->count; index++) {
        post_box(play, boxes, details->first + index, &details->boxes[index]);
    }
}
