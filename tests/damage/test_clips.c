// Reactions as requests for animation states, on the sample game's humanoid.
#include "character/animator.h"
#include "combat/damage_reactions.h"
#include "link/table.h"

static const table_options arena = {
    .settings = "'possession': {'spirit': 'spirit'},"
                "'damage': {'ailments': {'venom': {'meter': 'Venom'}},"
                "  'reactions': {'flinch': {'clip': 'flinch'},"
                "  'knock_back': {'seconds': 3, 'clip': {'front': 'stagger', 'left': 'cleave'}}}}"};

static const char *clip_on(const table *self, const guest *player, uint32_t layer) {
    const rp_segment *playing = rp_playing(rp_animator_of(server_body(self, player)->state), layer);
    return playing != NULL && playing->clip != RP_NONE ? self->game->clips[playing->clip].name : "";
}

static void jolt(table *self, const guest *player, float strength, rp_vec3 direction) {
    rp_react_to_blow(&self->world->stage, server_body(self, player),
                     &(rp_jolt){.influence = {.cause = rp_stage_new_cause(&self->world->stage)},
                                .strength = strength,
                                .direction = direction});
}

static guest *join(table *self) {
    guest *player = table_join(self, steady_link(0.2));
    table_settle(self);
    steer(player, 0, 0);
    table_wait(self, 2);
    return player;
}

TEST(a_reaction_holds_its_clip_for_as_long_as_it_lasts_and_costs_one_correction) {
    table *self = table_open(&arena);
    guest *player = join(self);
    uint64_t corrections = stats_of(player).corrections;
    jolt(self, player, 6, (rp_vec3){0, 0, -1});
    table_wait(self, 2.9);
    assert_string_equal(clip_on(self, player, 0), "stagger");
    table_wait(self, 0.2);
    assert_string_not_equal(clip_on(self, player, 0), "stagger");
    assert_int_equal(stats_of(player).corrections - corrections, 1);
    table_close(self);
}

TEST(the_side_picks_the_clip_and_a_flinch_plays_on_top) {
    enum { ADDITIVE_LAYER = 2 };
    table *self = table_open(&arena);
    guest *player = join(self);
    jolt(self, player, 6, (rp_vec3){0, 0, 1});
    table_wait(self, 0.1);
    assert_string_equal(clip_on(self, player, 0), "stagger");
    jolt(self, player, 6, (rp_vec3){-1, 0, 0});
    jolt(self, player, 1, (rp_vec3){-1, 0, 0});
    table_wait(self, 0.1);
    assert_string_equal(clip_on(self, player, 0), "cleave");
    assert_string_equal(clip_on(self, player, ADDITIVE_LAYER), "flinch");
    table_close(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_reaction_holds_its_clip_for_as_long_as_it_lasts_and_costs_one_correction),
        cmocka_unit_test(the_side_picks_the_clip_and_a_flinch_plays_on_top),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
