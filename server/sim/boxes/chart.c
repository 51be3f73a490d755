#include "sim/boxes/chart.h"

enum { LEAST_SIDE = 4, CELLS_FOR_BODY = 2, COARSENING = 4 };

static const float finest_cell_metres = 2;

_Static_assert(RP_MAX_ACTORS <= UINT16_MAX, "a cell's start fits 16 bits");

static rp_bounds bounds_of(const rp_world *world, const rp_moment *moment, const rp_actor *actor) {
    // Boxes are turned by the packed attitude, which is up to this many radians off.
    const float packing_error = 0.01F;
    const float rounding_metres = 0.002F;
    uint32_t slot = rp_actor_slot(actor->id);
    const rp_past *past = &world->history->pasts[slot];
    const rp_footprint *earlier = &moment->earlier[slot];
    const rp_footprint *later = &moment->later[slot];
    rp_bounds bounds = {.centre = later->position,
                        .reach = later->reach,
                        .girth = past->girth > 0 ? past->girth + rounding_metres : later->reach,
                        .way_back = rp_vec3_subtract(earlier->position, later->position),
                        .slot = (uint16_t)slot};
    if (!later->has_attitude) {
        bounds.centre.y += past->centre_height;
        return bounds;
    }
    // While it tips over, its centre goes along an arc.
    rp_vec3 tipping = rp_vec3_subtract(rp_footprint_up(earlier), rp_footprint_up(later));
    bounds.centre = rp_vec3_along(bounds.centre, rp_footprint_up(later), past->centre_height);
    bounds.way_back = rp_vec3_along(bounds.way_back, tipping, past->centre_height);
    bounds.reach += past->centre_height * (rp_vec3_length(tipping) / 2 + packing_error);
    bounds.girth = bounds.reach;
    return bounds;
}

// Empty layers for so many bodies. Returns the cell after their last.
static uint32_t lay_out(rp_chart_layer *layers, uint32_t first_cell, uint32_t body_count) {
    uint32_t side = LEAST_SIDE;
    while (side * side < CELLS_FOR_BODY * body_count) {
        side *= 2;
    }
    float cell_metres = finest_cell_metres;
    for (uint32_t index = 0; index < RP_CHART_LAYERS; index++) {
        layers[index] = (rp_chart_layer){.first_cell = first_cell,
                                         .side = side,
                                         .cells_in_metre = 1 / cell_metres,
                                         .lowest = FLT_MAX,
                                         .highest = -FLT_MAX,
                                         .first_band = INT32_MAX};
        first_cell += side * side;
        side = rp_max_u32(side / COARSENING, LEAST_SIDE);
        cell_metres *= COARSENING;
    }
    return first_cell;
}

// One of the two sets of layers has at most half of the bodies.
static void equip(rp_world *world, rp_chart *chart) {
    uint32_t most_cells = lay_out(chart->swarm_layers, 0, world->slot_count) +
                          lay_out(chart->other_layers, 0, world->slot_count / 2);
    chart->cell_starts = RP_ARENA_NEW(&world->pool.arena, uint16_t, most_cells + 1);
    chart->ceilings = RP_ARENA_NEW(&world->pool.arena, uint16_t, most_cells);
    chart->bounds = RP_ARENA_NEW(&world->pool.arena, rp_bounds, world->slot_count);
}

// Whatever lies beyond the world is in its last cell.
static int32_t cell_along(const rp_chart_layer *layer, float metres) {
    const int32_t edge = 2 * RP_MAX_COORDINATE_METRES;
    return (int32_t)(rp_clamp(metres * layer->cells_in_metre, (float)-edge, (float)edge) +
                     (float)edge);
}

// Storeys are counted from beneath the world.
static uint16_t storey_at(float height) {
    const float storeys_in_metre = 8;
    return (uint16_t)rp_clamp((height + RP_MAX_COORDINATE_METRES) * storeys_in_metre, 0,
                              UINT16_MAX);
}

static float half_height_of(const rp_bounds *bounds) {
    return bounds->reach + fabsf(bounds->way_back.y);
}

