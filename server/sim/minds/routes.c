#include "sim/minds/routes.h"

#include "sim/minds/funnel.h"

enum {
    FIELD_BYTES = 8 << 20,
    LEAST_FIELDS = 8,
    ROOMS_IN_SECOND = 30000,
    DOORS_FOR_SPARE_ROOM = 6,
    NO_WAY = 0,
    AT_GOAL = 255, // every other way is a door's number, plus 1
};

typedef struct {
    uint32_t goal; // or RP_NO_ROOM
    uint32_t used_tick;
    bool is_wanted;
    bool is_begun;
    bool is_outdated;
    uint8_t *ways; // by room
} field;

// The best way from a room that the search has found so far.
typedef struct {
    rp_navmesh_point exit;
    float cost;
    uint32_t search;
    uint8_t way;
    bool is_settled;
} lead;

typedef struct {
    float cost;
    uint32_t room;
} entry;

struct rp_routes {
    const rp_navmesh *navmesh;
    uint32_t tick;
    uint32_t tick_rate;
    field *fields;
    uint32_t field_count;
    uint32_t wanted_count;
    uint16_t *field_numbers; // by goal room, plus 1

    field *making; // or NULL
    bool has_old_ways;
    uint32_t search;
    uint32_t settled_count;
    lead *leads;
    entry *heap;
    uint32_t heap_count;
    uint32_t heap_limit;
};

rp_routes *rp_routes_create(rp_arena *arena, const rp_navmesh *navmesh, uint32_t tick_rate) {
    uint32_t rooms = navmesh->room_limit + 1;
    uint32_t doors = navmesh->door_count + DOORS_FOR_SPARE_ROOM * (rooms - navmesh->rooms.count);
    uint32_t count = rp_max_u32(rp_min_u32(FIELD_BYTES / rooms, RP_MAX_FIELDS), LEAST_FIELDS);
    rp_routes *routes = RP_ARENA_NEW(arena, rp_routes, 1);
    *routes = (rp_routes){.navmesh = navmesh,
                          .tick = tick_rate,
                          .tick_rate = tick_rate,
                          .fields = RP_ARENA_NEW(arena, field, count),
                          .field_count = count,
                          .field_numbers = RP_ARENA_NEW(arena, uint16_t, rooms),
                          .leads = RP_ARENA_NEW(arena, lead, rooms),
                          .heap = RP_ARENA_NEW(arena, entry, doors),
                          .heap_limit = doors};
    uint8_t *ways = RP_ARENA_NEW(arena, uint8_t, (size_t)count * rooms);
    for (uint32_t index = 0; index < count; index++) {
        routes->fields[index] = (field){.goal = RP_NO_ROOM, .ways = ways + (size_t)index * rooms};
    }
    return routes;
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
    chosen->is_outdated = false;
    routes->has_old_ways = chosen->is_begun;
    if (!chosen->is_begun) {
        memset(chosen->ways, NO_WAY, routes->navmesh->rooms.count);
    }
    chosen->is_begun = true;
    routes->wanted_count--;
    routes->making = chosen;
    routes->settled_count = 0;
    routes->heap_count = 0;
    const rp_room *goal = &routes->navmesh->rooms.items[chosen->goal];
    rp_navmesh_point middle = {
        {(float)(goal->from[0] + goal->to[0]) / 2, (float)(goal->from[1] + goal->to[1]) / 2}};
    routes->leads[chosen->goal] = (lead){middle, 0, ++routes->search, AT_GOAL, false};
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
    bool is_better =
        known->search != routes->search || (!known->is_settled && offered.cost < known->cost);
    if (is_better && routes->heap_count < routes->heap_limit) {
        *known = offered;
        push(routes, (entry){offered.cost, door->room});
    }
}

static bool is_settled(const rp_routes *routes, uint32_t room) {
    return routes->leads[room].search == routes->search && routes->leads[room].is_settled;
}

// Old ways are wiped only now, and not by a search that a change may have cut short.
static void finish_field(rp_routes *routes) {
    field *made = routes->making;
    bool wipes = routes->has_old_ways && !made->is_outdated;
    for (uint32_t room = 0; wipes && room < routes->navmesh->rooms.count; room++) {
        made->ways[room] = is_settled(routes, room) ? made->ways[room] : NO_WAY;
    }
    routes->making = NULL;
}

