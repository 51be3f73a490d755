// Checks the match of a scenario with a mode, as a player's client shows it.
#include "scenario/run.h"

void rp_run_expect_text(rp_run *run, const rp_plan_step *step, const char *key, const char *seen) {
    const rp_value *wanted = rp_value_member(step->client_checks, key);
    if (wanted != NULL && rp_name_compare(wanted->text, seen) != 0) {
        rp_run_fail(run, wanted->place, "%s: %s: expected \"%s\", got \"%s\"",
                    run->plan->roles[step->actor].name, key, wanted->text, seen);
    }
}

void rp_run_expect_count(rp_run *run, const rp_plan_step *step, const char *key, uint32_t seen) {
    const rp_value *wanted = rp_value_member(step->client_checks, key);
    if (wanted != NULL && (uint32_t)wanted->number != seen) {
        rp_run_fail(run, wanted->place, "%s: %s: expected %u, got %u",
                    run->plan->roles[step->actor].name, key, (uint32_t)wanted->number, seen);
    }
}

static const char *winner_of(const rp_run *run, const rp_client *client,
                             const rp_match_info *match) {
    for (uint32_t role = 0; match->winner != 0 && role < run->plan->role_count; role++) {
        if (run->cast[role].player == match->winner) {
            return run->plan->roles[role].name;
        }
    }
    return rp_client_name(client, match->winning_team);
}

static rp_player_info own_entry(rp_run *run, const rp_client *client) {
    rp_player_info *players = RP_ARENA_NEW(&run->arena, rp_player_info, run->plan->role_count);
    size_t count = rp_client_players(client, players, run->plan->role_count);
    for (size_t index = 0; index < count; index++) {
        if (players[index].id == rp_client_player(client)) {
            return players[index];
        }
    }
    return (rp_player_info){0};
}

void rp_run_expect_match(rp_run *run, const rp_plan_step *step) {
    static const char *const outcomes[] = {"none", "victory", "defeat"};
    const rp_client *client = run->cast[step->actor].client;
    rp_match_info match;
    rp_mode_info mode;
    if (rp_client_match(client, &match) != RP_OK || rp_client_mode(client, &mode) != RP_OK) {
        rp_run_fail(run, step->place, "%s", rp_client_error(client));
        return;
    }
    rp_player_info player = own_entry(run, client);
    rp_run_expect_text(run, step, "phase", match.phase == RP_MATCH_ENDED ? "ended" : "playing");
    rp_run_expect_text(run, step, "outcome", outcomes[mode.outcome]);
    rp_run_expect_text(run, step, "winner", winner_of(run, client, &match));
    rp_run_expect_text(run, step, "objective", mode.objective);
    rp_run_expect_count(run, step, "score", player.score);
    rp_run_expect_count(run, step, "deaths", player.deaths);
    rp_run_expect_count(run, step, "lives", mode.lives_left);
    rp_run_expect_count(run, step, "spare_lives", mode.spare_lives);
    rp_run_expect_count(run, step, "wave", mode.wave);
    rp_run_expect_count(run, step, "enemies_left", mode.enemies_left);
    rp_run_expect_count(run, step, "losses", mode.losses);
    rp_run_expect_count(run, step, "done", mode.done);
    rp_run_expect_count(run, step, "goal", mode.goal);
}
