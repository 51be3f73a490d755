// A letter is its kind, some numbers and at most two texts, so one table serves for both
// directions.
#include "net/letters.h"

#include "base/utf8.h"
#include "net/plain_text.h"

enum { KIND_BITS = 8, NUMBER_ORDER = 7 };

// How many 32-bit numbers each kind's member begins with.
static const uint8_t number_counts[RP_LETTER_KIND_COUNT] = {
    [RP_LETTER_HELLO] = 2,
    [RP_LETTER_WRONG_VERSION] = 2,
    [RP_LETTER_WELCOME] = RP_WORDS_OF(rp_welcome),
    [RP_LETTER_WANT_FILES] = 1,
    [RP_LETTER_NEW_GAME] = RP_WORDS_OF(rp_offer),
    [RP_LETTER_SWITCH] = RP_WORDS_OF(rp_changeover),
    [RP_LETTER_SWITCHED] = RP_WORDS_OF(rp_changeover),
    [RP_LETTER_PLAYER] = offsetof(rp_roster_entry, name) / sizeof(uint32_t),
    [RP_LETTER_PLAYER_LEFT] = RP_WORDS_OF(rp_departure),
    [RP_LETTER_DEATH] = RP_WORDS_OF(rp_death),
    [RP_LETTER_KILL] = RP_WORDS_OF(rp_kill),
    [RP_LETTER_MATCH] = RP_WORDS_OF(rp_match_state),
    [RP_LETTER_MESSAGE] = offsetof(rp_game_message, bytes) / sizeof(uint32_t),
    [RP_LETTER_MESSAGE_REFUSED] = offsetof(rp_game_message, bytes) / sizeof(uint32_t),
    [RP_LETTER_VIEW] = RP_WORDS_OF(rp_view),
    [RP_LETTER_READINESS] = 1,
    [RP_LETTER_ANNOUNCEMENT] = offsetof(rp_game_message, bytes) / sizeof(uint32_t),
    [RP_LETTER_IDLE_WARNING] = 1,
    [RP_LETTER_PLAYBACK] = RP_WORDS_OF(rp_playback_state),
    [RP_LETTER_PLAYBACK_WISH] = RP_WORDS_OF(rp_playback_wish),
    [RP_LETTER_CAREER] = offsetof(rp_career_news, loadout) / sizeof(uint32_t),
    [RP_LETTER_PROGRESS] = offsetof(rp_mode_progress, mode) / sizeof(uint32_t),
    [RP_LETTER_CUTSCENE] = offsetof(rp_show_news, name) / sizeof(uint32_t),
    [RP_LETTER_ROLE] = offsetof(rp_role_news, name) / sizeof(uint32_t),
    [RP_LETTER_VOTE] = RP_WORDS_OF(rp_vote),
};

static uint32_t *numbers_of(const rp_letter *letter) {
    return (uint32_t *)((const char *)letter + offsetof(rp_letter, hello));
}

static bool carries_bytes(rp_letter_kind kind) {
    return kind == RP_LETTER_MESSAGE || kind == RP_LETTER_MESSAGE_REFUSED ||
           kind == RP_LETTER_ANNOUNCEMENT;
}

size_t rp_letter_write(const rp_letter *letter, uint8_t *buffer) {
    rp_writer writer = rp_writer_on(buffer, RP_PACKET_BUFFER_BYTES);
    rp_write_bits(&writer, letter->kind, KIND_BITS);
    for (uint32_t index = 0; index < number_counts[letter->kind]; index++) {
        rp_write_number(&writer, numbers_of(letter)[index], NUMBER_ORDER);
    }
    if (letter->kind == RP_LETTER_HELLO) {
        rp_write_text(&writer, letter->hello.name);
    } else if (letter->kind == RP_LETTER_PLAYER) {
        rp_write_text(&writer, letter->player.name);
    } else if (letter->kind == RP_LETTER_CAREER) {
        rp_write_text(&writer, letter->career.loadout);
    } else if (letter->kind == RP_LETTER_PROGRESS) {
        rp_write_text(&writer, letter->progress.mode);
        rp_write_text(&writer, letter->progress.difficulty);
    } else if (letter->kind == RP_LETTER_CUTSCENE) {
        rp_write_text(&writer, letter->show.name);
    } else if (letter->kind == RP_LETTER_ROLE) {
        rp_write_text(&writer, letter->role.name);
        rp_write_text(&writer, letter->role.pawn);
    } else if (carries_bytes(letter->kind)) {
        rp_write_bytes(&writer, letter->message.bytes, letter->message.size);
    }
    return rp_writer_size(&writer);
}

static void read_name(rp_reader *reader, char *name) {
    rp_read_text(reader, name, RP_MAX_PLAYER_NAME_BYTES + 1);
    rp_require(reader, rp_is_player_name(name));
}

