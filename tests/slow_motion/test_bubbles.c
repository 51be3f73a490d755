// Slow motion over the simulated link. Bodies walk at 5 m/s and bolts fly at 30, so every expected
// place is a speed times the time that passes there.
#include "base/hash.h"
#include "character/bubbles.h"
#include "net/bubble_news.h"
#include "reload/editing.h"
#include "replay/cinema.h"
#include "replay/studio.h"
#include "sim/strikes/hits.h"

enum { RATE = 60, DELAY_TICKS = 15 };

static const char *const definitions =
    "'tags': ['Cue.Bolt'],"
    "'attributes': {'Health': {'base': 100, 'visibility': 'all'}},"
    "'effects': {'hurt': {'modifiers': [{'attribute': 'Health', 'value': -1}]},"
    " 'kill': {'modifiers': [{'attribute': 'Health', 'value': -100}]}},"
    "'abilities': {"
    " 'quarter': {'input': 'quarter', 'steps': [{'slow_motion': 0.25, 'seconds': 2, 'radius': 3}]},"
    " 'half': {'input': 'half', 'steps': ["
    "  {'slow_motion': 0.5, 'seconds': 3, 'radius': 6, 'own_scale': 1}]},"
    " 'hold': {'input': 'hold', 'steps': ["
    "  {'slow_motion': 0.1, 'seconds': 60, 'radius': 3, 'while_active': true},"
    "  {'wait_input': 'release'}]},"
    " 'hurry': {'input': 'hurry', 'steps': [{'time_scale': 3, 'seconds': 0.5}]},"
    " 'shoot': {'input': 'shoot', 'steps': [{'strike': {"
    "  'sweep': {'reach': 50, 'radius': 0}, 'effects': ['hurt']}}]},"
    " 'bolt': {'input': 'bolt', 'steps': [{'strike': {"
    "  'projectile': {'speed': 30, 'seconds': 1, 'look': 'Cue.Bolt'}}}]}},"
    "'pawns': {'player': {'health': 'Health', 'radius': 0.2, 'acceleration': 1000,"
    " 'abilities': ['quarter', 'half', 'hold', 'hurry', 'shoot', 'bolt']}}";

static const char *const generous = "'match': {'slow_motion': {'longest': 60}}";
static const char *const generous_session =
    "'match': {'slow_motion': {'reach': 'session', 'longest': 60}}";

static table_options options_with(const char *settings) {
    return (table_options){.define = definitions, .settings = settings, .max_spectators = 1};
}

// The first guest stands at the origin, and each other one 4 m further along x. All face +z.
static void seat(table *self, uint32_t count, rp_impairment link) {
    for (uint32_t index = 0; index < count; index++) {
        link.seed++;
        table_join(self, link);
    }
    table_settle(self);
    for (uint32_t index = 0; index < count; index++) {
        server_place(self, server_body(self, &self->guests[index]),
                     (rp_vec3){4.0F * (float)index, 0, 0});
        steer(&self->guests[index], 0, 0);
    }
}

static table *open_with(const char *settings, uint32_t count, rp_impairment link) {
    table_options options = options_with(settings);
    table *self = table_open(&options);
    seat(self, count, link);
    table_wait(self, 1);
    return self;
}

static void move_to(table *self, const guest *player, float x, float z) {
    server_place(self, server_body(self, player), (rp_vec3){x, 0, z});
    table_wait(self, 1);
}

static rp_vec3 feet_of(const table *self, const guest *player) {
    return rp_body_of(server_body(self, player)->state)->motion.position;
}

static float scale_of(const table *self, const guest *player) {
    return rp_state_time_scale(server_body(self, player)->state);
}

static void await_scale(table *self, const guest *player, float scale) {
    for (uint32_t tick = 0; fabsf(scale_of(self, player) - scale) > 1e-4F; tick++) {
        assert_true(tick < RATE);
        table_tick(self);
    }
}

static uint32_t ticks_slowed(table *self, const guest *player, double seconds) {
    uint32_t count = 0;
    for (uint32_t tick = 0; tick < seconds * RATE; tick++) {
        table_tick(self);
        count += scale_of(self, player) < 1;
    }
    return count;
}

static uint64_t corrections_of_all(const table *self) {
    uint64_t count = 0;
    for (uint32_t index = 0; index < self->guest_count; index++) {
        count += stats_of(&self->guests[index]).corrections;
    }
    return count;
}

static size_t bubbles_of(const guest *player) {
    return rp_client_bubbles(player->client, NULL, 0);
}

static float own_shown_z(const guest *player) {
    return shown_actor(player, rp_client_body(player->client)).position.z;
}