static uint32_t band_start(const rp_chart_layer *layer, int32_t band) {
    return layer->first_cell + ((uint32_t)band & (layer->side - 1)) * layer->side;
}

// Returns its cell.
static uint32_t enter(rp_chart_layer *layers, rp_bounds *bounds) {
    rp_vec3 way = bounds->way_back;
    float width = bounds->girth + rp_max(fabsf(way.x), fabsf(way.z));
    float half_height = half_height_of(bounds);
    rp_chart_layer *layer = layers;
    while (width * layer->cells_in_metre > 1 && layer < &layers[RP_CHART_LAYERS - 1]) {
        layer++;
    }
    int32_t band = cell_along(layer, bounds->centre.z);
    bounds->band = (int16_t)band;
    layer->widest = rp_max(layer->widest, width);
    layer->lowest = rp_min(layer->lowest, bounds->centre.y - half_height);
    layer->highest = rp_max(layer->highest, bounds->centre.y + half_height);
    layer->first_band = band < layer->first_band ? band : layer->first_band;
    layer->last_band = band > layer->last_band ? band : layer->last_band;
    return band_start(layer, band) +
           ((uint32_t)cell_along(layer, bounds->centre.x) & (layer->side - 1));
}

static void wipe(const rp_world *world, rp_chart *chart) {
    uint32_t sizes[RP_MAX_TEAMS + 1] = {0};
    uint32_t total = 0;
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        if (world->stage.actors[slot].state != NULL) {
            sizes[world->history->pasts[slot].team]++;
            total++;
        }
    }
    sizes[0] = 0;
    chart->swarm_team = 0;
    for (uint32_t team = 1; team <= RP_MAX_TEAMS; team++) {
        chart->swarm_team = sizes[team] > sizes[chart->swarm_team] ? team : chart->swarm_team;
    }
    uint32_t swarm_cells = lay_out(chart->swarm_layers, 0, sizes[chart->swarm_team]);
    chart->cell_count = lay_out(chart->other_layers, swarm_cells, total - sizes[chart->swarm_team]);
    memset(chart->cell_starts, 0, (chart->cell_count + 1) * sizeof(uint16_t));
    memset(chart->ceilings, 0, chart->cell_count * sizeof(uint16_t));
    chart->stray_count = 0;
}

typedef struct {
    rp_bounds bounds;
    uint32_t cell;
} entry;

static void add_entry(const rp_world *world, rp_chart *chart, const rp_moment *moment,
                      uint32_t slot, entry *added) {
    bool swarms = rp_are_allies(chart->swarm_team, world->history->pasts[slot].team);
    added->bounds = bounds_of(world, moment, &world->stage.actors[slot]);
    added->cell = enter(swarms ? chart->swarm_layers : chart->other_layers, &added->bounds);
    uint16_t top = storey_at(added->bounds.centre.y + half_height_of(&added->bounds));
    chart->ceilings[added->cell] = (uint16_t)rp_max_u32(chart->ceilings[added->cell], top);
    chart->cell_starts[added->cell]++;
}

// A counting sort by cell.
static void draw(rp_world *world, rp_chart *chart, const rp_moment *moment) {
    entry *entries = rp_pool_take(&world->pool, world->slot_count * sizeof(entry));
    uint32_t count = 0;
    wipe(world, chart);
    for (uint32_t slot = 0; slot < world->stage.actor_count; slot++) {
        if (world->stage.actors[slot].state != NULL) {
            add_entry(world, chart, moment, slot, &entries[count++]);
        }
    }
    uint16_t total = 0;
    const uint16_t *last = chart->cell_starts + chart->cell_count;
    for (uint16_t *start = chart->cell_starts; start <= last; start++) {
        total += *start;
        *start = total;
    }
    while (count-- > 0) {
        chart->bounds[--chart->cell_starts[entries[count].cell]] = entries[count].bounds;
    }
    rp_pool_give_back(&world->pool, entries);
    chart->is_drawn = true;
    chart->restart_count = chart->known_restarts = world->history->restart_count;
}