size_t rp_letter_read_first(rp_letter *letter, const uint8_t *bytes, size_t size) {
    rp_reader reader = rp_reader_on(bytes, size);
    uint32_t kind = rp_read_bits(&reader, KIND_BITS);
    if (kind >= RP_LETTER_KIND_COUNT) {
        return 0;
    }
    memset(letter, 0, sizeof *letter);
    letter->kind = (rp_letter_kind)kind;
    for (uint32_t index = 0; index < number_counts[kind]; index++) {
        numbers_of(letter)[index] = rp_read_number(&reader, NUMBER_ORDER);
    }
    if (kind == RP_LETTER_WRONG_VERSION ||
        (kind == RP_LETTER_HELLO && !rp_hello_is_current(&letter->hello))) {
        return reader.failed ? 0 : size;
    }
    if (kind == RP_LETTER_HELLO) {
        read_name(&reader, letter->hello.name);
    } else if (kind == RP_LETTER_PLAYER) {
        read_name(&reader, letter->player.name);
    } else if (kind == RP_LETTER_CAREER) {
        rp_read_text(&reader, letter->career.loadout, sizeof letter->career.loadout);
    } else if (kind == RP_LETTER_PROGRESS) {
        rp_read_text(&reader, letter->progress.mode, sizeof letter->progress.mode);
        rp_read_text(&reader, letter->progress.difficulty, sizeof letter->progress.difficulty);
    } else if (kind == RP_LETTER_CUTSCENE) {
        rp_read_text(&reader, letter->show.name, sizeof letter->show.name);
    } else if (kind == RP_LETTER_ROLE) {
        rp_read_text(&reader, letter->role.name, sizeof letter->role.name);
        rp_read_text(&reader, letter->role.pawn, sizeof letter->role.pawn);
    } else if (carries_bytes(letter->kind) &&
               rp_require(&reader, letter->message.size <= RP_MAX_MESSAGE_BYTES)) {
        rp_read_bytes(&reader, letter->message.bytes, letter->message.size);
    }
    return reader.failed ? 0 : (reader.position + 7) / 8;
}

bool rp_letter_read(rp_letter *letter, const uint8_t *bytes, size_t size) {
    return rp_letter_read_first(letter, bytes, size) == size && size > 0;
}

bool rp_show_news_is_sound(const rp_show_news *news) {
    bool is_sound = news->number != 0 && news->status < RP_SHOW_STATUS_COUNT &&
                    news->role_count <= RP_MAX_CUTSCENE_ROLES && news->name[0] != '\0';
    for (size_t index = 0; index < RP_COUNT_OF(news->origin); index++) {
        is_sound &= fabsf(rp_float_from_bits(news->origin[index])) <= 2 * RP_MAX_COORDINATE_METRES;
    }
    return is_sound;
}

static bool is_control(uint32_t character) {
    return character < 0x20 || (character >= 0x7f && character < 0xa0);
}

void rp_make_plain_text(char *text) {
    while (*text != '\0') {
        const uint8_t *next = (const uint8_t *)text;
        if (is_control(rp_utf8_next(&next))) {
            *text++ = '?';
        } else {
            text += next - (const uint8_t *)text;
        }
    }
}

bool rp_is_plain_text(const char *text, size_t size, size_t most) {
    if (size == 0 || size > most) {
        return false;
    }
    for (const uint8_t *next = (const uint8_t *)text; next < (const uint8_t *)text + size;) {
        if (is_control(rp_utf8_next(&next))) {
            return false;
        }
    }
    return true;
}

bool rp_is_player_name(const char *name) {
    return rp_is_plain_text(name, strnlen(name, RP_MAX_PLAYER_NAME_BYTES + 1),
                            RP_MAX_PLAYER_NAME_BYTES);
}

const char *rp_close_reason_text(rp_close_reason reason) {
    static const char *const texts[RP_CLOSE_REASON_END] = {
        [RP_CLOSE_LEFT] = "the player left",
        [RP_CLOSE_TIMED_OUT] = "the connection timed out",
        [RP_CLOSE_UNREACHABLE] = "the server did not answer",
        [RP_CLOSE_SERVER_FULL] = "the server is full",
        [RP_CLOSE_WRONG_VERSION] = "the server and the client have different versions",
        [RP_CLOSE_SERVER_STOPPED] = "the server stopped",
        [RP_CLOSE_BAD_PACKET] = "a packet was malformed",
        [RP_CLOSE_FLOODING] = "the client sent too much",
        [RP_CLOSE_TOO_SLOW] = "the client did not keep up",
        [RP_CLOSE_BAD_GAME] = "the game's files could not be loaded",
        [RP_CLOSE_NO_SUCH_SESSION] = "the server has no such session",
        [RP_CLOSE_SESSION_ENDED] = "the session ended",
        [RP_CLOSE_DRAINING] = "the server is about to stop",
        [RP_CLOSE_KICKED] = "the player was kicked",
        [RP_CLOSE_BANNED] = "the player is banned",
        [RP_CLOSE_IDLE] = "the player was idle for too long",
        [RP_CLOSE_REPLACED] = "the player joined from elsewhere",
        [RP_CLOSE_TOKEN_NEEDED] = "the server needs a connect token",
        [RP_CLOSE_TOKEN_INVALID] = "the connect token is not valid",
        [RP_CLOSE_TOKEN_EXPIRED] = "the connect token has expired",
        [RP_CLOSE_TOKEN_USED] = "the connect token has been used",
        [RP_CLOSE_RATE_LIMITED] = "too many connections came from this address",
        [RP_CLOSE_MATCH_IN_PROGRESS] = "a match is in progress, and takes no new players",
        [RP_CLOSE_GRACE_OVER] = "the server has stopped waiting for the player",
    };
    return reason > 0 && reason < RP_CLOSE_REASON_END ? texts[reason] : "the connection was closed";
}
