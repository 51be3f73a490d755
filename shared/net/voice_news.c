#include "net/voice_news.h"

enum { AGE_ORDER = 2, CAUSE_BITS = 16, RUN_ORDER = 4 };

static void write_anybody(rp_writer *writer, rp_actor_id actor) {
    if (rp_write_flag(writer, actor != 0)) {
        rp_write_actor_id(writer, actor);
    }
}

static rp_actor_id read_anybody(rp_reader *reader) {
    return rp_read_flag(reader) ? rp_read_actor_id(reader) : 0;
}

void rp_voice_write(rp_writer *writer, const rp_game *game, uint32_t tick, const rp_voice *voice) {
    if (!rp_write_flag(writer, voice != NULL)) {
        return;
    }
    write_anybody(writer, voice->watched);
    if (!rp_write_flag(writer, voice->line != 0)) {
        return;
    }
    rp_write_index(writer, voice->line - 1U, game->line_names.list.count);
    rp_write_number(writer, tick - voice->began, AGE_ORDER);
    write_anybody(writer, voice->listener);
    if (rp_write_flag(writer, (voice->cause | voice->run) != 0)) {
        rp_write_bits(writer, voice->cause, CAUSE_BITS);
        rp_write_number(writer, voice->run, RUN_ORDER);
    }
}

static rp_voice read_voice(rp_reader *reader, const rp_game *game, uint32_t tick) {
    rp_voice voice = {.watched = read_anybody(reader)};
    uint32_t line_count = game->line_names.list.count;
    if (!rp_read_flag(reader) || !rp_require(reader, line_count > 0)) {
        return voice;
    }
    voice.line = (uint16_t)(rp_read_index(reader, line_count) + 1);
    voice.began = tick - rp_read_number(reader, AGE_ORDER);
    voice.listener = read_anybody(reader);
    if (rp_read_flag(reader)) {
        voice.cause = (uint16_t)rp_read_bits(reader, CAUSE_BITS);
        voice.run = rp_read_number(reader, RUN_ORDER);
    }
    return voice;
}

void rp_voice_read(rp_reader *reader, const rp_game *game, uint32_t tick, const rp_state *newest,
                   rp_state *state) {
    rp_voice *voice = rp_voice_of(game, state);
    const rp_voice *known = newest != NULL ? rp_voice_of(game, newest) : NULL;
    if (!rp_require(reader, voice != NULL)) {
        return;
    }
    if (rp_read_flag(reader)) {
        *voice = read_voice(reader, game, tick);
    } else if (rp_require(reader, known != NULL)) {
        *voice = *known;
    }
}
