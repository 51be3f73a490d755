#include "net/ruin_news.h"

enum {
    AGE_ORDER = 2,
    SUBJECT_ORDER = 5,
    LEAF_ORDER = 8,
    PART_COUNT_ORDER = 6,
    FIRST_USUAL_GAP = 8 * 8,
    SEED_BITS = 32,

    REST_STEPS_IN_METRE = 1024,
    REST_ORDER = 12,
    CENTRE_STEPS_IN_METRE = 256,
    CENTRE_ORDER = 10,
    VELOCITY_STEPS = 8,
    SPEED_ORDER = 2,
    FALL_BITS = 5,

    // A larger piece has a higher grade, and finer steps of rotation and spin.
    GRADES = 4,
    LEAST_ROTATION_BITS = 8,
    LEAST_SPIN_STEPS = 4,
    MOST_SPEED = 1000,
    MOST_OFFSET_METRES = 4 * RP_MAX_COORDINATE_METRES,
};

// No component but the largest of a unit quaternion is beyond the root of a half.
static const float widest_component = 0.70711F;

bool rp_survey_lists(const rp_wreck *wreck, uint32_t place) {
    if (place < wreck->structure->part_count) {
        return rp_part_is_broken(wreck, place);
    }
    uint32_t bond = place - wreck->structure->part_count;
    if (!rp_bond_is_marked(wreck, bond)) {
        return false;
    }
    const uint32_t *leaves = wreck->structure->bonds[bond].leaves;
    return !rp_part_is_broken(wreck, leaves[0]) &&
           (leaves[1] == RP_NO_PART || !rp_part_is_broken(wreck, leaves[1]));
}

static rp_break break_at_place(uint32_t site, uint32_t part_count, uint32_t place) {
    return (rp_break){.kind = place < part_count ? RP_BREAK_PART : RP_BREAK_BOND,
                      .site = site,
                      .subject = place < part_count ? place : place - part_count};
}

rp_break rp_survey_break(const rp_wreck *wreck, uint32_t place) {
    return break_at_place(wreck->site, wreck->structure->part_count, place);
}

// Each begins an item of a list.
static void write_site(rp_writer *writer, rp_parcel_coder *coder, uint32_t site) {
    rp_write_flag(writer, true);
    if (rp_write_flag(writer, site != coder->site) &&
        !rp_write_flag(writer, site == coder->site + 1)) {
        rp_write_index(writer, site, coder->plan->site_count);
    }
    coder->site = site;
}

static bool read_site(rp_reader *reader, rp_parcel_coder *coder) {
    if (!rp_read_flag(reader)) {
        return false;
    }
    if (rp_read_flag(reader)) {
        coder->site =
            rp_read_flag(reader) ? coder->site + 1 : rp_read_index(reader, coder->plan->site_count);
    }
    return rp_require(reader, coder->site < coder->plan->site_count);
}

static void write_tick(rp_writer *writer, rp_parcel_coder *coder, uint32_t tick) {
    tick = rp_min_u32(tick, coder->snapshot_tick);
    if (rp_write_flag(writer, tick != coder->tick) && rp_write_flag(writer, tick != RP_LONG_AGO)) {
        rp_write_number(writer, coder->snapshot_tick - tick, AGE_ORDER);
    }
    coder->tick = tick;
}

static uint32_t read_tick(rp_reader *reader, rp_parcel_coder *coder) {
    if (rp_read_flag(reader)) {
        uint32_t age =
            rp_read_flag(reader) ? rp_read_number(reader, AGE_ORDER) : coder->snapshot_tick;
        rp_require(reader, age <= coder->snapshot_tick);
        coder->tick = coder->snapshot_tick - age;
    }
    return coder->tick;
}

static void keep(rp_reader *reader, rp_parcel *parcel, const rp_ruin_news *news) {
    if (rp_require(reader, parcel->news.count < RP_MAX_PARCEL_NEWS)) {
        *RP_LIST_PUSH(parcel->news) = *news;
    }
}

void rp_parcel_write_head(rp_writer *writer, uint32_t era, uint32_t basis_age) {
    rp_write_flag(writer, true);
    rp_write_number(writer, era, 0);
    rp_write_number(writer, basis_age, 1);
}

