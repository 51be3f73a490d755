// Pairs each executed cue that a client shows with one that the server gave to its audience. One
// too many fails at once. One too few fails unless something was in its way.
#include "simulation/ordeal.h"

enum { PATIENCE_SECONDS = 3, MEMORY_SECONDS = 40, RECOVERY_SECONDS = 4 };

static uint32_t hash_name(const char *name) {
    return (uint32_t)rp_hash_bytes(0, name, strlen(name));
}

static void strike_off(rp_chair *chair, rp_cue_record *cue) {
    rp_cue_record *end = chair->cues.items + --chair->cues.count;
    memmove(cue, cue + 1, (size_t)(end - cue) * sizeof *cue);
}

static rp_cue_record *find_by_cause(const rp_chair *chair, uint32_t cause, bool is_given,
                                    bool is_shown) {
    for (uint32_t index = 0; index < chair->cues.count; index++) {
        rp_cue_record *cue = &chair->cues.items[index];
        if (cue->cause == cause && cue->is_given == is_given && cue->is_shown == is_shown) {
            return cue;
        }
    }
    return NULL;
}

// The oldest that is due, or else the oldest.
static rp_cue_record *find_alike(const rp_chair *chair, rp_actor_id target, uint32_t name) {
    rp_cue_record *found = NULL;
    for (uint32_t index = 0; index < chair->cues.count; index++) {
        rp_cue_record *cue = &chair->cues.items[index];
        if (cue->target == target && cue->name == name && !cue->is_shown && !cue->is_own &&
            (found == NULL || (cue->is_due && !found->is_due))) {
            found = cue;
        }
    }
    return found;
}

static bool is_well_in_view(const rp_ordeal *run, const rp_chair *chair, const rp_actor *own,
                            const rp_actor *target) {
    const rp_play *play = rp_chair_play(chair);
    return play != NULL && own != NULL && target != NULL &&
           rp_shown_facts(play, target->id) != NULL &&
           rp_vec3_distance(rp_body_of(own->state)->motion.position,
                            rp_body_of(target->state)->motion.position) <
               0.8F * run->session->wire.game->view_distance;
}

static void offer(rp_ordeal *run, rp_chair *chair, const rp_player *player, const rp_news *news) {
    const rp_stage *stage = &run->session->world->stage;
    const rp_tag *tag = &stage->rules->tags[news->subject];
    const rp_actor *own = rp_stage_find(stage, player->body);
    const rp_actor *target = rp_stage_find(stage, news->actor);
    bool is_own = own != NULL && own == target;
    uint32_t team = target != NULL ? rp_body_of(target->state)->team : 0;
    if (!is_own && tag->visibility < (team != 0 ? RP_SEEN_BY_TEAM : RP_SEEN_BY_ALL)) {
        return;
    }
    rp_cue_record *predicted = is_own ? find_by_cause(chair, news->cause, false, true) : NULL;
    if (predicted != NULL) {
        predicted->is_given = true;
        return;
    }
    *RP_LIST_PUSH(chair->cues) =
        (rp_cue_record){.target = news->actor,
                        .name = hash_name(tag->name),
                        .cause = news->cause,
                        .tick = stage->tick,
                        .only_team = !is_own && tag->visibility == RP_SEEN_BY_TEAM ? team : 0,
                        .is_given = true,
                        .is_own = is_own,
                        .is_due = !news->is_fleeting && !news->is_reminder &&
                                  is_well_in_view(run, chair, own, target)};
}

void rp_cues_hear_server(rp_ordeal *run, const rp_news *news) {
    if (news->kind != RP_NEWS_CUE_EXECUTED || news->actor == 0) {
        return;
    }
    RP_EACH_TAKEN_CHAIR(chair, run) {
        const rp_player *player = rp_player_find(run->session, chair->player);
        if (player != NULL) {
            offer(run, chair, player, news);
        }
    }
}

void rp_cues_hear_snapshot(rp_ordeal *run) {
    RP_EACH_TAKEN_CHAIR(chair, run) {
        const rp_player *player = rp_player_find(run->session, chair->player);
        for (uint32_t index = chair->cues.count; player != NULL && index-- > 0;) {
            rp_cue_record *cue = &chair->cues.items[index];
            if (rp_ordeal_now(run) - cue->tick >= run->session->wire.interval) {
                break;
            }
            if (cue->only_team != 0 && cue->only_team != player->entry.team) {
                strike_off(chair, cue);
            }
        }
    }
}

static void hear_executed(rp_ordeal *run, rp_chair *chair, const rp_cue_event *cue) {
    const char *name = rp_client_name(chair->client, cue->tag);
    rp_cue_record *given = find_by_cause(chair, cue->key, true, false);
    if (given == NULL && !cue->is_predicted) {
        given = find_alike(chair, cue->target, hash_name(name));
    }
    run->result.tallies[RP_TALLY_CUES]++;
    if (given != NULL && cue->is_predicted) {
        given->is_shown = true;
    } else if (given != NULL) {
        strike_off(chair, given);
    } else if (cue->is_predicted) {
        *RP_LIST_PUSH(chair->cues) = (rp_cue_record){.target = cue->target,
                                                     .cause = cue->key,
                                                     .tick = rp_ordeal_now(run),
                                                     .is_shown = true,
                                                     .is_own = true,
                                                     .is_due = true};
    } else if (cue->target != 0) {
        rp_ordeal_fail(run, chair, RP_CHECK_CUES,
                       "it shows \"%s\" on actor %x once more than the server gave it that", name,
                       cue->target);
    }
}

// If the server gave it later than it was predicted, it is then shown again.
static void hear_revoked(rp_chair *chair, uint32_t cause) {
    rp_cue_record *wrong = find_by_cause(chair, cause, false, true);
    rp_cue_record *early = find_by_cause(chair, cause, true, true);
    if (wrong != NULL) {
        strike_off(chair, wrong);
    } else if (early != NULL) {
        early->is_shown = false;
    }
}

void rp_cues_hear_client(rp_ordeal *run, rp_chair *chair, const rp_cue_event *cue) {
    if (cue->phase == RP_CUE_EXECUTED) {
        hear_executed(run, chair, cue);
    }
    if (cue->phase == RP_CUE_REVOKED) {
        hear_revoked(chair, cue->key);
    }
}

void rp_check_missing_cues(rp_ordeal *run, rp_chair *chair) {
    uint32_t now = rp_ordeal_now(run);
    for (uint32_t index = chair->cues.count; index-- > 0;) {
        rp_cue_record *cue = &chair->cues.items[index];
        if (cue->is_due) {
            cue->is_due = cue->tick > chair->upset_tick + RECOVERY_SECONDS * run->rate &&
                          rp_shown_facts(rp_chair_play(chair), cue->target) != NULL;
        }
        if (cue->is_due && cue->is_given != cue->is_shown &&
            now - cue->tick > PATIENCE_SECONDS * run->rate) {
            rp_ordeal_fail(run, chair, RP_CHECK_CUES, "a cue of tick %u on %s actor %x %s",
                           cue->tick, cue->is_own ? "its own" : "the", cue->target,
                           cue->is_shown ? "was predicted wrongly, and never revoked"
                                         : "never came");
        } else if (now - cue->tick > MEMORY_SECONDS * run->rate) {
            strike_off(chair, cue);
        }
    }
}
