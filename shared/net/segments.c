#include "net/segments.h"

enum {
    AGE_ORDER = 1,
    SPEED_ORDER = 5,
    STATE_ORDER = 3,
    GAIT_ENTRY_STEP = RP_WHOLE_CLIP / RP_GAIT_ENTRIES,
    RARE_FLAGS = RP_SEGMENT_FROM_LEFT | RP_SEGMENT_FROM_RIGHT | RP_SEGMENT_UNHURRIED,
    RARE_FLAG_BITS = 3,
};

static void write_unless(rp_writer *writer, uint32_t value, uint32_t usual, uint32_t bit_count) {
    if (rp_write_flag(writer, value != usual)) {
        rp_write_bits(writer, value, bit_count);
    }
}

static uint32_t read_unless(rp_reader *reader, uint32_t usual, uint32_t bit_count) {
    return rp_read_flag(reader) ? rp_read_bits(reader, bit_count) : usual;
}

static void write_gait(rp_writer *writer, const rp_segment *segment) {
    rp_write_number(writer, segment->clip, 0);
    rp_write_number(writer, segment->rate, SPEED_ORDER);
    write_unless(writer, segment->heading, 0, rp_bits_for(RP_GAIT_DIRECTIONS));
    rp_write_index(writer, segment->entry / GAIT_ENTRY_STEP, RP_GAIT_ENTRIES);
    rp_write_flag(writer, (segment->flags & RP_SEGMENT_CONTINUES) != 0);
}

static void read_gait(rp_reader *reader, rp_segment *segment) {
    segment->state = RP_STATE_MOVE;
    segment->clip = (uint16_t)rp_read_number(reader, 0);
    segment->rate = (uint16_t)rp_read_number(reader, SPEED_ORDER);
    segment->heading = (uint8_t)read_unless(reader, 0, rp_bits_for(RP_GAIT_DIRECTIONS));
    segment->entry = (uint16_t)(rp_read_index(reader, RP_GAIT_ENTRIES) * GAIT_ENTRY_STEP);
    segment->flags |= rp_read_flag(reader) ? RP_SEGMENT_CONTINUES : 0;
}

// Most clips are played in their own state, on its layer, and most layers without one are at rest.
static uint8_t usual_state(const rp_game *game, uint16_t clip) {
    return clip != RP_NONE ? game->clips[clip].state : RP_STATE_REST;
}

static uint8_t usual_layer(const rp_game *game, uint16_t clip) {
    const rp_clip *played = &game->clips[clip];
    return played->rig != RP_NONE ? game->rigs[played->rig].states[played->state].layer : 0;
}

static void write_setting(rp_writer *writer, const rp_game *game, const rp_segment *segment) {
    bool has_clip = segment->clip != RP_NONE;
    bool is_unusual = segment->state != usual_state(game, segment->clip) ||
                      (has_clip && segment->layer != usual_layer(game, segment->clip));
    if (rp_write_flag(writer, is_unusual)) {
        rp_write_number(writer, segment->state, STATE_ORDER);
    }
    if (is_unusual || !has_clip) {
        rp_write_number(writer, segment->layer, 0);
    }
}

static void read_setting(rp_reader *reader, const rp_game *game, rp_segment *segment) {
    bool is_unusual = rp_read_flag(reader);
    segment->state = is_unusual ? (uint8_t)rp_read_number(reader, STATE_ORDER)
                                : usual_state(game, segment->clip);
    segment->layer = is_unusual || segment->clip == RP_NONE ? (uint8_t)rp_read_number(reader, 0)
                                                            : usual_layer(game, segment->clip);
}

// A replay's track may name a clip that there is not.
static void write_clip(rp_writer *writer, const rp_game *game, rp_segment *segment) {
    uint32_t clip_count = game->clip_names.list.count;
    segment->clip = segment->clip < clip_count ? segment->clip : RP_NONE;
    if (rp_write_flag(writer, segment->clip != RP_NONE)) {
        rp_write_index(writer, segment->clip, clip_count);
    }
    write_setting(writer, game, segment);
    if (rp_write_flag(writer, segment->entry != 0 || segment->rate != RP_NORMAL_RATE ||
                                  segment->section != 0)) {
        write_unless(writer, segment->entry, 0, 16);
        write_unless(writer, segment->rate, RP_NORMAL_RATE, 16);
        rp_write_number(writer, segment->section, 0);
    }
    if (rp_write_flag(writer, (segment->flags & RP_SEGMENT_PLANTED) != 0)) {
        rp_write_bits(writer, segment->heading, 8);
    }
    if (segment->layer == RP_SWITCH_LAYER || segment->state == RP_STATE_TURN) {
        rp_write_number(writer, segment->detail, segment->state == RP_STATE_TURN ? 7 : 1);
    }
}

static void read_clip(rp_reader *reader, const rp_game *game, rp_segment *segment) {
    segment->clip = rp_read_flag(reader)
                        ? (uint16_t)rp_read_index(reader, game->clip_names.list.count)
                        : RP_NONE;
    if (reader->failed) {
        return;
    }
    read_setting(reader, game, segment);
    segment->rate = RP_NORMAL_RATE;
    if (rp_read_flag(reader)) {
        segment->entry = (uint16_t)read_unless(reader, 0, 16);
        segment->rate = (uint16_t)read_unless(reader, RP_NORMAL_RATE, 16);
        segment->section = (uint8_t)rp_read_number(reader, 0);
    }
    if (rp_read_flag(reader)) {
        segment->flags |= RP_SEGMENT_PLANTED;
        segment->heading = (uint8_t)rp_read_bits(reader, 8);
    }
    if (segment->layer == RP_SWITCH_LAYER || segment->state == RP_STATE_TURN) {
        segment->detail = (uint8_t)rp_read_number(reader, segment->state == RP_STATE_TURN ? 7 : 1);
    }
}

void rp_segment_write(rp_writer *writer, const rp_segment_frame *frame, const rp_segment *segment) {
    rp_write_number(writer, frame->now - segment->start, AGE_ORDER);
    write_unless(writer, (segment->flags & RARE_FLAGS) / RP_SEGMENT_FROM_LEFT, 0, RARE_FLAG_BITS);
    if (rp_write_flag(writer, segment->state == RP_STATE_MOVE)) {
        write_gait(writer, segment);
    } else {
        rp_segment copy = *segment;
        write_clip(writer, frame->game, &copy);
    }
}

rp_segment rp_segment_read(rp_reader *reader, const rp_segment_frame *frame) {
    rp_segment segment = {.start = frame->now - rp_read_number(reader, AGE_ORDER),
                          .flags = RP_SEGMENT_USED};
    segment.flags |= (uint8_t)(read_unless(reader, 0, RARE_FLAG_BITS) * RP_SEGMENT_FROM_LEFT);
    if (rp_read_flag(reader)) {
        read_gait(reader, &segment);
    } else {
        read_clip(reader, frame->game, &segment);
    }
    return segment;
}
