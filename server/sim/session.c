// A session's life and its tick.
#include "character/bubbles.h"
#include "sim/parts.h"
#include "sim/possession/pilots.h"
#include "sim/stopwatch.h"

#include <stdio.h>
#include <stdlib.h>

void rp_session_log(const rp_session *session, const char *format, ...) {
    if (session->options.log == NULL) {
        return;
    }
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    session->options.log(session->options.context, line);
}

uint32_t rp_session_slots(const rp_game *game, const rp_mode *mode, uint16_t level,
                          uint32_t max_players) {
    uint32_t count = max_players + rp_world_extra_slots(game, level, max_players);
    return rp_min_u32(count + (mode != NULL ? mode->max_bodies : 0), RP_MAX_ACTORS);
}

void rp_session_stage(rp_session *session, const rp_staging *staging) {
    rp_session_options *options = &session->options;
    const rp_game *game = staging->game;
    options->game = game;
    options->bundle = staging->bundle;
    session->level = staging->level;

    session->wire = rp_wire_of(game, staging->slot_count, session->wire.tick_rate);
    rp_referee_stage(session);
    session->pawn = rp_mode_pawn(game, session->referee.mode, session->level, options->pawn);
    rp_world_options plan = {.game = game,
                             .level = session->level,
                             .tick_rate = session->wire.tick_rate,
                             .slot_count = staging->slot_count,
                             .seed = options->seed};
    session->world = staging->world != NULL ? staging->world : rp_world_create(&plan);
    session->world->observer = rp_session_observer(session);
    rp_bubbles_obey(session->world->surroundings.bubbles, &rp_session_match(session)->slow_motion,
                    session->wire.tick_rate);
    rp_press_create(&session->press, &session->wire, session->world,
                    session->is_scripted ? RP_EVERYWHERE_METRES : game->view_distance);
    session->press.gallery.usual_slot_count = options->max_players + options->max_players / 4;
    rp_arena *arena = &session->world->pool.arena;
    session->seats = RP_ARENA_NEW(arena, rp_seat, options->max_connections);
    session->owners = RP_ARENA_NEW(arena, rp_player *, staging->slot_count);
}

rp_session *rp_session_create(const rp_session_options *options) {
    const rp_game *game = options->game;
    const rp_script *script = options->script;
    const rp_mode *mode =
        script != NULL ? rp_mode_find(game, options->mode) : rp_mode_or_usual(game, options->mode);
    uint16_t level = script != NULL ? script->level : rp_mode_level(game, mode, options->level);
    uint32_t slot_count = script != NULL
                              ? script->actor_count
                              : rp_session_slots(game, mode, level, options->max_players);
    slot_count = rp_max_u32(slot_count, 1);
    uint32_t tick_rate = options->tick_rate != 0 ? options->tick_rate : game->tick_rate;
    rp_session *session = rp_allocate(1, sizeof *session);
    session->options = *options;
    session->mailbag = rp_mailbag_create(&session->options.outlet, options->max_connections);
    session->is_scripted = script != NULL;
    session->plays_cutscenes = script == NULL || script->plays_cutscenes;
    session->wire.tick_rate = tick_rate;
    rp_referee_choose(&session->referee, mode, options->difficulty);
    session->editions.present = (rp_staging){
        .game = game, .bundle = options->bundle, .level = level, .slot_count = slot_count};
    rp_session_stage(session, &session->editions.present);
    RP_LIST_RESERVE(session->match.standings, 2 * RP_MAX_PLAYERS);
    return session;
}

void rp_session_destroy(rp_session *session) {
    if (session == NULL) {
        return;
    }
    rp_press_release(&session->press);
    rp_world_destroy(session->world);
    rp_succession_release(&session->editions);
    free(session->match.standings.items);
    free(session->players.items);
    free(session->directory.items);
    rp_mailbag_destroy(session->mailbag);
    free(session);
}

// Beyond so many, the first bodies would have left the cache again before the step.
enum { MOST_PREFETCHED_BODIES = 256 };

// NULL beyond the last.
static const rp_player *player_at(const rp_session *session, uint32_t index) {
    return index < session->players.count ? session->players.items[index] : NULL;
}

static void prefetch_for_turn(const rp_player *player, uint32_t tick) {
    if (player != NULL) {
        rp_prefetch(player, offsetof(rp_player, inbox.witness));
        rp_prefetch(&player->inbox.inputs[tick % RP_INBOX_TICKS], 2 * sizeof *player->inbox.inputs);
        rp_prefetch(&player->feed.interest, sizeof player->feed.interest);
    }
}

