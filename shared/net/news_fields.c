#include "net/news_fields.h"

enum { SPOT_ORDER = 10 };

// The slot after the last stands for nobody, as in a material's cue or a barrel's explosion.
void rp_write_news_actor(rp_writer *writer, const rp_wire *wire, rp_actor_id actor) {
    rp_write_index(writer, actor != 0 ? rp_actor_slot(actor) : wire->slot_count,
                   wire->slot_count + 1);
    if (actor != 0) {
        rp_write_bits(writer, actor >> 16, RP_SHORT_GENERATION_BITS);
    }
}

rp_actor_id rp_read_news_actor(rp_reader *reader, const rp_wire *wire) {
    uint32_t slot = rp_read_index(reader, wire->slot_count + 1);
    return slot < wire->slot_count
               ? rp_actor_id_of(slot, rp_read_bits(reader, RP_SHORT_GENERATION_BITS))
               : 0;
}

void rp_write_news_other(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    if (rp_write_flag(writer, news->other != news->actor) &&
        rp_write_flag(writer, news->other != 0)) {
        rp_write_news_actor(writer, wire, news->other);
    }
}

rp_actor_id rp_read_news_other(rp_reader *reader, const rp_wire *wire, rp_actor_id actor) {
    if (!rp_read_flag(reader)) {
        return actor;
    }
    return rp_read_flag(reader) ? rp_read_news_actor(reader, wire) : 0;
}

void rp_write_news_spot(rp_writer *writer, rp_spot spot) {
    rp_write_signed(writer, spot.x, SPOT_ORDER);
    rp_write_signed(writer, spot.y, SPOT_ORDER - 2);
    rp_write_signed(writer, spot.z, SPOT_ORDER);
}

bool rp_spot_is_sound(rp_spot spot) {
    const int32_t most = 3 * RP_MAX_COORDINATE_METRES * RP_SPOTS_IN_METRE;
    return spot.x >= -most && spot.x <= most && spot.y >= -most && spot.y <= most &&
           spot.z >= -most && spot.z <= most;
}

rp_spot rp_read_news_spot(rp_reader *reader) {
    rp_spot spot;
    spot.x = rp_read_signed(reader, SPOT_ORDER);
    spot.y = rp_read_signed(reader, SPOT_ORDER - 2);
    spot.z = rp_read_signed(reader, SPOT_ORDER);
    rp_require(reader, rp_spot_is_sound(spot));
    return spot;
}
