// Faces as real clients of the SDK give them, over the simulated link.
#include "combat/damage_reactions.h"
#include "face/channels.h"
#include "game/load.h"
#include "poses/puppet.h"
#include "src/client.h"

#define DEGREES RP_RADIANS_PER_DEGREE

enum { SPEAKER, HEARER, WATCHER, LATECOMER, MOST_BONES = 16 };

#define RIG_FACE                                                                           \
    "{'version': 1, 'chest': 'chest', 'eyes': {'left': 'left_eye', 'right': 'right_eye'}," \
    " 'jaw': {'bone': 'jaw', 'degrees': 20}"

static const char *const rules[][2] = {
    {RP_GAME_FILE, "{'format': 1, 'name': 'faces', 'match': {'seconds': 99, 'respawn_seconds': 30},"
                   " 'damage': {'reactions': {'flinch': {'clip': 'twist'}}}}"},
    {"lines/speech.json", "{'seconds': 6}"},
    {"lines/cry.json", "{'seconds': 1, 'emotion': {'emotion': 'anger', 'level': 10}}"},
    {"lines/unheard.json", "{'seconds': 1}"},
    {"attributes/all.json", "{'Health': {'base': 100, 'visibility': 'all'}}"},
    {"abilities/speak.json", "{'input': 'speak', 'steps': [{'say': 'speech'}]}"},
    {"abilities/cry.json", "{'input': 'cry', 'steps': [{'say': 'cry'}]}"},
    {"abilities/mumble.json", "{'input': 'mumble', 'steps': [{'say': 'unheard'}]}"},
    {"abilities/cheer.json",
     "{'input': 'cheer', 'mood': {'emotion': 'joy', 'level': 8}, 'steps': [{'wait': 1.5}]}"},
    {"abilities/dawdle.json",
     "{'input': 'dawdle', 'steps': [{'time_scale': 0.25, 'seconds': 40}]}"},
    {"abilities/shoot.json",
     "{'input': 'shoot', 'steps': [{'strike': {'hitscan': {'range': 9}, 'damage': 60}}]}"},
    {"pawns/puppet.json",
     "{'rig': 'puppet', 'speed': 2, 'attributes': {'Health': 100}, 'health': 'Health',"
     " 'abilities': ['sweep', 'speak', 'cry', 'mumble', 'cheer', 'dawdle', 'shoot']}"},
};

static const char *replaced(table *self, const char *text, const char *old, const char *new) {
    const char *found = strstr(text, with_quotes(self, old));
    assert_non_null(found);
    return rp_arena_format(&self->texts, "%.*s%s%s", (int)(found - text), text,
                           with_quotes(self, new), found + strlen(old));
}

// The right eye's own axes are turned, as a modelling tool may leave them.
static const char *model_with_face(table *self) {
    const char *text = (const char *)rp_files_find(&self->files, "models/puppet.gltf")->bytes;
    text = replaced(self, text, "'head', ", "'head', 'children': [11, 12, 13], ");
    text = replaced(self, text, "9, 10]", "9, 10, 11, 12, 13]");
    return replaced(self, text, "-0.12]}],",
                    "-0.12]}, {'name': 'left_eye', 'translation': [0.03, 0.1, 0.1]},"
                    "{'name': 'right_eye', 'translation': [-0.03, 0.1, 0.1],"
                    " 'rotation': [0.5, 0.5, 0.5, 0.5]}, {'name': 'jaw'}],");
}

static void put_rule(table *self, const char *path, const char *text) {
    rp_files_remove(&self->files, path);
    rp_files_add(&self->files, path, NULL, with_quotes(self, text), strlen(text));
}

static void put_art(table *self, rp_art *art, const char *path, const char *text) {
    assert_int_equal(rp_art_add(art, path, with_quotes(self, text), strlen(text)), RP_OK);
}

