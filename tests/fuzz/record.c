// Writes the seeds that come from running the product: fuzz_record FOLDER, whose subfolders exist.
#include "fuzz/ends.h"
#include "replay/studio.h"
#include "udp/handshake.h"

#include <stdlib.h>

enum { RECORDED_TICKS = 90, MOST_CHUNKS = 8 };

static const char *seed_folder;

static FILE *open_seed(const char *target, const char *name) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s/%s", seed_folder, target, name);
    FILE *stream = fopen(path, "wb");
    FUZZ_REQUIRE(stream != NULL);
    return stream;
}

static void write_seed(const char *target, const char *name, const void *bytes, size_t size) {
    FILE *stream = open_seed(target, name);
    fwrite(bytes, 1, size, stream);
    fclose(stream);
}

static void write_packet(FILE *stream, const rp_arrival *packet) {
    fprintf(stream, PART_MARK "%u\n", packet->lane);
    fwrite(packet->bytes, 1, packet->size, stream);
}

static void record_packets(const char *name, const char *level, const char *pawn) {
    FILE *up = open_seed("server_packets", name);
    FILE *down = open_seed("client_packets", name);
    server_end server;
    client_end client;
    server_end_open(&server, level, pawn);
    client_end_open(&client);
    for (uint32_t tick = 0; tick < RECORDED_TICKS; tick++) {
        client_end_tick(&client);
        if (tick == RECORDED_TICKS / 2 && pawn != NULL) {
            rp_id message = rp_client_find(client.player.client, RP_KIND_MESSAGE, "choose_hero");
            rp_client_send(client.player.client, message, pawn, strlen(pawn));
        }
        fputs(PART_MARK "tick\n", down);
        for (rp_arrival packet; rp_delay_line_take(&client.sent, 0, &packet);) {
            write_packet(up, &packet);
            rp_session_receive(server.session, &packet);
        }
        rp_session_tick(server.session);
        fputs(PART_MARK "tick\n", up);
        for (rp_arrival packet; rp_delay_line_take(&server.sent, 0, &packet);) {
            write_packet(down, &packet);
            rp_delay_line_put(&client.received, 0, &packet);
        }
    }
    FUZZ_REQUIRE(rp_client_body(client.player.client) != 0);
    client_end_close(&client);
    server_end_close(&server);
    fclose(up);
    fclose(down);
}

// Without its game, it keeps only its first chunks.
static void record_replay(const char *name, const char *path, bool keeps_game) {
    FILE *stream = open_seed("replay", name);
    rp_replay_file file;
    rp_bytes body = {0};
    FUZZ_REQUIRE(rp_replay_open(&file, path));
    for (uint32_t index = 0; index < file.chunks.count; index++) {
        const rp_chunk_head *head = &file.chunks.items[index].head;
        if (keeps_game || (head->kind != RP_CHUNK_GAME && index < MOST_CHUNKS)) {
            FUZZ_REQUIRE(rp_replay_load(&file, index, &body));
            fprintf(stream, PART_MARK "%.4s %u\n", (const char *)&head->kind, head->tick);
            fwrite(body.items, 1, body.count, stream);
        }
    }
    free(body.items);
    rp_replay_close(&file);
    fclose(stream);
}

static void record_replays(void) {
    studio *folder = studio_open();
    studio_open_archive(folder, (rp_archive_options){0});
    studio_record_plain(folder, "plain", 0.5);
    studio_close_archive(folder);
    const char *path = studio_only_file(folder);
    record_replay("plain", path, true);
    record_replay("first", SOURCE_FOLDER "/tests/replay/first.replay", false);
    rp_bytes whole = read_whole_file(path);
    write_seed("replay", "file", whole.items, whole.count);
    free(whole.items);
    studio_close(folder);
}

static void record_joining(void) {
    rp_crypto_prepare();
    char text[RP_TOKEN_TEXT_BYTES];
    rp_token_terms terms = {.address = "127.0.0.1:7777", .account = "a", .name = "Ana"};
    FUZZ_REQUIRE(rp_token_issue(&(rp_key){0}, &terms, text) == NULL);
    write_seed("token", "text", text, strlen(text));
    rp_token token;
    rp_token_parse(text, &token, &(rp_claims){0});
    write_seed("token", "claims", token.claims, token.claims_size);
    uint8_t datagram[RP_KNOCK_BYTES];
    const char *const names[] = {"knock", "challenge", "refusal"};
    const rp_handshake_kind kinds[] = {RP_HANDSHAKE_KNOCK, RP_HANDSHAKE_CHALLENGE,
                                       RP_HANDSHAKE_REFUSAL};
    for (size_t index = 0; index < RP_COUNT_OF(kinds); index++) {
        rp_handshake message = {
            .kind = kinds[index], .version = RP_TRANSPORT_VERSION, .reason = RP_CLOSE_BANNED};
        write_seed("datagram", names[index], datagram, rp_handshake_write(&message, datagram));
    }
}

int main(int count, char **words) {
    static const char *const pawns[] = {"duelist", "mage", "gunslinger", "breaker", "knight"};
    FUZZ_REQUIRE(count == 2);
    seed_folder = words[1];
    record_joining();
    record_replays();
    record_packets("usual", NULL, NULL);
    record_packets("outpost", "outpost", NULL);
    for (size_t index = 0; index < RP_COUNT_OF(pawns); index++) {
        record_packets(pawns[index], NULL, pawns[index]);
    }
    return 0;
}
