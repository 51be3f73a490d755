#include "net/news_fields.h"

enum { COORDINATE_BITS = 20, SHORT_BITS = 16 };

_Static_assert(2 * RP_MAX_COORDINATE_METRES * RP_SPOTS_IN_METRE < 1 << (COORDINATE_BITS - 1),
               "any spot can be sent");

static float range_of(const rp_hit_boxes *boxes) {
    return boxes->centre_height + boxes->reach + 1.0F / RP_SPOTS_IN_METRE;
}

static void pack(int16_t *numbers, rp_vec3 vector, float range) {
    numbers[0] = (int16_t)rp_round(rp_clamp(vector.x / range, -1, 1) * INT16_MAX);
    numbers[1] = (int16_t)rp_round(rp_clamp(vector.y / range, -1, 1) * INT16_MAX);
    numbers[2] = (int16_t)rp_round(rp_clamp(vector.z / range, -1, 1) * INT16_MAX);
}

static rp_vec3 unpack(const int16_t *numbers, float range) {
    return rp_vec3_scale((rp_vec3){numbers[0], numbers[1], numbers[2]}, range / INT16_MAX);
}

rp_packed_box rp_box_pack(const rp_hit_boxes *boxes, uint32_t index, const rp_placed_box *placed,
                          rp_spot origin) {
    rp_vec3 base = rp_spot_position(origin);
    rp_packed_box packed;
    pack(packed.numbers, rp_vec3_subtract(placed->frame.origin, base), range_of(boxes));
    if (boxes->items[index].form == RP_FORM_BOX) {
        rp_quat rotation = rp_matrix_decompose(&placed->frame).rotation;
        pack(packed.numbers + 3, rp_quat_to_vector(rotation), RP_PI);
    } else {
        pack(packed.numbers + 3, rp_vec3_subtract(placed->end, base), range_of(boxes));
    }
    return packed;
}

rp_placed_box rp_box_unpack(const rp_hit_boxes *boxes, uint32_t index, const rp_packed_box *packed,
                            rp_spot origin) {
    rp_vec3 base = rp_spot_position(origin);
    rp_transform place = {
        rp_vec3_add(base, unpack(packed->numbers, range_of(boxes))), RP_NO_ROTATION, {1, 1, 1}};
    rp_vec3 end = place.translation;
    if (boxes->items[index].form == RP_FORM_BOX) {
        place.rotation = rp_quat_from_vector(unpack(packed->numbers + 3, RP_PI));
    } else {
        end = rp_vec3_add(base, unpack(packed->numbers + 3, range_of(boxes)));
    }
    return (rp_placed_box){rp_matrix_of(&place), end};
}

static void write_point(rp_writer *writer, rp_vec3 point) {
    rp_write_float(writer, point.x);
    rp_write_float(writer, point.y);
    rp_write_float(writer, point.z);
}

static rp_vec3 read_point(rp_reader *reader) {
    rp_vec3 point;
    point.x = rp_finite(rp_read_float(reader));
    point.y = rp_finite(rp_read_float(reader));
    point.z = rp_finite(rp_read_float(reader));
    return point;
}

static void write_coordinate(rp_writer *writer, int32_t coordinate) {
    rp_write_bits(writer, (uint32_t)(coordinate + (1 << (COORDINATE_BITS - 1))), COORDINATE_BITS);
}

static int32_t read_coordinate(rp_reader *reader) {
    return (int32_t)rp_read_bits(reader, COORDINATE_BITS) - (1 << (COORDINATE_BITS - 1));
}

static void write_test(rp_writer *writer, const rp_wire *wire, const rp_box_test *test) {
    write_point(writer, test->from);
    write_point(writer, test->to);
    write_coordinate(writer, test->origin.x);
    write_coordinate(writer, test->origin.y);
    write_coordinate(writer, test->origin.z);
    rp_write_bits(writer, test->radius_millimetres, SHORT_BITS);
    rp_write_bits(writer, test->lag, SHORT_BITS);
    rp_write_index(writer, test->pawn, wire->game->pawn_names.list.count);
    rp_write_index(writer, test->touched, RP_MAX_HIT_BOXES + 1);
}

static void read_test(rp_reader *reader, const rp_wire *wire, rp_box_test *test) {
    test->from = read_point(reader);
    test->to = read_point(reader);
    test->origin.x = read_coordinate(reader);
    test->origin.y = read_coordinate(reader);
    test->origin.z = read_coordinate(reader);
    test->radius_millimetres = (uint16_t)rp_read_bits(reader, SHORT_BITS);
    test->lag = (uint16_t)rp_read_bits(reader, SHORT_BITS);
    test->pawn = (uint8_t)rp_read_index(reader, wire->game->pawn_names.list.count);
    test->touched = (uint8_t)rp_read_index(reader, RP_MAX_HIT_BOXES + 1);
    rp_require(reader,
               !reader->failed && test->touched <= wire->game->pawns[test->pawn].hit_boxes->count);
}

void rp_box_news_write(rp_writer *writer, const rp_wire *wire, const rp_news *news) {
    const rp_box_news *details = &news->box;
    rp_write_index(writer, details->count, RP_BOXES_IN_NEWS + 1);
    if (details->count == 0) {
        rp_write_news_other(writer, wire, news);
        write_test(writer, wire, &details->test);
        return;
    }
    rp_write_index(writer, details->first, RP_MAX_HIT_BOXES);
    for (uint32_t index = 0; index < details->count; index++) {
        for (size_t part = 0; part < RP_COUNT_OF(details->boxes->numbers); part++) {
            rp_write_bits(writer, (uint16_t)details->boxes[index].numbers[part], SHORT_BITS);
        }
    }
}

void rp_box_news_read(rp_reader *reader, const rp_wire *wire, rp_news *news, uint32_t tick) {
    (void)tick;
    rp_box_news *details = &news->box;
    details->count = (uint8_t)rp_read_index(reader, RP_BOXES_IN_NEWS + 1);
    if (details->count == 0) {
        news->other = rp_read_news_other(reader, wire, news->actor);
        read_test(reader, wire, &details->test);
        return;
    }
    details->first = (uint8_t)rp_read_index(reader, RP_MAX_HIT_BOXES);
    for (uint32_t index = 0; index < details->count; index++) {
        for (size_t part = 0; part < RP_COUNT_OF(details->boxes->numbers); part++) {
            details->boxes[index].numbers[part] = (int16_t)rp_read_bits(reader, SHORT_BITS);
        }
    }
}
