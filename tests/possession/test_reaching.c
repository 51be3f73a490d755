// What the SDK says is within reach and how far a hold has got, and what a client that lies gets.
#include "possession/haunt.h"
#include "src/client.h"

enum { MOST_PROSPECTS = 8 };

static rp_prospect_info prospect_for(const guest *player, const char *ability, rp_actor_id actor) {
    rp_prospect_info all[MOST_PROSPECTS];
    size_t count = rp_client_prospects(player->client, all, MOST_PROSPECTS);
    for (size_t index = 0; index < count; index++) {
        if (all[index].actor == actor &&
            all[index].ability == id_of(player, RP_KIND_ABILITY, ability)) {
            return all[index];
        }
    }
    return (rp_prospect_info){0};
}

TEST(prospects_are_what_the_server_would_grant) {
    table *self = haunt_open(&(haunt_options){
        .population = "{'pawn': 'medkit', 'at': [1, 0, 0]}, {'pawn': 'shrine', 'at': [0, 0, 1.5]},"
                      "{'pawn': 'car', 'at': [-2.5, 0, 0]}, {'pawn': 'lever', 'at': [9, 0, 0]}"});
    guest *ana = haunt_join(self, steady_link(0.2));
    rp_actor_id kit = find_body(self, "medkit")->id;
    rp_actor_id shrine = find_body(self, "shrine")->id;
    rp_actor_id car = find_body(self, "car")->id;
    assert_int_equal(rp_client_prospects(ana->client, NULL, 0), 4);
    rp_prospect_info nearest = prospect_for(ana, "use", kit);
    assert_true(nearest.kind == RP_PROSPECT_INTERACT && nearest.is_chosen);
    assert_int_equal(nearest.prompt, id_of(ana, RP_KIND_TAG, "Prompt.Take"));
    assert_int_equal(nearest.button, id_of(ana, RP_KIND_BUTTON, "use"));
    assert_false(prospect_for(ana, "use", shrine).is_chosen);
    assert_near(prospect_for(ana, "use", shrine).hold_seconds, 2, 0);
    assert_int_equal(prospect_for(ana, "board", car).kind, RP_PROSPECT_BOARD);
    assert_int_equal(prospect_for(ana, "haunt", car).kind, RP_PROSPECT_POSSESS);
    assert_near(prospect_for(ana, "board", car).distance, 2.5 - 1 - 0.4, 0.03);

    tap_and_wait(self, ana, "use");
    rp_control_event used = last_event(ana, RP_EVENT_CONTROL)->control;
    assert_true(used.kind == RP_CONTROL_USED && used.is_own && used.other == kit);
    assert_true(prospect_for(ana, "use", shrine).is_chosen);

    guest *bob = haunt_join(self, steady_link(0.1));
    tap_and_wait(self, bob, "haunt");
    assert_int_equal(prospect_for(ana, "board", car).actor, 0);
    table_close(self);
}

// Its feet are on the ceiling, so its body is below them.
TEST(a_climber_that_hangs_overhead_is_a_prospect) {
    table *self = haunt_open(&(haunt_options){
        .define = "'pawns': {'gecko': {'movement': 'climb', 'radius': 0.3, 'possession': {}}},",
        .shapes = "{'kind': 'floor', 'size': [9, 9]},"
                  "{'kind': 'box', 'at': [0, 3, 0], 'size': [9, 1, 9]}",
        .population = "{'pawn': 'gecko', 'at': [1, 0, 0]}"});
    guest *ana = haunt_join(self, steady_link(0.2));
    rp_actor *gecko = find_body(self, "gecko");
    server_place(self, gecko, (rp_vec3){1, 2, 0});
    rp_body_of(gecko->state)->motion.velocity.y = 10;
    rp_actor_wake(gecko);
    table_wait(self, 2);
    assert_near(rp_body_up(self->game, gecko->state).y, -1, 0.01);
    assert_int_equal(prospect_for(ana, "haunt", gecko->id).kind, RP_PROSPECT_POSSESS);
    tap_and_wait(self, ana, "haunt");
    assert_true(is_in(self, ana, "gecko"));
    table_close(self);
}

TEST(progress_is_predicted_for_its_owner_and_shown_to_others) {
    table *self = haunt_open(&(haunt_options){.population = "{'pawn': 'shrine', 'at': [1, 0, 0]}"});
    guest *ana = haunt_join(self, steady_link(0.2));
    guest *bob = haunt_join(self, steady_link(0.1));
    rp_actor_id hero = rp_client_body(ana->client);
    rp_actor_id shrine = find_body(self, "shrine")->id;
    table_wait(self, 1);
    uint64_t corrections = stats_of(ana).corrections;
    press(ana, "use");
    for (int tick = 1; tick <= 114; tick++) {
        table_tick(self);
        assert_int_equal(control_of(ana, hero).held, shrine);
        assert_near(control_of(ana, hero).progress, tick / 120.0, 0.03);
    }
    assert_int_equal(stats_of(ana).corrections, corrections);
    assert_int_equal(control_of(bob, hero).held, shrine);
    assert_near(control_of(bob, hero).progress, 0.8, 0.1);
    table_wait(self, 1);
    assert_int_equal(control_of(ana, hero).held, 0);
    assert_true(control_of(bob, shrine).is_spent);
    assert_int_equal(count_control_events(ana, RP_CONTROL_USED), 1);
    assert_int_equal(count_control_events(bob, RP_CONTROL_USED), 1);
    table_close(self);
}

