#include "character/system.h"

uint32_t rp_compile_team(rp_compiler *compiler, const rp_value *team) {
    if (rp_value_is(team, RP_VALUE_NUMBER)) {
        return rp_expect_whole(compiler->report, team, 1, RP_MAX_TEAMS, 0);
    }
    uint32_t number =
        rp_expect_name(compiler->report, team, &rp_builder_of(compiler)->game->team_names, "team");
    return number != RP_NO_NAME ? number + 1 : 0;
}
