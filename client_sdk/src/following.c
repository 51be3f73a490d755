#include "game/renumbering.h"
#include "src/client.h"
#include "src/context.h"

static void post(rp_inner_client *client, rp_reload_phase phase, uint32_t tick) {
    rp_mailbox_post(&client->mailbox,
                    &(rp_event){.kind = RP_EVENT_RELOAD, .reload = {.phase = phase, .tick = tick}});
}

static void replace(const rp_inner_client *client, rp_next_game *place, rp_next_game next) {
    rp_context_hand_back(client->context, place->game);
    *place = next;
}

static bool take_offer(rp_inner_client *client, const rp_offer *offer) {
    rp_following *following = &client->following;
    const rp_wire *wire = &client->play->wire;
    if (following->is_fetching || !rp_welcome_is_sound(&offer->terms) ||
        offer->terms.tick_rate != wire->tick_rate || offer->terms.slot_count < wire->slot_count) {
        return false;
    }
    following->is_fetching = true;
    following->earlier_bytes = offer->earlier_bytes;
    client->download.welcome = offer->terms;
    post(client, RP_RELOAD_FETCHING, 0);
    return true;
}

void rp_following_take_game(rp_inner_client *client, const rp_game *game) {
    client->following.is_fetching = false;
    replace(client, &client->following.loaded, (rp_next_game){game, client->download.welcome});
}

// If the client has yet to reach the game that it last agreed to, it skips that one.
static bool take_switch(rp_inner_client *client, const rp_letter *letter) {
    rp_following *following = &client->following;
    const rp_game *game = following->loaded.game;
    if (game == NULL || following->loaded.terms.edition != letter->changeover.edition ||
        letter->changeover.tick == 0) {
        return false;
    }
    replace(client, &following->agreed, following->loaded);
    following->loaded = (rp_next_game){0};
    following->agreed_tick = letter->changeover.tick;
    if (following->last_tick == 0) {
        following->last_tick = letter->changeover.tick;
    }
    rp_client_send_letter(client, letter);
    post(client, RP_RELOAD_SCHEDULED, letter->changeover.tick);
    return true;
}

static uint32_t tag_plus_one(const rp_renumbering *games, uint32_t number) {
    uint16_t tag =
        games->from != NULL && number != 0 ? rp_renumber_tag(games, number - 1) : RP_NONE;
    return tag != RP_NONE ? tag + 1U : 0;
}

// Gives a letter of a later edition the numbers of the one being played. False if it is a message
// that this one lacks, or that cannot be told without the files.
static bool bring_back(const rp_inner_client *client, rp_letter *letter) {
    const rp_following *following = &client->following;
    const rp_next_game *agreed = &following->agreed;
    rp_renumbering games = {agreed->terms.edition == following->letters_edition ? agreed->game
                                                                                : NULL,
                            client->play->wire.game};
    if (letter->kind == RP_LETTER_KILL) {
        letter->kill.zone = tag_plus_one(&games, letter->kill.zone);
        letter->kill.element = tag_plus_one(&games, letter->kill.element);
    } else if (letter->kind == RP_LETTER_MESSAGE || letter->kind == RP_LETTER_MESSAGE_REFUSED) {
        rp_game_message *message = &letter->message;
        message->message =
            games.from != NULL ? RP_RENUMBER(&games, message_names, message->message) : RP_NONE;
        return message->message != RP_NONE;
    }
    return true;
}

bool rp_following_take_letter(rp_inner_client *client, rp_letter *letter) {
    switch (letter->kind) {
    case RP_LETTER_NEW_GAME:
        return take_offer(client, &letter->offer);
    case RP_LETTER_SWITCH:
        return take_switch(client, letter);
    case RP_LETTER_SWITCHED:
        client->following.letters_edition = letter->changeover.edition;
        return true;
    default:
        break;
    }
    bool is_ahead = client->following.letters_edition != client->play->edition;
    return (is_ahead && !bring_back(client, letter)) || rp_roster_receive(client->play, letter);
}

static bool is_time_to_change(const rp_following *following, uint64_t tick) {
    return following->agreed.game != NULL && tick > following->agreed_tick &&
           following->letters_edition == following->agreed.terms.edition;
}

// A snapshot that has overtaken the word of the switch is as good as lost.
bool rp_following_take_snapshot(rp_inner_client *client, const uint8_t *bytes, size_t size) {
    rp_following *following = &client->following;
    uint64_t tick = (uint64_t)rp_snapshot_number(bytes, size) * client->play->wire.interval;
    if (is_time_to_change(following, tick)) {
        rp_changeover_make(client);
        post(client, RP_RELOAD_DONE, following->first_tick);
    }
    if ((tick != 0 && tick <= following->first_tick) ||
        (following->last_tick != 0 && tick > following->last_tick)) {
        return true;
    }
    bool is_first = following->first_tick != 0 && client->play->newest == 0;
    if (!rp_snapshots_receive(client->play, bytes, size)) {
        return false;
    }
    if (is_first) {
        rp_changeover_finish(client->play);
    }
    return true;
}

void rp_following_reconnect(rp_inner_client *client) {
    client->following.is_fetching = false;
    client->following.received_bytes = 0;
    rp_download_clear(&client->download);
}

void rp_following_end(rp_inner_client *client) {
    replace(client, &client->following.loaded, (rp_next_game){0});
    replace(client, &client->following.agreed, (rp_next_game){0});
    client->following = (rp_following){0};
}