static rp_projectile_info only_bolt(const guest *player) {
    rp_projectile_info bolt;
    assert_int_equal(rp_client_projectiles(player->client, &bolt, 1), 1);
    return bolt;
}

// 1.8 m from the centre, a sphere of 3 m is 4.8 m across.
TEST(a_walker_crosses_a_bubble_in_the_time_that_its_scale_gives) {
    table *self = open_with(generous, 2, steady_link(0.15));
    guest *walker = &self->guests[1];
    move_to(self, walker, 1.8F, -8);
    uint64_t corrections = corrections_of_all(self);
    press(self->guests, "hold");
    steer(walker, 1, 0);
    assert_near(ticks_slowed(self, walker, 12), 4.8 / (5 * 0.1) * RATE, 10);
    assert_true(feet_of(self, walker).z > 2.4F);
    assert_int_equal(corrections_of_all(self), corrections);
    table_close(self);
}

// A prediction that knew too late would be pulled back, which no count of corrections would show.
TEST(the_caster_and_a_bystander_show_a_session_slowed_without_a_jump) {
    table *self = open_with("'match': {'slow_motion': 'session'}", 3, steady_link(0.15));
    guest *caster = self->guests;
    guest *other = &self->guests[2];
    steer(caster, 1, 0);
    steer(other, 1, 0);
    table_wait(self, 3);
    uint64_t corrections = corrections_of_all(self);
    float starts[] = {feet_of(self, caster).z, feet_of(self, other).z};
    uint32_t shown_slow[2] = {0};
    uint32_t first_slow[2] = {0};
    tap(caster, "quarter");
    for (uint32_t tick = 1; tick <= 3 * RATE; tick++) {
        float before[] = {own_shown_z(caster), own_shown_z(other)};
        table_tick(self);
        float speeds[] = {(own_shown_z(caster) - before[0]) * RATE,
                          (own_shown_z(other) - before[1]) * RATE};
        for (uint32_t index = 0; index < 2; index++) {
            assert_true(speeds[index] > 1.15F && speeds[index] < 5.3F);
            shown_slow[index] += speeds[index] < 1.35F;
            first_slow[index] += shown_slow[index] == 0;
        }
    }
    assert_true(first_slow[0] <= 3);
    assert_near(first_slow[1], first_slow[0] + DELAY_TICKS, 2);
    assert_near(shown_slow[0], 2 * RATE, 2);
    assert_near(shown_slow[1], 2 * RATE, 2);
    assert_near(feet_of(self, caster).z - starts[0], 5 * (1 + 2 * 0.25), 0.01);
    assert_near(feet_of(self, other).z - starts[1], 5 * (1 + 2 * 0.25), 0.01);
    assert_int_equal(corrections_of_all(self), corrections);
    table_close(self);
}

// Only snapshots are lost, since a lost input is a disturbance of its own.
TEST(players_who_cast_cancel_and_wander_on_a_lossy_link_are_never_corrected) {
    rp_impairment link = steady_link(0.15);
    link.loss_down = 0.2;
    table *self = open_with(generous, 5, link);
    for (uint32_t index = 0; index < 5; index++) {
        server_place(self, server_body(self, &self->guests[index]), (rp_vec3){(float)index, 0, 0});
    }
    table_wait(self, 1);
    uint64_t corrections = corrections_of_all(self);
    const char *const buttons[] = {"quarter", "half", "hold", "hurry", "bolt"};
    uint32_t generator = 1;
    uint32_t changes = 0;
    for (uint32_t turn = 0; turn < 150; turn++) {
        guest *player = &self->guests[turn % 5];
        float scale = scale_of(self, self->guests);
        steer(player, feet_of(self, player).z > 0 ? -1.0F : 1.0F, 0);
        release(player, "hold");
        const char *button = buttons[rp_random_bits(&generator) % RP_COUNT_OF(buttons)];
        (strcmp(button, "hold") == 0 ? press : tap)(player, button);
        table_wait(self, 0.2);
        changes += scale_of(self, self->guests) != scale;
    }
    assert_true(changes > 20);
    assert_int_equal(corrections_of_all(self), corrections);
    table_close(self);
}

