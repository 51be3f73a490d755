// The handshake and the download of the game, and where each arrival goes afterwards.
#include "src/client.h"
#include "src/context.h"

#include <stdio.h>

enum { WINDOW_BYTES = 64 << 10 };

static void greet(rp_inner_client *client) {
    rp_letter letter = {.kind = RP_LETTER_HELLO,
                        .hello = {RP_PROTOCOL_VERSION, RP_RULES_VERSION, ""}};
    memcpy(letter.hello.name, client->name, RP_MAX_PLAYER_NAME_BYTES);
    client->greeted_at = client->now;
    rp_client_send_letter(client, &letter);
}

static void take_refusal(rp_inner_client *client, const rp_hello *server) {
    char detail[128];
    snprintf(detail, sizeof detail,
             "the server has protocol %u and rules %u, this client protocol %d and rules %d",
             server->protocol, server->rules, RP_PROTOCOL_VERSION, RP_RULES_VERSION);
    rp_client_close(client, RP_CLOSE_WRONG_VERSION, detail);
}

bool rp_welcome_is_sound(const rp_welcome *welcome) {
    return welcome->tick_rate >= RP_MIN_TICK_RATE && welcome->tick_rate <= RP_MAX_TICK_RATE &&
           welcome->slot_count != 0 && welcome->slot_count <= RP_MAX_ACTORS &&
           welcome->bundle_size != 0 && welcome->bundle_size <= RP_MAX_BUNDLE_BYTES;
}

void rp_download_clear(rp_download *download) {
    rp_free(download->bytes.items);
    *download = (rp_download){0};
}

static bool take_welcome(rp_inner_client *client, const rp_welcome *welcome) {
    if (!rp_welcome_is_sound(welcome) || isnan(client->greeted_at)) {
        return false;
    }
    client->connection = RP_DOWNLOADING;
    client->download.welcome = *welcome;
    client->resumption.grace_seconds = rp_min_u32(welcome->grace_seconds, RP_MAX_GRACE_SECONDS);
    client->round_trip_seconds = client->now - client->greeted_at;
    return true;
}

// A replay has jumped. The play stays until the next begins, so that its game need not come again.
static bool restart(rp_inner_client *client, const rp_welcome *welcome) {
    rp_play_end(client->play);
    client->replay.is_restarting = true;
    client->replay.state.pace = 0;
    client->greeted_at = client->now - client->round_trip_seconds;
    return take_welcome(client, welcome);
}

static bool take_letter(rp_inner_client *client, rp_letter *letter) {
    if (letter->kind == RP_LETTER_RESUMED && client->resumption.is_under_way) {
        rp_resuming_finish(client);
        return true;
    }
    if (letter->kind == RP_LETTER_PLAYBACK) {
        return rp_playback_hear(client, &letter->playback);
    }
    if (letter->kind == RP_LETTER_WELCOME && client->connection == RP_PLAYING &&
        client->play->is_spectator) {
        return restart(client, &letter->welcome);
    }
    if (client->connection == RP_PLAYING) {
        return rp_following_take_letter(client, letter);
    }
    if (letter->kind == RP_LETTER_WRONG_VERSION) {
        take_refusal(client, &letter->hello);
        return true;
    }
    return client->connection == RP_CONNECTING && letter->kind == RP_LETTER_WELCOME &&
           take_welcome(client, &letter->welcome);
}

static bool take_letters(rp_inner_client *client, const rp_arrival *packet) {
    size_t read = 0;
    do {
        rp_letter letter;
        size_t size = rp_letter_read_first(&letter, packet->bytes + read, packet->size - read);
        if (size == 0 || !take_letter(client, &letter)) {
            return false;
        }
        read += size;
    } while (read < packet->size && client->connection != RP_DISCONNECTED);
    return true;
}

// Chunks may still be on their way when the game has come from the context.
static bool take_chunk(rp_inner_client *client, const rp_arrival *packet) {
    rp_download *download = &client->download;
    rp_following *following = &client->following;
    bool is_wanted =
        following->is_fetching && following->received_bytes >= following->earlier_bytes;
    following->received_bytes += (uint32_t)packet->size;
    if (client->connection != RP_DOWNLOADING && !is_wanted) {
        return client->connection == RP_PLAYING;
    }
    if (packet->size > download->wanted_bytes - download->bytes.count) {
        return false;
    }
    RP_LIST_RESERVE(download->bytes, download->bytes.count + packet->size);
    memcpy(download->bytes.items + download->bytes.count, packet->bytes, packet->size);
    download->bytes.count += (uint32_t)packet->size;
    return true;
}

