// The session's mode, as the server's letters tell of it.
#include "game/mode.h"
#include "src/client.h"

_Static_assert((int)RP_OUTCOME_VICTORY == (int)RP_VICTORY &&
                   (int)RP_OUTCOME_DEFEAT == (int)RP_DEFEAT,
               "the public outcomes are those of the letter");

void rp_play_take_progress(rp_play *play, const rp_mode_progress *progress) {
    const rp_level *level = play->surroundings.level;
    play->progress = *progress;
    play->mode = rp_mode_find(play->wire.game, progress->mode);
    play->match_rules =
        rp_mode_match(play->wire.game, play->mode, level != NULL ? level->number : RP_NONE);
    rp_bubbles_obey(&play->told_bubbles, &play->match_rules->slow_motion, play->wire.tick_rate);
    rp_bubbles_obey(&play->bubbles, &play->match_rules->slow_motion, play->wire.tick_rate);
}

// 0 for no end of them.
static uint32_t lives_of(const rp_play *play) {
    const rp_mode_difficulty *difficulty =
        rp_difficulty_or_usual(play->mode, play->progress.difficulty);
    return difficulty != NULL && play->match.phase != RP_PHASE_WARM_UP ? difficulty->lives : 0;
}

static uint32_t lives_left(const rp_play *play) {
    const rp_roster_entry *entry = rp_roster_find(play, play->player);
    uint32_t lives = entry != NULL && !play->is_spectator ? lives_of(play) : 0;
    if (lives == 0) {
        return 0;
    }
    // One who lives beyond its own has a spare one.
    return entry->deaths < lives ? lives - entry->deaths : play->death_tick == 0;
}

bool rp_play_is_out(const rp_play *play) {
    return lives_of(play) != 0 && !play->is_spectator && lives_left(play) == 0 &&
           play->progress.spare_lives == 0;
}

// A letter may be of a later edition, with more waves.
static const char *objective_of(const rp_mode *mode, uint32_t wave) {
    const char *objective = wave <= mode->wave_count ? rp_mode_wave(mode, wave)->objective : NULL;
    return objective != NULL ? objective : mode->objective;
}

rp_result rp_inner_client_mode(const rp_inner_client *client, rp_mode_info *info) {
    rp_result result = rp_client_check_pointer(client, info);
    if (result != RP_OK) {
        return result;
    }
    const rp_play *play = client->play;
    const rp_mode *mode = play->mode;
    const rp_mode_progress *progress = &play->progress;
    if (mode == NULL) {
        *info = (rp_mode_info){.name = "", .title = "", .difficulty = "", .objective = ""};
        return RP_OK;
    }
    *info = (rp_mode_info){.name = mode->name,
                           .title = mode->title,
                           .difficulty = rp_difficulty_or_usual(mode, progress->difficulty)->name,
                           .objective = objective_of(mode, progress->wave),
                           .outcome = (rp_mode_outcome)progress->outcome,
                           .wave = progress->wave,
                           .wave_count = mode->wave_count,
                           .seconds_until_wave = rp_match_seconds_until(play, progress->wave_tick),
                           .enemies_left = progress->enemies_left,
                           .enemy_team = rp_team_id(play, mode->enemy_team),
                           .has_lives = lives_of(play) != 0,
                           .is_out = rp_play_is_out(play),
                           .lives_left = lives_left(play),
                           .spare_lives = progress->spare_lives,
                           .losses = progress->losses,
                           .loss_limit = mode->loss_limit,
                           .done = progress->done,
                           .goal = progress->goal};
    return RP_OK;
}

size_t rp_inner_client_open_teams(const rp_inner_client *client, rp_id *teams, size_t capacity) {
    const rp_play *play = rp_client_play_for_list(client, teams, capacity);
    uint32_t open = play != NULL ? rp_mode_teams(play->wire.game, play->mode) : 0;
    size_t count = 0;
    for (uint32_t team = 1; team <= RP_MAX_TEAMS; team++) {
        if ((open >> team & 1) != 0 && count++ < capacity) {
            teams[count - 1] = rp_team_id(play, team);
        }
    }
    return count;
}
