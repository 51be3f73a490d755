// Light clients, the mind that plays them, and the samples and bursts of loss that load tests use.
#include "bots/light_mind.h"
#include "reload/editing.h"

enum { CROWD = 8 };

typedef struct {
    uint32_t count;
    double least;
    double most;
    double sum;
} spread;

static guest *join(table *self, rp_impairment link, bool is_light) {
    guest *player = &self->guests[self->guest_count++];
    rp_client_options options = {.is_light = is_light, .wants_samples = true};
    player->client = rp_rehearsal_join_with(self->rehearsal, options, &link, &(rp_credentials){0});
    return player;
}

static spread spread_of(const guest *player, rp_sample_kind kind) {
    spread found = {.least = INFINITY};
    for (uint32_t index = 0; index < player->events.count; index++) {
        const rp_event *event = &player->events.items[index];
        if (event->kind == RP_EVENT_SAMPLE && event->sample.kind == kind) {
            found.count++;
            found.least = fmin(found.least, event->sample.value);
            found.most = fmax(found.most, event->sample.value);
            found.sum += event->sample.value;
        }
    }
    return found;
}

static void forget_events(table *self) {
    for (uint32_t index = 0; index < self->guest_count; index++) {
        self->guests[index].events.count = 0;
    }
}

// A full client and a light one, on links that are alike.
static table *open_pair(rp_impairment link) {
    table *self = table_open(&(table_options){.grace_seconds = 10});
    join(self, link, false);
    join(self, link, true);
    table_settle(self);
    table_wait(self, 2);
    forget_events(self);
    return self;
}

static void play_lightly(table *self, rp_light_mind *minds, double seconds) {
    for (uint32_t tick = 0; tick < seconds * self->rate; tick++) {
        for (uint32_t index = 0; index < self->guest_count; index++) {
            double now = (double)self->world->stage.tick / self->rate;
            rp_light_mind_play(&minds[index], self->guests[index].client, now);
        }
        table_tick(self);
    }
}

TEST(samples_measure_the_link_alike_for_both_kinds_of_client) {
    table *self = open_pair(steady_link(0.2));
    const double tick = 1.0 / self->rate;
    for (int turn = 0; turn < 4; turn++) {
        tap(&self->guests[0], "jump");
        tap(&self->guests[1], "jump");
        table_wait(self, 0.5);
    }
    for (const guest *player = self->guests; player < self->guests + 2; player++) {
        spread gaps = spread_of(player, RP_SAMPLE_SNAPSHOT_GAP);
        spread ages = spread_of(player, RP_SAMPLE_SNAPSHOT_AGE);
        spread trips = spread_of(player, RP_SAMPLE_ROUND_TRIP);
        spread waits = spread_of(player, RP_SAMPLE_CONFIRMATION);
        assert_int_equal(gaps.count, 60);
        assert_near(gaps.sum, 2, tick);
        assert_int_equal(ages.count, 60);
        assert_near(ages.sum / ages.count, 0.1, tick);
        assert_near(trips.sum / trips.count, 0.2, 2 * tick);
        // Beyond the round trip: a wait for the next tick, its margin, and the next snapshot.
        assert_int_equal(waits.count, 4);
        assert_true(waits.least >= 0.2 && waits.most <= 0.2 + 6 * tick);
        assert_int_equal(spread_of(player, RP_SAMPLE_CORRECTION).count, 0);
    }
    table_close(self);
}

TEST(a_correction_is_sampled_with_its_size) {
    table *self = open_pair(steady_link(0.1));
    const guest *player = self->guests;
    rp_vec3 place = rp_body_of(server_body(self, player)->state)->motion.position;
    server_place(self, server_body(self, player), rp_vec3_add(place, (rp_vec3){0.3F, 0, 0.4F}));
    table_wait(self, 1);
    assert_near(spread_of(player, RP_SAMPLE_CORRECTION).most, 0.5, 0.01);
    table_close(self);
}

TEST(a_snapshot_that_is_held_up_is_that_much_older) {
    table *self = open_pair(steady_link(0.1));
    const guest *player = &self->guests[1];
    rp_rehearsal_stall(self->rehearsal, player->client, true);
    table_wait(self, 0.2);
    rp_rehearsal_stall(self->rehearsal, player->client, false);
    table_wait(self, 1);
    assert_near(spread_of(player, RP_SAMPLE_SNAPSHOT_AGE).most, 0.05 + 0.2, 0.05);
    assert_near(spread_of(player, RP_SAMPLE_SNAPSHOT_GAP).most, 0.2, 0.05);
    table_close(self);
}

