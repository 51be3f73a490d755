#include "combat/damage_harm.h"
#include "net/news_fields.h"

enum { WHOLE_ORDER = 5, HUNDREDTHS = 100, PITCH_ORDER = 2, STEEPEST_PITCH = 64 };

static const float largest_amount = 1e9F;

// Most amounts are small, and whole.
static void write_amount(rp_writer *writer, float amount) {
    uint64_t hundredths =
        (uint64_t)((double)rp_clamp(amount, 0, largest_amount) * HUNDREDTHS + 0.5);
    rp_write_number(writer, (uint32_t)(hundredths / HUNDREDTHS), WHOLE_ORDER);
    if (rp_write_flag(writer, hundredths % HUNDREDTHS != 0)) {
        rp_write_index(writer, (uint32_t)(hundredths % HUNDREDTHS), HUNDREDTHS);
    }
}

static float read_amount(rp_reader *reader) {
    float whole = (float)rp_read_number(reader, WHOLE_ORDER);
    return rp_read_flag(reader) ? whole + (float)rp_read_index(reader, HUNDREDTHS) / HUNDREDTHS
                                : whole;
}

static void write_tag(rp_writer *writer, const rp_wire *wire, uint16_t tag) {
    if (rp_write_flag(writer, tag != RP_NONE)) {
        rp_write_index(writer, tag, wire->game->rules.tag_count);
    }
}

static uint16_t read_tag(rp_reader *reader, const rp_wire *wire) {
    return rp_read_flag(reader) ? (uint16_t)rp_read_index(reader, wire->game->rules.tag_count)
                                : RP_NONE;
}

void rp_damage_news_write(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    const rp_damage_news *hit = &news->damage;
    rp_write_news_other(writer, wire, news);
    if (rp_write_flag(writer, hit->ending != RP_ENDS_HURT)) {
        rp_write_index(writer, hit->ending, RP_ENDS_KINDS);
    }
    if (rp_write_flag(writer, hit->reaction != RP_REACT_NONE)) {
        rp_write_index(writer, hit->reaction, RP_REACT_KINDS);
    }
    if (rp_write_flag(writer, hit->has_amount)) {
        write_amount(writer, hit->amount);
    }
    if (rp_write_flag(writer, hit->has_absorbed)) {
        write_amount(writer, hit->absorbed);
    }
    write_tag(writer, wire, hit->zone);
    write_tag(writer, wire, hit->element);
    if (rp_write_flag(writer, news->has_place)) {
        rp_write_news_spot(writer, news->place);
    }
    if (rp_write_flag(writer, hit->has_direction)) {
        rp_write_bits(writer, hit->yaw, 8);
        rp_write_signed(writer, hit->pitch, PITCH_ORDER);
    }
}

void rp_damage_news_read(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick) {
    (void)tick;
    rp_damage_news hit = {0};
    news->other = rp_read_news_other(reader, wire, news->actor);
    hit.ending = (uint8_t)(rp_read_flag(reader) ? rp_read_index(reader, RP_ENDS_KINDS) : 0);
    hit.reaction = (uint8_t)(rp_read_flag(reader) ? rp_read_index(reader, RP_REACT_KINDS) : 0);
    hit.has_amount = rp_read_flag(reader);
    hit.amount = hit.has_amount ? read_amount(reader) : 0;
    hit.has_absorbed = rp_read_flag(reader);
    hit.absorbed = hit.has_absorbed ? read_amount(reader) : 0;
    hit.zone = read_tag(reader, wire);
    hit.element = read_tag(reader, wire);
    news->has_place = rp_read_flag(reader);
    if (news->has_place) {
        news->place = rp_read_news_spot(reader);
    }
    hit.has_direction = rp_read_flag(reader);
    if (hit.has_direction) {
        hit.yaw = (uint8_t)rp_read_bits(reader, 8);
        int32_t pitch = rp_read_signed(reader, PITCH_ORDER);
        rp_require(reader, pitch >= -STEEPEST_PITCH && pitch <= STEEPEST_PITCH);
        hit.pitch = (int8_t)pitch;
    }
    news->damage = hit;
}
