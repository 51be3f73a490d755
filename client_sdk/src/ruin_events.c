// Tells the frontend what is happening in the ruin that is shown.
#include "src/ruin_display.h"

static const float least_impact_speed = 2;

static rp_ruin_event event_of(const rp_ruin_display *display, rp_ruin_event_kind kind,
                              uint32_t site, uint32_t number, const rp_piece *piece) {
    const rp_part *part = &rp_ruin_structure(display->ruin, site)->parts[number];
    return (rp_ruin_event){.kind = kind,
                           .site = site,
                           .part = number,
                           .piece = rp_shown_piece_id(piece),
                           .material = part->material,
                           .kilograms = part->mass.kilograms};
}

static void post(const rp_ruin_display *display, rp_ruin_event event, rp_vec3 place) {
    event.place = rp_vector_of(place);
    rp_mailbox_post(display->play->mailbox, &(rp_event){.kind = RP_EVENT_RUIN, .ruin = event});
}

static const rp_matrix *placement_of(const rp_ruin *ruin, uint32_t site, const rp_piece *piece) {
    return piece != NULL ? &piece->placement : &ruin->plan->sites[site].placement;
}

// What turns to debris has an event of its own.
void rp_ruin_post_crack(const rp_ruin_display *display, const rp_break *change) {
    const rp_structure *structure = rp_ruin_structure(display->ruin, change->site);
    const rp_bond *bond = change->kind == RP_BREAK_BOND ? &structure->bonds[change->subject] : NULL;
    uint32_t part = rp_break_part(display->ruin, change);
    const rp_piece *piece = rp_ruin_piece_of(display->ruin, change->site, part);
    bool crumbles = change->kind == RP_BREAK_CRUMBLE ||
                    (change->kind == RP_BREAK_PART && rp_is_leaf(structure, part));
    if (crumbles || (piece != NULL && !rp_shown_piece_of(piece)->is_placed)) {
        return;
    }
    rp_vec3 centre = bond != NULL ? bond->centre : structure->parts[part].mass.centre;
    post(display, event_of(display, RP_RUIN_CRACKED, change->site, part, piece),
         rp_matrix_point(placement_of(display->ruin, change->site, piece), centre));
}

void rp_ruin_post_crumbling(const rp_ruin_display *display, uint32_t site, uint32_t leaf,
                            const rp_piece *piece) {
    rp_vec3 centre = rp_ruin_structure(display->ruin, site)->parts[leaf].mass.centre;
    post(display, event_of(display, RP_RUIN_CRUMBLED, site, leaf, piece),
         rp_matrix_point(placement_of(display->ruin, site, piece), centre));
}

void rp_ruin_post_piece(const rp_ruin_display *display, rp_ruin_event_kind kind,
                        const rp_piece *piece) {
    rp_ruin_event event = event_of(display, kind, piece->site, piece->parts[0], piece);
    event.kilograms = piece->mass.kilograms;
    post(display, event, rp_piece_centre(piece));
}

// The corner that lies furthest that way, and its part.
static rp_vec3 leading_corner(const rp_structure *structure, const rp_piece *piece, rp_vec3 way,
                              uint32_t *part) {
    rp_vec3 own_way = rp_direction_into(way, &piece->placement);
    rp_vec3 best = piece->mass.centre;
    *part = piece->parts[0];
    for (uint32_t index = 0; index < piece->part_count; index++) {
        const rp_convex *convex = &structure->parts[piece->parts[index]].convex;
        for (uint32_t corner = 0; corner < convex->corner_count; corner++) {
            if (rp_vec3_dot(rp_vec3_subtract(convex->corners[corner], best), own_way) > 0) {
                best = convex->corners[corner];
                *part = piece->parts[index];
            }
        }
    }
    return rp_matrix_point(&piece->placement, best);
}

void rp_ruin_post_impact(const rp_ruin_display *display, const rp_piece *piece,
                         const rp_ruin_news *news) {
    const rp_shown_piece *shown = rp_shown_piece_of(piece);
    rp_vec3 lost = shown->passed_velocity;
    if (news->kind == RP_RUIN_NEWS_MOTION) {
        float ticks = (float)(news->tick - rp_min_u32(shown->passed_tick, news->tick));
        lost = rp_vec3_subtract(lost, news->motion.velocity);
        lost.y -= news->motion.fall * ticks / (float)display->play->wire.tick_rate;
    }
    float speed = rp_vec3_length(lost);
    if (speed < least_impact_speed ||
        rp_vec3_dot(lost, shown->passed_velocity) < speed * least_impact_speed / 2) {
        return;
    }
    uint32_t part;
    rp_vec3 place =
        leading_corner(rp_ruin_structure(display->ruin, piece->site), piece, lost, &part);
    rp_ruin_event event = event_of(display, RP_RUIN_IMPACT, piece->site, part, piece);
    event.kilograms = piece->mass.kilograms;
    event.speed = speed;
    post(display, event, place);
}