// One shape throughout, at full loudness, with a stress in every half second.
static const char *track_of(table *self, const char *shape, uint32_t seconds) {
    const char *loudness = "100";
    const char *stresses = "[0, 1]";
    for (uint32_t index = 1; index < 50 * seconds; index++) {
        loudness = rp_arena_format(&self->texts, "%s,100", loudness);
        if (index % 25 == 0) {
            stresses = rp_arena_format(&self->texts, "%s,[%g, 1]", stresses, index / 50.0);
        }
    }
    return rp_arena_format(
        &self->texts,
        "{'version': 1, 'seconds': %u, 'shapes': [[0, '%s']], 'stresses': [%s], 'loudness': [%s]}",
        seconds, shape, stresses, loudness);
}

static rp_art *art_of(table *self, const char *face) {
    rp_art *art = rp_art_create(NULL);
    put_art(self, art, "art/faces/puppet.json", face);
    put_art(self, art, "art/voices/en/speech.voice.json", track_of(self, "aa", 6));
    put_art(self, art, "art/voices/de/speech.voice.json", track_of(self, "oo", 6));
    put_art(self, art, "art/voices/en/cry.voice.json", track_of(self, "ee", 1));
    return art;
}

static void load_faces(table *self, const guest *player, const char *face) {
    rp_art *art = art_of(self, face);
    assert_int_equal(rp_client_load_faces(player->client, art), RP_OK);
    const char *problem = rp_art_next_problem(art);
    assert_string_equal(problem != NULL ? problem : "", "");
    rp_art_destroy(art);
}

// The speaker faces the hearer, who is 3 m away. The watcher is out of earshot.
static table *stage_open(const char *control, bool has_face_bones) {
    table *self = puppet_load(control);
    for (size_t index = 0; index < RP_COUNT_OF(rules); index++) {
        put_rule(self, rules[index][0], rules[index][1]);
    }
    if (has_face_bones) {
        put_rule(self, "models/puppet.gltf", model_with_face(self));
    }
    rp_game_destroy(self->game);
    rp_report report = {0};
    self->game = rp_game_load(&self->files, &report);
    if (self->game == NULL) {
        fail_msg("%s", rp_report_describe(&report, report.findings.items));
    }
    rp_report_release(&report);
    table_start(self, &(table_options){0});
    const rp_vec3 places[] = {{0, 0, 0}, {0, 0, 3}, {10, 0, 0}};
    for (uint32_t index = 0; index < RP_COUNT_OF(places); index++) {
        table_join(self, steady_link(0.04));
    }
    table_settle(self);
    for (uint32_t index = 0; index < RP_COUNT_OF(places); index++) {
        server_place(self, server_body(self, &self->guests[index]), places[index]);
        steer(&self->guests[index], 0, index == HEARER ? 2.8F : 0);
    }
    table_wait(self, 2);
    if (has_face_bones) {
        load_faces(self, &self->guests[WATCHER], RIG_FACE "}");
    }
    return self;
}

static rp_actor_id body_of(const table *self, uint32_t player) {
    return rp_client_body(self->guests[player].client);
}

static rp_face_info face_of(const guest *player, rp_actor_id actor) {
    rp_face_info info;
    assert_int_equal(rp_client_face(player->client, actor, &info), RP_OK);
    return info;
}

// As the watcher sees it, after posing it in every tick.
static rp_face_info watch(table *self, uint32_t player, double seconds) {
    for (uint32_t tick = 0; tick < fmax(round(seconds * self->rate), 1); tick++) {
        table_tick(self);
        pose_all(&self->guests[WATCHER]);
    }
    return face_of(&self->guests[WATCHER], body_of(self, player));
}

static rp_matrix bone_of(const guest *player, rp_actor_id actor, uint32_t bone) {
    rp_matrix4 matrices[MOST_BONES];
    assert_true(rp_client_model_pose(player->client, actor, matrices, MOST_BONES) > bone);
    const float *at = matrices[bone].values;
    return (rp_matrix){{at[0], at[1], at[2]},
                       {at[4], at[5], at[6]},
                       {at[8], at[9], at[10]},
                       {at[12], at[13], at[14]}};
}

