// Carries out the steps that concern a site of the level.
#include "scenario/run.h"
#include "sim/breaking/breaking.h"
#include "src/client.h"

static rp_culprit culprit_of(const rp_run *run, uint16_t role) {
    rp_actor_id body = rp_run_id(run, role);
    return (rp_culprit){body, body != 0 ? run->cast[role].player : 0};
}

static bool is_gone(const rp_ruin *ruin, uint32_t site, uint32_t part) {
    return ruin->wrecks[site] != NULL && rp_part_is_broken(ruin->wrecks[site], part);
}

static bool is_present_leaf(const rp_ruin *ruin, uint32_t site, uint32_t part) {
    return rp_is_leaf(rp_ruin_structure(ruin, site), part) && !is_gone(ruin, site, part);
}

static float distance_to(const rp_ruin *ruin, uint32_t site, uint32_t part, rp_vec3 place) {
    return rp_part_distance(&rp_ruin_structure(ruin, site)->parts[part],
                            rp_point_into(place, rp_part_placement(ruin, site, part)));
}

// RP_NO_PART if nothing is left.
static uint32_t nearest_leaf(const rp_ruin *ruin, uint32_t site, rp_vec3 place) {
    uint32_t nearest = RP_NO_PART;
    float least = FLT_MAX;
    for (uint32_t part = 0; part < rp_ruin_structure(ruin, site)->part_count; part++) {
        float distance =
            is_present_leaf(ruin, site, part) ? distance_to(ruin, site, part, place) : FLT_MAX;
        nearest = distance < least ? part : nearest;
        least = rp_min(least, distance);
    }
    return nearest;
}

static void damage_site(rp_run *run, const rp_plan_step *step, uint32_t leaf) {
    const rp_site_step *given = &step->site;
    rp_ruin *ruin = run->world->ruin;
    rp_battering battering = {given->amount, given->impulse, given->element, NULL,
                              culprit_of(run, step->other)};
    if (given->radius > 0) {
        rp_blast blast = {step->position, given->radius, {.share = 1}, .cover = 1};
        rp_breaking_blast(run->world, &blast, &battering);
        return;
    }
    uint32_t part = rp_solid_around(rp_ruin_touch(ruin, given->site), leaf);
    rp_solid_part solid = {given->site, part, rp_ruin_structure(ruin, given->site),
                           rp_part_placement(ruin, given->site, part),
                           rp_ruin_piece_of(ruin, given->site, part)};
    rp_breaking_hit(run->world, &solid, step->position, given->direction, &battering);
}

static bool is_in_radius(const rp_ruin *ruin, const rp_plan_step *step, uint32_t part,
                         rp_vec3 own_place) {
    rp_vec3 place = rp_matrix_point(rp_part_placement(ruin, step->site.site, part), own_place);
    return rp_vec3_distance(place, step->position) <= step->site.radius;
}

static void break_site(rp_run *run, const rp_plan_step *step, uint32_t nearest) {
    rp_ruin *ruin = run->world->ruin;
    uint32_t site = step->site.site;
    const rp_structure *structure = rp_ruin_structure(ruin, site);
    bool is_for_bonds = step->site.is_for_bonds;
    rp_break change = {.kind = is_for_bonds ? RP_BREAK_BOND : RP_BREAK_PART, .site = site};
    for (; change.subject < (is_for_bonds ? structure->bond_count : structure->part_count);
         change.subject++) {
        const rp_bond *bond = is_for_bonds ? &structure->bonds[change.subject] : NULL;
        uint32_t part = bond != NULL ? bond->leaves[0] : change.subject;
        rp_vec3 centre = bond != NULL ? bond->centre : structure->parts[part].mass.centre;
        bool is_chosen = step->site.radius > 0
                             ? is_in_radius(ruin, step, part, centre)
                             : part == nearest || (bond != NULL && bond->leaves[1] == nearest);
        if (is_chosen && is_present_leaf(ruin, site, part)) {
            rp_breaking_break(run->world, change, culprit_of(run, step->other));
        }
    }
    rp_ruin_sort_out(ruin);
}

