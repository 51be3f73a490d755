// A body of the level's population keeps its post if the new level has one for its pawn at the same
// place. A summoned one stays if its ability still has that spawn step, and a mode's if the mode
// still has its group. A cutscene's stays if that still brings its pawn.
#include "sim/minds/population.h"

#include "ability/program.h"
#include "game/cutscene_rules.h"
#include "game/mode.h"
#include "sim/minds/thinkers.h"
#include "sim/possession/pilots.h"
#include "sim/reload/move.h"

#include <stdlib.h>

static bool is_same_post(const rp_move *move, const rp_post *old, const rp_post *post) {
    return rp_vec3_distance(old->point.position, post->point.position) == 0 &&
           RP_RENUMBER(&move->games, pawn_names, old->group->breed.pawn) == post->group->breed.pawn;
}

// A new post is due in the next tick until an old one has claimed it. The search goes on from the
// last find, since the order seldom changes.
static rp_post **match_posts(const rp_move *move) {
    const rp_population *before = move->from->population;
    const rp_population *after = move->to->population;
    rp_post **matches = rp_allocate(before->post_count + 1, sizeof(rp_post *));
    bool *are_claimed = rp_allocate(after->post_count + 1, sizeof(bool));
    uint32_t next = 0;
    for (uint32_t old = 0; old < before->post_count; old++) {
        for (uint32_t tried = 0; tried < after->post_count && matches[old] == NULL; tried++) {
            if (!are_claimed[next] &&
                is_same_post(move, &before->posts[old], &after->posts[next])) {
                are_claimed[next] = true;
                matches[old] = &after->posts[next];
                matches[old]->fills_tick = before->posts[old].fills_tick;
            }
            next = (next + 1) % after->post_count;
        }
    }
    free(are_claimed);
    return matches;
}

// The spawn step after so many others in an ability; or NULL.
static const rp_summons *summons_in(const rp_ability *ability, uint32_t earlier_count) {
    for (uint32_t place = 0; place < ability->instruction_count; place++) {
        const rp_instruction *instruction = &ability->instructions[place];
        if (instruction->action == rp_spawn_step.run && earlier_count-- == 0) {
            return instruction->details;
        }
    }
    return NULL;
}

// By the old game's numbers; NULL for one that has gone.
static const rp_summons **match_summons(const rp_move *move) {
    const rp_rules *before = &move->games.from->rules;
    const rp_summons **matches =
        rp_allocate(move->games.from->minds->summons_count + 1, sizeof(rp_summons *));
    for (uint32_t ability = 0; ability < before->ability_count; ability++) {
        uint16_t number = RP_RENUMBER(&move->games, rules.ability_names, ability);
        const rp_summons *old;
        for (uint32_t count = 0;
             number != RP_NONE && (old = summons_in(&before->abilities[ability], count)) != NULL;
             count++) {
            matches[old->number] = summons_in(&move->games.to->rules.abilities[number], count);
        }
    }
    return matches;
}

static void copy_secret(const rp_move *move, const rp_origin *old, rp_origin *origin) {
    uint16_t pawn = old->secret != NULL
                        ? RP_RENUMBER(&move->games, pawn_names,
                                      (uint32_t)(old->secret - move->games.from->pawns))
                        : RP_NONE;
    if (pawn != RP_NONE && move->games.to->pawns[pawn].disguise != NULL) {
        origin->secret = &move->games.to->pawns[pawn];
        origin->secret_team = rp_renumber_team(&move->games, old->secret_team);
        origin->wants_to_show = old->wants_to_show;
    }
}

static void copy_origin(const rp_move *move, uint32_t slot, rp_post *post,
                        const rp_summons *summons) {
    rp_population *population = move->to->population;
    const rp_origin *old = &move->from->population->origins[slot];
    rp_origin origin = {
        .summoner = old->summoner, .expires_tick = old->expires_tick, .died_tick = old->died_tick};
    if (post != NULL) {
        origin.post = post;
        origin.breed = &post->group->breed;
    } else if (summons != NULL && population->summoned[summons->number] < summons->max_alive) {
        origin.summons = summons;
        origin.breed = &summons->breed;
        population->summoned[summons->number]++;
    } else if (old->cohort != NULL) {
        origin.cohort = rp_cohort_in(move->games.from, move->games.to, old->cohort);
        origin.breed = origin.cohort != NULL ? &origin.cohort->breed : NULL;
    } else {
        origin.breed = rp_cutscene_breed_in(move->games.from, move->games.to, old->breed);
    }
    copy_secret(move, old, &origin);
    rp_population_enrol(move->to, &move->to->stage.actors[slot], origin);
}

static void copy_origins(const rp_move *move) {
    const rp_population *before = move->from->population;
    rp_post **posts = match_posts(move);
    const rp_summons **summons = match_summons(move);
    for (uint32_t slot = 0; slot < move->from->stage.actor_count; slot++) {
        const rp_origin *old = &before->origins[slot];
        if (move->from->stage.actors[slot].state != NULL) {
            copy_origin(move, slot, old->post != NULL ? posts[old->post - before->posts] : NULL,
                        old->summons != NULL ? summons[old->summons->number] : NULL);
        }
    }
    free(posts);
    free(summons);
}

void rp_move_copy_population(const rp_move *move) {
    rp_population *population = move->to->population;
    if (population == NULL) {
        return;
    }
    population->next_fill_tick = move->to->stage.tick;
    for (uint32_t index = 0; index < population->post_count; index++) {
        population->posts[index].fills_tick = population->next_fill_tick;
    }
    if (move->from->population != NULL) {
        population->generator = move->from->population->generator;
        copy_origins(move);
    }
}

void rp_move_dismiss_strays(const rp_move *move) {
    const rp_population *before = move->from->population;
    const rp_population *after = move->to->population;
    for (uint32_t slot = 0; before != NULL && slot < move->from->stage.actor_count; slot++) {
        rp_actor *actor = &move->to->stage.actors[slot];
        if (actor->state != NULL && before->origins[slot].breed != NULL &&
            (after == NULL || after->origins[slot].breed == NULL)) {
            rp_body_retire(move->to, actor);
        }
    }
}