void rp_parcel_write_foot(rp_writer *writer, bool is_catching_up) {
    rp_write_flag(writer, is_catching_up);
}

// The code follows the gaps, so that a solid run takes a bit a place.
static uint32_t gap_order(const rp_parcel_coder *coder) {
    return rp_bits_for(coder->usual_gap / 16 + 1);
}

static void pass_gap(rp_parcel_coder *coder, uint32_t gap) {
    coder->next_place += gap + 1;
    coder->usual_gap += rp_min_u32(gap, 2 * coder->usual_gap + 4) - (coder->usual_gap + 7) / 8;
}

void rp_parcel_begin_site(rp_writer *writer, rp_parcel_coder *coder, const rp_wreck *wreck) {
    write_site(writer, coder, wreck->site);
    if (rp_write_flag(writer, wreck->is_shattered)) {
        rp_write_bits(writer, wreck->shatter_seed, SEED_BITS);
    }
    rp_write_number(writer, wreck->structure->part_count, PART_COUNT_ORDER);
    coder->next_place = 0;
    coder->usual_gap = FIRST_USUAL_GAP;
}

// The number 1 ends a site, so that a gap of 0 has the shortest code.
void rp_parcel_write_place(rp_writer *writer, rp_parcel_coder *coder, uint32_t place) {
    uint32_t gap = place - coder->next_place;
    rp_write_number(writer, gap + (gap > 0), gap_order(coder));
    pass_gap(coder, gap);
}

void rp_parcel_end_site(rp_writer *writer, const rp_parcel_coder *coder) {
    rp_write_number(writer, 1, gap_order(coder));
}

static void read_survey(rp_reader *reader, rp_parcel_coder *coder, rp_parcel *parcel) {
    rp_ruin_news news = {.kind = RP_RUIN_NEWS_BREAK, .tick = RP_LONG_AGO, .site = coder->site};
    if (rp_read_flag(reader)) {
        news.change = (rp_break){RP_BREAK_SHATTER, news.site, rp_read_bits(reader, SEED_BITS)};
        keep(reader, parcel, &news);
    }
    uint32_t part_count = rp_read_number(reader, PART_COUNT_ORDER);
    coder->next_place = 0;
    coder->usual_gap = FIRST_USUAL_GAP;
    while (!reader->failed) {
        uint32_t code = rp_read_number(reader, gap_order(coder));
        if (code == 1 || !rp_require(reader, (code | coder->next_place) < 1U << 26)) {
            return;
        }
        pass_gap(coder, code - (code > 0));
        news.change = break_at_place(news.site, part_count, coder->next_place - 1);
        keep(reader, parcel, &news);
    }
}

void rp_parcel_write_break(rp_writer *writer, rp_parcel_coder *coder, const rp_break *change,
                           uint32_t tick) {
    write_site(writer, coder, change->site);
    write_tick(writer, coder, tick);
    rp_write_number(writer, change->kind, 0);
    if (change->kind == RP_BREAK_SHATTER) {
        rp_write_bits(writer, change->subject, SEED_BITS);
        return;
    }
    uint32_t *last = &coder->subjects[change->kind == RP_BREAK_BOND];
    rp_write_signed(writer, (int32_t)(change->subject - *last), SUBJECT_ORDER);
    *last = change->subject;
}

static uint32_t read_subject(rp_reader *reader, rp_parcel_coder *coder, uint32_t kind) {
    if (kind == RP_BREAK_SHATTER) {
        return rp_read_bits(reader, SEED_BITS);
    }
    uint32_t *last = &coder->subjects[kind == RP_BREAK_BOND];
    *last += (uint32_t)rp_read_signed(reader, SUBJECT_ORDER);
    return *last;
}

static void read_break(rp_reader *reader, rp_parcel_coder *coder, rp_parcel *parcel) {
    rp_ruin_news news = {
        .kind = RP_RUIN_NEWS_BREAK, .tick = read_tick(reader, coder), .site = coder->site};
    uint32_t kind = rp_read_number(reader, 0);
    if (!rp_require(reader, kind < RP_BREAK_KINDS)) {
        return;
    }
    news.change = (rp_break){(rp_break_kind)kind, news.site, read_subject(reader, coder, kind)};
    keep(reader, parcel, &news);
}

