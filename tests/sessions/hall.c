#include "sessions/hall.h"

#include <stdio.h>

static const char *const definitions =
    "'tags': ['Holding'],"
    "'attributes': {'Health': {'base': 10}, 'Taps': {'visibility': 'all'},"
    "  'Plan': {'base': 7, 'visibility': 'team'}, 'Secret': {'base': 9, 'visibility': 'owner'}},"
    "'effects': {'slay': {'modifiers': [{'attribute': 'Health', 'value': -10}]},"
    "  'count': {'modifiers': [{'attribute': 'Taps', 'value': 1}]}},"
    "'abilities': {'slay': {'input': 'slay', 'steps': [{'apply': 'slay', 'to': 'target'}]},"
    "  'tap': {'input': 'tap', 'steps': [{'apply': 'count'}]},"
    "  'hold': {'input': 'hold', 'activation_owned_tags': ['Holding'],"
    "    'steps': [{'wait_input': 'release'}]}},"
    "'pawns': {'elf': {'health': 'Health', 'abilities': ['slay', 'tap', 'hold']}}";

table *hall_open(const char *match, table_options options) {
    char settings[1024];
    snprintf(settings, sizeof settings,
             "'view_distance': 50, 'match': {%s}, 'messages': {'say': {'does': 'chat'},"
             "'whisper': {'does': 'chat', 'visibility': 'team'}, 'shout': {'visibility': 'all'}%s}",
             match, strstr(match, "'teams'") != NULL ? ", 'side': {'does': 'choose_team'}" : "");
    options.define = definitions;
    options.settings = settings;
    return table_open(&options);
}

guest *hall_join(table *self, rp_credentials credentials) {
    guest *player = table_join_as(self, steady_link(0.1), credentials);
    table_wait(self, 1);
    return player;
}

guest *hall_join_player(table *self) {
    return hall_join(self, (rp_credentials){0});
}

guest *hall_join_spectator(table *self) {
    return hall_join(self, (rp_credentials){.role = RP_ROLE_SPECTATOR});
}

void slay(table *self, const guest *killer, const guest *victim) {
    rp_id ability = id_of(killer, RP_KIND_ABILITY, "slay");
    assert_int_equal(rp_client_activate(killer->client, ability, rp_client_body(victim->client)),
                     RP_OK);
    table_wait(self, 0.5);
}

void send_text(const guest *player, const char *message, const char *text) {
    rp_id id = id_of(player, RP_KIND_MESSAGE, message);
    assert_int_equal(rp_client_send(player->client, id, text, strlen(text)), RP_OK);
}

bool obey(table *self, rp_order_kind kind, uint32_t subject, uint32_t reason) {
    return rp_session_obey(self->session,
                           &(rp_order){.kind = kind, .subject = subject, .reason = reason});
}

rp_match_info match_of(const guest *player) {
    rp_match_info match;
    assert_int_equal(rp_client_match(player->client, &match), RP_OK);
    return match;
}

rp_player_info entry_of(const guest *observer, const guest *player) {
    rp_player_info players[MAX_GUESTS];
    size_t count = rp_client_players(observer->client, players, MAX_GUESTS);
    for (size_t index = 0; index < count; index++) {
        if (players[index].id == rp_client_player(player->client)) {
            return players[index];
        }
    }
    fail_msg("the roster lacks player %u", rp_client_player(player->client));
    return (rp_player_info){0};
}

rp_player_summary summary_of(const table *self, const guest *player) {
    rp_player_summary summary = {0};
    for (uint32_t index = 0; rp_session_player(self->session, index, &summary); index++) {
        if (summary.id == rp_client_player(player->client)) {
            return summary;
        }
    }
    fail_msg("the session lacks player %u", rp_client_player(player->client));
    return summary;
}

size_t actor_count(const guest *player) {
    return rp_client_actors(player->client, NULL, 0);
}

void assert_closed(const guest *player, rp_disconnect_reason reason) {
    assert_int_equal(rp_client_connection(player->client), RP_DISCONNECTED);
    assert_int_equal(last_event(player, RP_EVENT_DISCONNECTED)->disconnect.reason, reason);
}
