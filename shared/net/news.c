#include "net/news.h"

enum { GENERATION_BITS = 3, SPOT_ORDER = 10, ONSET_ORDER = 11, CULPRIT_ORDER = 4, SHORT_BITS = 16 };

bool rp_news_of_notice(rp_news *news, const rp_notice *notice, const rp_vec3 *place) {
    static const rp_news_kind kinds[] = {[RP_NOTICE_CUE_EXECUTED] = RP_NEWS_CUE_EXECUTED,
                                         [RP_NOTICE_CUE_ADDED] = RP_NEWS_CUE_ADDED,
                                         [RP_NOTICE_CUE_REMOVED] = RP_NEWS_CUE_REMOVED,
                                         [RP_NOTICE_ACTIVATION] = RP_NEWS_ACTIVATION};
    if (notice->kind >= RP_COUNT_OF(kinds)) {
        return false;
    }
    *news = (rp_news){.kind = kinds[notice->kind],
                      .actor = notice->actor,
                      .other = notice->source,
                      .cause = notice->cause,
                      .subject = notice->subject,
                      .has_place = place != NULL,
                      .place = place != NULL ? rp_spot_of(*place) : (rp_spot){0},
                      .onset = notice->onset,
                      .magnitude = notice->magnitude,
                      .level = notice->level,
                      .verdict = notice->verdict};
    return true;
}

static void write_actor(rp_writer *writer, const rp_wire *wire, rp_actor_id actor) {
    rp_write_index(writer, rp_actor_slot(actor), wire->slot_count);
    rp_write_bits(writer, actor >> 16, GENERATION_BITS);
}

static rp_actor_id read_actor(rp_reader *reader, const rp_wire *wire) {
    uint32_t slot = rp_read_index(reader, wire->slot_count);
    return rp_actor_id_of(slot, rp_read_bits(reader, GENERATION_BITS));
}

static void write_other(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    if (rp_write_flag(writer, news->other != news->actor) &&
        rp_write_flag(writer, news->other != 0)) {
        write_actor(writer, wire, news->other);
    }
}

static rp_actor_id read_other(rp_reader *reader, const rp_wire *wire, rp_actor_id actor) {
    if (!rp_read_flag(reader)) {
        return actor;
    }
    return rp_read_flag(reader) ? read_actor(reader, wire) : 0;
}

static void write_spot(rp_writer *writer, rp_spot spot) {
    rp_write_signed(writer, spot.x, SPOT_ORDER);
    rp_write_signed(writer, spot.y, SPOT_ORDER - 2);
    rp_write_signed(writer, spot.z, SPOT_ORDER);
}

static rp_spot read_spot(rp_reader *reader) {
    rp_spot spot;
    spot.x = rp_read_signed(reader, SPOT_ORDER);
    spot.y = rp_read_signed(reader, SPOT_ORDER - 2);
    spot.z = rp_read_signed(reader, SPOT_ORDER);
    return spot;
}

static void write_unusual(rp_writer *writer, float value, float usual) {
    if (rp_write_flag(writer, value != usual)) {
        rp_write_float(writer, value);
    }
}

static float read_unusual(rp_reader *reader, float usual) {
    return rp_read_flag(reader) ? rp_read_float(reader) : usual;
}

static void write_cue(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    rp_write_index(writer, news->subject, wire->game->rules.tag_count);
    write_other(writer, wire, news);
    write_unusual(writer, news->magnitude, 0);
    write_unusual(writer, news->level, 1);
    if (rp_write_flag(writer, news->has_place)) {
        write_spot(writer, news->place);
    }
}

static void read_cue(rp_reader *reader, const rp_wire *wire, rp_news *news) {
    news->subject = (uint16_t)rp_read_index(reader, wire->game->rules.tag_count);
    news->other = read_other(reader, wire, news->actor);
    news->magnitude = read_unusual(reader, 0);
    news->level = read_unusual(reader, 1);
    news->has_place = rp_read_flag(reader);
    if (news->has_place) {
        news->place = read_spot(reader);
    }
}

static void write_activation(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    rp_write_index(writer, news->subject, wire->game->rules.ability_count);
    if (rp_write_flag(writer, news->verdict.answer != RP_ANSWER_ACTIVATED)) {
        rp_write_index(writer, news->verdict.answer, RP_ANSWER_COUNT);
        rp_write_index(writer, news->verdict.blame, RP_BLAME_COUNT);
        rp_write_number(writer, news->verdict.culprit, CULPRIT_ORDER);
    }
}

