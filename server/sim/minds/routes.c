#include "sim/minds/routes.h"

#include "sim/minds/funnel.h"

enum {
    FIELD_BYTES = 8 << 20,
    LEAST_FIELDS = 8,
    ROOMS_IN_SECOND = 30000,
    NO_WAY = 0,
    AT_GOAL = 255, // every other way is a door's number, plus 1
};

typedef struct {
    uint32_t goal; // or RP_NO_ROOM
    uint32_t used_tick;
    bool is_wanted;
    bool is_begun;
    uint8_t *ways; // by room
} field;

// The best way from a room that the search has found so far.
typedef struct {
    rp_navmesh_point exit;
    float cost;
    uint32_t search;
    uint8_t way;
} lead;

typedef struct {
    float cost;
    uint32_t room;
} entry;

struct rp_routes {
    rp_navmesh navmesh;
    uint32_t tick;
    uint32_t tick_rate;
    field *fields;
    uint32_t field_count;
    uint32_t wanted_count;
    uint16_t *field_numbers; // by goal room, plus 1

    field *making; // or NULL
    uint32_t search;
    uint32_t settled_count;
    lead *leads;
    entry *heap;
    uint32_t heap_count;
};

rp_routes *rp_routes_create(rp_arena *arena, const rp_navmesh *navmesh, uint32_t tick_rate) {
    uint32_t rooms = navmesh->room_count + 1;
    uint32_t count = rp_max_u32(rp_min_u32(FIELD_BYTES / rooms, RP_MAX_FIELDS), LEAST_FIELDS);
    rp_routes *routes = RP_ARENA_NEW(arena, rp_routes, 1);
    *routes = (rp_routes){.navmesh = *navmesh,
                          .tick = tick_rate,
                          .tick_rate = tick_rate,
                          .fields = RP_ARENA_NEW(arena, field, count),
                          .field_count = count,
                          .field_numbers = RP_ARENA_NEW(arena, uint16_t, rooms),
                          .leads = RP_ARENA_NEW(arena, lead, rooms),
                          .heap = RP_ARENA_NEW(arena, entry, navmesh->door_count + 1)};
    for (uint32_t index = 0; index < count; index++) {
        routes->fields[index] =
            (field){.goal = RP_NO_ROOM, .ways = RP_ARENA_NEW(arena, uint8_t, rooms)};
    }
    return routes;
}

const rp_navmesh *rp_routes_navmesh(const rp_routes *routes) {
    return &routes->navmesh;
}

static void push(rp_routes *routes, entry added) {
    uint32_t place = routes->heap_count++;
    for (; place > 0 && routes->heap[(place - 1) / 2].cost > added.cost; place = (place - 1) / 2) {
        routes->heap[place] = routes->heap[(place - 1) / 2];
    }
    routes->heap[place] = added;
}