static void gather_strays(const rp_world *world, rp_chart *chart, const rp_moment *moment) {
    const rp_history *history = world->history;
    chart->stray_count = 0;
    chart->known_restarts = history->restart_count;
    for (uint32_t number = chart->restart_count; number++ != history->restart_count;) {
        uint32_t slot = history->restarted_slots[number % RP_RECENT_RESTARTS];
        const rp_actor *actor = &world->stage.actors[slot];
        if (history->pasts[slot].restart == number && actor->state != NULL) {
            chart->strays[chart->stray_count++] = bounds_of(world, moment, actor);
        }
    }
}

static const rp_chart *chart_at(rp_world *world, const rp_moment *moment) {
    const rp_history *history = world->history;
    rp_chart *chart = &history->charts[moment->row];
    if (chart->bounds == NULL) {
        equip(world, chart);
    }
    if (!chart->is_drawn || history->restart_count - chart->restart_count > RP_RECENT_RESTARTS) {
        draw(world, chart, moment);
    } else if (chart->known_restarts != history->restart_count) {
        gather_strays(world, chart, moment);
    }
    return chart;
}

// A stroke, readied for many spheres.
typedef struct {
    rp_vec3 from;
    rp_vec3 travel;
    float radius;
    float inverse_square;       // of its length; 0 if it has none
    float level_inverse_square; // the same, seen from above
    float way_back;             // how much of each body's is gone at the moment
} probe;

static float inverse_of(float square) {
    const float least_square = 1e-7F;
    return square > least_square ? 1 / square : 0;
}

static probe probe_of(const rp_moment *moment, const rp_stroke *stroke) {
    rp_vec3 travel = rp_vec3_subtract(stroke->to, stroke->from);
    return (probe){stroke->from,
                   travel,
                   stroke->radius,
                   inverse_of(rp_vec3_dot(travel, travel)),
                   inverse_of(travel.x * travel.x + travel.z * travel.z),
                   1 - moment->fraction};
}

static inline bool passes_beside(const probe *self, const rp_bounds *bounds) {
    float x = bounds->centre.x + bounds->way_back.x * self->way_back - self->from.x;
    float z = bounds->centre.z + bounds->way_back.z * self->way_back - self->from.z;
    float along = (x * self->travel.x + z * self->travel.z) * self->level_inverse_square;

    // Clamps without a branch, which would be mispredicted half of the time.
    along = (fabsf(along) - fabsf(along - 1) + 1) / 2;
    x -= self->travel.x * along;
    z -= self->travel.z * along;
    float reach = bounds->girth + self->radius;
    return x * x + z * z > reach * reach;
}

static inline bool touches(const probe *self, const rp_bounds *bounds, float *fraction) {
    if (passes_beside(self, bounds)) {
        return false;
    }
    rp_vec3 centre = rp_vec3_along(bounds->centre, bounds->way_back, self->way_back);
    rp_vec3 offset = rp_vec3_subtract(centre, self->from);
    float nearest = rp_vec3_dot(offset, self->travel) * self->inverse_square;
    rp_vec3 gap = rp_vec3_along(offset, self->travel, -rp_clamp(nearest, 0, 1));
    float reach = bounds->reach + self->radius;
    if (rp_vec3_dot(gap, gap) > reach * reach) {
        return false;
    }
    *fraction = nearest - reach * sqrtf(self->inverse_square);
    return true;
}

bool rp_bounds_are_touched(const rp_world *world, const rp_moment *moment, const rp_actor *actor,
                           const rp_stroke *stroke) {
    probe self = probe_of(moment, stroke);
    rp_bounds bounds = bounds_of(world, moment, actor);
    float fraction;
    return touches(&self, &bounds, &fraction);
}

typedef struct {
    const rp_history *history;
    const rp_chart *chart;
    probe probe;
    uint16_t lowest_storey; // that the stroke reaches
    uint32_t count;
} survey;

static bool has_strayed(const survey *self, uint32_t slot) {
    uint32_t drawn = self->chart->restart_count;
    return self->history->restart_count != drawn &&
           (int32_t)(self->history->pasts[slot].restart - drawn) > 0;
}

