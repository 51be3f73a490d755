// A scenario over a link: a real session, and a real client for each player.
#include "base/hash.h"
#include "scenario/run.h"

static rp_client *client_of(const rp_run *run, uint16_t role) {
    return run->cast[role].client;
}

static void hear_cue(rp_run *run, uint16_t viewer, const rp_cue_event *cue) {
    const char *name = rp_client_name(client_of(run, viewer), cue->tag);
    uint16_t tag = rp_rules_find_tag(&run->game->rules, name);
    rp_run_count(run, cue->target, (rp_tally_key){RP_CHECK_CUES, viewer, tag, cue->phase});
    if (run->is_tracing) {
        rp_run_trace(run, "%s, on %s's client: cue %s: %s%s", rp_run_name_of(run, cue->target),
                     run->plan->roles[viewer].name, name, rp_cue_counts_shape.keys[cue->phase],
                     cue->is_predicted ? ", predicted" : "");
    }
}

static void hear_activation(rp_run *run, uint16_t viewer, const rp_activation_event *activation) {
    static const char *const phases[] = {
        [RP_ACTIVATION_PREDICTED] = "predicted",
        [RP_ACTIVATION_CONFIRMED] = "confirmed",
        [RP_ACTIVATION_REJECTED] = "rejected",
        [RP_ACTIVATION_REFUSED] = "refused",
        [RP_ACTIVATION_STARTED] = "started by the server",
    };
    rp_cast_member *player = &run->cast[viewer];
    rp_obstacle obstacle = activation->obstacle;
    bool has_reason = obstacle.reason != RP_REASON_NONE;
    player->confirmed += activation->phase == RP_ACTIVATION_CONFIRMED;
    player->rejected += activation->phase == RP_ACTIVATION_REJECTED;
    rp_run_trace(run, "%s's client: ability %s: %s%s%s%s%s", run->plan->roles[viewer].name,
                 rp_client_name(player->client, activation->ability), phases[activation->phase],
                 has_reason ? ", " : "", has_reason ? rp_reason_text(obstacle.reason) : "",
                 obstacle.culprit != 0 ? ", " : "",
                 rp_client_name(player->client, obstacle.culprit));
}

static void hear_client(rp_run *run, uint16_t viewer) {
    rp_cast_member *player = &run->cast[viewer];
    const char *name = run->plan->roles[viewer].name;
    for (rp_event event; rp_client_poll(player->client, &event);) {
        if (event.kind == RP_EVENT_CUE) {
            hear_cue(run, viewer, &event.cue);
        } else if (event.kind == RP_EVENT_ACTIVATION) {
            hear_activation(run, viewer, &event.activation);
        } else if (event.kind == RP_EVENT_CONTROL && event.control.kind == RP_CONTROL_DENIED) {
            rp_run_count(run, event.control.actor,
                         (rp_tally_key){RP_CHECK_DENIALS, viewer, event.control.reason, 0});
        } else if (event.kind == RP_EVENT_HIT && event.hit.outcome <= RP_HIT_IMMUNE) {
            rp_run_count(run, event.hit.attacker, (rp_tally_key){RP_CHECK_HITS, viewer, 0, 0});
        } else if (event.kind == RP_EVENT_KILL) {
            rp_run_count(run, event.kill.killer, (rp_tally_key){RP_CHECK_KILLS, viewer, 0, 0});
        } else if (event.kind == RP_EVENT_DISCONNECTED) {
            rp_run_fail(run, run->place, "%s was disconnected: %s", name, event.disconnect.text);
        }
    }
    rp_link_stats stats = {0};
    rp_client_stats(player->client, &stats);
    if (stats.corrections > player->corrections) {
        rp_run_trace(run, "%s's client: corrected", name);
        player->corrections = stats.corrections;
    }
}

static void hear_clients(rp_run *run) {
    for (uint32_t role = 0; role < run->plan->role_count; role++) {
        if (run->cast[role].client != NULL) {
            hear_client(run, (uint16_t)role);
        }
    }
}

void rp_link_tick(rp_run *run) {
    rp_rehearsal_tick(run->rehearsal);
    hear_clients(run);
}

