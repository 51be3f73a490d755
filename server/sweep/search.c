#include "sweep/search.h"

#include <stdlib.h>

rp_search rp_search_create(rp_grounds *grounds) {
    const rp_game *game = grounds->game;
    return (rp_search){.game = game,
                       .grounds = grounds,
                       .goals = rp_allocate(game->rules.ability_count, sizeof(rp_goal)),
                       .libraries = rp_allocate(game->pawn_names.list.count, sizeof(rp_routes)),
                       .usual_pawn = game->match.pawn};
}

void rp_search_release(rp_search *search) {
    for (uint32_t pawn = 0; pawn < search->game->pawn_names.list.count; pawn++) {
        free(search->libraries[pawn].items);
    }
    free(search->libraries);
    free(search->goals);
}

rp_route rp_search_empty_route(const rp_search *search, uint16_t pawn) {
    return (rp_route){.ability = RP_NONE, .pawn = pawn, .partner_pawn = search->usual_pawn};
}

bool rp_search_judge(rp_search *search, rp_trial *trial) {
    if (!trial->has_started) {
        return false;
    }
    rp_goal *goal = &search->goals[trial->route.ability];
    rp_progress progress = rp_trial_progress(trial);
    if (progress > goal->progress) {
        goal->progress = progress;
        goal->route = rp_route_before(&trial->route, trial->start_tick + 1);
        goal->route.start_tick = trial->start_tick;
    }
    return true;
}

bool rp_press_would_start(const rp_trial *trial, uint16_t ability) {
    const rp_ability *abilities = trial->game->rules.abilities;
    const rp_ability *wanted = &abilities[ability];
    const rp_actor *hero = rp_trial_body(trial, RP_HERO);
    RP_EACH_RECORD (rp_grant, grant, hero->state, RP_SECTION_GRANTS) {
        const rp_ability *rival = &abilities[grant->ability];
        bool comes_first = rival->priority > wanted->priority ||
                           (rival->priority == wanted->priority && grant->ability < ability);
        if (rival->button == wanted->button && comes_first &&
            rp_ability_check(&trial->world->stage, hero, grant->ability).answer ==
                RP_ANSWER_ACTIVATED) {
            return false;
        }
    }
    return wanted->button != RP_NONE;
}
