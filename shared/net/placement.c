#include "net/placement.h"

#include "base/compiler.h"
#include "character/attitude.h"
#include "character/hips.h"
#include "net/placed_aim.h"

enum {
    FLAG_BITS = 5,
    BYTE_BITS = 8,
    WORD_BITS = 32,
    ATTITUDE_FIELDS = 3,
    HAS_ATTITUDE = RP_PLACED_TURNED | RP_PLACED_FALLEN,
    LAST_SHORT_RANK = 6,
};

// The ranks that a delta begins with. Those above give the width of x and z.
enum { NOTHING_HAS_CHANGED, STANDS_IN_PLACE, FIRST_MOVING_RANK };

static void place_hips(rp_placement *placement, rp_vec3 position, const rp_hips *hips) {
    rp_spot spot = rp_spot_of(rp_vec3_add(position, hips->offset));
    placement->lift = (uint8_t)rp_clamp((float)(spot.y - placement->spot.y), 0, UINT8_MAX);
    placement->spot = (rp_spot){spot.x, spot.y - placement->lift, spot.z};
    placement->flags |= RP_PLACED_FALLEN;
    placement->attitude = rp_attitude_pack(hips->rotation);
}

rp_placement rp_placement_of(const rp_game *game, const rp_state *state) {
    const rp_body *body = rp_body_of(state);
    const rp_attitude *attitude = rp_attitude_of(game, state);
    rp_placement placement = {
        .spot = rp_spot_of(body->motion.position),
        .flags = (uint8_t)((body->motion.is_grounded ? RP_PLACED_GROUNDED : 0) |
                           (body->is_dead ? RP_PLACED_DEAD : 0) |
                           (body->is_stowed ? RP_PLACED_STOWED : 0) |
                           (attitude != NULL ? RP_PLACED_TURNED : 0)),
        .attitude = attitude != NULL ? attitude->packed : 0,
    };
    rp_placement_aim(&placement, &body->steering);
    const rp_hips *hips = rp_fallen_hips(game, state);
    if (hips != NULL) {
        place_hips(&placement, body->motion.position, hips);
    }
    return placement;
}

static int32_t sign_extended(uint32_t value, uint32_t width) {
    uint32_t sign = 1U << (width - 1);
    return (int32_t)(((value & (2 * sign - 1)) ^ sign) - sign);
}

// The shorter way round, for numbers of that width.
static uint32_t distance(uint32_t value, uint32_t baseline, uint32_t width) {
    return rp_zigzag(sign_extended(value - baseline, width));
}

static uint32_t field_of(uint32_t attitude, uint32_t field) {
    return (attitude >> field * RP_ATTITUDE_FIELD_BITS) % (1U << RP_ATTITUDE_FIELD_BITS);
}

void rp_placement_spread_over(rp_placement_spread *spread, const rp_placement *placement,
                              const rp_placement *baseline) {
    spread->level |= distance((uint32_t)placement->spot.x, (uint32_t)baseline->spot.x, WORD_BITS) |
                     distance((uint32_t)placement->spot.z, (uint32_t)baseline->spot.z, WORD_BITS);
    spread->height |= distance((uint32_t)placement->spot.y, (uint32_t)baseline->spot.y, WORD_BITS);
    spread->yaw |= distance(placement->yaw, baseline->yaw, BYTE_BITS);
    spread->pitch |= distance((uint8_t)placement->pitch, (uint8_t)baseline->pitch, BYTE_BITS);
    spread->flags |= (uint32_t)(placement->flags ^ baseline->flags);
    if ((placement->flags & HAS_ATTITUDE) == 0) {
        return;
    }
    spread->lift |= distance(placement->lift, baseline->lift, BYTE_BITS);
    for (uint32_t field = 0; field < ATTITUDE_FIELDS; field++) {
        spread->attitude[field] |=
            distance(field_of(placement->attitude, field), field_of(baseline->attitude, field),
                     RP_ATTITUDE_FIELD_BITS);
    }
}

static uint32_t width_of(uint32_t spread) {
    return rp_highest_bit((uint64_t)spread << 1 | 1);
}

// The older the baseline, the further a runner has come: a bit more for each doubling.
static uint32_t least_level_width(uint32_t age) {
    const uint32_t from_origin = 10;
    return age == 0 ? from_origin : rp_max_u32(rp_bits_for(age), 2);
}

