// What a structure does by itself reaches the clients, though no actor is behind it.
#include "ruin_link/yard.h"
#include "sim/breaking/breaking.h"

static const yard_plan barrel = {
    .structures = "'barrel': {'material': 'fuel', 'parts': [{'size': [1, 1, 1]}]}",
    .sites = "{'structure': 'barrel', 'at': [0, 0, 3]}"};

TEST(a_barrel_that_nobody_set_off_is_heard_seen_and_felt) {
    table *self = yard_open(&barrel, steady_link(0.1));
    const guest *player = self->guests;
    rp_breaking_blast(self->world, &(rp_blast){.centre = {0, 0.5F, 3}, .radius = 1, .cover = 1},
                      &(rp_battering){.amount = 1000, .element = RP_NONE});
    table_wait(self, 1);
    assert_int_equal(count_cues(player, "Cue.Hiss", RP_CUE_EXECUTED), 1);
    assert_int_equal(count_cues(player, "Cue.Bang", RP_CUE_EXECUTED), 1);
    const rp_cue_event *cue = &last_event(player, RP_EVENT_CUE)->cue;
    assert_int_equal(cue->target, 0);
    assert_near(cue->place.z, 3, 0.02);
    assert_int_equal(count_events(player, RP_EVENT_STRIKE), 1);
    assert_int_equal(last_event(player, RP_EVENT_HIT)->hit.attacker, 0);
    assert_near(shown_attribute(player, rp_client_body(player->client), "Health"), 90, 0);
    assert_has_servers_ruin(self, player);
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_barrel_that_nobody_set_off_is_heard_seen_and_felt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