static void act_out(table *self, uint32_t tick) {
    static const struct {
        uint32_t tick;
        uint32_t player;
        const char *button;
    } script[] = {{10, SPEAKER, "speak"},  {270, HEARER, "cheer"}, {301, SPEAKER, "cry"},
                  {420, HEARER, "sweep"},  {500, HEARER, "speak"}, {640, SPEAKER, "shoot"},
                  {700, HEARER, "dawdle"}, {950, SPEAKER, "sweep"}};
    for (size_t index = 0; index < RP_COUNT_OF(script); index++) {
        if (script[index].tick == tick) {
            tap(&self->guests[script[index].player], script[index].button);
        }
    }
    bool wanders = tick > 760;
    steer(&self->guests[SPEAKER], wanders ? 0.5F : 0, wanders ? sinf((float)tick / 40) : 0);
}

// Two clients never show quite the same moment, so each is posed for a tick that both have reached.
static void pose_at(const guest *player, double tick) {
    rp_play *play = rp_inner_client_of(player->client)->play;
    double shown = play->others.tick;
    play->others.tick = tick;
    pose_all(player);
    play->others.tick = shown;
}

static double shown_tick(const guest *player) {
    return rp_inner_client_of(player->client)->play->others.tick;
}

enum { SCRIPT_TICKS = 1100 };

typedef struct {
    bool is_seen;
    rp_face_info faces[2];
} frame;

// A client is posed in the first update that has reached one of its ticks, for that very tick.
static void record(const table *self, const guest *player, uint32_t ticks_apart, frame *frames) {
    uint32_t tick = (uint32_t)shown_tick(player) / ticks_apart * ticks_apart;
    bool is_current = tick / 2 == (uint32_t)shown_tick(player) / 2;
    frame *kept = &frames[tick % (2 * SCRIPT_TICKS)];
    if (is_current && !kept->is_seen) {
        pose_at(player, tick);
        *kept = (frame){
            true,
            {face_of(player, body_of(self, SPEAKER)), face_of(player, body_of(self, HEARER))}};
    }
}

static bool is_same_face(const rp_face_info *first, const rp_face_info *second) {
    float gap = rp_max(fabsf(rp_wrap_angle(first->gaze.yaw - second->gaze.yaw)),
                       fabsf(first->gaze.pitch - second->gaze.pitch));
    gap = rp_max(gap, fabsf(first->left_eye.yaw - second->left_eye.yaw));
    gap = rp_max(gap, fabsf(first->head_pitch - second->head_pitch));
    for (uint32_t channel = 0; channel < RP_MAX_FACE_CHANNELS; channel++) {
        gap = rp_max(gap, fabsf(first->channels[channel] - second->channels[channel]));
    }
    return gap < 1e-4F;
}

// The watcher is there from the start, and poses 60 times a second. The other joins in the middle
// of a line on that link, and poses 15 times. Returns the tick from which it has had a second of
// play.
static uint32_t record_both(rp_impairment link, frame *first, frame *second) {
    enum { JOINS = 30, LOADS = 200 };
    table *self = stage_open(NULL, true);
    guest *late = &self->guests[LATECOMER];
    uint32_t warm_at = 0;
    for (uint32_t tick = 0; tick < SCRIPT_TICKS; tick++) {
        act_out(self, tick);
        if (tick == JOINS) {
            table_join(self, link);
        }
        table_tick(self);
        record(self, &self->guests[WATCHER], 1, first);
        if (tick == LOADS) {
            server_place(self, server_body(self, late), (rp_vec3){-10, 0, 0});
            load_faces(self, late, RIG_FACE "}");
            warm_at = (uint32_t)shown_tick(late) + self->rate;
        }
        if (tick >= LOADS) {
            record(self, late, 4, second);
        }
    }
    table_close(self);
    return warm_at;
}

