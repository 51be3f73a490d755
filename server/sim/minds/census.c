#include "sim/minds/census.h"

enum {
    PARTY_COUNT = RP_PILOTED_PARTY + 1,
    FEW = 32,
    BANDS = 64, // the grid repeats after so many cells
    CELL_METRES = 8,
    MOST_EXAMINED = 512, // so that a search in a dense crowd has a bounded cost
};

typedef struct {
    rp_vec3 feet;
    uint32_t parties; // 0 if there is nobody to find
    uint32_t next;    // in its cell: a slot, plus 1
} figure;

typedef struct {
    uint32_t parties;
    uint32_t first; // a slot, plus 1
} cell;

typedef struct {
    bool is_filled;
    cell cells[BANDS * BANDS];
} grid;

struct rp_census {
    uint32_t tick;
    figure *figures;
    uint32_t figure_count;
    uint32_t present; // the parties that have members
    uint32_t sizes[PARTY_COUNT];
    uint16_t members[PARTY_COUNT][FEW]; // the first of each
    uint32_t swarm;                     // the largest team, as a set
    // Of the swarm and of the rest, so that a search for a few never wades through the many.
    grid swarm_grid;
    grid other_grid;
    uint32_t alarms_end_tick;
    rp_alarm alarms[BANDS * BANDS];
};

rp_census *rp_census_create(rp_arena *arena, uint32_t slot_count) {
    rp_census *census = RP_ARENA_NEW(arena, rp_census, 1);
    census->figures = RP_ARENA_NEW(arena, figure, slot_count);
    return census;
}

static void enrol(rp_census *census, uint32_t slot, uint32_t party) {
    if (census->sizes[party] < FEW) {
        census->members[party][census->sizes[party]] = (uint16_t)slot;
    }
    census->sizes[party]++;
    census->figures[slot].parties |= 1U << party;
    census->present |= 1U << party;
}

void rp_census_take(rp_census *census, const rp_world *world) {
    census->tick = world->stage.tick;
    census->figure_count = world->stage.actor_count;
    census->present = 0;
    census->swarm_grid.is_filled = false;
    census->other_grid.is_filled = false;
    memset(census->sizes, 0, sizeof census->sizes);
    for (uint32_t slot = 0; slot < census->figure_count; slot++) {
        const rp_state *state = world->stage.actors[slot].state;
        rp_body_prefetch_ahead(&world->stage, slot);
        census->figures[slot].parties = 0;
        if (state == NULL) {
            continue;
        }
        census->figures[slot].feet = rp_body_of(state)->motion.position;
        if (rp_body_is_tangible(world->surroundings.game, state)) {
            enrol(census, slot, rp_body_of(state)->team);
        }
        if (world->pilots[slot] != 0) {
            enrol(census, slot, RP_PILOTED_PARTY);
        }
    }
    uint32_t largest = 0;
    for (uint32_t team = 1; team < RP_PILOTED_PARTY; team++) {
        largest = census->sizes[team] > census->sizes[largest] ? team : largest;
    }
    census->swarm = 1U << largest;
}

bool rp_census_has_pilots(const rp_census *census) {
    return census->sizes[RP_PILOTED_PARTY] > 0;
}

static uint32_t cell_number(int32_t x, int32_t z) {
    return (uint32_t)z % BANDS * BANDS + (uint32_t)x % BANDS;
}

// A body that a player is in counts among the rest.
static void fill_grid(rp_census *census, grid *filled) {
    memset(filled->cells, 0, sizeof filled->cells);
    for (uint32_t slot = 0; slot < census->figure_count; slot++) {
        figure *body = &census->figures[slot];
        if (body->parties != 0 &&
            (body->parties == census->swarm) == (filled == &census->swarm_grid)) {
            cell *home = &filled->cells[cell_number(rp_band_of(body->feet.x, CELL_METRES),
                                                    rp_band_of(body->feet.z, CELL_METRES))];
            body->next = home->first;
            home->first = slot + 1;
            home->parties |= body->parties;
        }
    }
    filled->is_filled = true;
}

static float squared_reach(const rp_lookout *lookout) {
    return lookout->count == lookout->capacity ? lookout->found[lookout->count - 1].squared_distance
                                               : lookout->radius * lookout->radius;
}

void rp_lookout_add(rp_lookout *lookout, rp_sighting sighting) {
    if (lookout->count == lookout->capacity &&
        sighting.squared_distance >= squared_reach(lookout)) {
        return;
    }
    uint32_t place = rp_min_u32(lookout->count, lookout->capacity - 1);
    lookout->count = place + 1;
    for (; place > 0 && lookout->found[place - 1].squared_distance > sighting.squared_distance;
         place--) {
        lookout->found[place] = lookout->found[place - 1];
    }
    lookout->found[place] = sighting;
}

