// Finds, keeps and gives up a place that is hidden from the target. The search spreads over the
// navmesh from the mind's own room, so all that it finds can be walked to.
#include "base/hash.h"
#include "character/movement_model.h"
#include "sim/minds/solidity.h"
#include "sim/minds/thought.h"

enum { MAX_ROOMS = 128, MAX_SIGHT_LINES = 128, PEEK_STEPS = 4 };

static const float spacing_metres = 0.6F; // between the places that are tried
static const float shelter_metres = 1.2F; // the most from a place to what hides it
static const float peek_step_metres = 0.75F;
static const float least_threat_metres = 2;
static const float elbow_metres = 0.4F;
static const float arrival_metres = 0.35F;
static const float retry_seconds = 0.5F;
static const float spare_seconds = 3; // it gives up a place that takes this, and a second a metre

typedef struct {
    const rp_thought *thought;
    const rp_level *level;
    const rp_navmesh *navmesh;
    const rp_walker *walker;
    rp_vec3 eye; // the target's
    uint32_t line_count;
} outlook;

static outlook outlook_of(const rp_thought *thought) {
    return (outlook){thought,
                     thought->world->surroundings.level,
                     &thought->thinkers->charts_of_pawns[thought->body->pawn]->navmesh,
                     &thought->pawn->walker,
                     rp_body_aim_origin(thought->game, thought->target->state),
                     0};
}

static bool is_seen(outlook *self, rp_vec3 feet, float height) {
    self->line_count++;
    return rp_sight_is_clear(self->level, (rp_vec3){feet.x, feet.y + height, feet.z}, self->eye);
}

// Its middle and its head.
static bool is_hidden(outlook *self, rp_vec3 feet) {
    return !is_seen(self, feet, self->walker->height - self->walker->radius / 2) &&
           !is_seen(self, feet, self->walker->height / 2);
}

static rp_vec3 direction_to_eye(const outlook *self, rp_vec3 feet) {
    return rp_vec3_normalize((rp_vec3){self->eye.x - feet.x, 0, self->eye.z - feet.z});
}

static rp_vec3 side_of(const outlook *self, rp_vec3 feet) {
    rp_vec3 forwards = direction_to_eye(self, feet);
    return (rp_vec3){forwards.z, 0, -forwards.x};
}

// A new place must hide its flanks too, so that the target's first step does not spoil it.
static bool is_well_hidden(outlook *self, rp_vec3 feet) {
    rp_vec3 side = side_of(self, feet);
    float middle = self->walker->height / 2;
    return is_hidden(self, feet) &&
           !is_seen(self, rp_vec3_along(feet, side, self->walker->radius), middle) &&
           !is_seen(self, rp_vec3_along(feet, side, -self->walker->radius), middle);
}

// It may stop a little short of where it steps to.
static bool has_shot_from(outlook *self, rp_vec3 feet, rp_vec3 outwards) {
    const rp_thought *thought = self->thought;
    rp_vec3 origin = rp_vec3_add(feet, rp_pawn_aim_offset(thought->pawn));
    self->line_count++;
    return rp_sight_is_clear(self->level, rp_vec3_along(origin, outwards, -arrival_metres),
                             rp_body_middle(thought->game, thought->target->state));
}

static bool find_peek(outlook *self, rp_navmesh_spot from, rp_vec3 *found) {
    rp_vec3 side = side_of(self, from.place);
    for (int step = 1; step <= PEEK_STEPS; step++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            rp_vec3 outwards = rp_vec3_scale(side, (float)sign);
            *found = rp_vec3_along(from.place, outwards, peek_step_metres * (float)step);
            if (rp_navmesh_walk_line(self->navmesh, from.room, from.place, *found).fraction == 1 &&
                has_shot_from(self, *found, outwards)) {
                return true;
            }
        }
    }
    return false;
}

typedef struct {
    uint32_t room;
    rp_navmesh_point entrance;
    float metres; // to walk there
} visit;

typedef struct {
    outlook view;
    const rp_mind_move *move;
    uint32_t taken_count;
    visit visits[MAX_ROOMS];
    uint32_t visit_count;
    float best_cost;
    rp_vec3 best;
} search;

static void list_taken(search *self) {
    const rp_thought *thought = self->view.thought;
    const rp_stage *stage = &thought->world->stage;
    for (uint32_t slot = 0; slot < stage->actor_count; slot++) {
        const rp_memory *other = &thought->thinkers->memories[slot];
        if (other->cover.phase == RP_COVER_NONE || !other->is_in_control ||
            stage->actors[slot].state == NULL) {
            continue;
        }
        float reach = rp_pawn_of(thought->game, stage->actors[slot].state)->walker.radius +
                      self->view.walker->radius + elbow_metres;
        if (rp_vec3_distance(other->cover.place, thought->body->motion.position) <
            self->move->distance + reach) {
            thought->thinkers->taken[self->taken_count++] = (rp_pill){other->cover.place, 0, reach};
        }
    }
}