static double share_of_same_faces(rp_impairment link) {
    frame(*frames)[2 * SCRIPT_TICKS] = rp_allocate(2, sizeof *frames);
    uint32_t compared = 0;
    uint32_t same = 0;
    uint32_t in_saccade = 0;
    uint32_t blinking = 0;
    for (uint32_t tick = record_both(link, frames[0], frames[1]); tick < 2 * SCRIPT_TICKS; tick++) {
        for (uint32_t who = 0; who < 2 && frames[0][tick].is_seen && frames[1][tick].is_seen;
             who++) {
            const rp_face_info *face = &frames[0][tick].faces[who];
            compared++;
            same += is_same_face(face, &frames[1][tick].faces[who]);
            in_saccade += face->is_in_saccade;
            blinking += face->blink > 0;
        }
    }
    assert_true(compared > 350 && in_saccade > 20 && blinking > 15);
    rp_free(frames);
    return (double)same / compared;
}

// One that misses a snapshot is shown other places and aims, and so may look elsewhere for a
// moment.
TEST(two_clients_show_the_same_faces) {
    assert_near(share_of_same_faces(steady_link(0.2)), 1, 0);
    assert_true(share_of_same_faces(bad_link(1)) > 0.8);
}

TEST(a_line_plays_in_the_clients_language_from_where_it_has_got_to) {
    table *self = stage_open(NULL, true);
    const guest *hearer = &self->guests[HEARER];
    tap(&self->guests[SPEAKER], "speak");
    rp_face_info english = watch(self, SPEAKER, 2);
    assert_true(english.channels[RP_CHANNEL_MOUTH_AA] > 0.5F);

    rp_client_set_languages(hearer->client, &(rp_languages){sizeof(rp_languages), .voice = "de"});
    load_faces(self, hearer, RIG_FACE ", 'morphs': {'U': {'mouth_oo': 0.5}}}");
    pose_all(hearer);
    rp_face_info german = face_of(hearer, body_of(self, SPEAKER));
    assert_true(german.channels[RP_CHANNEL_MOUTH_OO] > 0.5F);
    assert_near(german.channels[RP_CHANNEL_MOUTH_AA], 0, 0);
    rp_morph_weight morph;
    assert_int_equal(rp_client_morphs(hearer->client, body_of(self, SPEAKER), &morph, 1), 1);
    assert_string_equal(morph.name, "U");
    assert_near(morph.weight, german.channels[RP_CHANNEL_MOUTH_OO] / 2, 1e-6);

    // The player's own body looks at the speaker too, but for a glance away.
    assert_near(fabsf(face_of(hearer, body_of(self, HEARER)).gaze.yaw), RP_PI, 24 * DEGREES);
    assert_near(face_of(hearer, body_of(self, HEARER)).right_eye.yaw -
                    face_of(hearer, body_of(self, HEARER)).left_eye.yaw,
                0.064 / 3, 0.001);

    // The jaw drops about its hinge.
    rp_matrix head = bone_of(hearer, body_of(self, SPEAKER), bone_named(self, "head"));
    rp_matrix jaw = bone_of(hearer, body_of(self, SPEAKER), bone_named(self, "jaw"));
    assert_true(german.channels[RP_CHANNEL_JAW_OPEN] > 0.05F);
    assert_near(rp_vec3_dot(jaw.z, head.y),
                -sinf(20 * DEGREES * german.channels[RP_CHANNEL_JAW_OPEN]), 1e-4);
    table_close(self);
}

// Returns the greatest change of a channel in a tick, over half a second.
static float greatest_change(table *self, rp_face_channel channel) {
    float last = face_of(&self->guests[WATCHER], body_of(self, SPEAKER)).channels[channel];
    float greatest = 0;
    for (uint32_t tick = 0; tick < self->rate / 2; tick++) {
        float now = watch(self, SPEAKER, 0).channels[channel];
        greatest = rp_max(greatest, fabsf(now - last));
        last = now;
    }
    return greatest;
}

