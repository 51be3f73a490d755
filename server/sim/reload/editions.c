// Which editions a session can take, and when it switches to one.
#include "game/renumbering.h"
#include "sim/parts.h"

#include <inttypes.h>
#include <stdio.h>

// The last that the session is sure to play.
static const rp_staging *last_settled(const rp_session *session) {
    const rp_succession *editions = &session->editions;
    return editions->coming.switch_tick != 0 ? &editions->coming : &editions->present;
}

static bool has_every_team(const rp_renumbering *games, char *cause, size_t size) {
    const rp_names *teams = &games->from->team_names;
    for (uint32_t team = 0; team < teams->list.count; team++) {
        if (RP_RENUMBER(games, team_names, team) == RP_NONE) {
            snprintf(cause, size, "the new game lacks the team \"%s\"",
                     teams->list.items[team].text);
            return false;
        }
    }
    if (teams->list.count == 0 && games->to->team_names.list.count > 0) {
        snprintf(cause, size, "the new game has teams, and this one has none");
        return false;
    }
    return true;
}

// Players stay on their teams, so the mode must still have those.
static bool has_mode(const rp_session *session, const rp_renumbering *games, uint16_t level,
                     char *cause, size_t size) {
    const rp_mode_progress *progress = &session->referee.progress;
    const rp_mode *old = rp_mode_find(games->from, progress->mode);
    const rp_mode *mode = rp_mode_find(games->to, progress->mode);
    uint32_t teams = 0;
    for (uint32_t team = 1; old != NULL && team <= RP_MAX_TEAMS; team++) {
        teams |= (old->teams >> team & 1) << rp_renumber_team(games, team);
    }
    if (old == NULL) {
        return true;
    }
    if (mode == NULL) {
        snprintf(cause, size, "the new game lacks the mode \"%s\"", old->name);
    } else if (!rp_mode_has_its_module(mode)) {
        snprintf(cause, size, "the mode \"%s\" now needs a module that is not loaded", old->name);
    } else if (!rp_mode_allows_level(mode, RP_RENUMBER(games, level_names, level))) {
        snprintf(cause, size, "the mode \"%s\" is no longer played in this level", old->name);
    } else if ((teams & ~mode->teams) != 0 || (teams == 0) != (mode->teams == 0)) {
        snprintf(cause, size, "the mode \"%s\" has other teams", old->name);
    } else {
        return true;
    }
    return false;
}

bool rp_session_can_take(const rp_session *session, const rp_game *game, char *cause, size_t size) {
    const rp_staging *last = last_settled(session);
    const rp_renumbering games = {last->game, game};
    if (last->level != RP_NONE && RP_RENUMBER(&games, level_names, last->level) == RP_NONE) {
        snprintf(cause, size, "the new game lacks the level \"%s\"",
                 last->game->level_names.list.items[last->level].text);
        return false;
    }
    return has_every_team(&games, cause, size) &&
           has_mode(session, &games, last->level, cause, size);
}

// Every body keeps its slot, so their number never falls.
rp_world_options rp_session_plan_world(const rp_session *session, const rp_game *game) {
    const rp_staging *last = last_settled(session);
    const rp_mode *mode = rp_mode_find(game, session->referee.progress.mode);
    uint16_t level = rp_renumber_in(&last->game->level_names, &game->level_names, last->level);
    uint32_t needed = session->is_scripted
                          ? 0
                          : rp_session_slots(game, mode, level, session->options.max_players);
    return (rp_world_options){.game = game,
                              .level = level,
                              .tick_rate = session->wire.tick_rate,
                              .slot_count = rp_max_u32(last->slot_count, needed),
                              .seed = session->options.seed};
}

// The session may have gone on since the plan was made.
static rp_world *if_as_planned(rp_world *world, const rp_world_options *plan) {
    const rp_level *level = world != NULL ? world->surroundings.level : NULL;
    if (world != NULL && world->surroundings.game == plan->game &&
        (level != NULL ? level->number : RP_NONE) == plan->level &&
        world->stage.tick_rate == plan->tick_rate && world->slot_count == plan->slot_count &&
        world->stage.generator == plan->seed) {
        return world;
    }
    rp_world_destroy(world);
    return NULL;
}

