#include "net/news_fields.h"

enum {
    ANGLE_BITS = 16,
    AGE_BITS = 5,
    LEG_ORDER = 5,
    TICKS_ORDER = 6,
    HIT_TOPICS = RP_TOLD_VOLLEY,
    // Its kind, actor and cause, and the strike's number, at their longest.
    HEAD_BITS = 4 + 14 + RP_SHORT_GENERATION_BITS + 32 + 24,
};

_Static_assert(1 << AGE_BITS == RP_AGE_STEPS, "every age can be sent");

static void write_step(rp_writer *writer, rp_spot from, rp_spot to) {
    rp_write_signed(writer, to.x - from.x, LEG_ORDER);
    rp_write_signed(writer, to.y - from.y, LEG_ORDER);
    rp_write_signed(writer, to.z - from.z, LEG_ORDER);
}

static rp_spot read_step(rp_reader *reader, rp_spot from) {
    from.x = rp_read_sum(reader, from.x, LEG_ORDER);
    from.y = rp_read_sum(reader, from.y, LEG_ORDER);
    from.z = rp_read_sum(reader, from.z, LEG_ORDER);
    rp_require(reader, rp_spot_is_sound(from));
    return from;
}

static void write_tracer(rp_writer *writer, const rp_tracer *tracer) {
    if (rp_write_flag(writer, tracer->has_origin)) {
        rp_write_news_spot(writer, tracer->origin);
    }
    rp_write_number(writer, tracer->count - 1, 0);
    for (uint32_t index = 0; index < tracer->count; index++) {
        const rp_tracer_leg *leg = &tracer->legs[index];
        rp_write_index(writer, leg->ending, RP_LEG_ENDINGS);
        if (index == 0) {
            rp_write_news_spot(writer, leg->end);
        } else {
            rp_write_flag(writer, leg->goes_on);
            write_step(writer, leg[-1].end, leg->end);
        }
    }
}

static void read_tracer(rp_reader *reader, rp_tracer *tracer) {
    tracer->has_origin = rp_read_flag(reader);
    if (tracer->has_origin) {
        tracer->origin = rp_read_news_spot(reader);
    }
    uint32_t last = rp_read_number(reader, 0);
    tracer->count = rp_require(reader, last < RP_TRACER_LEGS) ? last + 1 : 0;
    for (uint32_t index = 0; index < tracer->count; index++) {
        rp_tracer_leg *leg = &tracer->legs[index];
        leg->ending = (uint8_t)rp_read_index(reader, RP_LEG_ENDINGS);
        leg->goes_on = index > 0 && rp_read_flag(reader);
        leg->end = index == 0 ? rp_read_news_spot(reader) : read_step(reader, leg[-1].end);
    }
}

bool rp_tracer_add(rp_tracer *tracer, rp_tracer_leg leg) {
    if (tracer->count == RP_TRACER_LEGS) {
        return false;
    }
    tracer->legs[tracer->count++] = leg;
    uint8_t bytes[RP_MAX_NEWS_BYTES + RP_WRITER_SLACK_BYTES];
    rp_writer writer = rp_writer_on(bytes, sizeof bytes);
    write_tracer(&writer, tracer);
    bool fits = !writer.overran && writer.bit_count + HEAD_BITS <= 8 * RP_MAX_NEWS_BYTES;
    tracer->count -= !fits;
    return fits;
}

// A launch may be told at the end of its life, and that news may wait until its link is given up.
static uint32_t tick_bits(const rp_wire *wire, const rp_strike *strike) {
    return rp_bits_for(rp_ticks_of(strike->seconds + RP_SILENCE_SECONDS + 2, wire->tick_rate));
}

static void write_aims(rp_writer *writer, const rp_wire *wire, const rp_volley *volley) {
    const rp_launch *first = &volley->first;
    rp_write_bits(writer, first->yaw, ANGLE_BITS);
    rp_write_bits(writer, (uint16_t)first->pitch, ANGLE_BITS);
    if (rp_write_flag(writer, first->age != 0)) {
        rp_write_bits(writer, first->age, AGE_BITS);
    }
    if (first->strike->homing.turn_rate > 0 && rp_write_flag(writer, first->target != 0)) {
        rp_write_news_actor(writer, wire, first->target);
    }
    rp_write_number(writer, volley->count - 1, 0);
    for (uint32_t index = 1; index < volley->count; index++) {
        rp_write_bits(writer, rp_zigzag(volley->turns[index][0]), RP_PELLET_TURN_BITS);
        rp_write_bits(writer, rp_zigzag(volley->turns[index][1]), RP_PELLET_TURN_BITS);
    }
}

static void read_aims(rp_reader *reader, const rp_wire *wire, rp_volley *volley) {
    rp_launch *first = &volley->first;
    first->yaw = (uint16_t)rp_read_bits(reader, ANGLE_BITS);
    first->pitch = (int16_t)rp_read_bits(reader, ANGLE_BITS);
    first->age = rp_read_flag(reader) ? rp_read_bits(reader, AGE_BITS) : 0;
    if (first->strike->homing.turn_rate > 0 && rp_read_flag(reader)) {
        first->target = rp_read_news_actor(reader, wire);
    }
    uint32_t last = rp_read_number(reader, 0);
    volley->count = rp_require(reader, last < RP_VOLLEY_PELLETS) ? last + 1 : 0;
    for (uint32_t index = 1; index < volley->count; index++) {
        volley->turns[index][0] = (int16_t)rp_unzigzag(rp_read_bits(reader, RP_PELLET_TURN_BITS));
        volley->turns[index][1] = (int16_t)rp_unzigzag(rp_read_bits(reader, RP_PELLET_TURN_BITS));
    }
}