TEST(an_interrupted_line_fades_and_one_without_a_track_leaves_the_mouth_shut) {
    table *self = stage_open(NULL, true);
    tap(&self->guests[SPEAKER], "speak");
    watch(self, SPEAKER, 1);
    tap(&self->guests[SPEAKER], "cry");
    assert_near(greatest_change(self, RP_CHANNEL_MOUTH_AA), 0.17, 0.08);
    rp_face_info face = watch(self, SPEAKER, 0);
    assert_near(face.channels[RP_CHANNEL_MOUTH_AA], 0, 0);
    assert_true(face.channels[RP_CHANNEL_MOUTH_EE] > 0.5F);
    assert_true(face.valence < -0.5F && face.channels[RP_CHANNEL_BROW_LOWER] > 0.9F);

    tap(&self->guests[SPEAKER], "mumble");
    assert_near(greatest_change(self, RP_CHANNEL_MOUTH_EE), 0.17, 0.08);
    assert_near(watch(self, SPEAKER, 0).channels[RP_CHANNEL_JAW_OPEN], 0, 0);

    rp_client *client = self->guests[WATCHER].client;
    assert_int_equal(
        rp_client_override_face(client, body_of(self, SPEAKER), "jaw_open", 0.8F, 0.5F), RP_OK);
    assert_near(watch(self, SPEAKER, 0).channels[RP_CHANNEL_JAW_OPEN], 0.4, 1e-6);
    assert_int_equal(rp_client_override_face(client, body_of(self, SPEAKER), "grin", 1, 1),
                     RP_ERROR_ARGUMENT);
    assert_contains(rp_client_error(client), "no channel \"grin\"");
    table_close(self);
}

// Where an eye's bone points in the world. The right eye looks along its own y.
static float yaw_of_eye(const table *self, uint32_t player, uint32_t bone, bool is_right) {
    const guest *watcher = &self->guests[WATCHER];
    rp_matrix eye = bone_of(watcher, body_of(self, player), bone);
    rp_vec3 forward = is_right ? eye.y : eye.z;
    return shown_actor(watcher, body_of(self, player)).facing + atan2f(forward.x, forward.z);
}

static void assert_eyes_meet_at_a_point(table *self, uint32_t left, uint32_t right) {
    rp_client_look_at(self->guests[WATCHER].client, body_of(self, SPEAKER),
                      &(rp_vector){0.5F, 1.7F, 1});
    rp_face_info face = watch(self, SPEAKER, 1);
    assert_near(face.gaze.yaw, atan2(0.5, 1), 3 * DEGREES);
    double vergence = atan(0.032 / hypot(0.5, 1));
    assert_near(yaw_of_eye(self, SPEAKER, left, false), face.gaze.yaw - vergence, 0.002);
    assert_near(yaw_of_eye(self, SPEAKER, right, true), face.gaze.yaw + vergence, 0.002);
}

TEST(the_eyes_bones_turn_in_a_rig_or_in_an_outfit) {
    table *self = stage_open(NULL, true);
    assert_eyes_meet_at_a_point(self, bone_named(self, "left_eye"), bone_named(self, "right_eye"));
    table_close(self);

    self = stage_open(NULL, false);
    const guest *watcher = &self->guests[WATCHER];
    load_faces(self, watcher, RIG_FACE ", 'in_outfit': true}");
    rp_art *art = rp_art_create(NULL);
    const rp_file *binary = rp_files_find(&self->files, "models/puppet.bin");
    rp_art_add(art, "puppet.bin", binary->bytes, binary->size);
    put_art(self, art, "worn.gltf", model_with_face(self));
    rp_outfit_id outfit;
    assert_int_equal(rp_client_add_outfit(watcher->client, id_of(watcher, RP_KIND_RIG, "puppet"),
                                          rp_art_open_model(art, "worn.gltf", NULL), NULL, NULL,
                                          &outfit),
                     RP_OK);
    rp_client_wear(watcher->client, body_of(self, SPEAKER), outfit);
    assert_eyes_meet_at_a_point(self, PUPPET_BONES, PUPPET_BONES + 1);
    rp_art_destroy(art);
    table_close(self);
}