// 0 takes two bits, 1 to 5 take three, and the rest three and a number.
static void write_rank(rp_writer *writer, uint32_t rank) {
    static const uint8_t codes[LAST_SHORT_RANK + 1] = {0, 1, 5, 2, 6, 3, 7};
    rp_write_bits(writer, codes[rp_min_u32(rank, LAST_SHORT_RANK)], rank == 0 ? 2 : 3);
    if (rank >= LAST_SHORT_RANK) {
        rp_write_number(writer, rank - LAST_SHORT_RANK, 0);
    }
}

static uint32_t read_rank(rp_reader *reader) {
    static const uint8_t ranks[] = {0, 1, 3, 5, 0, 2, 4, 6};
    uint32_t rank = ranks[rp_read_bits(reader, rp_peek_bits(reader) % 4 == 0 ? 2 : 3)];
    return rank < LAST_SHORT_RANK ? rank : rank + rp_min_u32(rp_read_number(reader, 0), WORD_BITS);
}

static uint32_t read_nearest(rp_reader *reader, uint32_t baseline, uint32_t width) {
    if (width == 0 || !rp_require(reader, width <= WORD_BITS)) {
        return baseline;
    }
    return baseline + (uint32_t)sign_extended(rp_read_bits(reader, width) - baseline, width);
}

static void write_ranked(rp_writer *writer, uint32_t value, uint32_t spread) {
    write_rank(writer, width_of(spread));
    rp_write_bits(writer, value, width_of(spread));
}

static uint32_t read_ranked(rp_reader *reader, uint32_t baseline) {
    return read_nearest(reader, baseline, read_rank(reader));
}

static void write_level(rp_writer *writer, rp_spot spot, uint32_t spread, uint32_t age) {
    if (spread == 0) {
        write_rank(writer, STANDS_IN_PLACE);
        return;
    }
    uint32_t width = rp_max_u32(width_of(spread), least_level_width(age));
    write_rank(writer, FIRST_MOVING_RANK + width - least_level_width(age));
    rp_write_bits(writer, (uint32_t)spot.x, width);
    rp_write_bits(writer, (uint32_t)spot.z, width);
}

static void read_level(rp_reader *reader, rp_spot *spot, uint32_t rank, uint32_t age) {
    if (rank != STANDS_IN_PLACE) {
        uint32_t width = rank - FIRST_MOVING_RANK + least_level_width(age);
        spot->x = (int32_t)read_nearest(reader, (uint32_t)spot->x, width);
        spot->z = (int32_t)read_nearest(reader, (uint32_t)spot->z, width);
    }
}

// Pitch changes least, so its width is so many zeros and a one.
static void write_aim(rp_writer *writer, const rp_placement *placement,
                      const rp_placement_spread *spread) {
    uint32_t width = width_of(spread->pitch);
    write_ranked(writer, placement->yaw, spread->yaw);
    rp_write_bits(writer, (2U * (uint8_t)placement->pitch + 1) << width, 2 * width + 1);
}

static void read_aim(rp_reader *reader, rp_placement *placement) {
    placement->yaw = (uint8_t)read_ranked(reader, placement->yaw);
    uint32_t width = rp_lowest_bit(rp_peek_bits(reader) | 1U << BYTE_BITS);
    rp_require(reader, rp_read_bits(reader, width + 1) != 0);
    placement->pitch = (int8_t)read_nearest(reader, (uint8_t)placement->pitch, width);
}

// One bit if there is nothing more, and two if there are only facts.
static void write_rest(rp_writer *writer, const rp_placement *placement,
                       const rp_placement_spread *spread, bool do_facts_follow) {
    bool is_rare = (spread->height | spread->flags) != 0;
    if (!rp_write_flag(writer, is_rare || do_facts_follow) || !rp_write_flag(writer, is_rare)) {
        return;
    }
    write_ranked(writer, (uint32_t)placement->spot.y, spread->height);
    if (rp_write_flag(writer, spread->flags != 0)) {
        rp_write_bits(writer, placement->flags, FLAG_BITS);
    }
    rp_write_flag(writer, do_facts_follow);
}

