#include "net/news_fields.h"

enum { SHORT_BITS = 16 };

static void write_launch(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    const rp_launch *launch = &news->launch;
    rp_write_bits(writer, news->subject, SHORT_BITS);
    rp_write_index(writer, launch->strike->number, wire->game->strikes->list.count);
    rp_write_bits(writer, launch->tick, SHORT_BITS);
    rp_write_news_spot(writer, launch->origin);
    rp_write_bits(writer, launch->yaw, SHORT_BITS);
    rp_write_bits(writer, (uint16_t)launch->pitch, SHORT_BITS);
}

static void read_launch(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick) {
    rp_launch *launch = &news->launch;
    news->subject = (uint16_t)rp_read_bits(reader, SHORT_BITS);
    uint32_t strike = rp_read_index(reader, wire->game->strikes->list.count);
    launch->strike = reader->failed ? NULL : wire->game->strikes->list.items[strike];
    launch->tick = rp_widen(rp_read_bits(reader, SHORT_BITS), SHORT_BITS, tick);
    launch->origin = rp_read_news_spot(reader);
    launch->yaw = (uint16_t)rp_read_bits(reader, SHORT_BITS);
    launch->pitch = (int16_t)rp_read_bits(reader, SHORT_BITS);
    rp_require(reader, launch->strike != NULL && launch->strike->kind == RP_STRIKE_PROJECTILE);
}

void rp_strike_news_write(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    if (news->kind == RP_NEWS_LAUNCH) {
        write_launch(writer, wire, news);
        return;
    }
    rp_write_bits(writer, news->subject, SHORT_BITS);
    rp_write_news_other(writer, wire, news);
    rp_write_news_spot(writer, news->place);
}

void rp_strike_news_read(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick) {
    if (news->kind == RP_NEWS_LAUNCH) {
        read_launch(reader, wire, news, tick);
        return;
    }
    news->subject = (uint16_t)rp_read_bits(reader, SHORT_BITS);
    news->other = rp_read_news_other(reader, wire, news->actor);
    news->place = rp_read_news_spot(reader);
}