void rp_run_harm_site(rp_run *run, const rp_plan_step *step) {
    rp_ruin *ruin = run->world->ruin;
    uint32_t leaf = nearest_leaf(ruin, step->site.site, step->position);
    ruin->tick = run->world->stage.tick + 1;
    if (leaf == RP_NO_PART) {
        rp_run_fail(run, step->place, "nothing is left of %s",
                    ruin->plan->sites[step->site.site].name);
    } else if (step->kind == RP_PLAN_DAMAGE_SITE) {
        damage_site(run, step, leaf);
    } else {
        break_site(run, step, leaf);
    }
}

static uint32_t count_leaves(const rp_ruin *ruin, uint32_t site, rp_site_topic topic) {
    const rp_structure *structure = rp_ruin_structure(ruin, site);
    uint32_t counts[RP_SITE_PIECES] = {0};
    for (uint32_t part = 0; part < structure->part_count; part++) {
        if (is_present_leaf(ruin, site, part)) {
            const rp_piece *piece = rp_ruin_piece_of(ruin, site, part);
            counts[piece != NULL ? RP_SITE_LOOSE : RP_SITE_STANDING]++;
            counts[RP_SITE_RESTING] += piece != NULL && piece->is_resting;
        } else {
            counts[RP_SITE_BROKEN] += rp_is_leaf(structure, part);
        }
    }
    return counts[topic];
}

static uint32_t observe(rp_run *run, const rp_plan_step *step, const rp_ruin *ruin,
                        const rp_site_check *check) {
    const rp_wreck *wreck = ruin->wrecks[step->site.site];
    switch (check->topic) {
    case RP_SITE_PIECES:
        return wreck != NULL ? wreck->pieces.count : 0;
    case RP_SITE_LINE:
        return rp_level_trace(&ruin->level, check->ends[0], check->ends[1], 0) < 1;
    case RP_SITE_AGREES:
        return rp_ruin_hash(ruin) == rp_ruin_hash(run->world->ruin);
    case RP_SITE_CUES:
        return *rp_run_tally(
            run, (uint16_t)run->plan->role_count,
            (rp_tally_key){RP_CHECK_CUES, step->other, check->cue, RP_CUE_EXECUTED});
    default:
        return count_leaves(ruin, step->site.site, check->topic);
    }
}

static const char *spell(rp_run *run, rp_site_topic topic, uint32_t least, uint32_t most) {
    if (topic == RP_SITE_LINE) {
        return least != 0 ? "a blocked line" : "a clear line";
    }
    if (topic == RP_SITE_AGREES) {
        return least != 0 ? "the server's ruin" : "a ruin unlike the server's";
    }
    return least == most ? rp_arena_format(&run->arena, "%u", least)
                         : rp_arena_format(&run->arena, "%u to %u", least, most);
}

void rp_run_expect_site(rp_run *run, const rp_plan_step *step) {
    const rp_ruin *ruin = run->world->ruin;
    const char *who = ruin->plan->sites[step->site.site].name;
    if (step->other != RP_NONE) {
        const rp_play *play = rp_inner_client_of(run->cast[step->other].client)->play;
        ruin = play != NULL ? play->surroundings.level->obstacles.ruin : NULL;
        who = rp_arena_format(&run->arena, "%s, on %s's client", who,
                              run->plan->roles[step->other].name);
    }
    if (ruin == NULL) {
        rp_run_fail(run, step->place, "%s: the client has no ruin", who);
        return;
    }
    for (uint32_t index = 0; index < step->site.check_count; index++) {
        const rp_site_check *check = &step->site.checks[index];
        uint32_t seen = observe(run, step, ruin, check);
        if (seen < check->least || seen > check->most) {
            rp_run_fail(run, check->place, "%s: %s: expected %s, got %s", who, check->key,
                        spell(run, check->topic, check->least, check->most),
                        spell(run, check->topic, seen, seen));
        }
    }
}