static int32_t site_steps(const rp_parcel_coder *coder, int axis) {
    rp_vec3 origin = coder->plan->sites[coder->site].pose.position;
    return rp_round((const float[]){origin.x, origin.y, origin.z}[axis] * REST_STEPS_IN_METRE);
}

void rp_parcel_write_rest(rp_writer *writer, rp_parcel_coder *coder, const rp_piece *piece,
                          uint32_t tick) {
    write_site(writer, coder, piece->site);
    write_tick(writer, coder, tick);
    rp_write_number(writer, piece->first_leaf, LEAF_ORDER);
    rp_write_bits(writer, piece->rest.largest, 2);
    for (int axis = 0; axis < 3; axis++) {
        rp_write_signed(writer, piece->rest.place[axis] - site_steps(coder, axis), REST_ORDER);
        rp_write_bits(writer, (uint16_t)piece->rest.rotation[axis], 16);
    }
}

static void read_rest(rp_reader *reader, rp_parcel_coder *coder, rp_parcel *parcel) {
    const int32_t limit = MOST_OFFSET_METRES / 2 * REST_STEPS_IN_METRE;
    rp_ruin_news news = {
        .kind = RP_RUIN_NEWS_REST, .tick = read_tick(reader, coder), .site = coder->site};
    news.first_leaf = rp_read_number(reader, LEAF_ORDER);
    news.rest.largest = (uint16_t)rp_read_bits(reader, 2);
    for (int axis = 0; axis < 3; axis++) {
        news.rest.place[axis] = rp_read_sum(reader, site_steps(coder, axis), REST_ORDER);
        news.rest.rotation[axis] = (int16_t)rp_read_bits(reader, 16);
        rp_require(reader, news.rest.place[axis] >= -limit && news.rest.place[axis] <= limit);
    }
    keep(reader, parcel, &news);
}

typedef struct {
    float steps; // in one unit
    float limit;
    uint32_t order;
} vector_code;

static const vector_code centre_code = {CENTRE_STEPS_IN_METRE, MOST_OFFSET_METRES, CENTRE_ORDER};
static const vector_code velocity_code = {VELOCITY_STEPS, MOST_SPEED, SPEED_ORDER};

static vector_code spin_code(uint32_t grade) {
    return (vector_code){(float)(LEAST_SPIN_STEPS << grade), MOST_SPEED, SPEED_ORDER};
}

static void write_vector(rp_writer *writer, rp_vec3 vector, vector_code code) {
    const float components[3] = {vector.x, vector.y, vector.z};
    for (int axis = 0; axis < 3; axis++) {
        float component = rp_clamp(rp_finite(components[axis]), -code.limit, code.limit);
        rp_write_signed(writer, rp_round(component * code.steps), code.order);
    }
}

static rp_vec3 read_vector(rp_reader *reader, vector_code code) {
    float components[3];
    for (int axis = 0; axis < 3; axis++) {
        components[axis] = (float)rp_read_signed(reader, code.order) / code.steps;
        rp_require(reader, fabsf(components[axis]) <= code.limit);
    }
    return (rp_vec3){components[0], components[1], components[2]};
}

static void write_rotation(rp_writer *writer, rp_quat rotation, uint32_t bits) {
    const float components[4] = {rotation.x, rotation.y, rotation.z, rotation.w};
    uint32_t largest = 0;
    for (uint32_t index = 1; index < 4; index++) {
        largest = fabsf(components[index]) > fabsf(components[largest]) ? index : largest;
    }
    int32_t middle = (1 << (bits - 1)) - 1;
    float scale = components[largest] < 0 ? -widest_component : widest_component;
    rp_write_bits(writer, largest, 2);
    for (uint32_t axis = 0; axis < 3; axis++) {
        float share = rp_clamp(rp_finite(components[axis + (axis >= largest)] / scale), -1, 1);
        rp_write_bits(writer, (uint32_t)(middle + rp_round(share * (float)middle)), bits);
    }
}

