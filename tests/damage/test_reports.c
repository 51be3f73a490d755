// What clients are told of hits, and what they are not.
#include "damage/ring.h"
#include "net/news.h"

enum { ATTACKER, VICTIM, ONLOOKER, VICTIMS_ALLY };

#define SHOT(element)                                                                    \
    "'shot': {'input': 'shot', 'steps': [{'strike': {'hitscan': {'range': 4}, 'damage':" \
    "  {'amount': 32.25, 'force': 4, 'element': '" element "'}}}]},"

#define SHIELD "'stages': [{'shield': {'attribute': 'Shield'}}],"

static table *shoot(ring_options options, uint32_t player_count) {
    options.fighter = "'hit_boxes': [{'shape': 'sphere', 'at': [0, 1.35, 0], 'radius': 0.5,"
                      "  'zone': 'Zone.Body'}],";
    table *self = ring_open(&options, player_count, 0.1);
    server_apply(self, body_of(self, VICTIM), "shielded");
    tap(&self->guests[ATTACKER], "shot");
    table_wait(self, 0.4);
    return self;
}

static rp_hit_event hit_seen_by(const table *self, uint32_t player) {
    assert_int_equal(count_events(&self->guests[player], RP_EVENT_HIT), 1);
    return last_event(&self->guests[player], RP_EVENT_HIT)->hit;
}

static rp_condition_info condition_seen_by(const table *self, uint32_t player, uint32_t of) {
    rp_condition_info info;
    assert_int_equal(rp_client_condition(self->guests[player].client, body_of(self, of)->id, &info),
                     RP_OK);
    return info;
}

TEST(a_hit_reaches_the_two_whom_it_concerns) {
    table *self = shoot((ring_options){.abilities = SHOT("Element.Fire"),
                                       .rules = SHIELD "'reactions': {'stagger': {}}"},
                        3);
    for (uint32_t player = ATTACKER; player <= VICTIM; player++) {
        rp_hit_event hit = hit_seen_by(self, player);
        assert_int_equal(hit.attacker, body_of(self, ATTACKER)->id);
        assert_int_equal(hit.victim, body_of(self, VICTIM)->id);
        assert_int_equal(hit.outcome, RP_HIT_HURT);
        assert_int_equal(hit.reaction, RP_REACTION_STAGGER);
        assert_near(hit.amount, 22.25, 0);
        assert_near(hit.absorbed, player == VICTIM ? 10 : 0, 0);
        assert_int_equal(hit.zone, id_of(&self->guests[player], RP_KIND_TAG, "Zone.Body"));
        assert_int_equal(hit.element, id_of(&self->guests[player], RP_KIND_TAG, "Element.Fire"));
        assert_near(hit.place.y, 1.35, 0.02);
        assert_near(hit.place.z, 2.5, 0.02);
        assert_near(hit.direction.z, 1, 0.001);
    }
    assert_int_equal(count_events(&self->guests[ONLOOKER], RP_EVENT_HIT), 0);
    assert_int_equal(condition_seen_by(self, ONLOOKER, VICTIM).reaction, RP_REACTION_STAGGER);
    table_close(self);
}

TEST(a_hit_tells_nothing_that_is_hidden) {
    table *self = shoot((ring_options){.abilities = SHOT("Element.Curse"),
                                       .rules = SHIELD "'reports': {'hits': 'all'}",
                                       .health = "team",
                                       .has_teams = true},
                        4);
    for (uint32_t player = ATTACKER; player <= VICTIMS_ALLY; player++) {
        rp_hit_event hit = hit_seen_by(self, player);
        bool knows_health = player == VICTIM || player == VICTIMS_ALLY;
        assert_int_equal(hit.is_amount_hidden, !knows_health);
        assert_near(hit.amount, knows_health ? 22.25 : 0, 0);
        assert_near(hit.absorbed, player == VICTIM ? 10 : 0, 0);
        assert_int_equal(hit.element != 0, player == VICTIM);
    }
    table_close(self);
}

TEST(a_game_may_show_amounts_all_the_same) {
    table *self = shoot((ring_options){.abilities = SHOT("Element.Fire"),
                                       .rules = SHIELD "'reports': {'show_amounts': true}",
                                       .health = "owner"},
                        2);
    assert_near(hit_seen_by(self, ATTACKER).amount, 22.25, 0);
    assert_near(hit_seen_by(self, ATTACKER).absorbed, 10, 0);
    table_close(self);
}

TEST(a_team_hears_only_of_its_own_hits) {
    table *self = ring_open(
        &(ring_options){.rules = "'reports': {'hits': 'team'}", .has_teams = true}, 3, 0.1);
    rp_actor *minion = ring_minion(self, (rp_vec3){5, 0, 0});
    table_wait(self, 0.3);
    ring_act(self, body_of(self, ATTACKER), "prick", minion);
    table_wait(self, 0.4);
    assert_int_equal(hit_seen_by(self, ONLOOKER).victim, minion->id);
    assert_near(hit_seen_by(self, ONLOOKER).place.x, 5, 0.02);
    assert_int_equal(count_events(&self->guests[VICTIM], RP_EVENT_HIT), 0);
    table_close(self);
}