static bool take_packet(rp_inner_client *client, const rp_arrival *packet) {
    if (packet->lane == RP_LANE_STATE) {
        return client->connection != RP_PLAYING || client->replay.is_restarting ||
               rp_following_take_snapshot(client, packet->bytes, packet->size);
    }
    if (packet->lane == RP_LANE_ART) {
        return rp_art_download_take(client, packet);
    }
    return packet->lane == RP_LANE_FILES ? take_chunk(client, packet)
                                         : take_letters(client, packet);
}

void rp_joining_receive(rp_inner_client *client, const rp_arrival *arrival) {
    if (arrival->kind == RP_ARRIVAL_OPENED) {
        rp_art_download_reconnect(&client->art);
    }
    if (arrival->kind == RP_ARRIVAL_OPENED && client->resumption.is_under_way) {
        rp_resuming_open(client);
    } else if (arrival->kind == RP_ARRIVAL_OPENED) {
        greet(client);
    } else if (arrival->kind == RP_ARRIVAL_CLOSED) {
        rp_resuming_lose(client, arrival->reason, arrival->detail);
    } else if (!take_packet(client, arrival)) {
        rp_client_close(client, RP_CLOSE_BAD_PACKET, "it came from the server");
    }
}

static void begin_playing(rp_inner_client *client, const rp_game *game) {
    rp_client_forget_game(client);
    const rp_welcome *welcome = &client->download.welcome;
    client->catalogue = client->catalogue != NULL ? rp_catalogue_take(client->catalogue, game)
                                                  : rp_context_catalogue_of(client->context, game);
    client->play =
        rp_play_create(game, welcome, &client->mailbox, client->catalogue, client->is_light);
    client->play->now = client->now;
    client->play->ready_at = client->now;
    client->play->stats.round_trip_seconds = (float)client->round_trip_seconds;
    client->following.letters_edition = welcome->edition;
    client->connection = RP_PLAYING;
    rp_context_log(client->context, RP_SEVERITY_INFO, "connected");
    rp_mailbox_post(&client->mailbox, &(rp_event){.kind = RP_EVENT_CONNECTED});
}

// NULL if it can be played.
static const char *flaw_of(const rp_inner_client *client, const rp_game *game) {
    uint32_t level = client->download.welcome.level;
    if (level != RP_NONE && level >= game->level_names.list.count) {
        return "the server plays a level that they lack";
    }
    return rp_catalogue_can_take(client->catalogue, game)
               ? NULL
               : "reloads have brought more names than there are ids";
}

static void finish_download(rp_inner_client *client, const rp_game *game) {
    const char *flaw = flaw_of(client, game);
    if (flaw != NULL) {
        rp_context_hand_back(client->context, game);
        rp_client_close(client, RP_CLOSE_BAD_GAME, flaw);
        return;
    }
    if (client->connection == RP_PLAYING) {
        rp_following_take_game(client, game);
    } else {
        begin_playing(client, game);
    }
    rp_download_clear(&client->download);
    rp_client_send_letter(client, &(rp_letter){.kind = RP_LETTER_READY});
}

static void ask_for_more(rp_inner_client *client) {
    rp_download *download = &client->download;
    uint32_t size = download->welcome.bundle_size;
    if (download->wanted_bytes < size &&
        download->wanted_bytes - download->bytes.count <= WINDOW_BYTES / 2) {
        download->wanted_bytes = rp_min_u32(download->bytes.count + WINDOW_BYTES, size);
        rp_client_send_letter(client, &(rp_letter){.kind = RP_LETTER_WANT_FILES,
                                                   .wanted_bytes = download->wanted_bytes});
    }
}

void rp_joining_advance(rp_inner_client *client) {
    const rp_download *download = &client->download;
    const uint32_t *hash = download->welcome.bundle_hash;
    rp_bundle bundle = {download->bytes.items, download->welcome.bundle_size,
                        hash[0] | (uint64_t)hash[1] << 32};
    bool is_partial = download->bytes.count < bundle.size;
    bool lacks_models =
        client->keeps_models && !rp_context_has_bundle(client->context, bundle.hash);
    const rp_game *game =
        is_partial && lacks_models ? NULL : rp_context_find_game(client->context, bundle.hash);
    if (game == NULL && is_partial) {
        ask_for_more(client);
        return;
    }
    char error[RP_ERROR_TEXT_BYTES / 2];
    if (game == NULL) {
        game = rp_context_load_game(client->context, &bundle, error, sizeof error);
    }
    if (lacks_models) {
        rp_context_keep_bundle(client->context, &bundle);
    }
    if (game != NULL) {
        finish_download(client, game);
    } else {
        rp_client_close(client, RP_CLOSE_BAD_GAME, error);
    }
}