static bool read_rest(rp_reader *reader, rp_placement *placement) {
    bool has_more = rp_read_flag(reader);
    if (!has_more || !rp_read_flag(reader)) {
        return has_more;
    }
    placement->spot.y = (int32_t)read_ranked(reader, (uint32_t)placement->spot.y);
    if (rp_read_flag(reader)) {
        placement->flags = (uint8_t)rp_read_bits(reader, FLAG_BITS);
    }
    return rp_read_flag(reader);
}

static bool has_turned(const rp_placement_spread *spread) {
    return (spread->attitude[0] | spread->attitude[1] | spread->attitude[2]) != 0;
}

static void write_attitude(rp_writer *writer, const rp_placement *placement,
                           const rp_placement_spread *spread) {
    if (rp_write_flag(writer, has_turned(spread))) {
        for (uint32_t field = 0; field < ATTITUDE_FIELDS; field++) {
            write_ranked(writer, field_of(placement->attitude, field), spread->attitude[field]);
        }
    }
    if ((placement->flags & RP_PLACED_FALLEN) != 0) {
        write_ranked(writer, placement->lift, spread->lift);
    }
}

static uint32_t read_attitude(rp_reader *reader, uint32_t baseline) {
    if (!rp_read_flag(reader)) {
        return baseline;
    }
    uint32_t attitude = 0;
    for (uint32_t field = 0; field < ATTITUDE_FIELDS; field++) {
        uint32_t steps = field_of(read_ranked(reader, field_of(baseline, field)), 0);
        attitude |= steps << field * RP_ATTITUDE_FIELD_BITS;
    }
    return attitude;
}

static bool is_nil(const rp_placement_spread *spread) {
    return (spread->level | spread->height | spread->yaw | spread->pitch | spread->flags |
            spread->lift) == 0 &&
           !has_turned(spread);
}

// Enters what has been written since `*mark`, which it moves on.
static void charge(rp_entity_bill *bill, rp_field_kind kind, const rp_writer *writer,
                   uint32_t *mark) {
    rp_entity_bill_add(bill, kind, writer->bit_count - *mark);
    *mark = writer->bit_count;
}

// With every call inlined, a copy of the writer stays in registers.
RP_INLINES_ALL void rp_placement_encode(rp_writer *writer, const rp_placement *placement,
                                        const rp_placement_spread *spread, uint32_t age,
                                        bool do_facts_follow, rp_entity_bill *bill) {
    uint32_t mark = writer->bit_count;
    if (is_nil(spread) && !do_facts_follow) {
        write_rank(writer, NOTHING_HAS_CHANGED);
        charge(bill, RP_FIELD_POSITIONS, writer, &mark);
        return;
    }
    rp_writer own_writer = *writer;
    write_level(&own_writer, placement->spot, spread->level, age);
    charge(bill, RP_FIELD_POSITIONS, &own_writer, &mark);
    write_aim(&own_writer, placement, spread);
    charge(bill, RP_FIELD_AIMS, &own_writer, &mark);
    write_rest(&own_writer, placement, spread, do_facts_follow);
    charge(bill, RP_FIELD_POSITIONS, &own_writer, &mark);
    if ((placement->flags & HAS_ATTITUDE) != 0) {
        write_attitude(&own_writer, placement, spread);
        charge(bill, RP_FIELD_AIMS, &own_writer, &mark);
    }
    *writer = own_writer;
}

RP_INLINES_ALL bool rp_placement_decode(rp_reader *reader, rp_placement *placement, uint32_t age) {
    uint32_t rank = read_rank(reader);
    if (rank == NOTHING_HAS_CHANGED) {
        return false;
    }
    rp_reader own_reader = *reader;
    read_level(&own_reader, &placement->spot, rank, age);
    read_aim(&own_reader, placement);
    bool do_facts_follow = read_rest(&own_reader, placement);
    bool has_attitude = (placement->flags & HAS_ATTITUDE) != 0;
    bool is_fallen = (placement->flags & RP_PLACED_FALLEN) != 0;
    placement->attitude = has_attitude ? read_attitude(&own_reader, placement->attitude) : 0;
    placement->lift = is_fallen ? (uint8_t)read_ranked(&own_reader, placement->lift) : 0;
    *reader = own_reader;
    return do_facts_follow;
}
