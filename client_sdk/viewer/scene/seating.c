#include "scene/seating.h"

#include <stdio.h>
#include <string.h>

// A section's rows are chords, which must stay on their curved treads.
static const float widest_section_radians = 0.2F;

// Spreads spectators evenly over more seats than there are of them.
typedef struct {
    rp_seating *seating;
    uint64_t spectators, seats;
    uint64_t seats_passed;
} usher;

// The part of one row that lies between two aisles.
typedef struct {
    float depth, height;
    float start, end; // along the stand
    uint32_t seats;
} bench;

static bench bench_of(const rp_stand *stand, uint32_t wedge, uint32_t row) {
    float depth = ((float)row + 0.5F) * stand->tread;
    float length = rp_stand_length(stand, depth);
    float usable = fmaxf(length / (float)stand->wedges - stand->aisle_width, 0);
    float start = (float)wedge / (float)stand->wedges + stand->aisle_width / 2 / length;
    return (bench){.depth = depth,
                   .height = (float)row * stand->rise,
                   .start = start,
                   .end = start + usable / length,
                   .seats = (uint32_t)(usable / stand->seat_width + 0.001F)};
}

static uint64_t count_seats(const rp_crowd *crowd) {
    uint64_t seats = 0;
    for (const rp_stand *stand = crowd->stands; stand < crowd->stands + crowd->stand_count;
         stand++) {
        for (uint32_t row = 0; row < stand->rows; row++) {
            seats += (uint64_t)bench_of(stand, 0, row).seats * stand->wedges;
        }
    }
    return seats;
}

static uint32_t admit(usher *guide, uint32_t seats) {
    uint64_t before = guide->seats_passed * guide->spectators / guide->seats;
    guide->seats_passed += seats;
    return (uint32_t)(guide->seats_passed * guide->spectators / guide->seats - before);
}

static rp_seat_row fill_row(usher *guide, const rp_stand *stand, bench whole, uint32_t part,
                            uint32_t parts) {
    uint32_t first = whole.seats * part / parts;
    uint32_t last = whole.seats * (part + 1) / parts;
    float count = (float)admit(guide, last - first);
    float seat = (whole.end - whole.start) / fmaxf((float)whole.seats, 1);
    vec3s from =
        rp_stand_point(stand, whole.start + seat * (float)first, whole.depth, whole.height);
    vec3s to = rp_stand_point(stand, whole.start + seat * (float)last, whole.depth, whole.height);
    vec3s step = glms_vec3_divs(glms_vec3_sub(to, from), fmaxf(count, 1));
    return (rp_seat_row){.first = rp_moved(from, step, 0.5F), .count = count, .step = step};
}

static rp_section section_of(const rp_seat_row *rows) {
    vec3s low = glms_vec3_fill(INFINITY);
    vec3s high = glms_vec3_fill(-INFINITY);
    uint32_t spectators = 0;
    for (const rp_seat_row *row = rows; row < rows + RP_SECTION_ROWS; row++) {
        if (row->count > 0) {
            vec3s last = rp_moved(row->first, row->step, row->count - 1);
            low = glms_vec3_minv(low, glms_vec3_minv(row->first, last));
            high = glms_vec3_maxv(high, glms_vec3_maxv(row->first, last));
            spectators += (uint32_t)row->count;
        }
    }
    return (rp_section){glms_vec3_center(low, high), glms_vec3_distance(low, high) / 2, spectators};
}

static void fill_band(usher *guide, const rp_stand *stand, uint32_t wedge, uint32_t first_row) {
    rp_seating *seating = guide->seating;
    uint32_t rows = (uint32_t)rp_at_most(stand->rows - first_row, RP_SECTION_ROWS);
    float longest = (float)bench_of(stand, wedge, first_row + rows - 1).seats;
    uint32_t parts = (uint32_t)ceilf(fmaxf(
        longest / RP_ROW_SEATS, stand->sweep / (float)stand->wedges / widest_section_radians));
    for (uint32_t part = 0; part < parts && seating->section_count < RP_SEATING_SECTIONS; part++) {
        rp_seat_row *filled = seating->rows[seating->section_count];
        memset(filled, 0, sizeof seating->rows[0]);
        for (uint32_t row = 0; row < rows; row++) {
            filled[row] =
                fill_row(guide, stand, bench_of(stand, wedge, first_row + row), part, parts);
            filled[row].last_row = (float)(rows - 1);
        }
        rp_section section = section_of(filled);
        if (section.spectators > 0) {
            seating->sections[seating->section_count++] = section;
            seating->spectators += section.spectators;
        }
    }
}

static void fill_stand(usher *guide, const rp_stand *stand) {
    for (uint32_t row = 0; row < stand->rows; row += RP_SECTION_ROWS) {
        for (uint32_t wedge = 0; wedge < stand->wedges; wedge++) {
            fill_band(guide, stand, wedge, row);
        }
    }
}

void rp_seating_plan(rp_seating *seating, const rp_crowd *crowd, rp_art *art) {
    usher guide = {.seating = seating, .seats = count_seats(crowd)};
    uint64_t wanted = crowd->spectators > 0 ? crowd->spectators : guide.seats;
    guide.spectators = rp_at_most(rp_at_most(wanted, guide.seats), RP_CROWD_SPECTATORS);
    seating->section_count = 0;
    seating->spectators = 0;
    for (size_t index = 0; index < crowd->stand_count && guide.seats > 0; index++) {
        fill_stand(&guide, &crowd->stands[index]);
    }
    if (seating->spectators < wanted) {
        char cause[160];
        const char *reason = seating->spectators < guide.spectators ? "the stands are too large"
                             : wanted > guide.seats ? "the stands have no more seats"
                                                    : "a crowd may have no more";
        snprintf(cause, sizeof cause, "only %u of %llu spectators are seated: %s",
                 seating->spectators, (unsigned long long)wanted, reason);
        rp_art_complain(art, crowd->place, cause);
    }
}
