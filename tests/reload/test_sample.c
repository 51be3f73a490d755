// Edits of the sample game that reach weapons, vehicles, clips and structures.
#include "character/animator.h"
#include "combat/weapon_arm.h"
#include "pilots/possession.h"
#include "reload/editing.h"
#include "sim/careers.h"

static table *open_with_one(const char *level, const char *pawn) {
    table *self = open_sample(level, pawn, (table_options){.seed = 1});
    table_join(self, steady_link(0.1));
    table_settle(self);
    return self;
}

static rp_holding right_hand(const table *self) {
    return rp_holding_of(self->world->surroundings.game, server_body(self, self->guests)->state,
                         RP_RIGHT_HAND);
}

TEST(a_smaller_magazine_and_a_shorter_loadout_reach_a_firing_body) {
    table *self = open_with_one("arena", "trooper");
    edition *draft = edition_draft(self);
    edition_replace(draft, "weapons/rifle.json", "'magazine': 24", "'magazine': 5");
    edition_replace(draft, "pawns/outpost/trooper.json", ", 'launcher'", "");
    press(self->guests, "attack");
    assert_true(edition_order(self, draft));
    await_session(self, draft);
    assert_int_equal(right_hand(self).held->ammo, 5);
    assert_int_equal(right_hand(self).grip->pull.run, 0);
    await_client(self, self->guests, draft);
    table_tick(self);
    assert_int_equal(rp_client_weapons(self->guests->client, NULL, 0), 2);
    editing_close(self);
}

TEST(a_changed_clip_cancels_the_ability_that_plays_it) {
    table *self = open_with_one("arena", "knight");
    server_apply(self, server_body(self, self->guests), "burning");
    table_wait(self, 1.5);
    edition *draft = edition_draft(self);
    edition_replace(draft, "clips/actions/heal.json", "0.65", "0.6");
    press(self->guests, "heal");
    table_wait(self, 0.3);
    assert_true(is_running(self, server_body(self, self->guests), "heal"));
    reload_with(self, draft);
    assert_false(is_running(self, server_body(self, self->guests), "heal"));
    steer(self->guests, 1, 0);
    table_wait(self, 0.5);
    assert_near(rp_vec3_length(rp_body_of(server_body(self, self->guests)->state)->motion.velocity),
                5, 0.01);
    editing_close(self);
}

static rp_actor *find_body(const table *self, const char *pawn) {
    for (rp_actor *actor = self->world->stage.actors;; actor++) {
        assert_true(actor < self->world->stage.actors + self->world->stage.actor_count);
        if (actor->state != NULL &&
            strcmp(rp_pawn_of(self->world->surroundings.game, actor->state)->name, pawn) == 0) {
            return actor;
        }
    }
}

static uint32_t site_named(const table *self, const char *name) {
    uint32_t site = 0;
    while (strcmp(self->world->ruin->plan->sites[site].name, name) != 0) {
        site++;
    }
    return site;
}

static void board_tank(table *self) {
    rp_vec3 beside = rp_body_of(find_body(self, "tank")->state)->motion.position;
    beside.z -= 2.5F;
    server_place(self, server_body(self, self->guests), beside);
    steer(self->guests, 0, 0);
    table_wait(self, 0.5);
    rp_client_activate(self->guests->client, id_of(self->guests, RP_KIND_ABILITY, "board"), 0);
    table_wait(self, 1);
    assert_int_equal(rp_client_body(self->guests->client), find_body(self, "tank")->id);
}

TEST(a_driver_stays_in_its_tank_and_only_a_moved_structure_is_mended) {
    table *self = open_with_one("outpost", "trooper");
    rp_actor_id rider = rp_client_body(self->guests->client);
    board_tank(self);
    rp_ruin_break(self->world->ruin, (rp_break){RP_BREAK_PART, site_named(self, "tower"), 0});
    rp_ruin_break(self->world->ruin, (rp_break){RP_BREAK_PART, site_named(self, "gate_cover"), 0});
    edition *draft = edition_draft(self);
    edition_renumber(draft);
    edition_replace(draft, "levels/outpost.json", "'at': [0, 0, -33]", "'at': [0.5, 0, -33]");
    reload_with(self, draft);
    assert_null(self->world->ruin->wrecks[site_named(self, "tower")]);
    assert_true(
        rp_part_is_broken(rp_ruin_touch(self->world->ruin, site_named(self, "gate_cover")), 0));
    assert_int_equal(rp_client_body(self->guests->client), find_body(self, "tank")->id);

    rp_client_activate(self->guests->client, id_of(self->guests, RP_KIND_ABILITY, "alight"), 0);
    table_wait(self, 1);
    assert_int_equal(rp_client_body(self->guests->client), rider);
    assert_false(server_has_tag(self, find_body(self, "tank"), "State.Manned"));
    editing_close(self);
}

TEST(a_loadout_is_kept_by_its_name_and_points_meet_the_new_levels) {
    table *self =
        open_sample("arena", "knight",
                    (table_options){.settings = "'progression': {'levels': [100]}, 'loadouts': "
                                                "{'heavy': {'attributes': {'MaxHealth': 150}}},"});
    guest *ana = table_join_as(self, steady_link(0.1), (rp_credentials){.account = "ana"});
    table_settle(self);
    uint8_t bytes[RP_PROFILE_ORDER_BYTES];
    rp_order order = rp_profile_order(&(rp_profile){"ana", "heavy", 120}, false, bytes);
    assert_true(rp_session_obey(self->session, &order));
    edition *draft = edition_draft(self);
    edition_replace(draft, "game.json", "[100]", "[50, 100]");
    edition_replace(draft, "game.json", "'heavy': {", "'feather': {}, 'heavy': {");
    edition_replace(draft, "game.json", "'MaxHealth': 150", "'MaxHealth': 160");
    reload_with(self, draft);
    rp_profile_info profile;
    assert_int_equal(rp_client_profile(ana->client, &profile), RP_OK);
    assert_int_equal(profile.level, 3);
    assert_string_equal(profile.loadout, "heavy");
    assert_true(rp_session_obey(self->session, &(rp_order){.kind = RP_ORDER_END_MATCH}));
    table_wait(self, 5.5);
    assert_near(server_attribute(self, server_body(self, ana), "MaxHealth"), 160, 0);
    editing_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_smaller_magazine_and_a_shorter_loadout_reach_a_firing_body),
        cmocka_unit_test(a_changed_clip_cancels_the_ability_that_plays_it),
        cmocka_unit_test(a_driver_stays_in_its_tank_and_only_a_moved_structure_is_mended),
        cmocka_unit_test(a_loadout_is_kept_by_its_name_and_points_meet_the_new_levels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