TEST(no_argument_crashes_the_queries) {
    table *self = haunt_open(&(haunt_options){.population = "{'pawn': 'car', 'at': [2.5, 0, 0]}"});
    guest *ana = table_join(self, steady_link(0));
    rp_vector anchor;
    rp_control_info info;
    rp_prospect_info prospect;
    rp_client *unready[] = {NULL, ana->client};
    for (size_t index = 0; index < RP_COUNT_OF(unready); index++) {
        assert_int_not_equal(rp_client_camera_anchor(unready[index], &anchor), RP_OK);
        assert_int_not_equal(rp_client_control(unready[index], 1, &info), RP_OK);
        assert_int_equal(rp_client_prospects(unready[index], &prospect, 1), 0);
    }
    table_settle(self);
    assert_int_equal(rp_client_camera_anchor(ana->client, NULL), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_control(ana->client, 1, NULL), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_control(ana->client, 0, &info), RP_ERROR_NO_SUCH_ACTOR);
    assert_int_equal(rp_client_control(ana->client, UINT32_MAX, &info), RP_ERROR_NO_SUCH_ACTOR);
    assert_int_equal(rp_client_prospects(ana->client, NULL, 1), 0);
    assert_int_equal(rp_client_prospects(ana->client, &prospect, 1), 2);
    table_close(self);
}

// Past the SDK's own checks, and with the same target in its input.
static void demand(table *self, const guest *cheat, const char *ability, rp_actor_id target) {
    rp_hands *hands = &rp_inner_client_of(cheat->client)->play->hands;
    hands->target = target;
    rp_hands_issue(hands,
                   (rp_command){.kind = RP_COMMAND_ACTIVATE,
                                .subject = rp_id_place(id_of(cheat, RP_KIND_ABILITY, ability)),
                                .target = target});
    table_wait(self, 0.1);
}

TEST(naming_a_body_gains_nothing_beyond_range_or_behind_a_wall) {
    table *self = haunt_open(&(haunt_options){
        .population =
            "{'pawn': 'civilian', 'at': [-21, 0, 0]}, {'pawn': 'medkit', 'at': [-20.5, 0, 1]},"
            "{'pawn': 'car', 'at': [-14, 0, 0]}, {'pawn': 'fountain', 'at': [-19, 0, 4]}"});
    guest *cheat = haunt_join(self, steady_link(0.1));
    rp_actor_id hero = rp_client_body(cheat->client);
    server_place(self, server_body(self, cheat), (rp_vec3){-19.4F, 0, 0});
    const char *const abilities[] = {"haunt", "board", "use", "alight"};
    for (uint32_t slot = 0; slot < 6; slot++) {
        for (size_t index = 0; index < RP_COUNT_OF(abilities); index++) {
            demand(self, cheat, abilities[index], rp_actor_id_of(slot, 0));
        }
    }
    table_wait(self, 0.5);
    assert_int_equal(rp_client_body(cheat->client), hero);
    assert_near(server_attribute(self, server_body(self, cheat), "Health"), 100, 0);
    assert_int_equal(count_control_events(cheat, RP_CONTROL_DENIED), 6 * 3);
    table_close(self);
}

TEST(asking_often_takes_a_thing_once_and_shortens_no_hold) {
    table *self = haunt_open(&(haunt_options){
        .population =
            "{'pawn': 'medkit', 'at': [1, 0, 0]}, {'pawn': 'shrine', 'at': [0, 0, 1.5]}"});
    guest *cheat = haunt_join(self, steady_link(0.1));
    const rp_actor *body = server_body(self, cheat);
    rp_actor_id kit = find_body(self, "medkit")->id;
    for (int count = 0; count < RP_MAX_COMMANDS_IN_TICK; count++) {
        request(cheat, "use", kit);
    }
    table_wait(self, 0.5);
    assert_near(server_attribute(self, body, "Health"), 125, 0);
    for (uint32_t tick = 0; tick < 2 * self->rate; tick++) {
        request(cheat, "use", 0);
        rp_interaction_part_of(self->game,
                               rp_inner_client_of(cheat->client)->play->prediction.actor.state)
            ->grip.ends = 0;
        table_tick(self);
    }
    assert_near(server_attribute(self, body, "Health"), 125, 0);
    table_wait(self, 0.5);
    assert_near(server_attribute(self, body, "Health"), 150, 0);
    table_close(self);
}

TEST(changing_bodies_resets_no_cooldown) {
    table *self = haunt_open(&(haunt_options){.population = "{'pawn': 'thrall', 'at': [2, 0, 0]}",
                                              .match = "'teams': ['red'],"});
    guest *cheat = haunt_join(self, steady_link(0.1));
    for (uint32_t tick = 0; tick < 8 * self->rate; tick++) {
        request(cheat, "howl", 0);
        request(cheat, tick % 3 == 0 ? "depart" : "haunt", 0);
        table_tick(self);
    }
    assert_true(count_control_events(cheat, RP_CONTROL_MOVED) > 100);
    assert_int_equal(server_starts(self, "howl"), 2);
    assert_actors_are_paired(cheat);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(prospects_are_what_the_server_would_grant),
        cmocka_unit_test(a_climber_that_hangs_overhead_is_a_prospect),
        cmocka_unit_test(progress_is_predicted_for_its_owner_and_shown_to_others),
        cmocka_unit_test(no_argument_crashes_the_queries),
        cmocka_unit_test(naming_a_body_gains_nothing_beyond_range_or_behind_a_wall),
        cmocka_unit_test(asking_often_takes_a_thing_once_and_shortens_no_hold),
        cmocka_unit_test(changing_bodies_resets_no_cooldown),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
