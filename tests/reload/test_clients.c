// How clients follow a reload: prompt ones, slow ones, joiners, spectators and those who are away.
#include "base/hash.h"
#include "reload/gym.h"
#include "sim/reload/reload.h"

static const rp_event *last_reload(const guest *player) {
    return last_event(player, RP_EVENT_RELOAD);
}

// With so many bytes that cannot be compressed.
static edition *padded(edition *draft, uint32_t size) {
    uint32_t generator = size;
    uint8_t *bytes = rp_arena_take(&draft->files.arena, size);
    for (uint32_t index = 0; index < size; index++) {
        bytes[index] = (uint8_t)rp_random_bits(&generator);
    }
    rp_files_add(&draft->files, "models/padding.bin", NULL, bytes, size);
    return draft;
}

// Its press reaches the server, and the outcome comes back.
static void assert_plays(table *self, const guest *player) {
    table_wait(self, 1);
    float count = server_attribute(self, server_body(self, player), "Count");
    tap(player, "tally");
    table_wait(self, 1);
    assert_near(server_attribute(self, server_body(self, player), "Count"), count + 1, 0);
    assert_near(shown_attribute(player, rp_client_body(player->client), "Count"), count + 1, 0);
}

TEST(the_switch_comes_at_the_stated_tick_and_ids_stay_valid) {
    table *self = open_gym();
    guest *ana = table_join(self, steady_link(0.1));
    table_settle(self);
    rp_id tally = id_of(ana, RP_KIND_BUTTON, "tally");
    rp_id count = id_of(ana, RP_KIND_ATTRIBUTE, "Count");
    const char *name = rp_client_name(ana->client, count);
    rp_actor_id body = rp_client_body(ana->client);
    edition *draft = gym_renumbered(self);
    assert_true(edition_order(self, draft));
    await_session(self, draft);
    assert_int_equal(last_reload(ana)->reload.phase, RP_RELOAD_SCHEDULED);
    assert_int_equal(last_reload(ana)->reload.tick, self->world->stage.tick);

    await_client(self, ana, draft);
    assert_int_equal(last_reload(ana)->reload.phase, RP_RELOAD_DONE);
    assert_int_equal(rp_client_body(ana->client), body);
    assert_int_equal(rp_client_actors(ana->client, NULL, 0), 2);
    assert_int_equal(id_of(ana, RP_KIND_BUTTON, "tally"), tally);
    assert_int_equal(id_of(ana, RP_KIND_ATTRIBUTE, "Count"), count);
    assert_string_equal(name, "Count");
    assert_near(shown_attribute(ana, body, "Aaa"), 7, 0);
    assert_plays(self, ana);
    assert_int_equal(last_event(ana, RP_EVENT_ATTRIBUTE)->attribute.attribute, count);

    table_wait(self, RP_SILENCE_SECONDS);
    assert_false(rp_session_needs_game(self->session, self->game));
    editing_close(self);
}

TEST(a_runner_neither_stumbles_nor_is_corrected) {
    table *self = open_gym();
    guest *ana = table_join(self, steady_link(0.2));
    table_settle(self);
    steer(ana, 1, 1);
    table_wait(self, 1);
    uint32_t corrections = (uint32_t)stats_of(ana).corrections;
    ana->events.count = 0;
    assert_true(edition_order(self, gym_renumbered(self)));
    rp_actor_id body = rp_client_body(ana->client);
    rp_vector last = shown_actor(ana, body).position;
    for (uint32_t tick = 0; tick < 3 * self->rate; tick++) {
        table_tick(self);
        rp_vector now = shown_actor(ana, body).position;
        assert_near(hypotf(now.x - last.x, now.z - last.z), 4.0 / self->rate, 0.01);
        last = now;
    }
    assert_int_equal(count_reloads(ana, RP_RELOAD_DONE), 1);
    assert_int_equal(stats_of(ana).corrections, corrections);
    for (uint32_t index = 0; index < ana->events.count; index++) {
        const rp_event *event = &ana->events.items[index];
        assert_false(event->kind == RP_EVENT_ACTOR_ENTERED && event->actor.is_new_life);
    }
    editing_close(self);
}