static uint32_t pop(rp_routes *routes) {
    entry *heap = routes->heap;
    uint32_t room = heap[0].room;
    entry last = heap[--routes->heap_count];
    uint32_t place = 0;
    for (uint32_t child = 1; child < routes->heap_count; child = 2 * place + 1) {
        child += child + 1 < routes->heap_count && heap[child + 1].cost < heap[child].cost;
        if (heap[child].cost >= last.cost) {
            break;
        }
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = last;
    return room;
}

// The one that was asked for last, since a quarry soon leaves the goal of an older one.
static void begin_field(rp_routes *routes) {
    field *chosen = routes->fields;
    for (field *next = chosen + 1; next < routes->fields + routes->field_count; next++) {
        if (next->is_wanted && (!chosen->is_wanted || next->used_tick > chosen->used_tick)) {
            chosen = next;
        }
    }
    chosen->is_wanted = false;
    chosen->is_begun = true;
    memset(chosen->ways, NO_WAY, routes->navmesh.room_count);
    routes->wanted_count--;
    routes->making = chosen;
    routes->settled_count = 0;
    routes->heap_count = 0;
    const rp_room *goal = &routes->navmesh.rooms[chosen->goal];
    rp_navmesh_point middle = {
        {(float)(goal->from[0] + goal->to[0]) / 2, (float)(goal->from[1] + goal->to[1]) / 2}};
    routes->leads[chosen->goal] = (lead){middle, 0, ++routes->search, AT_GOAL};
    push(routes, (entry){0, chosen->goal});
}

// A door is passed where it is nearest to the next one, which keeps costs close to true lengths.
static void offer(rp_routes *routes, const lead *onward, const rp_door *door) {
    uint32_t side = 1U - door->axis;
    lead offered = {.search = routes->search, .way = door->back + 1};
    offered.exit.on[door->axis] = door->line;
    offered.exit.on[side] = rp_clamp(onward->exit.on[side], door->from, door->to);
    float across = offered.exit.on[0] - onward->exit.on[0];
    float along = offered.exit.on[1] - onward->exit.on[1];
    offered.cost = onward->cost + sqrtf(across * across + along * along);
    lead *known = &routes->leads[door->room];
    if (known->search != routes->search || offered.cost < known->cost) {
        *known = offered;
        push(routes, (entry){offered.cost, door->room});
    }
}

static void settle_next(rp_routes *routes) {
    uint8_t *ways = routes->making->ways;
    uint32_t number = pop(routes);
    if (ways[number] == NO_WAY) {
        const rp_room *room = &routes->navmesh.rooms[number];
        const rp_door *doors = &routes->navmesh.doors[room->first_door];
        ways[number] = routes->leads[number].way;
        routes->settled_count++;
        for (uint32_t index = 0; index < room->door_count; index++) {
            if (ways[doors[index].room] == NO_WAY) {
                offer(routes, &routes->leads[number], &doors[index]);
            }
        }
    }
    if (routes->heap_count == 0 || routes->settled_count == RP_MAX_FIELD_ROOMS) {
        routes->making = NULL;
    }
}

void rp_routes_tick(rp_routes *routes) {
    routes->tick++;
    for (uint32_t work = ROOMS_IN_SECOND / routes->tick_rate; work > 0; work--) {
        if (routes->making != NULL) {
            settle_next(routes);
        } else if (routes->wanted_count > 0) {
            begin_field(routes);
        } else {
            return;
        }
    }
}

// A field that was used in the last second is kept, so that too many goals cannot starve them all.
static void ask_for(rp_routes *routes, uint32_t goal) {
    field *oldest = routes->fields;
    for (field *next = oldest + 1; next < routes->fields + routes->field_count; next++) {
        oldest = next->used_tick < oldest->used_tick ? next : oldest;
    }
    if (routes->tick - oldest->used_tick < routes->tick_rate) {
        return;
    }
    if (oldest->goal != RP_NO_ROOM) {
        routes->field_numbers[oldest->goal] = 0;
    }
    routes->making = routes->making != oldest ? routes->making : NULL;
    routes->wanted_count += !oldest->is_wanted;
    *oldest =
        (field){.goal = goal, .used_tick = routes->tick, .is_wanted = true, .ways = oldest->ways};
    routes->field_numbers[goal] = (uint16_t)(oldest - routes->fields + 1);
}

bool rp_routes_lead(rp_routes *routes, rp_navmesh_spot from, rp_navmesh_spot goal,
                    rp_vec3 *waypoint) {
    if (routes->field_numbers[goal.room] == 0) {
        ask_for(routes, goal.room);
        return false;
    }
    field *found = &routes->fields[routes->field_numbers[goal.room] - 1];
    found->used_tick = routes->tick;
    if (!found->is_begun || found->ways[from.room] == NO_WAY) {
        return false;
    }
    const rp_navmesh *navmesh = &routes->navmesh;
    const rp_door *doors[RP_FUNNEL_DOORS];
    uint32_t count = 0;
    uint32_t room = from.room;
    for (; count < RP_FUNNEL_DOORS && found->ways[room] != AT_GOAL; count++) {
        doors[count] = &navmesh->doors[navmesh->rooms[room].first_door + found->ways[room] - 1];
        room = doors[count]->room;
    }
    *waypoint = rp_funnel_pull(navmesh, from, doors, count, goal.place);
    return true;
}