static void examine(const rp_census *census, rp_lookout *lookout, uint32_t slot) {
    rp_vec3 offset = rp_vec3_subtract(census->figures[slot].feet, lookout->centre);
    float squared = rp_vec3_dot(offset, offset);
    if (squared <= squared_reach(lookout) &&
        (lookout->accepts == NULL || lookout->accepts(lookout->context, slot, offset))) {
        rp_lookout_add(lookout, (rp_sighting){slot, squared});
    }
}

typedef struct {
    const rp_census *census;
    const grid *searched;
    rp_lookout *lookout;
    uint32_t examined;
} sweep;

static inline void search_cell(sweep *self, int32_t x, int32_t z) {
    const figure *figures = self->census->figures;
    const cell *here = &self->searched->cells[cell_number(x, z)];
    uint32_t parties = self->lookout->parties;
    for (uint32_t next = (here->parties & parties) != 0 ? here->first : 0;
         next != 0 && self->examined < MOST_EXAMINED; next = figures[next - 1].next) {
        if ((figures[next - 1].parties & parties) != 0) {
            examine(self->census, self->lookout, next - 1);
        }
        self->examined++;
    }
}

// The last ring meets itself where the grid repeats, so only half of it is new.
static void search_ring(sweep *self, int32_t x, int32_t z, int32_t ring) {
    for (int32_t step = -ring; step < ring; step++) {
        search_cell(self, x + step, z - ring);
        if (ring < BANDS / 2) {
            search_cell(self, x + ring, z + step);
            search_cell(self, x - step, z + ring);
            search_cell(self, x - ring, z - step);
        } else if (step > -ring) {
            search_cell(self, x + ring, z + step);
        }
    }
}

static void search_grid(rp_census *census, grid *searched, rp_lookout *lookout) {
    if (!searched->is_filled) {
        fill_grid(census, searched);
    }
    int32_t x = rp_band_of(lookout->centre.x, CELL_METRES);
    int32_t z = rp_band_of(lookout->centre.z, CELL_METRES);
    sweep self = {census, searched, lookout, 0};
    search_cell(&self, x, z);
    for (int32_t ring = 1; ring <= BANDS / 2 && self.examined < MOST_EXAMINED; ring++) {
        float least = (float)(ring - 1) * CELL_METRES;
        if (least * least > squared_reach(lookout)) {
            return;
        }
        search_ring(&self, x, z, ring);
    }
}

void rp_census_search(rp_census *census, rp_lookout *lookout) {
    uint32_t parties = lookout->parties & census->present;
    uint32_t total = 0;
    for (uint32_t rest = parties; rest != 0; rest &= rest - 1) {
        total += census->sizes[__builtin_ctz(rest)];
    }
    if (total > FEW) {
        if ((parties & census->swarm) != 0) {
            search_grid(census, &census->swarm_grid, lookout);
        }
        if (parties != census->swarm || rp_census_has_pilots(census)) {
            search_grid(census, &census->other_grid, lookout);
        }
        return;
    }
    for (; parties != 0; parties &= parties - 1) {
        int party = __builtin_ctz(parties);
        for (uint32_t index = 0; index < census->sizes[party]; index++) {
            examine(census, lookout, census->members[party][index]);
        }
    }
}

void rp_census_raise(rp_census *census, const rp_alarm *alarm) {
    census->alarms[cell_number(rp_band_of(alarm->place.x, CELL_METRES),
                               rp_band_of(alarm->place.z, CELL_METRES))] = *alarm;
    census->alarms_end_tick = rp_max_u32(census->alarms_end_tick, alarm->ends_tick);
}

rp_actor_id rp_census_listen(const rp_census *census, uint32_t team, rp_vec3 centre, float radius) {
    if (census->tick >= census->alarms_end_tick) {
        return 0;
    }
    int32_t last_x = rp_band_of(centre.x + radius, CELL_METRES);
    int32_t last_z = rp_band_of(centre.z + radius, CELL_METRES);
    for (int32_t z = rp_band_of(centre.z - radius, CELL_METRES); z <= last_z; z++) {
        for (int32_t x = rp_band_of(centre.x - radius, CELL_METRES); x <= last_x; x++) {
            const rp_alarm *alarm = &census->alarms[cell_number(x, z)];
            if (census->tick < alarm->ends_tick && rp_are_allies(alarm->team, team) &&
                rp_vec3_distance(alarm->place, centre) <= radius) {
                return alarm->enemy;
            }
        }
    }
    return 0;
}