TEST(the_slowest_bubble_counts_and_a_time_scale_multiplies_it) {
    table *self = open_with(generous, 2, bad_link(1));
    guest *first = self->guests;
    guest *second = &self->guests[1];
    move_to(self, second, 2, 0);
    tap(second, "half");
    await_scale(self, first, 0.5F);
    assert_near(scale_of(self, second), 1, 0);
    tap(first, "quarter");
    await_scale(self, second, 0.25F);
    table_wait(self, 0.3);
    assert_near(scale_of(self, first), 0.25, 0);
    assert_int_equal(bubbles_of(second), 2);
    assert_near(rp_client_time_scale_at(second->client, (rp_vector){0, 2.9F, 0}), 0.25, 0);
    assert_near(rp_client_time_scale_at(second->client, (rp_vector){7.9F, 0, 0}), 0.5, 0);
    assert_near(rp_client_time_scale_at(second->client, (rp_vector){8.1F, 0, 0}), 1, 0);
    assert_near(rp_client_time_scale_of(second->client, rp_client_body(first->client)), 0.25, 0);
    tap(first, "hurry");
    await_scale(self, first, 0.75F);
    assert_near(rp_client_time_scale_of(first->client, rp_client_body(first->client)), 0.75, 0);
    await_scale(self, first, 0.25F);
    table_wait(self, 5);
    assert_near(scale_of(self, first), 1, 0);
    assert_int_equal(bubbles_of(first) + bubbles_of(second), 0);
    assert_int_equal(self->world->surroundings.bubbles->count, 0);
    table_close(self);
}

TEST(the_rule_caps_a_spell_and_makes_its_caster_rest) {
    table *self =
        open_with("'match': {'slow_motion': {'reach': 'session', 'longest': 3, 'rest': 4}}", 2,
                  steady_link(0.15));
    uint64_t corrections = corrections_of_all(self);
    uint32_t slowed[2] = {0};
    for (uint32_t turn = 0; turn < 20; turn++) {
        tap(self->guests, "quarter");
        slowed[turn >= 14] += ticks_slowed(self, &self->guests[1], 0.5);
    }
    assert_int_equal(slowed[0], 3 * RATE);
    assert_true(slowed[1] > RATE);
    assert_int_equal(corrections_of_all(self), corrections);
    table_close(self);

    self = open_with("'match': {'slow_motion': 'off'}", 1, steady_link(0.15));
    tap(self->guests, "quarter");
    assert_int_equal(ticks_slowed(self, self->guests, 1), 0);
    assert_int_equal(server_starts(self, "quarter"), 1);
    table_close(self);
}

static void let_go(table *self) {
    release(self->guests, "hold");
}

static void die(table *self) {
    server_apply(self, server_body(self, self->guests), "kill");
}

static void leave(table *self) {
    rp_client_disconnect(self->guests->client);
}

static void end_match(table *self) {
    assert_true(rp_match_end(self->session));
}

static void reload(table *self) {
    edition *draft = edition_draft(self);
    edition_replace(draft, RP_SCENARIO_FILE, "'value': -1}", "'value': -2}");
    reload_with(self, draft);
}

TEST(it_ends_at_cancel_death_leaving_the_end_of_the_match_and_a_reload) {
    void (*const endings[])(table *) = {let_go, die, leave, end_match, reload};
    for (size_t index = 0; index < RP_COUNT_OF(endings); index++) {
        table *self = open_with(generous, 2, steady_link(0.1));
        const guest *other = &self->guests[1];
        press(self->guests, endings[index] == let_go ? "hold" : "half");
        move_to(self, other, 2, 0);
        table_wait(self, 0.1);
        assert_true(scale_of(self, other) < 1);
        uint64_t corrections = stats_of(other).corrections;
        endings[index](self);
        table_wait(self, 0.6);
        assert_near(scale_of(self, other), 1, 0);
        assert_near(rp_client_time_scale_of(other->client, rp_client_body(other->client)), 1, 0);
        assert_int_equal(bubbles_of(other), 0);
        assert_true(endings[index] == reload || stats_of(other).corrections == corrections);
        editing_close(self);
    }
}

TEST(a_bubble_of_the_intermission_holds_nobody_in_the_next_match) {
    table *self = open_with(generous_session, 2, steady_link(0.1));
    end_match(self);
    press(self->guests, "hold");
    await_scale(self, &self->guests[1], 0.1F);
    assert_true(rp_match_start(self->session));
    table_wait(self, 0.15);
    assert_near(scale_of(self, &self->guests[1]), 1, 0);
    assert_int_equal(bubbles_of(&self->guests[1]), 0);
    table_close(self);
}

TEST(a_client_that_was_deaf_for_an_early_end_is_not_left_with_the_bubble) {
    table *self = open_with(generous, 2, steady_link(0.1));
    const guest *other = &self->guests[1];
    press(self->guests, "hold");
    table_wait(self, 1);
    assert_int_equal(bubbles_of(other), 1);
    rp_impairment link = steady_link(0.1);
    link.loss_down = 1;
    rp_client_impair(other->client, &link);
    let_go(self);
    table_wait(self, 3);
    link.loss_down = 0;
    rp_client_impair(other->client, &link);
    table_wait(self, 0.5);
    assert_int_equal(bubbles_of(other), 0);
    table_close(self);
}