TEST(a_world_made_beforehand_gives_the_same_session) {
    uint64_t hashes[3];
    for (uint32_t way = 0; way < RP_COUNT_OF(hashes); way++) {
        table *self = open_gym();
        guest *ana = table_join(self, bad_link(1));
        table_settle(self);
        edition *draft = gym_renumbered(self);
        edition_compile(draft);
        rp_world_options plan = rp_session_plan_world(self->session, draft->game);
        plan.slot_count += way == 2; // it is then of no use
        rp_world *world = way > 0 ? rp_world_create(&plan) : NULL;
        rp_session_obey(self->session, &(rp_order){.kind = RP_ORDER_RELOAD,
                                                   .game = draft->game,
                                                   .bundle = &draft->bundle,
                                                   .world = world});
        for (uint32_t tick = 0; tick < 4 * self->rate; tick++) {
            play_at_random(ana);
            table_tick(self);
        }
        assert_true(way != 1 || self->world == world);
        assert_int_equal(self->world->slot_count, plan.slot_count - (way == 2));
        hashes[way] = rp_world_hash(self->world);
        assert_int_equal(hashes[way], hashes[0]);
        editing_close(self);
    }
}

TEST(every_press_and_message_counts_once_across_reloads_on_a_bad_link) {
    enum { ROUNDS = 30 };
    table *self = open_gym();
    guest *ana = table_join(self, bad_link(3));
    table_settle(self);
    edition *editions[] = {gym_renumbered(self), edition_draft(self)};
    uint32_t presses = 0;
    uint32_t messages = 0;
    for (uint32_t round = 0; round < ROUNDS; round++) {
        assert_true(edition_order(self, editions[round % 2]));
        while (count_reloads(ana, RP_RELOAD_DONE) == round) {
            if (self->world->stage.tick % 3 == 0) {
                tap(ana, "tally");
                presses++;
            }
            if (self->world->stage.tick % 15 == 0) {
                rp_client_send(ana->client, id_of(ana, RP_KIND_MESSAGE, "say"), "hi", 2);
                messages++;
            }
            table_tick(self);
        }
    }
    table_wait(self, 3);
    assert_near(server_attribute(self, server_body(self, ana), "Count"), presses, 0);
    assert_int_equal(count_events(ana, RP_EVENT_MESSAGE) +
                         count_events(ana, RP_EVENT_MESSAGE_REFUSED),
                     messages);
    for (uint32_t index = 0; index < ana->events.count; index++) {
        const rp_event *event = &ana->events.items[index];
        assert_true(event->kind != RP_EVENT_MESSAGE ||
                    event->message.message == id_of(ana, RP_KIND_MESSAGE, "say"));
    }
    editing_close(self);
}

TEST(presses_of_a_button_that_has_gone_block_no_others) {
    table *self = open_gym();
    guest *ana = table_join(self, steady_link(0.2));
    table_settle(self);
    assert_true(edition_order(self, gym_edit(self, "'input': 'leap'", "'input': 'vault'")));
    while (count_reloads(ana, RP_RELOAD_DONE) == 0) {
        tap(ana, "leap");
        table_tick(self);
    }
    assert_plays(self, ana);
    editing_close(self);
}

TEST(the_session_waits_for_a_long_download_during_play) {
    table *self = open_gym();
    guest *ana = table_join(self, steady_link(0.2));
    table_settle(self);
    edition *draft = padded(gym_renumbered(self), 600 << 10);
    assert_true(edition_order(self, draft));
    assert_plays(self, ana);
    assert_int_equal(last_reload(ana)->reload.phase, RP_RELOAD_FETCHING);
    await_session(self, draft);
    assert_int_equal(last_reload(ana)->reload.phase, RP_RELOAD_SCHEDULED);
    assert_plays(self, ana);
    editing_close(self);
}

