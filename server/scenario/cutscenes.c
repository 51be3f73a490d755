// Starts a cutscene, votes on it, and checks it as a player's client shows it.
#include "scenario/run.h"
#include "sim/cutscenes/show.h"

static const double usual_tolerance_seconds = 0.05;

static void start(rp_run *run, const rp_plan_step *step) {
    const rp_actor *actor = step->actor != RP_NONE ? rp_run_actor(run, step->actor) : NULL;
    rp_show_request request = {.rules = &run->game->playbill->items[step->subject],
                               .instigator = actor != NULL ? actor->id : 0};
    if (rp_show_ask(rp_rehearsal_session(run->rehearsal), request) == step->expects_refusal) {
        rp_run_fail(run, step->place, "the cutscene %s was %s", request.rules->name,
                    step->expects_refusal ? "accepted" : "refused");
    }
}

static bool is_played_by(const rp_run *run, rp_actor_id actor, const rp_value *wanted) {
    if (wanted->kind == RP_VALUE_NULL) {
        return actor == 0;
    }
    for (uint32_t role = 0; role < run->plan->role_count; role++) {
        if (rp_name_compare(run->plan->roles[role].name, wanted->text) == 0) {
            const rp_actor *body = rp_run_actor(run, (uint16_t)role);
            return body != NULL && body->id == actor;
        }
    }
    return false;
}

static void expect_role(rp_run *run, const rp_client *client, const rp_value *wanted) {
    rp_staging_role roles[RP_MAX_CUTSCENE_ROLES];
    size_t count = rp_client_staging_roles(client, roles, RP_COUNT_OF(roles));
    size_t index = 0;
    while (index < count && rp_name_compare(roles[index].name, wanted->key) != 0) {
        index++;
    }
    if (index == count) {
        rp_run_fail(run, wanted->key_place, "no cutscene plays with a role \"%s\"", wanted->key);
    } else if (!is_played_by(run, roles[index].actor, wanted)) {
        rp_run_fail(run, wanted->place, "the role %s: expected %s, got %s", wanted->key,
                    wanted->kind == RP_VALUE_NULL ? "a stand-in" : wanted->text,
                    roles[index].actor == 0 ? "a stand-in" : "another actor");
    }
}

static void expect_seconds(rp_run *run, const rp_plan_step *step, double seen) {
    const rp_value *wanted = rp_value_member(step->client_checks, "seconds");
    const rp_value *within = rp_value_member(step->client_checks, "within");
    if (wanted != NULL &&
        fabs(seen - wanted->number) > (within != NULL ? within->number : usual_tolerance_seconds)) {
        rp_run_fail(run, wanted->place, "%s: seconds: expected %g, got %g",
                    run->plan->roles[step->actor].name, wanted->number, seen);
    }
}

void rp_run_cutscene_step(rp_run *run, const rp_plan_step *step) {
    if (step->kind == RP_PLAN_START_CUTSCENE) {
        start(run, step);
        return;
    }
    rp_client *client = run->cast[step->actor].client;
    rp_staging_info info;
    if (rp_client_staging(client, &info) != RP_OK) {
        rp_run_fail(run, step->place, "%s", rp_client_error(client));
    } else if (step->kind == RP_PLAN_EXPECT_CUTSCENE) {
        rp_run_expect_text(run, step, "name", info.name);
        rp_run_expect_count(run, step, "votes", info.votes);
        rp_run_expect_count(run, step, "votes_needed", info.votes_needed);
        expect_seconds(run, step, info.seconds);
        RP_EACH_VALUE (role, rp_value_member(step->client_checks, "roles")) {
            expect_role(run, client, role);
        }
    } else if (info.number == 0 || rp_client_vote_to_skip(client, true) != RP_OK) {
        rp_run_fail(run, step->place, "%s sees no cutscene to vote on",
                    run->plan->roles[step->actor].name);
    }
}