// The bolt flies 1.35 m up, 1 m to the side of the bubble's centre, and lasts for 30 m.
static double bolt_z_after(double seconds) {
    double half = sqrt(3 * 3 - 1.35 * 1.35 - 1);
    double enters = (10 - half) / 30;
    double inside = fmin(fmax(seconds - enters, 0), 2 * half / 3);
    return -10 + 30 * (seconds - inside) + 3 * inside;
}

TEST(a_projectile_slows_exactly_from_edge_to_edge_and_all_see_that) {
    table *self = open_with(generous, 2, steady_link(0.15));
    const guest *shooter = &self->guests[1];
    press(self->guests, "hold");
    move_to(self, shooter, 1, -10);
    tap(shooter, "bolt");
    const rp_hits *hits = self->world->hits;
    while (hits->projectile_count == 0) {
        table_tick(self);
    }
    for (uint32_t ticks = 1; hits->projectile_count > 0; ticks++) {
        double seconds = (double)ticks / RATE;
        float z = rp_flight_position(&hits->projectiles->missile.flight).z;
        assert_near(z, bolt_z_after(seconds), 0.3);
        if (ticks == RATE) {
            assert_near(z, bolt_z_after(1), 0.03);
            assert_near(only_bolt(shooter).position.z, bolt_z_after(1.1), 0.2);
            assert_near(only_bolt(self->guests).position.z, bolt_z_after(0.9), 0.2);
        }
        table_tick(self);
    }
    table_wait(self, 0.5);
    for (uint32_t index = 0; index < 2; index++) {
        const rp_event *end = last_event(&self->guests[index], RP_EVENT_PROJECTILE);
        assert_int_equal(end->projectile.phase, RP_FLIGHT_EXPIRED);
        assert_near(end->projectile.info.position.z, 20, 0.05);
    }
    table_close(self);
}

// The shooter has flown its bolt some 6 m too far by the time it hears.
TEST(a_projectile_is_flown_again_when_a_bubble_is_heard_of_too_late) {
    table *self = open_with("'match': {'slow_motion': {'reach': 'session', 'delay': 0}}", 2,
                            steady_link(0.2));
    const guest *shooter = &self->guests[1];
    tap(shooter, "bolt");
    table_wait(self, 0.2);
    press(self->guests, "hold");
    table_wait(self, 2);
    float z = rp_flight_position(&self->world->hits->projectiles->missile.flight).z;
    assert_near(z, 30 * 0.2 + 3 * 1.85, 0.6);
    assert_near(only_bolt(shooter).position.z, z + 3 * 0.15, 0.2);
    table_close(self);
}

// By then the bolt is older than a launch can tell.
TEST(a_late_spectator_finds_the_bubble_and_the_slowed_projectile) {
    table *self = open_with(generous_session, 1, steady_link(0.1));
    press(self->guests, "hold");
    table_wait(self, 0.1);
    tap(self->guests, "bolt");
    table_wait(self, 8.7);
    const guest *late =
        table_join_as(self, steady_link(0.05), (rp_credentials){.role = RP_ROLE_SPECTATOR});
    table_wait(self, 0.8);
    rp_bubble_info bubble;
    assert_int_equal(rp_client_bubbles(late->client, &bubble, 1), 1);
    assert_int_equal(bubble.owner, rp_client_body(self->guests->client));
    assert_near(bubble.radius, 0, 0);
    assert_near(bubble.scale, 0.1, 1e-4);
    assert_near(bubble.seconds + bubble.seconds_left, 60, 0.01);
    assert_near(only_bolt(late).position.z, 3 * 9.3, 0.4);
    table_close(self);
}

TEST(a_shot_at_where_a_runner_is_seen_hits_it_into_and_out_of_a_bubble) {
    table *self = open_with(generous, 3, steady_link(0.2));
    guest *runner = &self->guests[1];
    guest *shooter = &self->guests[2];
    move_to(self, shooter, 15, 0);
    move_to(self, runner, 2, -5);
    tap(self->guests, "quarter");
    steer(runner, 1, 0);
    for (uint32_t shot = 0; shot < 35; shot++) {
        rp_vector seen = shown_actor(shooter, rp_client_body(runner->client)).position;
        steer(shooter, 0, atan2f(seen.x - 15, seen.z));
        tap(shooter, "shoot");
        table_wait(self, 0.1);
    }
    table_wait(self, 0.5);
    assert_true(feet_of(self, runner).z > 3);
    assert_near(server_attribute(self, server_body(self, runner), "Health"), 100 - 35, 0);
    table_close(self);
}