TEST(a_hearer_turns_to_the_speaker_and_follows_it) {
    table *self = stage_open("{'type': 'look_at', 'bones': {'head': 1}, 'bias': 0}", true);
    tap(&self->guests[SPEAKER], "speak");
    steer(&self->guests[SPEAKER], 0.25F, RP_PI / 2);
    watch(self, HEARER, 0.7);
    uint32_t on_target = 0;
    for (uint32_t tick = 0; tick < 240; tick++) {
        rp_face_info face = watch(self, HEARER, 0);
        rp_vector place = shown_actor(&self->guests[WATCHER], body_of(self, SPEAKER)).position;
        float bearing = atan2f(place.x, place.z - 3);
        on_target += fabsf(rp_wrap_angle(face.gaze.yaw - bearing)) < 3 * DEGREES;
        assert_near(rp_wrap_angle(face.gaze.yaw - face.left_eye.yaw - bearing), 0, 5 * DEGREES);
    }
    assert_in_range(on_target, 120, 230);
    table_close(self);
}

// The mean angle by which the eyes are left of the head, over 0.6 s.
static double mean_lead(table *self, float turn_in_tick) {
    double sum = 0;
    for (uint32_t tick = 0; tick < 60; tick++) {
        steer(&self->guests[SPEAKER], 0, turn_in_tick * (float)tick);
        rp_face_info face = watch(self, SPEAKER, 0);
        sum += tick >= 24 ? (face.left_eye.yaw + face.right_eye.yaw) / 2 : 0;
    }
    return sum / 36;
}

// The clip swings the chest to the left at 2 radians a second. Eyes that only kept up, with a
// saccade every 0.15 s, would trail by 9 degrees.
TEST(the_eyes_lead_a_turn_of_a_clip_or_of_the_aim) {
    table *self = stage_open(NULL, true);
    watch(self, SPEAKER, 0);
    tap(&self->guests[SPEAKER], "sweep");
    assert_near(mean_lead(self, 0), 7 * DEGREES, 5 * DEGREES);
    watch(self, SPEAKER, 1);
    assert_near(mean_lead(self, -2.0F / 60), -7 * DEGREES, 5 * DEGREES);
    table_close(self);
}

static uint32_t count_ticks_shut(table *self, uint32_t player, double seconds) {
    uint32_t count = 0;
    for (uint32_t tick = 0; tick < seconds * self->rate; tick++) {
        count += watch(self, player, 0).blink == 1;
    }
    return count;
}

TEST(a_hit_shuts_the_eyes_and_the_dead_do_not_blink) {
    table *self = stage_open(NULL, true);
    assert_int_equal(count_ticks_shut(self, HEARER, 0.5), 0);
    tap(&self->guests[SPEAKER], "shoot");
    assert_in_range(count_ticks_shut(self, HEARER, 0.5), 2, 3);
    watch(self, HEARER, 1);
    rp_actor_id victim = body_of(self, HEARER);
    tap(&self->guests[SPEAKER], "shoot");
    watch(self, SPEAKER, 1);
    assert_true(shown_actor(&self->guests[WATCHER], victim).is_dead);
    for (uint32_t tick = 0; tick < 11 * self->rate; tick++) {
        watch(self, SPEAKER, 0);
        rp_face_info face = face_of(&self->guests[WATCHER], victim);
        assert_true(face.blink == 0 && face.left_eye.yaw == 0);
    }
    table_close(self);
}

// For each client, the ticks in which it shows the hearer's eyes shut, over half a second.
static void count_shut_for_all(table *self, uint32_t counts[LATECOMER]) {
    memset(counts, 0, LATECOMER * sizeof *counts);
    for (uint32_t tick = 0; tick < self->rate / 2; tick++) {
        table_tick(self);
        for (uint32_t viewer = 0; viewer < LATECOMER; viewer++) {
            pose_all(&self->guests[viewer]);
            counts[viewer] += face_of(&self->guests[viewer], body_of(self, HEARER)).blink > 0.95F;
        }
    }
}