static void read_activation(rp_reader *reader, const rp_wire *wire, rp_news *news) {
    news->subject = (uint16_t)rp_read_index(reader, wire->game->rules.ability_count);
    if (rp_read_flag(reader)) {
        news->verdict.answer = (rp_answer)rp_read_index(reader, RP_ANSWER_COUNT);
        news->verdict.blame = (rp_blame)rp_read_index(reader, RP_BLAME_COUNT);
        news->verdict.culprit = (uint16_t)rp_read_number(reader, CULPRIT_ORDER);
    }
}

static void write_launch(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    const rp_launch *launch = &news->launch;
    rp_write_bits(writer, news->subject, SHORT_BITS);
    rp_write_index(writer, launch->strike->number, wire->game->strikes.count);
    rp_write_bits(writer, launch->tick, SHORT_BITS);
    write_spot(writer, launch->origin);
    rp_write_bits(writer, launch->yaw, SHORT_BITS);
    rp_write_bits(writer, (uint16_t)launch->pitch, SHORT_BITS);
}

static void read_launch(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick) {
    rp_launch *launch = &news->launch;
    news->subject = (uint16_t)rp_read_bits(reader, SHORT_BITS);
    uint32_t strike = rp_read_index(reader, wire->game->strikes.count);
    launch->strike = reader->failed ? NULL : wire->game->strikes.items[strike];
    launch->tick = rp_widen(rp_read_bits(reader, SHORT_BITS), SHORT_BITS, tick);
    launch->origin = read_spot(reader);
    launch->yaw = (uint16_t)rp_read_bits(reader, SHORT_BITS);
    launch->pitch = (int16_t)rp_read_bits(reader, SHORT_BITS);
    rp_require(reader, launch->strike != NULL && launch->strike->kind == RP_STRIKE_PROJECTILE);
}

// The owner knows a lasting cue by its cause, and the others by its onset.
static bool has_onset(rp_stream stream, rp_news_kind kind) {
    return stream == RP_STREAM_OTHERS && (kind == RP_NEWS_CUE_ADDED || kind == RP_NEWS_CUE_REMOVED);
}

void rp_news_write(rp_writer *writer, const rp_wire *wire, rp_stream stream, const rp_news *news) {
    rp_write_index(writer, news->kind, RP_NEWS_KIND_COUNT);
    write_actor(writer, wire, news->actor);
    if (stream == RP_STREAM_OWN) {
        rp_write_bits(writer, news->cause, 32);
    } else if (has_onset(stream, news->kind)) {
        rp_write_number(writer, news->onset, ONSET_ORDER);
    }
    if (news->kind == RP_NEWS_ACTIVATION) {
        write_activation(writer, wire, news);
    } else if (news->kind == RP_NEWS_LAUNCH) {
        write_launch(writer, wire, news);
    } else if (news->kind == RP_NEWS_HIT) {
        rp_write_bits(writer, news->subject, SHORT_BITS);
        write_other(writer, wire, news);
        write_spot(writer, news->place);
    } else if (news->kind != RP_NEWS_CUE_REMOVED) {
        write_cue(writer, wire, news);
    }
}

rp_news rp_news_read(rp_reader *reader, const rp_wire *wire, rp_stream stream, uint32_t tick) {
    rp_news news = {.kind = (rp_news_kind)rp_read_index(reader, RP_NEWS_KIND_COUNT)};
    news.actor = read_actor(reader, wire);
    if (stream == RP_STREAM_OWN) {
        news.cause = rp_read_bits(reader, 32);
    } else if (has_onset(stream, news.kind)) {
        news.onset = rp_read_number(reader, ONSET_ORDER);
    }
    if (news.kind == RP_NEWS_ACTIVATION) {
        read_activation(reader, wire, &news);
    } else if (news.kind == RP_NEWS_LAUNCH) {
        read_launch(reader, wire, &news, tick);
    } else if (news.kind == RP_NEWS_HIT) {
        news.subject = (uint16_t)rp_read_bits(reader, SHORT_BITS);
        news.other = read_other(reader, wire, news.actor);
        news.place = read_spot(reader);
    } else if (news.kind != RP_NEWS_CUE_REMOVED) {
        read_cue(reader, wire, &news);
    }
    return news;
}