TEST(a_replay_has_its_bubbles_wherever_it_is_sought) {
    studio *recording = studio_open();
    studio_open_archive(recording, (rp_archive_options){0});
    table_options options = options_with(generous_session);
    studio_begin(recording, "slow", &options);
    guest *caster = table_join(recording->table, steady_link(0.05));
    studio_wait(recording, 2);
    press(caster, "hold");
    tap(caster, "bolt");
    studio_wait(recording, 11);
    release(caster, "hold");
    studio_wait(recording, 3);
    studio_end(recording);
    studio_close_archive(recording);
    cinema *house = cinema_open(studio_only_file(recording));
    const guest *viewer = cinema_join(house, steady_link(0.05));
    const double moments[] = {3, 15, 12, 1, 3.5};
    for (size_t index = 0; index < RP_COUNT_OF(moments); index++) {
        cinema_go_to(house, viewer, moments[index]);
        assert_int_equal(bubbles_of(viewer), index % 2 == 0);
    }
    assert_near(only_bolt(viewer).seconds_left, 1 - 0.1 * 1.4, 0.015);
    cinema_close(house);
    studio_close(recording);
}

TEST(a_full_table_gives_up_only_a_bubble_that_has_let_go) {
    static rp_bubbles bubbles = {.delay = DELAY_TICKS};
    for (uint32_t owner = 1; owner <= RP_MAX_BUBBLES; owner++) {
        rp_bubble bubble = {.owner = owner, .begins = 1, .ends = 99 + owner};
        assert_true(rp_bubbles_put(&bubbles, &bubble, 0));
    }
    rp_bubble extra = {.owner = 999, .begins = 120, .ends = 300};
    assert_false(rp_bubbles_put(&bubbles, &extra, 99 + DELAY_TICKS));
    assert_true(rp_bubbles_put(&bubbles, &extra, 100 + DELAY_TICKS));
    assert_null(rp_bubbles_find(&bubbles, &(rp_bubble){.owner = 1, .begins = 1}));
    assert_int_equal(bubbles.count, RP_MAX_BUBBLES);
}

TEST(a_client_refuses_a_bubble_that_stops_time) {
    static rp_bubbles sent;
    static rp_bubbles read;
    uint8_t bytes[RP_PACKET_BUFFER_BYTES];
    rp_bubbles_put(&sent, &(rp_bubble){1, 5, 9, .scale = 1, .own_scale = RP_NORMAL_SCALE}, 4);
    rp_writer writer = rp_writer_on(bytes, sizeof bytes);
    rp_bubbles_write(&writer, &sent, 0, 6);
    rp_reader reader = rp_reader_on(bytes, rp_writer_size(&writer));
    rp_bubbles_read(&reader, &read, 6);
    assert_true(reader.failed);
    assert_int_equal(read.count, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_walker_crosses_a_bubble_in_the_time_that_its_scale_gives),
        cmocka_unit_test(the_caster_and_a_bystander_show_a_session_slowed_without_a_jump),
        cmocka_unit_test(players_who_cast_cancel_and_wander_on_a_lossy_link_are_never_corrected),
        cmocka_unit_test(the_slowest_bubble_counts_and_a_time_scale_multiplies_it),
        cmocka_unit_test(the_rule_caps_a_spell_and_makes_its_caster_rest),
        cmocka_unit_test(it_ends_at_cancel_death_leaving_the_end_of_the_match_and_a_reload),
        cmocka_unit_test(a_bubble_of_the_intermission_holds_nobody_in_the_next_match),
        cmocka_unit_test(a_client_that_was_deaf_for_an_early_end_is_not_left_with_the_bubble),
        cmocka_unit_test(a_projectile_slows_exactly_from_edge_to_edge_and_all_see_that),
        cmocka_unit_test(a_projectile_is_flown_again_when_a_bubble_is_heard_of_too_late),
        cmocka_unit_test(a_late_spectator_finds_the_bubble_and_the_slowed_projectile),
        cmocka_unit_test(a_shot_at_where_a_runner_is_seen_hits_it_into_and_out_of_a_bubble),
        cmocka_unit_test(a_replay_has_its_bubbles_wherever_it_is_sought),
        cmocka_unit_test(a_full_table_gives_up_only_a_bubble_that_has_let_go),
        cmocka_unit_test(a_client_refuses_a_bubble_that_stops_time),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
