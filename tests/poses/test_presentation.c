// What is shown, against the pose that the server would hit.
#include "character/animator.h"
#include "poses/puppet.h"
#include "src/stagecraft.h"

#include <stdlib.h>

// The nodes for show are overdone, so that they would go far beyond 5 cm if they could.
static const char lively[] =
    "{'type': 'foot_ik'}, {'type': 'aim', 'bones': {'chest': 0.5, 'head': 0.5}},"
    "{'type': 'lean', 'angle': 15}, {'type': 'balance'},"
    "{'type': 'reaction', 'bones': {'hips': 1, 'chest': 1, 'head': 1}, 'pins': []},"
    "{'type': 'look_at', 'bones': {'chest': 0.5, 'head': 0.5}}, {'type': 'foot_lock'}";

enum { KEPT = 128 };

typedef struct {
    double time;
    rp_stance stance;
    rp_matrix matrices[PUPPET_BONES];
    bool is_corrected;
} shown_frame;

// What was shown of one actor waits here until the server has passed its moment.
typedef struct {
    const guest *player;
    rp_poser *poser;
    rp_timeline timelines[KEPT]; // the server's, by its own clock
    shown_frame frames[KEPT];
    uint32_t shown;
    uint32_t judged;
    uint32_t corrected;
    uint32_t astray;
    float furthest; // of the rest
} audit;

static const rp_posed_actor *posed_of(const guest *watcher, const guest *player) {
    const rp_posed_actor *posed = rp_posed_actor_find(rp_inner_client_of(watcher->client)->play,
                                                      rp_client_body(player->client));
    assert_non_null(posed);
    return posed;
}

static bool is_correcting(const rp_posed_actor *posed) {
    return posed->correction_age_seconds < posed->correction.seconds;
}

static void keep_frame(audit *record, const guest *watcher) {
    const rp_posed_actor *posed = posed_of(watcher, record->player);
    assert_true(record->shown - record->judged < KEPT);
    shown_frame *frame = &record->frames[record->shown++ % KEPT];
    *frame = (shown_frame){.time = posed->last.time,
                           .stance = posed->last.stance,
                           .is_corrected = is_correcting(posed)};
    memcpy(frame->matrices, posed->matrices, sizeof frame->matrices);
}

static void judge_frame(audit *record, const table *self, shown_frame *frame) {
    const rp_rig *rig = &self->game->rigs[0];
    rp_playback playback = {rig, &record->timelines[((uint32_t)frame->time + 1) % KEPT],
                            self->rate};
    rp_stance_complete(&frame->stance, &playback, frame->time);
    const rp_matrix *hit = rp_poser_matrices(record->poser, &playback, frame->time, &frame->stance);
    float furthest = 0;
    for (uint32_t index = 0; index < rig->hit_bones.count; index++) {
        uint16_t bone = rig->hit_bones.items[index];
        furthest =
            rp_max(furthest, rp_vec3_distance(hit[bone].origin, frame->matrices[bone].origin));
    }
    if (frame->is_corrected) {
        record->corrected++;
    } else if (furthest > 0.05F) {
        record->astray++;
    } else {
        record->furthest = rp_max(record->furthest, furthest);
    }
}

static void follow_server(audit *record, const table *self, uint32_t new_ticks) {
    const rp_actor *body = server_body(self, record->player);
    uint32_t tick = rp_actor_time(&self->world->stage, body);
    for (uint32_t back = 0; back < new_ticks; back++) {
        record->timelines[(tick - back) % KEPT] = rp_animator_of(body->state)->timeline;
    }
    while (record->judged < record->shown &&
           record->frames[record->judged % KEPT].time + 1 < tick) {
        judge_frame(record, self, &record->frames[record->judged++ % KEPT]);
    }
}

static void audit_play(double frames_in_second, rp_impairment link, audit *own, audit *other) {
    table *self = puppet_open(lively, 2, link);
    guest *watcher = &self->guests[0];
    audit *records[] = {own, other};
    for (size_t index = 0; index < 2; index++) {
        *records[index] = (audit){.player = &self->guests[index],
                                  .poser = rp_poser_create(&self->texts, &self->game->rigs[0])};
        follow_server(records[index], self, KEPT);
    }
    screen shown = screen_of(self, watcher, frames_in_second);
    while (shown.ticks < 30 * self->rate) {
        uint32_t before = shown.ticks;
        next_frame(&shown);
        pose_all(watcher);
        for (size_t index = 0; index < 2; index++) {
            rp_actor_id body = rp_client_body(self->guests[index].client);
            keep_frame(records[index], watcher);
            follow_server(records[index], self, shown.ticks - before);
            rp_client_look_at(watcher->client, body, &(rp_vector){5, 0, 5});
            for (uint32_t tick = before; tick < shown.ticks; tick++) {
                play_at_random(&self->guests[index]);
                rp_vector blow = {tick % 50 == 0 ? 20 : 0, 0, 0};
                rp_client_push(watcher->client, body, shown_actor(watcher, body).position, blow);
            }
        }
    }
    table_close(self);
}

static void assert_kept_close(const audit *record, double most_excused) {
    print_message("%u frames: %u corrected, %u astray, the rest within %.1f cm\n", record->judged,
                  record->corrected, record->astray, 100 * (double)record->furthest);
    assert_true(record->furthest > 0.03F);
    assert_true(record->corrected + record->astray <= most_excused * record->judged);
}