static void take_turns(rp_session *session) {
    rp_world *world = session->world;
    for (uint32_t index = 0; index < session->players.count; index++) {
        rp_player *player = session->players.items[index];
        prefetch_for_turn(player_at(session, index + 2), world->stage.tick + 1);
        rp_turn unused;
        const rp_actor *body = rp_stage_find(&world->stage, player->body);
        rp_turn *turn = body != NULL ? &world->turns[rp_actor_slot(player->body)] : &unused;
        rp_inbox_take_turn(&player->inbox, world->stage.tick + 1, session->wire.tick_rate, turn);
        rp_claims_check(session, player, turn);
        rp_idleness_note(&player->idleness, turn);
        // Last, so that the loads above do not queue behind it.
        if (body != NULL && session->players.count <= MOST_PREFETCHED_BODIES) {
            rp_prefetch(body->state, RP_USUAL_STATE_BYTES);
        }
    }
}

static void send_snapshot(rp_session *session, rp_player *player) {
    const rp_outlet *outlet = &session->options.outlet;
    rp_press *press = &session->press;
    if (player->connection == RP_NO_SEAT ||
        player->fluency.present != session->editions.present.number) {
        return;
    }
    if (rp_player_is(player, RP_ROSTER_SPECTATOR)) {
        rp_spectator_follow(session, player);
    }
    rp_snapshot_head head = {.body = player->body,
                             .companion = rp_companion_of(session->world, player->body)};
    rp_inbox_report(&player->inbox, &head);
    size_t size = rp_feed_write(&player->feed, press, head, player->entry.team);
    rp_press_send(press, size, outlet, player->connection);
}

// The player after next has the pointers to what will be fetched when it is next.
static void prefetch_for_snapshots(const rp_session *session, uint32_t index) {
    const rp_player *next = player_at(session, index + 1);
    const rp_player *after_next = player_at(session, index + 2);
    if (after_next != NULL) {
        rp_prefetch(after_next, offsetof(rp_player, inbox.gauge));
        rp_prefetch(&after_next->feed, offsetof(rp_feed, receipts));
    }
    const rp_actor *body = next != NULL ? rp_stage_find(&session->world->stage, next->body) : NULL;
    if (body != NULL && session->players.count > MOST_PREFETCHED_BODIES) {
        rp_prefetch(body->state, RP_USUAL_STATE_BYTES);
    }
    if (next != NULL) {
        rp_feed_prefetch(&next->feed, &session->press);
    }
}

static void send_snapshots(rp_session *session) {
    // A client that hears of a break ends its piece, and would refuse further news of that.
    if (session->world->ruin != NULL) {
        rp_ruin_sort_out(session->world->ruin);
    }
    rp_gallery_capture(&session->press.gallery, session->world, session->world->pilots);
    rp_chronicle_review(&session->press.chronicle, session->press.gallery.number);
    for (uint32_t index = 0; index < session->players.count; index++) {
        prefetch_for_snapshots(session, index);
        send_snapshot(session, session->players.items[index]);
    }
    rp_board_clear(&session->press.board);
    if (session->options.snapshots_sent != NULL) {
        rp_field_totals ledger = rp_press_take_ledger(&session->press);
        session->options.snapshots_sent(session->options.context, &ledger);
    }
}

void rp_session_tick_timed(rp_session *session, const rp_stopwatch *stopwatch) {
    rp_stopwatch_enter(stopwatch, RP_WORK_INPUTS);
    take_turns(session);
    rp_world_tick_timed(session->world, stopwatch);
    rp_stopwatch_enter(stopwatch, RP_WORK_RULES);
    if (!session->is_scripted || rp_session_is_in_match(session)) {
        rp_match_tick(session);
    }
    rp_show_tick(session);
    if (rp_session_now(session) % session->wire.interval == 0) {
        rp_stopwatch_enter(stopwatch, RP_WORK_SNAPSHOTS);
        send_snapshots(session);
        rp_stopwatch_enter(stopwatch, RP_WORK_RULES);
    }
    rp_seats_tick(session);
    rp_absences_tick(session);
    rp_idleness_tick(session);
    rp_reload_tick(session);
    rp_mailbag_tick(session->mailbag, rp_session_now(session), session->wire.tick_rate);
}

void rp_session_tick(rp_session *session) {
    rp_session_tick_timed(session, NULL);
}

uint32_t rp_session_tick_rate(const rp_session *session) {
    return session->wire.tick_rate;
}

rp_world *rp_session_world(const rp_session *session) {
    return session->world;
}

bool rp_session_possess(rp_session *session, uint32_t player, rp_actor_id body) {
    rp_player *found = rp_player_find(session, player);
    const rp_actor *actor = rp_stage_find(&session->world->stage, body);
    if (found == NULL || rp_player_is(found, RP_ROSTER_SPECTATOR) || actor == NULL ||
        rp_player_of(session, body) != NULL) {
        return false;
    }
    found->entry.team = rp_body_of(actor->state)->team;
    rp_player_possess(session, found, body);
    return true;
}

bool rp_session_is_empty(const rp_session *session) {
    if (session->players.count > 0) {
        return false;
    }
    for (uint32_t connection = 0; connection < session->options.max_connections; connection++) {
        if (session->seats[connection].phase != RP_SEAT_FREE) {
            return false;
        }
    }
    return true;
}

bool rp_session_is_in_match(const rp_session *session) {
    return session->match.state.phase == RP_PHASE_PLAYING;
}