// Only attacker and victim are told of a hit, and nobody of this flinch, which takes no health.
TEST(attacker_victim_and_onlooker_see_the_same_blink_at_a_wound_or_a_flinch) {
    table *self = stage_open(NULL, true);
    load_faces(self, &self->guests[SPEAKER], RIG_FACE "}");
    load_faces(self, &self->guests[HEARER], RIG_FACE "}");
    uint32_t counts[LATECOMER];
    count_shut_for_all(self, counts);
    assert_int_equal(counts[SPEAKER] + counts[HEARER] + counts[WATCHER], 0);
    for (uint32_t round = 0; round < 3; round++) {
        if (round == 0) {
            tap(&self->guests[SPEAKER], "shoot");
        } else {
            rp_react_to_blow(&self->world->stage, server_body(self, &self->guests[HEARER]),
                             &(rp_jolt){.strength = 1, .direction = {0, 0, 1}});
        }
        count_shut_for_all(self, counts);
        assert_true(counts[WATCHER] > 0 && counts[HEARER] > 0);
        assert_int_equal(counts[SPEAKER], counts[WATCHER]);
    }
    table_close(self);
}

static uint32_t count_saccades(table *self, double seconds) {
    uint32_t count = 0;
    bool was_in_saccade = true;
    for (uint32_t tick = 0; tick < seconds * self->rate; tick++) {
        bool is_in_saccade = watch(self, SPEAKER, 0).is_in_saccade;
        count += is_in_saccade && !was_in_saccade;
        was_in_saccade = is_in_saccade;
    }
    return count;
}

TEST(the_eyes_go_by_the_actors_clock) {
    table *self = stage_open(NULL, true);
    assert_in_range(count_saccades(self, 10), 26, 36);
    tap(&self->guests[SPEAKER], "dawdle");
    watch(self, SPEAKER, 0.5);
    assert_in_range(count_saccades(self, 10), 6, 10);
    table_close(self);
}

// The hand is 0.64 m from the chest, so that this voice would swing it by 10 cm.
TEST(the_voice_moves_no_hit_bone_more_than_5_cm) {
    table *self = stage_open(NULL, true);
    const guest *watcher = &self->guests[WATCHER];
    load_faces(self, watcher, RIG_FACE ", 'emotions': {'joy': {'motion': 4}}}");
    tap(&self->guests[SPEAKER], "speak");
    tap(&self->guests[SPEAKER], "cheer");
    float furthest = 0;
    float most_wanted = 0;
    for (uint32_t tick = 0; tick < 100; tick++) {
        most_wanted = rp_max(most_wanted, watch(self, SPEAKER, 0).chest_pitch * 0.6F);
        rp_actor_id speaker = body_of(self, SPEAKER);
        rp_vec3 hips = bone_of(watcher, speaker, bone_named(self, "hips")).origin;
        rp_vec3 hand = bone_of(watcher, speaker, bone_named(self, "hand")).origin;
        furthest = rp_max(
            furthest, rp_vec3_distance(rp_vec3_subtract(hand, hips), (rp_vec3){0.2F, 0.4F, 0.6F}));
    }
    assert_true(most_wanted > 0.07F);
    assert_near(furthest, 0.045, 0.005);
    table_close(self);
}

TEST(a_far_face_changes_only_when_its_actor_is_posed) {
    table *self = stage_open(NULL, true);
    const guest *watcher = &self->guests[WATCHER];
    tap(&self->guests[SPEAKER], "speak");
    float last = watch(self, SPEAKER, 1).head_pitch;
    uint32_t changes = 0;
    for (uint32_t tick = 0; tick < 2 * self->rate; tick++) {
        table_tick(self);
        rp_client_pose(watcher->client,
                       &(rp_posing_options){sizeof(rp_posing_options), .camera.x = 500}, NULL);
        float pitch = face_of(watcher, body_of(self, SPEAKER)).head_pitch;
        changes += pitch != last;
        last = pitch;
    }
    assert_in_range(changes, 12, 17);
    table_close(self);
}