TEST(a_slow_client_holds_the_others_only_so_long_and_catches_up) {
    table *self = open_gym();
    guest *ana = table_join(self, steady_link(0.05));
    guest *slow = table_join(self, steady_link(0.05));
    table_settle(self);
    rp_actor_id body = rp_client_body(slow->client);
    rp_rehearsal_stall(self->rehearsal, slow->client, true);
    edition *draft = gym_renumbered(self);
    uint32_t began = self->world->stage.tick;
    assert_true(edition_order(self, draft));
    await_session(self, draft);
    assert_int_equal(self->world->stage.tick - began, 5.5 * self->rate);
    assert_plays(self, ana);
    rp_rehearsal_stall(self->rehearsal, slow->client, false);
    await_client(self, slow, draft);
    assert_int_equal(rp_client_body(slow->client), body);
    assert_plays(self, slow);
    editing_close(self);
}

TEST(a_second_reload_may_come_at_any_moment_of_the_first) {
    for (uint32_t delay = 0; delay < 110; delay += 4) {
        table *self = open_gym();
        guest *ana = table_join(self, bad_link(delay));
        table_settle(self);
        assert_true(edition_order(self, padded(gym_renumbered(self), 40 << 10)));
        table_wait(self, (double)delay / self->rate);
        edition *second = padded(gym_edit(self, "'base': 4", "'base': 5"), 30 << 10);
        reload_with(self, second);
        assert_plays(self, ana);
        assert_near(shown_attribute(ana, rp_client_body(ana->client), "Speed"), 5, 0);
        editing_close(self);
    }
}

TEST(a_player_and_a_spectator_may_join_at_any_moment) {
    for (uint32_t delay = 0; delay < 60; delay += 3) {
        table *self = open_gym();
        table_join(self, steady_link(0.05));
        table_settle(self);
        edition *draft = gym_renumbered(self);
        assert_true(edition_order(self, draft));
        table_wait(self, (double)delay / self->rate);
        guest *late = table_join(self, bad_link(delay));
        guest *watcher =
            table_join_as(self, bad_link(delay + 1), (rp_credentials){.role = RP_ROLE_SPECTATOR});
        await_client(self, late, draft);
        await_client(self, watcher, draft);
        assert_plays(self, late);
        assert_true(rp_client_is_spectator(watcher->client));
        assert_int_equal(rp_client_actors(watcher->client, NULL, 0), 3);
        editing_close(self);
    }
}

TEST(a_player_cut_off_at_any_moment_resumes_after_one_reload_or_two) {
    for (uint32_t delay = 0; delay < 90; delay += 3) {
        table *self = open_gym();
        guest *ana = table_join(self, steady_link(0.15));
        table_settle(self);
        rp_actor_id body = rp_client_body(ana->client);
        edition *draft = padded(gym_renumbered(self), 70 << 10);
        assert_true(edition_order(self, draft));
        table_wait(self, (double)delay / self->rate);
        rp_rehearsal_cut(self->rehearsal, ana->client, true);
        await_session(self, draft);
        if (delay % 2 == 1) {
            draft = gym_edit(self, "'base': 4", "'base': 5");
            assert_true(edition_order(self, draft));
            await_session(self, draft);
        }
        rp_rehearsal_cut(self->rehearsal, ana->client, false);
        table_wait(self, 8);
        await_client(self, ana, draft);
        assert_int_equal(rp_client_body(ana->client), body);
        assert_plays(self, ana);
        editing_close(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_switch_comes_at_the_stated_tick_and_ids_stay_valid),
        cmocka_unit_test(a_runner_neither_stumbles_nor_is_corrected),
        cmocka_unit_test(a_world_made_beforehand_gives_the_same_session),
        cmocka_unit_test(every_press_and_message_counts_once_across_reloads_on_a_bad_link),
        cmocka_unit_test(presses_of_a_button_that_has_gone_block_no_others),
        cmocka_unit_test(the_session_waits_for_a_long_download_during_play),
        cmocka_unit_test(a_slow_client_holds_the_others_only_so_long_and_catches_up),
        cmocka_unit_test(a_second_reload_may_come_at_any_moment_of_the_first),
        cmocka_unit_test(a_player_and_a_spectator_may_join_at_any_moment),
        cmocka_unit_test(a_player_cut_off_at_any_moment_resumes_after_one_reload_or_two),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