static bool is_taken(const search *self, rp_vec3 place) {
    const rp_pill *taken = self->view.thought->thinkers->taken;
    for (uint32_t index = 0; index < self->taken_count; index++) {
        if (rp_vec3_distance(taken[index].base, place) < taken[index].radius) {
            return true;
        }
    }
    return false;
}

static float metres_between(const rp_navmesh *navmesh, rp_navmesh_point from, rp_navmesh_point to) {
    return rp_vec3_length((rp_vec3){to.on[0] - from.on[0], 0, to.on[1] - from.on[1]}) *
           navmesh->cell_size;
}

static float height_at(const rp_navmesh *navmesh, uint32_t room, rp_navmesh_point point) {
    rp_column column = rp_navmesh_column(navmesh, (uint32_t)point.on[0], (uint32_t)point.on[1]);
    float height = 0;
    for (uint32_t storey = 0; storey < column.count; storey++) {
        height = column.items[storey].room == room ? column.items[storey].height : height;
    }
    return height;
}

// The navmesh tells for next to nothing whether there is anything to hide behind.
static bool is_behind_something(const outlook *view, rp_navmesh_spot spot) {
    rp_vec3 ahead = rp_vec3_along(spot.place, direction_to_eye(view, spot.place),
                                  rp_max(shelter_metres, view->navmesh->cell_size));
    return rp_navmesh_walk_line(view->navmesh, spot.room, spot.place, ahead).fraction < 1;
}

// A place costs the walk to it, and again what that brings it nearer to the target.
static void try_place(search *self, const visit *here, rp_navmesh_point point) {
    outlook *view = &self->view;
    float metres = here->metres + metres_between(view->navmesh, here->entrance, point);
    if (metres > self->move->distance || metres >= self->best_cost ||
        view->line_count >= MAX_SIGHT_LINES) {
        return;
    }
    rp_navmesh_spot spot = {
        rp_navmesh_place(view->navmesh, point, height_at(view->navmesh, here->room, point)),
        here->room};
    float threat = rp_vec3_distance(spot.place, view->eye);
    float cost =
        metres +
        rp_max(rp_vec3_distance(view->thought->body->motion.position, view->eye) - threat, 0);
    rp_vec3 peek;
    if (cost < self->best_cost && threat >= least_threat_metres &&
        is_behind_something(view, spot) && !is_taken(self, spot.place) &&
        is_well_hidden(view, spot.place) &&
        (self->move->peek_seconds == 0 || find_peek(view, spot, &peek)) &&
        !rp_solids_obstruct(view->level, view->walker,
                            rp_vec3_add(spot.place, (rp_vec3){0, view->walker->step_height, 0}))) {
        self->best_cost = cost;
        self->best = spot.place;
    }
}

// Along the two sides of the room that face the target.
static void try_room(search *self, const visit *here) {
    const rp_navmesh *navmesh = self->view.navmesh;
    const rp_room *room = &navmesh->rooms.items[here->room];
    rp_navmesh_point eye = rp_navmesh_point_of(navmesh, self->view.eye);
    uint32_t stride = rp_max_u32((uint32_t)rp_round(spacing_metres / navmesh->cell_size), 1);
    for (int axis = 0; axis < 2; axis++) {
        int side = 1 - axis;
        bool is_beyond = eye.on[axis] > (float)room->to[axis];
        if (!is_beyond && eye.on[axis] >= (float)room->from[axis]) {
            continue;
        }
        rp_navmesh_point point;
        point.on[axis] = is_beyond ? (float)room->to[axis] - 0.5F : (float)room->from[axis] + 0.5F;
        for (uint32_t cell = room->from[side]; cell < room->to[side]; cell += stride) {
            point.on[side] = (float)cell + 0.5F;
            try_place(self, here, point);
        }
    }
}

static void pass_door(search *self, uint32_t settled_count, const rp_door *door) {
    const visit *here = &self->visits[settled_count - 1];
    visit next = {.room = door->room};
    next.entrance.on[door->axis] = door->line;
    next.entrance.on[1 - door->axis] =
        rp_clamp(here->entrance.on[1 - door->axis], door->from, door->to);
    next.metres = here->metres + metres_between(self->view.navmesh, here->entrance, next.entrance);
    uint32_t index = 0;
    while (index < self->visit_count && self->visits[index].room != door->room) {
        index++;
    }
    bool is_new = index == self->visit_count;
    if (is_new ? index < MAX_ROOMS && next.metres <= self->move->distance
               : index >= settled_count && next.metres < self->visits[index].metres) {
        self->visits[index] = next;
        self->visit_count += is_new;
    }
}

static void bring_nearest_forward(search *self, uint32_t first) {
    for (uint32_t index = first + 1; index < self->visit_count; index++) {
        if (self->visits[index].metres < self->visits[first].metres) {
            visit nearer = self->visits[index];
            self->visits[index] = self->visits[first];
            self->visits[first] = nearer;
        }
    }
}

