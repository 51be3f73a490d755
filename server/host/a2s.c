#include "base/bytes.h"
#include "game/mode.h"
#include "host/parts.h"
#include "sim/summary.h"

enum { PROTOCOL = 17, CHALLENGE_BYTES = 4, HAS_PORT = 0x80, FRESH_NS = 250000000 };

#define MARK "\xff\xff\xff\xff"

// With its NUL.
static const char request[] = MARK "TSource Engine Query";

typedef struct {
    const char *level; // of the session with the most players
    uint32_t player_count;
    uint32_t max_players;
} port_summary;

// As a session chooses it.
static const char *level_to_come(const rp_game *game, const rp_session_terms *terms) {
    uint16_t level = rp_mode_level(game, rp_mode_or_usual(game, terms->mode), terms->level);
    return level != RP_NONE ? game->level_names.list.items[level].text : "";
}

static port_summary summarize(const rp_worker *worker, const rp_game *game) {
    const rp_session_terms *first =
        worker->rooms.count > 0 ? &worker->rooms.items[0]->terms : &worker->host->options.terms;
    port_summary port = {.level = level_to_come(game, first)};
    uint32_t most_players = 0;
    for (uint32_t index = 0; index < worker->rooms.count; index++) {
        const rp_room *room = worker->rooms.items[index];
        rp_session_summary session =
            room->session != NULL ? rp_session_summarize(room->session) : (rp_session_summary){0};
        port.max_players += room->terms.max_players;
        port.player_count += session.player_count;
        if (session.player_count > most_players) {
            most_players = session.player_count;
            port.level = session.level;
        }
    }
    return port;
}

static void put_little_endian(rp_byte_writer *writer, uint32_t number, size_t size) {
    for (size_t index = 0; index < size; index++) {
        rp_put_number(writer, number >> 8 * index, 1);
    }
}

static void put_string(rp_byte_writer *writer, const char *text) {
    size_t size = strnlen(text, RP_MAX_A2S_TEXT_BYTES);
    while (size > 0 && ((uint8_t)text[size] & 0xc0) == 0x80) {
        size--; // not in the middle of a character
    }
    rp_put_bytes(writer, text, size);
    rp_put_number(writer, 0, 1);
}

static void describe(rp_byte_writer *writer, const rp_worker *worker, const rp_game *game) {
    const rp_host_options *options = &worker->host->options;
    port_summary port = summarize(worker, game);
    rp_put_bytes(writer, MARK "I", strlen(MARK "I"));
    rp_put_number(writer, PROTOCOL, 1);
    put_string(writer, options->server_name != NULL ? options->server_name : game->name);
    put_string(writer, port.level);
    put_string(writer, "riposte"); // the game's "folder"
    put_string(writer, game->name);
    put_little_endian(writer, 0, 2); // Steam's id of the game
    rp_put_number(writer, rp_min_u32(port.player_count, UINT8_MAX), 1);
    rp_put_number(writer, rp_min_u32(port.max_players, UINT8_MAX), 1);
    rp_put_number(writer, 0, 1);   // bots, which are clients like any other
    rp_put_bytes(writer, "dl", 2); // dedicated, on Linux
    rp_put_number(writer, worker->host->was_given_keys && !options->door.is_open, 1); // a password
    rp_put_number(writer, 0, 1); // Valve's anti-cheat
    put_string(writer, RP_VERSION);
    rp_put_number(writer, HAS_PORT, 1);
    put_little_endian(writer, rp_host_address(worker->host, worker->number).port, 2);
}

static const rp_a2s_answer *fresh_answer(rp_worker *worker) {
    rp_a2s_answer *answer = &worker->a2s_answer;
    uint64_t now = uv_hrtime();
    if (now >= answer->stale_at) {
        rp_byte_writer writer = {answer->bytes, sizeof answer->bytes, 0};
        rp_edition *edition = rp_host_edition(worker->host);
        describe(&writer, worker, edition->game);
        rp_edition_let_go(edition);
        answer->size = writer.size;
        answer->stale_at = now + FRESH_NS;
    }
    return answer;
}

size_t rp_a2s_answer_query(void *context, const rp_browser_query *query,
                           uint8_t answer[RP_MAX_QUERY_ANSWER_BYTES]) {
    if (query->size < sizeof request || memcmp(query->bytes, request, sizeof request) != 0) {
        return 0;
    }
    rp_byte_writer writer = {answer, RP_MAX_QUERY_ANSWER_BYTES, 0};
    if (query->is_proven && query->size >= sizeof request + CHALLENGE_BYTES) {
        const rp_a2s_answer *fresh = fresh_answer(context);
        rp_put_bytes(&writer, fresh->bytes, fresh->size);
    } else {
        rp_put_bytes(&writer, MARK "A", strlen(MARK "A"));
        put_little_endian(&writer, query->challenge, CHALLENGE_BYTES);
    }
    return writer.size;
}
