#include "destruction/probe.h"

static const float slack_metres = 0.001F;

typedef struct {
    float entry;
    float exit;
} overlap;

// `lower` and `upper` are measured from the start of the move.
static bool narrow(overlap *during, float lower, float upper, float move) {
    if (fabsf(move) < 1e-9F) {
        return lower <= 0 && upper >= 0;
    }
    float first = lower / move;
    float second = upper / move;
    during->entry = rp_max(during->entry, rp_min(first, second));
    during->exit = rp_min(during->exit, rp_max(first, second));
    return during->entry <= during->exit;
}

bool rp_probe_meets(const rp_probe *probe, const rp_box *box) {
    rp_vec3 reach =
        rp_vec3_add(probe->half_size, (rp_vec3){slack_metres, slack_metres, slack_metres});
    rp_vec3 lower = rp_vec3_subtract(rp_vec3_subtract(box->lowest, probe->centre), reach);
    rp_vec3 upper = rp_vec3_add(rp_vec3_subtract(box->highest, probe->centre), reach);
    overlap during = {0, probe->limit};
    return probe->limit >= 0 && narrow(&during, lower.x, upper.x, probe->move.x) &&
           narrow(&during, lower.z, upper.z, probe->move.z) &&
           narrow(&during, lower.y, upper.y, probe->move.y);
}

rp_box rp_probe_box(const rp_probe *probe) {
    rp_vec3 end = rp_vec3_along(probe->centre, probe->move, probe->limit);
    rp_box way = rp_box_join((rp_box){probe->centre, probe->centre}, (rp_box){end, end});
    rp_box swept = {rp_vec3_subtract(way.lowest, probe->half_size),
                    rp_vec3_add(way.highest, probe->half_size)};
    return rp_box_grow(swept, 2 * slack_metres);
}

static rp_vec3 absolute(rp_vec3 vector) {
    return (rp_vec3){fabsf(vector.x), fabsf(vector.y), fabsf(vector.z)};
}

static rp_matrix spread_of(const rp_matrix *placement) {
    return (rp_matrix){
        .x = absolute(placement->x), .y = absolute(placement->y), .z = absolute(placement->z)};
}

rp_vec3 rp_direction_into(rp_vec3 direction, const rp_matrix *placement) {
    return (rp_vec3){rp_vec3_dot(direction, placement->x), rp_vec3_dot(direction, placement->y),
                     rp_vec3_dot(direction, placement->z)};
}

rp_vec3 rp_point_into(rp_vec3 point, const rp_matrix *placement) {
    return rp_direction_into(rp_vec3_subtract(point, placement->origin), placement);
}

rp_probe rp_probe_into(const rp_probe *probe, const rp_matrix *placement) {
    rp_matrix spread = spread_of(placement);
    return (rp_probe){rp_point_into(probe->centre, placement),
                      rp_direction_into(probe->half_size, &spread),
                      rp_direction_into(probe->move, placement), probe->limit};
}

rp_box rp_box_out_of(rp_box box, const rp_matrix *placement) {
    rp_probe inner = rp_probe_of_box(box);
    rp_matrix spread = spread_of(placement);
    rp_vec3 centre = rp_matrix_point(placement, inner.centre);
    rp_vec3 half_size = rp_matrix_direction(&spread, inner.half_size);
    return (rp_box){rp_vec3_subtract(centre, half_size), rp_vec3_add(centre, half_size)};
}
