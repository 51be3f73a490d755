// The SDK's answers to a frontend's mistakes, and to a server's.
#include "base/hash.h"
#include "link/table.h"
#include "src/client.h"
#include "src/context.h"

#include <fenv.h>

static table *open_sample(void) {
    table *self = table_open(&(table_options){0});
    table_join(self, steady_link(0.05));
    table_settle(self);
    return self;
}

static void assert_gives_nothing(rp_client *client) {
    rp_actor_info actor;
    rp_attribute_info attribute;
    rp_match_info match;
    assert_int_equal(rp_client_find(client, RP_KIND_TAG, "State"), 0);
    assert_string_equal(rp_client_name(client, 1 << 16), "");
    assert_int_equal(rp_client_body(client) + rp_client_player(client), 0);
    assert_int_equal(
        rp_client_ids(client, RP_KIND_TAG, NULL, 0) + rp_client_actors(client, NULL, 0) +
            rp_client_tags(client, 1, NULL, 0) + rp_client_effects(client, 1, NULL, 0) +
            rp_client_running(client, 1, NULL, 0) + rp_client_abilities(client, NULL, 0) +
            rp_client_projectiles(client, NULL, 0) + rp_client_bubbles(client, NULL, 0) +
            rp_client_level(client, NULL, 0) + rp_client_players(client, NULL, 0),
        0);
    assert_false(rp_client_has_tag(client, 1, 1 << 16) || rp_client_tag_matches(client, 1, 1));
    assert_int_not_equal(rp_client_actor(client, 1, &actor), RP_OK);
    assert_int_not_equal(rp_client_attribute(client, 1, 2 << 16, &attribute), RP_OK);
    assert_int_not_equal(rp_client_match(client, &match), RP_OK);
    assert_int_not_equal(rp_client_set_input(client, &(rp_input){0}), RP_OK);
    assert_int_not_equal(rp_client_press(client, 5 << 16), RP_OK);
    assert_int_not_equal(rp_client_release(client, 5 << 16), RP_OK);
    assert_int_not_equal(rp_client_activate(client, 4 << 16, 1), RP_OK);
    assert_int_not_equal(rp_client_send(client, 8 << 16, "", 0), RP_OK);
    assert_int_equal(rp_client_obstacle(client, 4 << 16).reason, RP_REASON_NOT_GRANTED);
    assert_int_not_equal(rp_client_ability_traits(client, 4 << 16, &(rp_ability_traits){0}), RP_OK);
    assert_near(rp_client_trace(client, (rp_vector){0}, (rp_vector){0}, 0), 0, 0);
    rp_client_disconnect(client);
    rp_client_destroy(client);
}

TEST(a_client_that_is_null_or_has_not_joined_gives_nothing) {
    assert_null(rp_client_create(&(rp_client_options){0}));
    assert_gives_nothing(NULL);
    assert_gives_nothing(rp_client_create(&(rp_client_options){.size = sizeof(rp_client_options)}));
}

TEST(connecting_checks_the_address_and_the_name) {
    rp_client *client = rp_client_create(&(rp_client_options){
        .size = sizeof(rp_client_options), .name = "a name that is longer than thirty-two bytes"});
    assert_int_equal(rp_client_connect(client, "not an address"), RP_ERROR_ADDRESS);
    assert_contains(rp_client_error(client), "rp_resolve");
    assert_int_equal(rp_client_connect(client, "127.0.0.1:9"), RP_ERROR_ARGUMENT);
    assert_contains(rp_client_error(client), "at most 32 bytes");
    rp_resolution found;
    assert_int_equal(rp_resolve("localhost:7777", &found), RP_OK);
    assert_string_equal(found.address, "127.0.0.1:7777");
    assert_int_equal(rp_resolve("localhost", &found), RP_ERROR_ADDRESS);
    rp_client_destroy(client);
}