// On a bad link a frame is astray when it shows what the server turns out not to have done.
TEST(hit_bones_stay_within_five_centimetres_at_any_frame_rate) {
    static const double rates[] = {30, 60, 240};
    audit *records = rp_allocate(2, sizeof *records);
    for (size_t index = 0; index < RP_COUNT_OF(rates); index++) {
        audit_play(rates[index], steady_link(0.2), &records[0], &records[1]);
        assert_kept_close(&records[0], 0);
        assert_kept_close(&records[1], 0);
        audit_play(rates[index], bad_link((uint32_t)index), &records[0], &records[1]);
        assert_kept_close(&records[0], 0.05);
        assert_kept_close(&records[1], 0.05);
    }
    free(records);
}

typedef struct {
    rp_vec3 place;
    rp_vec3 velocity;
    float jump; // the greatest change of velocity from one frame to the next
    uint32_t frames;
} tracker;

static void follow(tracker *point, rp_vec3 place, double seconds) {
    rp_vec3 velocity = rp_vec3_scale(rp_vec3_subtract(place, point->place), (float)(1 / seconds));
    if (point->frames++ >= 2) {
        point->jump = rp_max(point->jump, rp_vec3_distance(velocity, point->velocity));
    }
    point->place = place;
    point->velocity = velocity;
}

static rp_vec3 pure_place(table *self, const rp_posed_actor *posed, uint32_t bone) {
    const rp_pose_source *last = &posed->last;
    rp_playback playback = {&self->game->rigs[0], &last->timeline, self->rate};
    rp_vec3 place = rp_poser_matrices(posed->troupe->benches[0].poser, &playback, last->time,
                                      &last->stance)[bone]
                        .origin;
    return rp_quat_rotate(rp_quat_about((rp_vec3){0, 1, 0}, last->stance.facing), place);
}

// Changes the clip and the heading of what the server's body has been playing all along.
static void rewrite_past(table *self, const guest *player, const char *clip, uint8_t heading) {
    rp_animator *animator = rp_animator_of(server_body(self, player)->state);
    rp_segment *segment = &animator->timeline.segments[animator->tracks[0].segment - 1];
    segment->clip = (uint16_t)rp_names_find(&self->game->clip_names, clip);
    segment->flags |= RP_SEGMENT_PLANTED;
    segment->heading = heading;
}

// The second correction comes while the first is still being hidden, and turns the body too.
TEST(a_correction_has_no_jump_and_fades) {
    table *self = puppet_open(NULL, 1, steady_link(0.2));
    guest *player = &self->guests[0];
    rp_actor_id body = rp_client_body(player->client);
    uint32_t hand = bone_named(self, "hand");
    tap(player, "sweep");
    table_wait(self, 0.3);
    screen shown = screen_of(self, player, 1920);
    tracker seen = {0};
    tracker pure = {0};
    while (shown.ticks < 32) {
        uint32_t before = shown.ticks;
        next_frame(&shown);
        if (shown.ticks != before && (shown.ticks == 2 || shown.ticks == 8)) {
            rewrite_past(self, player, shown.ticks == 2 ? "bow" : "rest",
                         shown.ticks == 2 ? 0 : 64);
        }
        pose_all(player);
        rp_vec3 feet = rp_vec3_of(shown_actor(player, body).position);
        follow(&seen, rp_vec3_subtract(world_place(player, body, hand), feet), shown.seconds);
        follow(&pure, pure_place(self, posed_of(player, player), hand), shown.seconds);
    }
    print_message("the velocity jumps by %.3f m/s, and would by %.0f\n", (double)seen.jump,
                  (double)pure.jump);
    assert_true(stats_of(player).corrections >= 2);
    assert_true(pure.jump > 0.3 / shown.seconds);
    assert_near(seen.jump, 0, 0.2);
    assert_near(rp_vec3_distance(seen.place, pure.place), 0, 1e-5);
    table_close(self);
}

// The idle clip sways the hips by 3 cm, and drags the feet along.
static float slide_of_foot(const char *control, uint32_t whose) {
    table *self = puppet_open(control, 2, bad_link(3));
    const guest *watcher = &self->guests[0];
    rp_actor_id body = rp_client_body(self->guests[whose].client);
    uint32_t foot = bone_named(self, "left_foot");
    screen shown = screen_of(self, watcher, 60);
    rp_vec3 first = {0};
    float least = INFINITY;
    float most = -INFINITY;
    while (shown.frames < 240) {
        next_frame(&shown);
        pose_all(watcher);
        rp_vec3 place = world_place(watcher, body, foot);
        first = shown.frames == 1 ? place : first;
        float moved = copysignf(rp_vec3_distance(place, first), place.x - first.x);
        least = rp_min(least, moved);
        most = rp_max(most, moved);
    }
    table_close(self);
    return most - least;
}

TEST(a_locked_foot_slides_under_a_centimetre) {
    for (uint32_t whose = 0; whose < 2; whose++) {
        assert_near(slide_of_foot(NULL, whose), 0.03, 0.002);
        float slide = slide_of_foot("{'type': 'foot_lock'}", whose);
        print_message("it slides %.2f mm\n", 1000 * (double)slide);
        assert_near(slide, 0, 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hit_bones_stay_within_five_centimetres_at_any_frame_rate),
        cmocka_unit_test(a_correction_has_no_jump_and_fades),
        cmocka_unit_test(a_locked_foot_slides_under_a_centimetre)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
