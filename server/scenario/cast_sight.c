// What can be said of a role whether or not it has a body: counts, control and the world's bodies.
#include "scenario/run.h"
#include "src/ids.h"

static const rp_actor_info *list_shown(rp_run *run, const rp_client *client, size_t *count) {
    *count = rp_client_actors(client, NULL, 0);
    rp_actor_info *actors = RP_ARENA_NEW(&run->arena, rp_actor_info, *count);
    rp_client_actors(client, actors, *count);
    return actors;
}

static uint32_t count_shown(rp_run *run, const rp_client *client, uint16_t pawn) {
    size_t count;
    const rp_actor_info *actors = list_shown(run, client, &count);
    uint32_t living = 0;
    for (size_t index = 0; index < count; index++) {
        living += !actors[index].is_dead && rp_id_place(actors[index].pawn) == pawn;
    }
    return living;
}

static uint32_t count_living(const rp_stage *stage, uint16_t pawn) {
    uint32_t living = 0;
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        const rp_state *state = stage->actors[slot].state;
        living += state != NULL && !rp_body_of(state)->is_dead && rp_body_of(state)->pawn == pawn;
    }
    return living;
}

static rp_actor_id shown_body_of(rp_run *run, const rp_client *client, rp_player_id player) {
    size_t count;
    const rp_actor_info *actors = list_shown(run, client, &count);
    for (size_t index = 0; index < count; index++) {
        if (actors[index].player == player) {
            return actors[index].id;
        }
    }
    return 0;
}

static void look_at_control(rp_run *run, uint16_t player, const rp_client *client,
                            const rp_check *check, rp_sight *sight) {
    const rp_actor *actor = rp_run_actor(run, player);
    rp_actor_id body = actor != NULL ? actor->id : 0;
    body = client != NULL ? shown_body_of(run, client, run->cast[player].player) : body;
    sight->number = body == run->cast[run->plan->roles[check->subject].body_role].body;
    sight->text = rp_run_name_of(run, body);
}

static bool is_gone(const rp_run *run, uint16_t role, const rp_client *client) {
    rp_actor_info info;
    return client != NULL ? rp_client_actor(client, rp_run_id(run, role), &info) != RP_OK
                          : rp_run_actor(run, role) == NULL;
}

static uint32_t count_faults(const rp_cast_member *member, const char *text) {
    uint32_t count = 0;
    for (uint32_t index = 0; index < member->faults.count; index++) {
        count += strstr(member->faults.items[index], text) != NULL;
    }
    return count;
}

static uint32_t count_projectiles(rp_run *run, const rp_client *client, rp_actor_id owner) {
    size_t count = rp_client_projectiles(client, NULL, 0);
    rp_projectile_info *projectiles = RP_ARENA_NEW(&run->arena, rp_projectile_info, count);
    rp_client_projectiles(client, projectiles, count);
    uint32_t owned = 0;
    for (size_t index = 0; index < count; index++) {
        owned += projectiles[index].owner == owner;
    }
    return owned;
}

static void look_at_beam(rp_run *run, const rp_client *client, rp_actor_id owner, rp_sight *sight) {
    size_t count = rp_client_strikes(client, NULL, 0);
    rp_strike_info *strikes = RP_ARENA_NEW(&run->arena, rp_strike_info, count);
    rp_client_strikes(client, strikes, count);
    for (const rp_strike_info *strike = strikes; strike < strikes + count; strike++) {
        if (strike->form == RP_SHOWN_BEAM && strike->owner == owner) {
            sight->position = (rp_vec3){strike->to.x, strike->to.y, strike->to.z};
            return;
        }
    }
    sight->obstacle = "nothing: it shows no beam";
}

bool rp_cast_look(rp_run *run, const rp_plan_step *step, const rp_check *check, rp_sight *sight) {
    const rp_cast_member *viewer = &run->cast[step->other != RP_NONE ? step->other : step->actor];
    const rp_client *client = step->other != RP_NONE ? viewer->client : NULL;
    switch (check->kind) {
    case RP_CHECK_CUES:
    case RP_CHECK_DENIALS:
    case RP_CHECK_HITS:
    case RP_CHECK_KILLS:
        sight->number =
            *rp_run_tally(run, step->actor,
                          (rp_tally_key){check->kind, step->other, check->subject, check->phase});
        return true;
    case RP_CHECK_FAULTS:
        sight->number = count_faults(&run->cast[step->actor], check->text);
        return true;
    case RP_CHECK_GONE:
        sight->number = is_gone(run, step->actor, client);
        return true;
    case RP_CHECK_CONTROLS:
        look_at_control(run, step->actor, client, check, sight);
        return true;
    case RP_CHECK_BODIES:
        sight->number = client != NULL ? count_shown(run, client, check->subject)
                                       : count_living(&run->world->stage, check->subject);
        return true;
    case RP_CHECK_PROJECTILES:
        sight->number = count_projectiles(run, client, rp_run_id(run, step->actor));
        return true;
    case RP_CHECK_BEAM_END:
        look_at_beam(run, client, rp_run_id(run, step->actor), sight);
        return true;
    case RP_CHECK_CONFIRMED:
        sight->number = viewer->confirmed;
        return true;
    case RP_CHECK_REJECTED:
        sight->number = viewer->rejected;
        return true;
    case RP_CHECK_CORRECTIONS:
        sight->number = (double)(viewer->corrections - viewer->earlier_corrections);
        return true;
    default:
        return false;
    }
}