TEST(errors_name_the_function_and_the_cause) {
    table *self = open_sample();
    rp_client *client = self->guests->client;
    assert_int_equal(rp_client_find(client, RP_KIND_ABILITY, "doge"), 0);
    assert_string_equal(rp_client_error(client),
                        "rp_client_find: unknown ability \"doge\"; did you mean \"dodge\"?");
    assert_int_equal(rp_client_press(client, id_of(self->guests, RP_KIND_ABILITY, "DODGE")),
                     RP_ERROR_UNKNOWN_ID);
    assert_string_equal(rp_client_error(client),
                        "rp_client_press: the ability \"dodge\" is no button");
    assert_int_equal(rp_client_set_input(client, &(rp_input){.forward = NAN}), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_set_input(client, &(rp_input){.yaw = INFINITY}), RP_ERROR_ARGUMENT);
    assert_int_equal(
        rp_client_set_input(client, &(rp_input){1e30F, -INFINITY, 3e38F, -1e9F, 0, 0, {0}}), RP_OK);
    assert_int_equal(rp_client_update(client, NAN), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_update(client, 0), RP_ERROR_ARGUMENT);
    assert_contains(rp_client_error(client), "went back");
    assert_int_equal(rp_client_actors(client, NULL, 1), 0);
    assert_int_equal(rp_client_connect(client, "127.0.0.1:9"), RP_ERROR_ALREADY_CONNECTED);
    assert_int_equal(rp_client_send(client, id_of(self->guests, RP_KIND_MESSAGE, "say"), "", 513),
                     RP_ERROR_ARGUMENT);
    table_wait(self, 1);
    assert_int_equal(rp_client_connection(client), RP_PLAYING);
    table_close(self);
}

static void add_spare_model(rp_files *files) {
    rp_files_add(files, "models/spare.bin", NULL, "bones", strlen("bones"));
}

static bool has_spare_model(const guest *player) {
    rp_art *art = rp_client_art(player->client);
    bool has_it = rp_art_file(art, "models/spare.bin", NULL) != NULL;
    assert_null(rp_art_next_problem(art));
    rp_art_destroy(art);
    return has_it;
}

TEST(a_context_keeps_the_packed_files_only_once_a_client_wants_their_models) {
    table *self = table_open(&(table_options){.define = "", .add_files = add_spare_model});
    const guest *plain = table_join(self, steady_link(0.05));
    table_settle(self);
    assert_false(
        rp_context_has_bundle(rp_inner_client_of(plain->client)->context, self->bundle.hash));
    self->keeps_models = true;
    const guest *artist = table_join(self, steady_link(0.05));
    table_settle(self);
    assert_true(has_spare_model(artist));
    assert_false(has_spare_model(plain));
    assert_ptr_equal(rp_inner_client_of(artist->client)->play->wire.game,
                     rp_inner_client_of(plain->client)->play->wire.game);
    table_close(self);
}

static rp_ability_info ability_of(const guest *player, const char *name) {
    rp_ability_info abilities[16];
    size_t count = rp_client_abilities(player->client, abilities, 16);
    for (size_t index = 0; index < count; index++) {
        if (abilities[index].ability == id_of(player, RP_KIND_ABILITY, name)) {
            return abilities[index];
        }
    }
    return (rp_ability_info){0};
}

