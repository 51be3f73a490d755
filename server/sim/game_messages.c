// The reliable messages that a game defines.
#include "sim/damage/fates.h"
#include "sim/parts.h"

#include <stdio.h>

// Each costs its sender so long, and a sender may run so far into debt.
typedef struct {
    float seconds;
    float burst_seconds;
} tariff;

static const tariff message_tariff = {0.1F, 2};
static const tariff chat_tariff = {1, 4};

// A first choice this soon after joining takes effect at once, and any other at the next spawn.
static const float choosing_seconds = 30;

static bool pay(const rp_session *session, uint32_t *paid_tick, tariff price) {
    uint32_t now = rp_session_now(session);
    *paid_tick = rp_max_u32(*paid_tick, now);
    if (*paid_tick - now >= rp_session_ticks(session, price.burst_seconds)) {
        return false;
    }
    *paid_tick += rp_session_ticks(session, price.seconds);
    return true;
}

bool rp_message_pay(const rp_session *session, rp_player *player) {
    return pay(session, &player->messages_tick, message_tariff);
}

bool rp_player_may_start_over(const rp_session *session, const rp_player *player) {
    if (session->is_scripted || player->body == 0) {
        return false;
    }
    bool is_early = rp_session_now(session) - player->joined_tick <=
                    rp_session_ticks(session, choosing_seconds);
    bool is_unhurt = player->body == player->own_body &&
                     rp_fate_is_unhurt(session->world, player->body) &&
                     player->respawn_tick == RP_NEVER;
    return is_early && is_unhurt;
}

static void settle_choice(rp_session *session, rp_player *player, rp_message_action action) {
    if (!session->is_scripted && !rp_match_has_bodies(session)) {
        player->entry.team = player->chosen_team;
        rp_player_publish(session, player);
        return;
    }
    bool is_first = (player->choices_made >> action & 1) == 0;
    player->choices_made |= 1U << action;
    if (is_first && rp_player_may_start_over(session, player)) {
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
    if (pawn == RP_NO_NAME || !rp_mode_allows_pawn(game, session->referee.mode, pawn)) {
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
    const char *obstacle = rp_team_obstacle(session, player, team + 1);
    if (obstacle != NULL) {
        return obstacle;
    }
    player->chosen_team = team + 1;
    settle_choice(session, player, RP_DOES_CHOOSE_TEAM);
    return NULL;
}

static const char *choose_loadout(rp_session *session, rp_player *player,
                                  const rp_game_message *message) {
    const char *refusal = rp_career_choose(session, player, message);
    if (refusal == NULL) {
        settle_choice(session, player, RP_DOES_CHOOSE_LOADOUT);
    }
    return refusal;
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

static const char *check_chat(const rp_session *session, rp_player *player,
                              const rp_game_message *message) {
    _Static_assert(RP_MAX_CHAT_BYTES == 256, "the refusal says so");
    if (!rp_is_plain_text(message->bytes, message->size, RP_MAX_CHAT_BYTES)) {
        return "chat is 1 to 256 bytes of UTF-8, without control characters";
    }
    return pay(session, &player->chat_tick, chat_tariff)
               ? NULL
               : "too much chat: the limit is a line a second";
}

static const char *carry_out(rp_session *session, rp_player *player, const rp_message_rule *rule,
                             const rp_game_message *message) {
    if (!rp_message_pay(session, player)) {
        return "too many messages: the limit is 10 a second";
    }
    if (rp_player_is(player, RP_ROSTER_SPECTATOR) && rule->action != RP_DOES_CHAT) {
        return "a spectator can only chat";
    }
    rp_idleness_end(&player->idleness);
    switch (rule->action) {
    case RP_DOES_CHAT:
        return check_chat(session, player, message);
    case RP_DOES_CHOOSE_PAWN:
        return choose_pawn(session, player, message);
    case RP_DOES_CHOOSE_TEAM:
        return choose_team(session, player, message);
    case RP_DOES_CHOOSE_LOADOUT:
        return choose_loadout(session, player, message);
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
    } else if (rp_player_is(player, RP_ROSTER_SPECTATOR) && rule->audience != RP_SEEN_BY_OWNER) {
        rp_spectators_tell(session, letter);
    } else if (rule->audience == RP_SEEN_BY_ALL) {
        rp_players_tell(session, 0, letter);
    } else if (rule->audience == RP_SEEN_BY_TEAM && player->entry.team != 0) {
        rp_players_tell(session, player->entry.team, letter);
    } else {
        rp_seat_send(session, player->connection, letter);
    }
}