static rp_quat read_rotation(rp_reader *reader, uint32_t bits) {
    uint32_t largest = rp_read_bits(reader, 2);
    float middle = (float)((1 << (bits - 1)) - 1);
    float components[4] = {0};
    float remainder = 1;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float component = ((float)rp_read_bits(reader, bits) - middle) / middle * widest_component;
        components[axis + (axis >= largest)] = component;
        remainder -= component * component;
    }
    components[largest] = sqrtf(rp_max(remainder, 0));
    return rp_quat_normalize((rp_quat){components[0], components[1], components[2], components[3]});
}

void rp_parcel_begin_motion(rp_writer *writer, rp_parcel_coder *coder, uint32_t site,
                            bool needs_basis) {
    write_site(writer, coder, site);
    rp_write_flag(writer, needs_basis);
}

void rp_motion_write(rp_writer *writer, const rp_site_plan *plan, const rp_piece *piece,
                     float fall) {
    float radius = rp_piece_radius(piece);
    uint32_t grade = (uint32_t)(radius > 0.5F) + (radius > 2) + (radius > 8);
    rp_vec3 origin = plan->sites[piece->site].pose.position;
    rp_write_number(writer, piece->first_leaf, LEAF_ORDER);
    rp_write_index(writer, grade, GRADES);
    write_vector(writer, rp_vec3_subtract(rp_piece_centre(piece), origin), centre_code);
    write_rotation(writer, piece->pose.rotation, LEAST_ROTATION_BITS + 2 * grade);
    write_vector(writer, piece->velocity, velocity_code);
    write_vector(writer, piece->spin, spin_code(grade));
    int32_t fall_steps = rp_round(rp_clamp(rp_finite(fall), 0, RP_MAX_FALL));
    if (rp_write_flag(writer, fall_steps != 0)) {
        rp_write_bits(writer, (uint32_t)fall_steps, FALL_BITS);
    }
}

static void read_motion(rp_reader *reader, rp_parcel_coder *coder, rp_parcel *parcel) {
    rp_ruin_news news = {.kind = RP_RUIN_NEWS_MOTION,
                         .tick = coder->snapshot_tick,
                         .site = coder->site,
                         .needs_basis = rp_read_flag(reader)};
    news.first_leaf = rp_read_number(reader, LEAF_ORDER);
    uint32_t grade = rp_read_index(reader, GRADES);
    rp_piece_motion *motion = &news.motion;
    motion->centre =
        rp_vec3_add(coder->plan->sites[news.site].pose.position, read_vector(reader, centre_code));
    motion->rotation = read_rotation(reader, LEAST_ROTATION_BITS + 2 * grade);
    motion->velocity = read_vector(reader, velocity_code);
    motion->spin = read_vector(reader, spin_code(grade));
    motion->fall = rp_read_flag(reader) ? (float)rp_read_bits(reader, FALL_BITS) : 0;
    keep(reader, parcel, &news);
}

bool rp_parcel_read(rp_reader *reader, const rp_site_plan *plan, uint32_t tick, rp_parcel *parcel) {
    static void (*const lists[])(rp_reader *, rp_parcel_coder *,
                                 rp_parcel *) = {read_survey, read_break, read_rest, read_motion};
    if (!rp_read_trailing_flag(reader)) {
        return false;
    }
    rp_parcel_coder coder = rp_parcel_coder_of(plan, tick);
    parcel->news.count = 0;
    parcel->era = rp_read_number(reader, 0);
    parcel->basis_age = rp_read_number(reader, 1);
    rp_require(reader, parcel->basis_age <= RP_MAX_BASELINE_AGE);
    for (size_t list = 0; list < RP_COUNT_OF(lists); list++) {
        while (read_site(reader, &coder)) {
            lists[list](reader, &coder, parcel);
        }
    }
    parcel->is_catching_up = rp_read_flag(reader);
    return true;
}

rp_piece *rp_ruin_news_piece(const rp_ruin *ruin, const rp_ruin_news *news) {
    if (news->first_leaf >= rp_ruin_structure(ruin, news->site)->part_count) {
        return NULL;
    }
    rp_piece *piece = rp_ruin_piece_of(ruin, news->site, news->first_leaf);
    return piece != NULL && piece->first_leaf == news->first_leaf ? piece : NULL;
}