static rp_staging staging_for(rp_session *session, const rp_order *order) {
    rp_world_options plan = rp_session_plan_world(session, order->game);
    return (rp_staging){.game = order->game,
                        .bundle = order->bundle,
                        .number = ++session->editions.last_number,
                        .level = plan.level,
                        .slot_count = plan.slot_count,
                        .stagger_ticks = rp_min_u32(order->subject, RP_MAX_RELOAD_STAGGER_TICKS),
                        .world = if_as_planned(order->world, &plan)};
}

static void start_waiting(rp_session *session) {
    session->editions.patience_ends_tick =
        rp_session_now(session) + RP_RELOAD_PATIENCE_SECONDS * session->wire.tick_rate;
}

// One that takes the place of another gets only what is left of its time, so that no run of edits
// puts the switch off for ever.
bool rp_reload_order(rp_session *session, const rp_order *order) {
    rp_succession *editions = &session->editions;
    char cause[RP_RELOAD_CAUSE_BYTES];
    if (order->game == NULL || order->bundle == NULL ||
        !rp_session_can_take(session, order->game, cause, sizeof cause)) {
        rp_world_destroy(order->world);
        return false;
    }
    if (editions->coming.game == NULL) {
        start_waiting(session);
    }
    rp_staging staging = staging_for(session, order);
    rp_staging *place = editions->coming.switch_tick != 0 ? &editions->waiting : &editions->coming;
    rp_world_destroy(place->world);
    *place = staging;
    if (order->game->tick_rate != editions->present.game->tick_rate &&
        session->options.tick_rate == 0) {
        rp_session_log(session,
                       "the new tick rate waits until this session has emptied: it stays at %u",
                       session->wire.tick_rate);
    }
    return true;
}

static void fix_tick(rp_session *session, bool have_all_loaded) {
    rp_staging *coming = &session->editions.coming;
    coming->switch_tick = rp_session_now(session) + coming->stagger_ticks +
                          RP_RELOAD_NOTICE_MILLISECONDS * session->wire.tick_rate / 1000;
    rp_session_log(session, "edition %016" PRIx64 " takes over after tick %u%s",
                   coming->bundle->hash, coming->switch_tick,
                   have_all_loaded ? "" : "; clients that lack its files will catch up");
}

static void take_over(rp_session *session) {
    rp_succession *editions = &session->editions;
    rp_reload_switch(session);
    editions->former = editions->present;
    editions->present = editions->coming;
    editions->present.world = NULL;
    editions->coming = editions->waiting;
    editions->waiting = (rp_staging){0};
    start_waiting(session);
}

void rp_reload_tick(rp_session *session) {
    rp_succession *editions = &session->editions;
    uint32_t now = rp_session_now(session);
    if (editions->last_number == 0) {
        return;
    }
    if (now - editions->present.switch_tick > RP_SILENCE_SECONDS * session->wire.tick_rate) {
        editions->former = (rp_staging){0};
    }
    bool have_all_loaded = rp_fetches_advance(session);
    if (editions->coming.game == NULL) {
        return;
    }
    if (editions->coming.switch_tick == now) {
        take_over(session);
    } else if (editions->coming.switch_tick == 0 &&
               (have_all_loaded || now >= editions->patience_ends_tick)) {
        fix_tick(session, have_all_loaded);
    }
}

bool rp_session_needs_game(const rp_session *session, const rp_game *game) {
    const rp_succession *editions = &session->editions;
    bool is_needed = game == editions->former.game || game == editions->present.game ||
                     game == editions->coming.game || game == editions->waiting.game;
    for (uint32_t connection = 0; connection < session->options.max_connections; connection++) {
        const rp_fetch *fetch = &session->seats[connection].fetch;
        is_needed |= fetch->stage == RP_FETCH_UNDER_WAY && fetch->staging.game == game;
    }
    return is_needed;
}

void rp_succession_release(rp_succession *editions) {
    rp_world_destroy(editions->coming.world);
    rp_world_destroy(editions->waiting.world);
}