static bool join(rp_run *run) {
    for (uint32_t role = 0; role < run->plan->role_count; role++) {
        if (run->plan->roles[role].is_player) {
            rp_impairment link = run->plan->link;
            link.seed = rp_hash_pair(link.seed, role);
            const char *name = rp_arena_format(&run->arena, "player %u", role + 1);
            run->cast[role].client = rp_rehearsal_join(run->rehearsal, name, &link);
        }
    }
    bool has_joined = rp_rehearsal_settle(run->rehearsal);
    hear_clients(run);
    if (!has_joined) {
        rp_run_fail(run, run->place, "a player could not join over this link");
    }
    return !run->has_failed;
}

// A client's yaw is replaced when its body arrives, so giving it once would not do.
static void steer_players(const rp_run *run) {
    for (uint32_t role = 0; role < run->plan->role_count; role++) {
        if (run->cast[role].client != NULL) {
            rp_link_steer(&run->cast[role]);
        }
    }
}

// Clients need a while to receive the actors. Their clocks stand still meanwhile, so that what
// their passives start is as new at the first step as it is without a link.
static void introduce_actors(rp_run *run) {
    const rp_impairment *link = &run->plan->link;
    double seconds = 2 + 4 * (link->round_trip_seconds + link->jitter_seconds);
    uint32_t ticks = rp_ticks_of(seconds, run->plan->tick_rate);
    rp_run_spawn(run);
    for (uint32_t role = 0; role < run->plan->role_count; role++) {
        rp_cast_member *member = &run->cast[role];
        rp_actor *body = rp_run_first_body(run, (uint16_t)role);
        rp_actor_scale_time(&run->world->stage, body, 0, ticks);
        if (member->client != NULL) {
            member->player = rp_client_player(member->client);
            rp_session_possess(rp_rehearsal_session(run->rehearsal), member->player, body->id);
        }
    }
    rp_run_equip(run);
    for (; ticks > 0; ticks--) {
        steer_players(run);
        rp_link_tick(run);
    }
}

bool rp_link_begin(rp_run *run) {
    const rp_plan *plan = run->plan;
    rp_script *script = RP_ARENA_NEW(&run->arena, rp_script, 1);
    *script = (rp_script){
        .actor_count = rp_run_slot_count(run), .level = plan->level, .plays_cutscenes = true};
    run->rehearsal = rp_repertoire_rehearse(
        run->repertoire, (rp_session_options){.mode = plan->mode,
                                              .difficulty = plan->difficulty,
                                              .tick_rate = plan->tick_rate,
                                              .max_players = rp_max_u32(plan->role_count, 1),
                                              .seed = plan->link.seed,
                                              .script = script,
                                              .context = run,
                                              .notice = rp_run_hear,
                                              .news = rp_run_hear_news});
    run->world = rp_session_world(rp_rehearsal_session(run->rehearsal));
    if (!join(run)) {
        return false;
    }
    introduce_actors(run);
    for (uint32_t role = 0; role < plan->role_count; role++) {
        rp_cast_member *member = &run->cast[role];
        member->earlier_corrections = member->corrections;
        if (member->client != NULL && rp_client_body(member->client) == 0) {
            rp_run_fail(run, run->place, "%s's client did not get its body over this link",
                        plan->roles[role].name);
        }
    }
    if (plan->mode != NULL && !run->has_failed) {
        rp_session_play_mode(rp_rehearsal_session(run->rehearsal));
    }
    return !run->has_failed;
}

void rp_link_steer(const rp_cast_member *player) {
    rp_client_set_input(player->client, &player->steering);
}

void rp_link_command(rp_run *run, const rp_plan_step *step) {
    const rp_rules *rules = &run->game->rules;
    rp_client *client = client_of(run, step->actor);
    rp_result result;
    if (step->kind == RP_PLAN_ACTIVATE) {
        rp_id ability =
            rp_client_find(client, RP_KIND_ABILITY, rules->abilities[step->subject].name);
        result = rp_client_activate(client, ability, rp_run_id(run, step->other));
    } else {
        rp_id button = rp_client_find(client, RP_KIND_BUTTON,
                                      rules->button_names.list.items[step->subject].text);
        result = step->kind == RP_PLAN_PRESS ? rp_client_press(client, button)
                                             : rp_client_release(client, button);
    }
    if (result != RP_OK) {
        rp_run_fail(run, step->place, "%s's client refused this: %s",
                    run->plan->roles[step->actor].name, rp_client_error(client));
    }
}