TEST(a_flood_of_hits_is_dealt_in_full_but_told_in_part) {
    table *self = ring_open(&(ring_options){0}, 2, 0.1);
    for (int hit = 0; hit < 90; hit++) {
        ring_act(self, body_of(self, ATTACKER), "prick", body_of(self, VICTIM));
    }
    table_wait(self, 0.4);
    assert_near(shown_attribute(&self->guests[VICTIM], body_of(self, VICTIM)->id, "Health"), 10, 0);
    assert_in_range(count_events(&self->guests[VICTIM], RP_EVENT_HIT), 1, 16);
    assert_in_range(count_events(&self->guests[ATTACKER], RP_EVENT_HIT), 1, 32);
    table_close(self);
}

TEST(everyone_sees_who_is_downed_and_for_how_long) {
    table *self = ring_open(
        &(ring_options){.fighter = "'defence': {'downed': {'seconds': 10}},",
                        .abilities = "'revive': {'steps': [{'revive': true, 'to': 'target'}]},"},
        3, 0.1);
    assert_false(condition_seen_by(self, ONLOOKER, VICTIM).is_downed);
    ring_act(self, body_of(self, ATTACKER), "slay", body_of(self, VICTIM));
    table_wait(self, 2.5);
    for (uint32_t player = ATTACKER; player <= ONLOOKER; player++) {
        assert_true(condition_seen_by(self, player, VICTIM).is_downed);
        assert_near(condition_seen_by(self, player, VICTIM).bleed_out_seconds, 8, 0);
    }
    assert_int_equal(last_event(&self->guests[ATTACKER], RP_EVENT_HIT)->hit.outcome, RP_HIT_DOWNED);
    ring_act(self, body_of(self, ONLOOKER), "revive", body_of(self, VICTIM));
    table_wait(self, 0.4);
    assert_int_equal(hit_seen_by(self, ONLOOKER).outcome, RP_HIT_REVIVED);
    assert_false(condition_seen_by(self, VICTIM, VICTIM).is_downed);
    assert_int_equal(count_events(&self->guests[ATTACKER], RP_EVENT_KILL), 0);
    table_close(self);
}

TEST(no_argument_crashes_the_query) {
    table *self = ring_open(&(ring_options){0}, 1, 0.1);
    const rp_client *client = self->guests[0].client;
    rp_condition_info info;
    assert_int_equal(rp_client_condition(NULL, 1, &info), RP_ERROR_HANDLE);
    assert_int_equal(rp_client_condition(client, body_of(self, 0)->id, NULL), RP_ERROR_ARGUMENT);
    assert_int_equal(rp_client_condition(client, 0, &info), RP_ERROR_NO_SUCH_ACTOR);
    assert_int_equal(rp_client_condition(client, UINT32_MAX, &info), RP_ERROR_NO_SUCH_ACTOR);
    assert_false(condition_seen_by(self, 0, 0).is_downed);
    table_close(self);
}

TEST(a_usual_hit_takes_at_most_fourteen_bytes) {
    table *self = ring_load(&(ring_options){0});
    rp_wire wire = rp_wire_of(self->game, 64, 60);
    rp_news news = {.kind = RP_NEWS_DAMAGE,
                    .actor = 1,
                    .other = 2,
                    .has_place = true,
                    .place = rp_spot_of((rp_vec3){20, 1.5F, -20}),
                    .damage = {.has_amount = true,
                               .amount = 25,
                               .has_direction = true,
                               .reaction = RP_REACTION_FLINCH,
                               .element = RP_NONE}};
    uint8_t buffer[RP_PACKET_BUFFER_BYTES];
    rp_writer writer = rp_writer_on(buffer, sizeof buffer);
    rp_news_write(&writer, &wire, RP_STREAM_OWN, &news);
    assert_in_range(rp_writer_size(&writer), 1, 14);

    news.damage.ending = RP_HIT_REVIVED + 1;
    writer = rp_writer_on(buffer, sizeof buffer);
    rp_news_write(&writer, &wire, RP_STREAM_OWN, &news);
    rp_reader reader = rp_reader_on(buffer, rp_writer_size(&writer));
    rp_news_read(&reader, &wire, RP_STREAM_OWN, 0);
    assert_true(reader.failed);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_reaches_the_two_whom_it_concerns),
        cmocka_unit_test(a_hit_tells_nothing_that_is_hidden),
        cmocka_unit_test(a_game_may_show_amounts_all_the_same),
        cmocka_unit_test(a_team_hears_only_of_its_own_hits),
        cmocka_unit_test(a_flood_of_hits_is_dealt_in_full_but_told_in_part),
        cmocka_unit_test(everyone_sees_who_is_downed_and_for_how_long),
        cmocka_unit_test(no_argument_crashes_the_query),
        cmocka_unit_test(a_usual_hit_takes_at_most_fourteen_bytes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
