// Random games over the real session, protocol and SDK, at 200 ms with jitter and loss downwards.
#include "ability/random_game.h"
#include "game/load.h"
#include "rehearsal/rehearsal.h"
#include "support/check.h"

#include <stdlib.h>

enum { TICKS = 300, WARM_UP_TICKS = 180, MOST_TAGS = 32 };

typedef struct {
    uint32_t counts[MOST_TAGS][RP_CUE_REVOKED + 1];
} cue_counts;

typedef struct {
    rp_game *game;
    rp_rehearsal *rehearsal;
    rp_stage *stage;
    rp_client *client;
    cue_counts on_server;
    cue_counts on_client;
    uint32_t confirmed;
    uint32_t rejected;
} trial;

static void hear_server(void *context, const rp_notice *notice) {
    static const rp_cue_phase phases[] = {[RP_NOTICE_CUE_EXECUTED] = RP_CUE_EXECUTED,
                                          [RP_NOTICE_CUE_ADDED] = RP_CUE_ADDED,
                                          [RP_NOTICE_CUE_REMOVED] = RP_CUE_REMOVED};
    if (notice->kind < RP_COUNT_OF(phases)) {
        ((trial *)context)->on_server.counts[notice->subject][phases[notice->kind]]++;
    }
}

static void tick(trial *run) {
    rp_rehearsal_tick(run->rehearsal);
    for (rp_event event; rp_client_poll(run->client, &event);) {
        if (event.kind == RP_EVENT_CUE) {
            const char *name = rp_client_name(run->client, event.cue.tag);
            run->on_client.counts[rp_rules_find_tag(&run->game->rules, name)][event.cue.phase]++;
        } else if (event.kind == RP_EVENT_ACTIVATION) {
            run->confirmed += event.activation.phase == RP_ACTIVATION_CONFIRMED;
            run->rejected += event.activation.phase == RP_ACTIVATION_REJECTED;
        }
    }
}

static void command(const trial *run, const rp_command *wanted) {
    const rp_rules *rules = &run->game->rules;
    const struct {
        rp_kind kind;
        const rp_names *names;
    } subjects[] = {[RP_COMMAND_PRESS] = {RP_KIND_BUTTON, &rules->button_names},
                    [RP_COMMAND_RELEASE] = {RP_KIND_BUTTON, &rules->button_names},
                    [RP_COMMAND_ACTIVATE] = {RP_KIND_ABILITY, &rules->ability_names},
                    [RP_COMMAND_ACTIVATE_TAG] = {RP_KIND_TAG, &rules->tag_names}};
    rp_id id = rp_client_find(run->client, subjects[wanted->kind].kind,
                              subjects[wanted->kind].names->list.items[wanted->subject].text);
    if (wanted->kind == RP_COMMAND_PRESS) {
        assert_int_equal(rp_client_press(run->client, id), RP_OK);
    } else if (wanted->kind == RP_COMMAND_RELEASE) {
        assert_int_equal(rp_client_release(run->client, id), RP_OK);
    } else {
        assert_int_equal(rp_client_activate(run->client, id, 0), RP_OK);
    }
}

static rp_link_stats stats_of(const trial *run) {
    rp_link_stats stats;
    assert_int_equal(rp_client_stats(run->client, &stats), RP_OK);
    return stats;
}

// The client is ahead, so its counts are kept until the server has reached the same tick.
static cue_counts surplus_on_client(trial *run) {
    cue_counts surplus = run->on_client;
    for (uint32_t ahead = stats_of(run).tick; run->stage->tick < ahead;) {
        tick(run);
    }
    for (uint32_t tag = 0; tag < MOST_TAGS; tag++) {
        for (rp_cue_phase phase = 0; phase <= RP_CUE_REVOKED; phase++) {
            surplus.counts[tag][phase] -= run->on_server.counts[tag][phase];
        }
    }
    return surplus;
}

static void enter(trial *run, uint32_t seed) {
    rp_impairment link = {.size = sizeof link,
                          .round_trip_seconds = 0.2,
                          .jitter_seconds = 0.02,
                          .loss_down = 0.1,
                          .seed = seed};
    rp_session *session = rp_rehearsal_session(run->rehearsal);
    run->stage = &rp_session_world(session)->stage;
    run->client = rp_rehearsal_join(run->rehearsal, "hero", &link);
    assert_true(rp_rehearsal_settle(run->rehearsal));
    rp_actor *body = rp_world_spawn(rp_session_world(session), &(rp_arrangement){0});
    assert_true(rp_session_possess(session, rp_client_player(run->client), body->id));
    random_game_equip(run->stage, body);
    for (uint32_t count = 0; count < WARM_UP_TICKS; count++) {
        tick(run);
    }
}

static void play(trial *run, uint32_t seed) {
    cue_counts before = surplus_on_client(run);
    uint64_t earlier_corrections = stats_of(run).corrections;
    run->rejected = 0;
    for (uint32_t count = 0; count < TICKS; count++) {
        rp_turn turn = random_turn(&run->game->rules, seed, count, 0);
        for (uint32_t index = 0; index < turn.command_count; index++) {
            command(run, &turn.commands[index]);
        }
        tick(run);
    }
    cue_counts after = surplus_on_client(run);
    uint64_t corrections = stats_of(run).corrections - earlier_corrections;
    bool do_cues_agree = memcmp(&before, &after, sizeof before) == 0;
    if (corrections > 0 || run->rejected > 0 || !do_cues_agree) {
        fail_msg("in the game of seed %u: %u corrections, %u rejections, and the cues %s", seed,
                 (unsigned)corrections, run->rejected, do_cues_agree ? "agree" : "differ");
    }
}

TEST(an_undisturbed_client_is_never_corrected_and_gets_each_cue_once) {
    uint32_t confirmed = 0;
    uint32_t games = random_game_count(30);
    for (uint32_t seed = 0; seed < games; seed++) {
        rp_files files = {0};
        random_game_write(&files, seed, GAME_PREDICTED);
        rp_bundle bundle = rp_files_pack(&files);
        rp_script script = {.actor_count = 1, .level = RP_NONE};
        trial run = {.game = game_of_files(&files)};
        run.rehearsal = rp_rehearsal_create(&(rp_session_options){.game = run.game,
                                                                  .bundle = &bundle,
                                                                  .max_players = 1,
                                                                  .seed = seed,
                                                                  .script = &script,
                                                                  .context = &run,
                                                                  .notice = hear_server});
        enter(&run, seed);
        play(&run, seed);
        confirmed += run.confirmed;
        rp_rehearsal_destroy(run.rehearsal);
        rp_game_destroy(run.game);
        free(bundle.bytes);
        rp_files_release(&files);
    }
    assert_true(confirmed > 10 * games);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_undisturbed_client_is_never_corrected_and_gets_each_cue_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