TEST(a_frontend_can_draw_charges_and_say_why_not) {
    table *self = table_open(&(table_options){
        .define = "'tags': ['Ability.Roll'], 'attributes': {'Mana': {'base': 25}},"
                  "'abilities': {'roll': {'input': 'roll', 'ability_tags': ['Ability.Roll'],"
                  "'cost': {'Mana': 10}, 'cooldown': {'seconds': 3, 'charges': 2}}}"});
    const guest *hero = table_join(self, steady_link(0.2));
    table_settle(self);
    rp_id roll = id_of(hero, RP_KIND_ABILITY, "roll");
    assert_int_equal(rp_client_obstacle(hero->client, roll).reason, RP_REASON_NONE);
    rp_client_activate(hero->client, roll, 0);
    rp_client_activate(hero->client, id_of(hero, RP_KIND_TAG, "Ability"), 0);
    table_wait(self, 1);
    assert_int_equal(ability_of(hero, "roll").charges, 0);
    assert_near(ability_of(hero, "roll").cooldown_seconds_left, 2, 0.04);
    assert_int_equal(rp_client_obstacle(hero->client, roll).reason, RP_REASON_ON_COOLDOWN);
    assert_near(last_event(hero, RP_EVENT_ATTRIBUTE)->attribute.before, 25, 0);
    table_wait(self, 2.1);
    assert_int_equal(ability_of(hero, "roll").charges, 1);
    assert_int_equal(rp_client_obstacle(hero->client, roll).culprit,
                     id_of(hero, RP_KIND_ATTRIBUTE, "Mana"));
    tap(hero, "roll");
    table_wait(self, 1);
    assert_int_equal(count_activations(hero, RP_ACTIVATION_REFUSED), 1);
    table_close(self);
}

TEST(an_update_keeps_the_callers_rounding_out_of_the_prediction) {
    table *self = open_sample();
    rp_client *client = self->guests->client;
    for (int tick = 0; tick < 300; tick++) {
        play_at_random(self->guests);
        fesetround(FE_UPWARD);
        rp_client_update(client, rp_inner_client_of(client)->now + 0.99 / 180);
        assert_int_equal(fegetround(), FE_UPWARD);
        fesetround(FE_TONEAREST);
        table_tick(self);
    }
    assert_int_equal(stats_of(self->guests).corrections, 0);
    table_close(self);
}

static void receive_damaged(rp_client *client, uint32_t *generator) {
    const rp_transport *transport = &rp_inner_client_of(client)->transport;
    for (rp_arrival arrival;
         rp_inner_client_of(client)->connection == RP_PLAYING &&
         transport->poll(transport->context, rp_inner_client_of(client)->now + 1, &arrival);) {
        uint8_t copy[RP_MAX_PACKET_BYTES];
        uint32_t bit = rp_random_below(generator, (uint32_t)arrival.size * 8);
        arrival.bytes = memcpy(copy, arrival.bytes, arrival.size);
        copy[bit / 8] ^= (uint8_t)(1 << bit % 8);
        rp_joining_receive(rp_inner_client_of(client), &arrival);
    }
}

// The sanitizers are the judge of this one.
TEST(damaged_snapshots_are_survived_or_end_the_connection) {
    table *self = table_open(&(table_options){.max_players = 16});
    uint32_t generator = 1;
    uint32_t first_alive = 0;
    while (self->guest_count < MAX_GUESTS) {
        while (self->guest_count - first_alive < 8) {
            table_join(self, steady_link(0));
        }
        for (int tick = 0; tick < 30; tick++) {
            for (uint32_t index = first_alive; index < self->guest_count; index++) {
                play_at_random(&self->guests[index]);
            }
            table_tick(self);
        }
        const guest *victim = &self->guests[first_alive++];
        for (int tick = 0; tick < 900 && rp_client_connection(victim->client) == RP_PLAYING;
             tick++) {
            rp_actor_info actors[16];
            receive_damaged(victim->client, &generator);
            rp_client_actors(victim->client, actors, 16);
            table_tick(self);
        }
        assert_int_equal(rp_client_connection(victim->client), RP_DISCONNECTED);
        assert_cues_are_paired(victim, false);
    }
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_client_that_is_null_or_has_not_joined_gives_nothing),
        cmocka_unit_test(connecting_checks_the_address_and_the_name),
        cmocka_unit_test(errors_name_the_function_and_the_cause),
        cmocka_unit_test(a_context_keeps_the_packed_files_only_once_a_client_wants_their_models),
        cmocka_unit_test(a_frontend_can_draw_charges_and_say_why_not),
        cmocka_unit_test(an_update_keeps_the_callers_rounding_out_of_the_prediction),
        cmocka_unit_test(damaged_snapshots_are_survived_or_end_the_connection),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