// A fifth of the time is lost, and a burst leaves a gap of several snapshots.
TEST(bursts_lose_their_share_of_the_time_in_long_gaps) {
    rp_impairment link = steady_link(0.02);
    link.burst_seconds = 0.1;
    table *self = table_open(&(table_options){.grace_seconds = 10});
    const guest *player = join(self, steady_link(0.02), true);
    assert_int_equal(rp_client_impair(player->client, &link), RP_ERROR_ARGUMENT);
    assert_contains(rp_client_error(player->client), "bursts");
    link.seconds_between_bursts = 0.4;
    assert_int_equal(rp_client_impair(player->client, &link), RP_OK);
    table_settle(self);
    forget_events(self);
    table_wait(self, 120);
    spread gaps = spread_of(player, RP_SAMPLE_SNAPSHOT_GAP);
    assert_near(gaps.count / (120.0 * 30), 0.8, 0.04);
    assert_true(gaps.most > 0.3);
    table_close(self);
}

TEST(a_light_client_moves_its_body_and_is_shown_nothing) {
    table *self = open_pair(steady_link(0.1));
    guest *light = &self->guests[1];
    rp_actor_id body = rp_client_body(light->client);
    assert_int_equal(body, server_body(self, light)->id);
    steer(light, 1, 1);
    table_wait(self, 0.5);
    rp_actor_info seen = shown_actor(self->guests, body);
    assert_near(seen.yaw, 1, 0.02);
    assert_true(hypotf(seen.velocity.x, seen.velocity.z) > 1);

    rp_id dodge = id_of(light, RP_KIND_ABILITY, "dodge");
    assert_int_equal(rp_client_actors(light->client, NULL, 0), 0);
    assert_int_equal(rp_client_actor(light->client, body, &seen), RP_ERROR_NO_SUCH_ACTOR);
    assert_int_equal(rp_client_obstacle(light->client, dodge).reason, RP_REASON_NOT_GRANTED);
    assert_int_equal(rp_client_players(light->client, NULL, 0), 2);
    table_close(self);
}

TEST(a_light_client_resumes_and_follows_a_reload) {
    table *self = open_pair(steady_link(0.1));
    const guest *light = &self->guests[1];
    rp_rehearsal_cut(self->rehearsal, light->client, true);
    table_wait(self, 3);
    rp_rehearsal_cut(self->rehearsal, light->client, false);
    table_wait(self, 2);
    assert_int_equal(count_events(light, RP_EVENT_RESUMED), 1);
    edition *draft = edition_draft(self);
    edition_renumber(draft);
    reload_with(self, draft);
    tap(light, "dodge");
    table_wait(self, 0.25);
    assert_true(is_running(self, server_body(self, light), "dodge"));
    assert_int_equal(spread_of(light, RP_SAMPLE_CONFIRMATION).count, 1);
    editing_close(self);
}

TEST(light_bots_keep_the_server_busy_through_deaths_and_matches) {
    table *self = table_open(&(table_options){
        .settings = "'match': {'level': 'arena', 'pawn': 'knight', 'seconds': 20}"});
    rp_light_mind minds[CROWD];
    for (uint32_t index = 0; index < CROWD; index++) {
        minds[index] = (rp_light_mind){.dice = {index}};
        join(self, bad_link(index), true);
    }
    table_settle(self);
    rp_actor_id first_body = rp_client_body(self->guests->client);
    server_place(self, server_body(self, self->guests), (rp_vec3){0, -500, 0});
    play_lightly(self, minds, 8);
    assert_true(count_events(self->guests, RP_EVENT_DEATH) > 0);
    assert_int_not_equal(server_body(self, self->guests)->id, first_body);
    assert_int_equal(rp_client_body(self->guests->client), server_body(self, self->guests)->id);
    play_lightly(self, minds, 22);
    for (const guest *player = self->guests; player < self->guests + CROWD; player++) {
        assert_int_equal(rp_client_connection(player->client), RP_PLAYING);
        assert_true(spread_of(player, RP_SAMPLE_CONFIRMATION).count > 2 * 30);
    }
    assert_int_equal(self->results.count, 1);
    assert_true(server_starts(self, "dodge") > CROWD);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(samples_measure_the_link_alike_for_both_kinds_of_client),
        cmocka_unit_test(a_correction_is_sampled_with_its_size),
        cmocka_unit_test(a_snapshot_that_is_held_up_is_that_much_older),
        cmocka_unit_test(bursts_lose_their_share_of_the_time_in_long_gaps),
        cmocka_unit_test(a_light_client_moves_its_body_and_is_shown_nothing),
        cmocka_unit_test(a_light_client_resumes_and_follows_a_reload),
        cmocka_unit_test(light_bots_keep_the_server_busy_through_deaths_and_matches),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