static void write_launch(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    const rp_volley *volley = &news->strike.volley;
    bool is_tracer = news->strike.topic == RP_TOLD_TRACER;
    const rp_strike *strike = is_tracer ? news->strike.tracer.strike : volley->first.strike;
    rp_write_index(writer, strike->number, wire->game->strikes->list.count);
    if (is_tracer) {
        write_tracer(writer, &news->strike.tracer);
        return;
    }
    rp_write_news_spot(writer, volley->first.origin);
    if (strike->kind != RP_STRIKE_AREA) {
        rp_write_bits(writer, news->subject, RP_STRIKE_NUMBER_BITS);
        rp_write_bits(writer, volley->first.tick, tick_bits(wire, strike));
    }
    if (strike->kind == RP_STRIKE_PROJECTILE) {
        write_aims(writer, wire, volley);
    }
}

static void read_volley(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick) {
    rp_launch *first = &news->strike.volley.first;
    rp_strike_kind kind = first->strike->kind;
    first->origin = rp_read_news_spot(reader);
    if (kind != RP_STRIKE_AREA) {
        uint32_t bits = tick_bits(wire, first->strike);
        news->subject = (uint16_t)rp_read_bits(reader, RP_STRIKE_NUMBER_BITS);
        // One that was made at the end of the snapshot's tick begins in the next.
        first->tick = rp_widen(rp_read_bits(reader, bits), bits, tick + 1);
        rp_require(reader, kind == RP_STRIKE_PROJECTILE || kind == RP_STRIKE_ZONE);
    }
    if (kind == RP_STRIKE_PROJECTILE) {
        read_aims(reader, wire, &news->strike.volley);
    }
}

static void read_launch(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick) {
    const rp_strikes *strikes = wire->game->strikes;
    uint32_t number = rp_read_index(reader, strikes->list.count);
    if (!rp_require(reader, number < strikes->list.count)) {
        return;
    }
    const rp_strike *strike = strikes->list.items[number];
    if (strike->kind == RP_STRIKE_HITSCAN) {
        news->strike = (rp_strike_news){.topic = RP_TOLD_TRACER, .tracer.strike = strike};
        read_tracer(reader, &news->strike.tracer);
    } else {
        news->strike = (rp_strike_news){.topic = RP_TOLD_VOLLEY,
                                        .volley = {.first.strike = strike, .count = 1}};
        read_volley(reader, wire, news, tick);
    }
}

static void write_bearing(rp_writer *writer, const rp_bearing *bearing) {
    rp_write_number(writer, bearing->ticks_flown, TICKS_ORDER);
    rp_write_news_spot(writer, bearing->velocity);
    rp_write_number(writer, bearing->bounces_left, 0);
    rp_write_flag(writer, bearing->has_target);
    rp_write_flag(writer, bearing->is_stopped);
    if (rp_write_flag(writer, bearing->ticks_lost > 0)) {
        rp_write_bits(writer, rp_float_to_bits(bearing->ticks_lost), 32);
        rp_write_bits(writer, bearing->launch_tick, 32);
    }
}

static void read_bearing(rp_reader *reader, rp_bearing *bearing) {
    bearing->ticks_flown = rp_read_number(reader, TICKS_ORDER);
    bearing->velocity = rp_read_news_spot(reader);
    bearing->bounces_left = (uint16_t)rp_read_number(reader, 0);
    bearing->has_target = rp_read_flag(reader);
    bearing->is_stopped = rp_read_flag(reader);
    bool was_slowed = rp_read_flag(reader);
    bearing->ticks_lost = was_slowed ? rp_float_from_bits(rp_read_bits(reader, 32)) : 0;
    bearing->launch_tick = was_slowed ? rp_read_bits(reader, 32) : 0;
    rp_require(reader, bearing->bounces_left <= RP_MAX_BOUNCES && bearing->ticks_lost >= 0 &&
                           bearing->ticks_lost <= (float)bearing->ticks_flown);
}

void rp_strike_news_write(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    if (news->kind == RP_NEWS_LAUNCH) {
        write_launch(writer, wire, news);
        return;
    }
    rp_write_index(writer, news->strike.topic, HIT_TOPICS);
    rp_write_bits(writer, news->subject, RP_STRIKE_NUMBER_BITS);
    if (news->strike.topic != RP_TOLD_ZONE_END) {
        rp_write_news_spot(writer, news->place);
    }
    if (news->strike.topic == RP_TOLD_END) {
        rp_write_news_other(writer, wire, news);
    } else if (news->strike.topic == RP_TOLD_BEARING) {
        write_bearing(writer, &news->strike.bearing);
    }
}

void rp_strike_news_read(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick) {
    if (news->kind == RP_NEWS_LAUNCH) {
        read_launch(reader, wire, news, tick);
        return;
    }
    news->strike.topic = (rp_strike_topic)rp_read_index(reader, HIT_TOPICS);
    news->subject = (uint16_t)rp_read_bits(reader, RP_STRIKE_NUMBER_BITS);
    if (news->strike.topic != RP_TOLD_ZONE_END) {
        news->place = rp_read_news_spot(reader);
    }
    if (news->strike.topic == RP_TOLD_END) {
        news->other = rp_read_news_other(reader, wire, news->actor);
    } else if (news->strike.topic == RP_TOLD_BEARING) {
        read_bearing(reader, &news->strike.bearing);
    }
}