static void search_bodies(survey *self, int32_t band, uint32_t first, uint32_t end) {
    const rp_chart *chart = self->chart;
    const probe stroke = self->probe;
    const rp_bounds *last = chart->bounds + chart->cell_starts[end];
    for (const rp_bounds *bounds = chart->bounds + chart->cell_starts[first]; bounds < last;
         bounds++) {
        float fraction;
        if (touches(&stroke, bounds, &fraction) && bounds->band == band &&
            !has_strayed(self, bounds->slot)) {
            self->history->leads[self->count++] = (rp_lead){bounds->slot, fraction};
        }
    }
}

// Most shots over a crowd pass above every head in these cells, whoever has climbed elsewhere.
static inline void search_cells(survey *self, int32_t band, uint32_t first, uint32_t end) {
    while (first < end && self->chart->ceilings[first] < self->lowest_storey) {
        first++;
    }
    if (first < end) {
        search_bodies(self, band, first, end);
    }
}

static void search_band(survey *self, const rp_chart_layer *layer, int32_t band, float least_x,
                        float greatest_x) {
    uint32_t first = (uint32_t)cell_along(layer, least_x);
    uint32_t count = rp_min_u32((uint32_t)cell_along(layer, greatest_x) - first + 1, layer->side);
    uint32_t start = band_start(layer, band);
    first &= layer->side - 1;
    search_cells(self, band, start + first, start + rp_min_u32(first + count, layer->side));
    if (first + count > layer->side) {
        search_cells(self, band, start, start + first + count - layer->side);
    }
}

// In each band, only the cells beside the part of the stroke that passes near it.
static void search_layer(survey *self, const rp_chart_layer *layer) {
    const int32_t edge = 2 * RP_MAX_COORDINATE_METRES;
    rp_vec3 from = self->probe.from;
    rp_vec3 travel = self->probe.travel;
    float margin = layer->widest + self->probe.radius;
    if (from.y + rp_min(travel.y, 0) - self->probe.radius > layer->highest ||
        from.y + rp_max(travel.y, 0) + self->probe.radius < layer->lowest) {
        return;
    }
    float cell_metres = 1 / layer->cells_in_metre;
    bool crosses_bands = fabsf(travel.z) > cell_metres;
    int32_t first = cell_along(layer, from.z + rp_min(travel.z, 0) - margin);
    int32_t last = cell_along(layer, from.z + rp_max(travel.z, 0) + margin);
    last = last < layer->last_band ? last : layer->last_band;
    for (int32_t band = first > layer->first_band ? first : layer->first_band; band <= last;
         band++) {
        float near = (float)(band - edge) * cell_metres - margin - from.z;
        float far = near + cell_metres + 2 * margin;
        float start = crosses_bands ? travel.x * rp_clamp(near / travel.z, 0, 1) : 0;
        float end = crosses_bands ? travel.x * rp_clamp(far / travel.z, 0, 1) : travel.x;
        search_band(self, layer, band, from.x + rp_min(start, end) - margin,
                    from.x + rp_max(start, end) + margin);
    }
}

static void search_layers(survey *self, const rp_chart_layer *layers) {
    for (uint32_t index = 0; index < RP_CHART_LAYERS; index++) {
        if (layers[index].widest > 0) {
            search_layer(self, &layers[index]);
        }
    }
}

uint32_t rp_chart_search(rp_world *world, const rp_moment *moment, const rp_stroke *stroke,
                         uint32_t spared_team) {
    const rp_chart *chart = chart_at(world, moment);
    survey self = {world->history, chart, probe_of(moment, stroke),
                   storey_at(rp_min(stroke->from.y, stroke->to.y) - stroke->radius), 0};
    if (spared_team != chart->swarm_team) {
        search_layers(&self, chart->swarm_layers);
    }
    search_layers(&self, chart->other_layers);
    for (uint32_t index = 0; index < chart->stray_count; index++) {
        float fraction;
        if (touches(&self.probe, &chart->strays[index], &fraction)) {
            world->history->leads[self.count++] = (rp_lead){chart->strays[index].slot, fraction};
        }
    }
    return self.count;
}