static void settle_next(rp_routes *routes) {
    uint32_t number = pop(routes);
    lead *found = &routes->leads[number];
    if (found->search == routes->search && !found->is_settled) {
        const rp_room *room = &routes->navmesh->rooms.items[number];
        routes->making->ways[number] = found->way;
        found->is_settled = true;
        routes->settled_count++;
        for (uint32_t index = 0; index < room->door_count; index++) {
            const rp_door *door = &room->doors[index];
            if (door->room != RP_NO_ROOM && !is_settled(routes, door->room)) {
                offer(routes, found, door);
            }
        }
    }
    if (routes->heap_count == 0 || routes->settled_count == RP_MAX_FIELD_ROOMS) {
        finish_field(routes);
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

static void want(rp_routes *routes, field *wanted) {
    routes->wanted_count += !wanted->is_wanted;
    wanted->is_wanted = true;
}

static void drop(rp_routes *routes, field *dropped) {
    if (dropped->goal != RP_NO_ROOM) {
        routes->field_numbers[dropped->goal] = 0;
    }
    routes->making = routes->making != dropped ? routes->making : NULL;
    routes->wanted_count -= dropped->is_wanted;
    *dropped = (field){.goal = RP_NO_ROOM, .ways = dropped->ways};
}

static bool is_in_use(const rp_routes *routes, const field *kept) {
    return routes->tick - kept->used_tick < routes->tick_rate;
}

void rp_routes_note_change(rp_routes *routes, uint32_t room) {
    bool is_gone = routes->navmesh->rooms.items[room].to[0] == 0;
    bool is_in_search = routes->leads[room].search == routes->search;
    if (is_gone && routes->field_numbers[room] != 0) {
        drop(routes, &routes->fields[routes->field_numbers[room] - 1]);
    }
    routes->leads[room].search = is_gone ? 0 : routes->leads[room].search;
    for (field *next = routes->fields; next < routes->fields + routes->field_count; next++) {
        if (!next->is_begun ||
            (next->ways[room] == NO_WAY && !(next == routes->making && is_in_search))) {
            continue;
        }
        next->ways[room] = is_gone ? NO_WAY : next->ways[room];
        next->is_outdated = true;
        if (is_in_use(routes, next)) {
            want(routes, next);
        }
    }
}

// A field that was used in the last second is kept, so that too many goals cannot starve them all.
static void ask_for(rp_routes *routes, uint32_t goal) {
    field *oldest = routes->fields;
    for (field *next = oldest + 1; next < routes->fields + routes->field_count; next++) {
        oldest = next->used_tick < oldest->used_tick ? next : oldest;
    }
    if (is_in_use(routes, oldest)) {
        return;
    }
    drop(routes, oldest);
    want(routes, oldest);
    oldest->goal = goal;
    oldest->used_tick = routes->tick;
    routes->field_numbers[goal] = (uint16_t)(oldest - routes->fields + 1);
}

// As many as the funnel takes, or as are left of a way that a change has cut.
static uint32_t list_doors(const rp_navmesh *navmesh, const uint8_t *ways, uint32_t room,
                           const rp_door **doors) {
    uint32_t count = 0;
    while (count < RP_FUNNEL_DOORS && ways[room] != AT_GOAL && ways[room] != NO_WAY) {
        const rp_door *door = &navmesh->rooms.items[room].doors[ways[room] - 1];
        if (door->room == RP_NO_ROOM) {
            break;
        }
        doors[count++] = door;
        room = door->room;
    }
    return count;
}

rp_route_answer rp_routes_lead(rp_routes *routes, rp_navmesh_spot from, rp_navmesh_spot goal,
                               rp_vec3 *waypoint) {
    if (routes->field_numbers[goal.room] == 0) {
        ask_for(routes, goal.room);
        return RP_ROUTE_PENDING;
    }
    field *found = &routes->fields[routes->field_numbers[goal.room] - 1];
    found->used_tick = routes->tick;
    if (found->is_outdated) {
        want(routes, found);
    }
    if (!found->is_begun || found->ways[from.room] == NO_WAY) {
        return found->is_wanted || found == routes->making ? RP_ROUTE_PENDING : RP_ROUTE_NONE;
    }
    const rp_door *doors[RP_FUNNEL_DOORS];
    uint32_t count = list_doors(routes->navmesh, found->ways, from.room, doors);
    *waypoint = rp_funnel_pull(routes->navmesh, from, doors, count, goal.place);
    return RP_ROUTE_FOUND;
}