static void spread(search *self) {
    for (uint32_t index = 0; index < self->visit_count; index++) {
        bring_nearest_forward(self, index);
        if (self->visits[index].metres >= self->best_cost) {
            return;
        }
        try_room(self, &self->visits[index]);
        const rp_room *room = &self->view.navmesh->rooms.items[self->visits[index].room];
        for (uint32_t door = 0; door < room->door_count; door++) {
            if (room->doors[door].room != RP_NO_ROOM) {
                pass_door(self, index + 1, &room->doors[door]);
            }
        }
    }
}

static void enter(const rp_thought *thought, rp_cover_phase phase, float seconds) {
    thought->memory->cover.phase = (uint8_t)phase;
    thought->memory->cover.due_tick = rp_thought_after(thought, seconds);
}

static bool find_cover(const rp_thought *thought, const rp_mind_move *move) {
    search self = {.view = outlook_of(thought), .move = move, .best_cost = FLT_MAX};
    rp_vec3 feet = thought->body->motion.position;
    uint32_t room = rp_navmesh_locate(self.view.navmesh, feet);
    if (room == RP_NO_ROOM) {
        return false;
    }
    list_taken(&self);
    self.visits[self.visit_count++] =
        (visit){room, rp_navmesh_point_of(self.view.navmesh, feet), 0};
    spread(&self);
    if (self.view.line_count > MAX_SIGHT_LINES / 4) {
        thought->thinkers->cover_searches_left = 0; // a tick has time for one long search
    }
    if (self.best_cost == FLT_MAX) {
        return false;
    }
    thought->memory->cover.place = self.best;
    enter(thought, RP_COVER_GOING, spare_seconds + self.best_cost);
    return true;
}

bool rp_cover_seek(rp_thought *thought, const rp_mind_move *move) {
    rp_cover *cover = &thought->memory->cover;
    if (cover->phase != RP_COVER_NONE) {
        return true;
    }
    if (thought->thinkers->charts_of_pawns[thought->body->pawn] == NULL ||
        thought->now < cover->due_tick) {
        return false;
    }
    if (thought->thinkers->cover_searches_left == 0) {
        rp_thinkers_startle(thought->thinkers, thought->memory);
        return false;
    }
    thought->thinkers->cover_searches_left--;
    cover->due_tick = rp_thought_after(thought, retry_seconds);
    return find_cover(thought, move);
}

bool rp_cover_check(rp_thought *thought) {
    rp_memory *memory = thought->memory;
    outlook view = outlook_of(thought);
    if (is_hidden(&view, memory->cover.place)) {
        return true;
    }
    memory->cover = (rp_cover){0};
    memory->legs = RP_LEGS_STILL;
    memory->detour_until = 0;
    return false;
}

static bool is_at(const rp_thought *thought, rp_vec3 place) {
    rp_vec3 offset = rp_vec3_subtract(place, thought->body->motion.position);
    return offset.x * offset.x + offset.z * offset.z <= arrival_metres * arrival_metres &&
           fabsf(offset.y) <= thought->pawn->walker.height;
}

bool rp_cover_hides(const rp_thought *thought) {
    const rp_cover *cover = &thought->memory->cover;
    return (cover->phase == RP_COVER_GOING || cover->phase == RP_COVER_HIDING) &&
           is_at(thought, cover->place);
}

static void step_out(const rp_thought *thought) {
    rp_cover *cover = &thought->memory->cover;
    outlook view = outlook_of(thought);
    rp_navmesh_spot spot = {cover->place, rp_navmesh_locate(view.navmesh, cover->place)};
    if (spot.room != RP_NO_ROOM && find_peek(&view, spot, &cover->peek_place)) {
        enter(thought, RP_COVER_STEPPING_OUT, spare_seconds + PEEK_STEPS * peek_step_metres);
    } else {
        *cover = (rp_cover){0};
    }
}

void rp_cover_advance(rp_thought *thought, bool wants_to_peek) {
    rp_memory *memory = thought->memory;
    rp_cover *cover = &memory->cover;
    bool is_due = thought->now >= cover->due_tick;
    bool is_out = rp_cover_is_peeking(cover);
    if (is_out && (is_due || !wants_to_peek)) {
        enter(thought, RP_COVER_GOING, spare_seconds + PEEK_STEPS * peek_step_metres);
    } else if (cover->phase == RP_COVER_STEPPING_OUT && is_at(thought, cover->peek_place)) {
        enter(thought, RP_COVER_PEEKING, memory->move->peek_seconds);
    } else if (cover->phase == RP_COVER_GOING && is_at(thought, cover->place)) {
        float share = 0.5F + rp_random_fraction(&memory->generator);
        enter(thought, RP_COVER_HIDING, share * memory->move->pause_seconds);
    } else if (cover->phase == RP_COVER_GOING && is_due) {
        *cover = (rp_cover){0};
    } else if (cover->phase == RP_COVER_HIDING && !is_at(thought, cover->place)) {
        enter(thought, RP_COVER_GOING, spare_seconds);
    } else if (cover->phase == RP_COVER_HIDING && is_due && wants_to_peek) {
        step_out(thought);
    }
}
