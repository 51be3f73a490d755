// Who is on which team. Sizes go by the teams that players have chosen for their next life.
#include "sim/parts.h"

typedef struct {
    uint32_t sizes[RP_MAX_TEAMS + 1];
    uint32_t smallest; // 0 in a game without teams
} census;

static bool is_open(const rp_session *session, uint32_t team) {
    return team <= RP_MAX_TEAMS &&
           (rp_mode_teams(session->wire.game, session->referee.mode) >> team & 1) != 0;
}

static census take_census(const rp_session *session) {
    census teams = {0};
    RP_EACH_CONTENDER (player, session) {
        teams.sizes[player->chosen_team]++;
    }
    for (uint32_t team = 1; team <= RP_MAX_TEAMS; team++) {
        bool is_smallest = teams.smallest == 0 || teams.sizes[team] < teams.sizes[teams.smallest];
        teams.smallest = is_smallest && is_open(session, team) ? team : teams.smallest;
    }
    return teams;
}

static bool is_assigned(const rp_session *session, const rp_credentials *credentials) {
    return is_open(session, credentials->team);
}

uint32_t rp_team_for_newcomer(const rp_session *session, const rp_credentials *credentials) {
    if (session->is_scripted || credentials->role == RP_ROLE_SPECTATOR) {
        return 0;
    }
    return is_assigned(session, credentials) ? credentials->team : take_census(session).smallest;
}

const char *rp_team_obstacle(const rp_session *session, const rp_player *player, uint32_t team) {
    if (team == player->chosen_team) {
        return NULL;
    }
    if (!is_open(session, team)) {
        return "players do not join that team in this mode";
    }
    if (is_assigned(session, &player->credentials)) {
        return "the player's token names its team";
    }
    census teams = take_census(session);
    bool is_uneven = teams.sizes[team] >= teams.sizes[player->chosen_team];
    return is_uneven && rp_session_match(session)->balances_teams ? "the teams would be uneven"
                                                                  : NULL;
}

// The latest to have joined the largest team that can spare somebody; or NULL.
static rp_player *player_to_move(const rp_session *session, const census *teams) {
    rp_player *chosen = NULL;
    uint32_t least_size = teams->sizes[teams->smallest] + 2;
    RP_EACH_CONTENDER (player, session) {
        if (teams->sizes[player->chosen_team] >= least_size &&
            !is_assigned(session, &player->credentials)) {
            chosen = player;
            least_size = teams->sizes[player->chosen_team];
        }
    }
    return chosen;
}

void rp_teams_balance(rp_session *session) {
    while (rp_session_match(session)->balances_teams) {
        census teams = take_census(session);
        rp_player *player = player_to_move(session, &teams);
        if (player == NULL) {
            return;
        }
        player->chosen_team = teams.smallest;
    }
}
