// The reliable messages that a game defines.
#include "sim/damage/fates.h"
#include "sim/parts.h"

#include <stdio.h>

// A message costs its sender this long, and a sender may run this far into debt.
static const float message_seconds = 0.1F;
static const float burst_seconds = 2;

// A first choice this soon after joining takes effect at once, and any other at the next spawn.
static const float choosing_seconds = 30;

static bool pay_for_message(const rp_session *session, rp_player *player) {
    uint32_t now = rp_session_now(session);
    player->messages_tick = rp_max_u32(player->messages_tick, now);
    if (player->messages_tick - now >= rp_session_ticks(session, burst_seconds)) {
        return false;
    }
    player->messages_tick += rp_session_ticks(session, message_seconds);
    return true;
}

static void settle_choice(rp_session *session, rp_player *player, rp_message_action action) {
    bool is_first = (player->choices_made >> action & 1) == 0;
    bool is_early = rp_session_now(session) - player->joined_tick <=
                    rp_session_ticks(session, choosing_seconds);
    bool is_unhurt = player->body == player->own_body &&
                     rp_fate_is_unhurt(session->world, player->body) &&
                     player->respawn_tick == RP_NEVER;
    player->choices_made |= 1U << action;
    if (is_first && is_early && is_unhurt && !session->is_scripted) {
        rp_life_begin(session, player);
    }
}

static uint32_t find_choice(const rp_names *names, const rp_game_message *message) {
    return strlen(message->bytes) == message->size ? rp_names_find(names, message->bytes)
                                                   : RP_NO_NAME;
}

// These return the reason for a refusal, or NULL.

static const char *choose_pawn(rp_session *session, rp_player *player,
                               const rp_game_message *message) {
    const rp_game *game = session->wire.game;
    uint32_t pawn = find_choice(&game->pawn_names, message);
    if (pawn == RP_NO_NAME || !game->pawns[pawn].is_playable) {
        return "no playable pawn has that name";
    }
    player->chosen_pawn = (uint16_t)pawn;
    settle_choice(session, player, RP_DOES_CHOOSE_PAWN);
    return NULL;
}

static const char *choose_team(rp_session *session, rp_player *player,
                               const rp_game_message *message) {
    uint32_t team = find_choice(&session->wire.game->team_names, message);
    if (team == RP_NO_NAME) {
        return "no team has that name";
    }
    player->chosen_team = team + 1;
    settle_choice(session, player, RP_DOES_CHOOSE_TEAM);
    return NULL;
}

static const char *send_event(rp_session *session, const rp_player *player, uint16_t tag) {
    rp_stage *stage = &session->world->stage;
    const rp_actor *body = rp_stage_find(stage, player->body);
    if (body == NULL || rp_body_of(body->state)->is_dead) {
        return "the player has no living body";
    }
    rp_event_send(
        stage, player->body,
        &(rp_game_event){.tag = tag, .only_ability = RP_NONE, .cause = rp_stage_new_cause(stage)});
    return NULL;
}

static const char *carry_out(rp_session *session, rp_player *player, const rp_message_rule *rule,
                             const rp_game_message *message) {
    if (!pay_for_message(session, player)) {
        return "too many messages: the limit is 10 a second";
    }
    switch (rule->action) {
    case RP_DOES_CHOOSE_PAWN:
        return choose_pawn(session, player, message);
    case RP_DOES_CHOOSE_TEAM:
        return choose_team(session, player, message);
    case RP_DOES_SEND_EVENT:
        return send_event(session, player, rule->event);
    default:
        return NULL;
    }
}

void rp_game_message_receive(rp_session *session, rp_player *player, rp_letter *letter) {
    rp_game_message *message = &letter->message;
    const rp_message_rule *rule = &session->wire.game->messages[message->message];
    const char *refusal = carry_out(session, player, rule, message);
    message->sender = player->entry.id;
    if (refusal != NULL) {
        letter->kind = RP_LETTER_MESSAGE_REFUSED;
        message->size = (uint32_t)snprintf(message->bytes, sizeof message->bytes, "%s", refusal);
        rp_seat_send(session, player->connection, letter);
    } else if (rule->audience == RP_SEEN_BY_ALL) {
        rp_players_tell(session, 0, letter);
    } else if (rule->audience == RP_SEEN_BY_TEAM && player->entry.team != 0) {
        rp_players_tell(session, player->entry.team, letter);
    } else {
        rp_seat_send(session, player->connection, letter);
    }
}