TEST(a_mistake_in_a_face_is_a_problem_of_the_art) {
    static const char *const cases[][2] = {
        {"{}", "art/faces/puppet.json:1:1: "},
        {"{'version': 2}", ":1:13: "},
        {"{'version': 1, 'rigs': ['pupet']}", "did you mean \"puppet\""},
        {"{'version': 1, 'rigs': ['puppet', 'puppet']}", "has a face already"},
        {"{'version': 1, 'head': 'haed'}", "did you mean \"head\""},
        {"{'version': 1, 'eyes': {'left': 'chest'}}", "would move a hit bone"},
        {"{'version': 1, 'eyes': {'yaw': 0}}", ":1:32: "},
        {"{'version': 1, 'morphs': {'A': {'smyle': 1}}}", "smile"},
        {"[", ":1:"},
    };
    table *self = stage_open(NULL, true);
    const guest *watcher = &self->guests[WATCHER];
    for (size_t index = 0; index < RP_COUNT_OF(cases); index++) {
        rp_art *art = art_of(self, cases[index][0]);
        assert_int_equal(rp_client_load_faces(watcher->client, art), RP_OK);
        assert_contains(rp_art_next_problem(art), cases[index][1]);
        rp_art_destroy(art);
        pose_all(watcher);
    }
    rp_face_info info;
    assert_int_equal(rp_client_face(watcher->client, body_of(self, SPEAKER), &info),
                     RP_ERROR_NO_SUCH_ACTOR);
    assert_int_equal(rp_client_load_faces(watcher->client, NULL), RP_ERROR_HANDLE);
    table_close(self);
}

TEST(threads_change_no_face) {
    enum { TICKS = 120, ACTORS = 4 };
    table *stages[] = {stage_open(NULL, true), stage_open(NULL, true)};
    uint32_t calls = 0;
    float widest = 0;
    const rp_posing_options shared = {.size = sizeof shared,
                                      .full_rate_metres = INFINITY,
                                      .parallel_for = on_two_threads,
                                      .threads = 2,
                                      .context = &calls};
    table_join(stages[0], steady_link(0.04));
    table_join(stages[1], steady_link(0.04));
    for (size_t index = 0; index < RP_COUNT_OF(stages); index++) {
        table_settle(stages[index]);
        server_place(stages[index], server_body(stages[index], &stages[index]->guests[LATECOMER]),
                     (rp_vec3){2, 0, 0});
        table_wait(stages[index], 0.5);
        tap(&stages[index]->guests[SPEAKER], "speak");
        tap(&stages[index]->guests[LATECOMER], "cry");
    }
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        widest = rp_max(widest, watch(stages[0], SPEAKER, 0).channels[RP_CHANNEL_MOUTH_AA]);
        table_tick(stages[1]);
        assert_int_equal(rp_client_pose(stages[1]->guests[WATCHER].client, &shared, NULL), RP_OK);
        for (uint32_t who = 0; who < ACTORS; who++) {
            rp_face_info alone = face_of(&stages[0]->guests[WATCHER], body_of(stages[0], who));
            rp_face_info lent = face_of(&stages[1]->guests[WATCHER], body_of(stages[1], who));
            assert_true(is_same_face(&alone, &lent));
        }
    }
    assert_true(calls >= TICKS && widest > 0.5F);
    table_close(stages[0]);
    table_close(stages[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_clients_show_the_same_faces),
        cmocka_unit_test(a_line_plays_in_the_clients_language_from_where_it_has_got_to),
        cmocka_unit_test(an_interrupted_line_fades_and_one_without_a_track_leaves_the_mouth_shut),
        cmocka_unit_test(the_eyes_bones_turn_in_a_rig_or_in_an_outfit),
        cmocka_unit_test(a_hearer_turns_to_the_speaker_and_follows_it),
        cmocka_unit_test(the_eyes_lead_a_turn_of_a_clip_or_of_the_aim),
        cmocka_unit_test(attacker_victim_and_onlooker_see_the_same_blink_at_a_wound_or_a_flinch),
        cmocka_unit_test(a_hit_shuts_the_eyes_and_the_dead_do_not_blink),
        cmocka_unit_test(the_eyes_go_by_the_actors_clock),
        cmocka_unit_test(the_voice_moves_no_hit_bone_more_than_5_cm),
        cmocka_unit_test(a_far_face_changes_only_when_its_actor_is_posed),
        cmocka_unit_test(a_mistake_in_a_face_is_a_problem_of_the_art),
        cmocka_unit_test(threads_change_no_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
