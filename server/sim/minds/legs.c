// Turns a move into straight stretches. A body without a navmesh always goes straight: it climbs
// what is in its way, or the floor is endless.
#include "base/hash.h"
#include "character/movement_model.h"
#include "sim/minds/footing.h"
#include "sim/minds/ground.h"
#include "sim/minds/thought.h"

enum { ESCAPE_WAYS = 10, DODGING_WAYS = 8 };

static const float arrival = 0.15F;
static const float escape_metres = 8;
static const float sidestep_metres = 3;
static const float distance_slack = 0.2F; // of the distance to keep
static const float stuck_seconds = 1;
static const float stuck_metres = 0.25F;
static const float detour_seconds = 0.6F;
static const float hover_metres = 1;
static const float breach_metres = 3;     // of ground that is tried past where a stale navmesh ends
static const float caution_metres = 0.8F; // ahead of its body, in which it can stop
static const float safe_drop_metres = 2;
static const float dodging_seconds = 0.3F;
static const float least_creep = 0.3F; // of its pace, as it nears a place of cover

typedef struct {
    rp_thought *thought;
    rp_memory *memory;
    rp_chart *chart; // NULL if it has no navmesh, or is off it
    rp_navmesh_spot here;
    bool floats;
} planner;

static bool floats(const rp_thought *thought) {
    return rp_pawn_movement(thought->pawn) == RP_MOVES_FLOATING;
}

static planner planner_of(rp_thought *thought) {
    planner self = {thought,
                    thought->memory,
                    thought->thinkers->charts_of_pawns[thought->body->pawn],
                    {thought->body->motion.position, RP_NO_ROOM},
                    floats(thought)};
    if (self.chart != NULL) {
        self.here.room = rp_navmesh_locate(&self.chart->navmesh, self.here.place);
        self.chart = self.here.room != RP_NO_ROOM ? self.chart : NULL;
    }
    return self;
}

static rp_vec3 level_offset(rp_vec3 from, rp_vec3 to) {
    return (rp_vec3){to.x - from.x, 0, to.z - from.z};
}

static void head_for(const planner *self, rp_vec3 waypoint, rp_legs_mode mode) {
    rp_vec3 offset = rp_vec3_subtract(waypoint, self->here.place);
    offset.y = self->floats ? offset.y : 0;
    self->memory->waypoint = waypoint;
    self->memory->heading = rp_vec3_normalize(offset);
    self->memory->legs = (uint8_t)(rp_vec3_length(offset) > arrival ? mode : RP_LEGS_STILL);
}

// As far as it gets in a straight line, less a cell in which to stop.
static rp_vec3 reach_towards(const planner *self, rp_vec3 place) {
    const rp_level *level = self->thought->world->surroundings.level;
    if (self->chart != NULL) {
        const rp_navmesh *navmesh = &self->chart->navmesh;
        rp_navmesh_walk walk =
            rp_navmesh_walk_line(navmesh, self->here.room, self->here.place, place);
        float length = rp_vec3_distance(self->here.place, place);
        float spared =
            walk.fraction < 1 ? navmesh->cell_size / rp_max(length, navmesh->cell_size) : 0;
        return rp_vec3_blend(self->here.place, place, rp_max(walk.fraction - spared, 0));
    }
    if (level != NULL) {
        float margin = 2 * self->thought->pawn->walker.radius;
        place.x = rp_clamp(place.x, level->lowest.x + margin, level->highest.x - margin);
        place.z = rp_clamp(place.z, level->lowest.z + margin, level->highest.z - margin);
    }
    return place;
}

static bool can_fly_to(const planner *self, rp_vec3 goal) {
    const rp_walker *walker = &self->thought->pawn->walker;
    rp_vec3 middle = {0, walker->height / 2, 0};
    return rp_surroundings_trace(&self->thought->world->surroundings,
                                 rp_vec3_add(self->here.place, middle), rp_vec3_add(goal, middle),
                                 walker->radius / 2) == 1;
}

static rp_route_answer lead(const planner *self, rp_navmesh_spot goal, rp_vec3 *waypoint) {
    return goal.room != RP_NO_ROOM ? rp_routes_lead(self->chart->routes, self->here, goal, waypoint)
                                   : RP_ROUTE_NONE;
}

// While the goal's own field is being made, the last one still leads the right way. Rooms come and
// go, so it is the last goal's place that is kept.
static bool lead_to_old_goal(const planner *self, rp_vec3 goal, rp_vec3 *waypoint) {
    if (!self->memory->has_old_goal) {
        return false;
    }
    uint32_t room = rp_navmesh_locate(&self->chart->navmesh, self->memory->old_goal);
    return room != self->here.room &&
           lead(self, (rp_navmesh_spot){goal, room}, waypoint) == RP_ROUTE_FOUND;
}

static bool follow_field(const planner *self, rp_navmesh_spot goal) {
    rp_memory *memory = self->memory;
    rp_vec3 waypoint;
    rp_route_answer answer = lead(self, goal, &waypoint);
    if (answer == RP_ROUTE_NONE && self->chart->upkeep != NULL) {
        rp_chart_want_near(self->chart, goal.place);
        rp_chart_want_more(self->chart, self->here.place);
    }
    if (answer == RP_ROUTE_FOUND) {
        memory->has_old_goal = true;
        memory->old_goal = goal.place;
    } else if (!lead_to_old_goal(self, goal.place, &waypoint)) {
        return answer == RP_ROUTE_PENDING && memory->has_old_goal &&
               memory->legs == RP_LEGS_TO_CORNER;
    }
    if (self->chart->upkeep != NULL) {
        // What looks like the end of a wall may only be where the survey has stopped.
        rp_chart_want_near(self->chart, waypoint);
    }
    waypoint.y += self->floats ? hover_metres : 0;
    head_for(self, waypoint, RP_LEGS_TO_CORNER);
    return true;
}

static bool has_ground_at(const planner *self, rp_vec3 place) {
    const rp_level *level = self->thought->world->surroundings.level;
    rp_vec3 head = {place.x, self->here.place.y + self->thought->pawn->walker.height, place.z};
    return rp_level_trace(level, head, (rp_vec3){place.x, level->kill_height, place.z}, 0) < 1;
}

// With no way there, a floater rises, and a walker gets as near as it can: off a ledge too, but
// not into the void.
static void blunder_towards(const planner *self, rp_vec3 goal) {
    rp_vec3 offset = level_offset(self->here.place, goal);
    float stride = rp_min(rp_vec3_length(offset), self->thought->pawn->walker.radius + 1);
    rp_vec3 ahead = rp_vec3_along(self->here.place, rp_vec3_normalize(offset), stride);
    if (self->floats) {
        ahead.y += sidestep_metres;
    } else if (!has_ground_at(self, ahead)) {
        ahead = self->here.place;
    }
    head_for(self, ahead, RP_LEGS_TO_CORNER);
}

// Beside a room of large cells, the lines that are clear from inside it may not be.
static bool step_onto_navmesh(const planner *self, const rp_navmesh *navmesh, rp_vec3 goal) {
    if (!rp_navmesh_is_coarse(navmesh) ||
        rp_vec3_distance(self->here.place, goal) < 2 * navmesh->cell_size) {
        return false;
    }
    rp_navmesh_point point = rp_navmesh_point_of(navmesh, self->here.place);
    rp_vec3 inside = rp_navmesh_place(
        navmesh, rp_room_clamp(&navmesh->rooms.items[self->here.room], point), self->here.place.y);
    if (rp_vec3_distance(inside, self->here.place) < 0.4F * navmesh->cell_size + arrival) {
        return false;
    }
    head_for(self, inside, RP_LEGS_TO_CORNER);
    return true;
}

static bool is_stale_near(const rp_chart *chart, rp_vec3 place) {
    return chart != NULL && chart->upkeep != NULL &&
           rp_chart_is_stale_near(chart, place, chart->navmesh.walker.radius + caution_metres);
}

static bool is_clear_at(const planner *self, rp_vec3 goal, float height) {
    rp_vec3 lift = {0, height, 0};
    return rp_level_trace(self->thought->world->surroundings.level,
                          rp_vec3_add(self->here.place, lift), rp_vec3_add(goal, lift),
                          0.95F * self->thought->pawn->walker.radius) == 1;
}

// Where a stale navmesh ends the straight line, the level itself is asked.
static bool is_breached(const planner *self, rp_vec3 goal, float fraction) {
    rp_thinkers *thinkers = self->thought->thinkers;
    rp_vec3 stop = rp_vec3_blend(self->here.place, goal, fraction);
    if (fraction == 1 || thinkers->probes_left == 0 || !is_stale_near(self->chart, stop)) {
        return false;
    }
    thinkers->probes_left--;
    const rp_walker *walker = &self->thought->pawn->walker;
    rp_vec3 beyond = rp_vec3_blend(
        stop, goal, breach_metres / rp_max(rp_vec3_distance(stop, goal), breach_metres));
    return is_clear_at(self, goal, rp_knee_height(walker)) &&
           is_clear_at(self, goal, walker->height - walker->radius) &&
           rp_ground_leads(&self->chart->navmesh, stop, &beyond);
}

// True, with nothing planned, if it can go straight there.
static bool is_straight_or_routed(const planner *self, rp_vec3 goal) {
    bool has_navmesh = self->thought->thinkers->charts_of_pawns[self->thought->body->pawn] != NULL;
    if (!has_navmesh || (self->floats && can_fly_to(self, goal))) {
        return true;
    }
    if (self->chart != NULL) {
        const rp_navmesh *navmesh = &self->chart->navmesh;
        if (step_onto_navmesh(self, navmesh, goal)) {
            return false;
        }
        rp_navmesh_spot spot = {goal, rp_navmesh_locate(navmesh, goal)};
        rp_navmesh_walk walk =
            rp_navmesh_walk_line(navmesh, self->here.room, self->here.place, goal);
        if (walk.room == spot.room || is_breached(self, goal, walk.fraction)) {
            self->memory->has_old_goal = false;
            return true;
        }
        if (follow_field(self, spot)) {
            return false;
        }
    }
    blunder_towards(self, goal);
    return false;
}

static void travel(const planner *self, rp_vec3 goal) {
    if (is_straight_or_routed(self, goal)) {
        head_for(self, goal, RP_LEGS_TO_END);
    }
}

static rp_vec3 turned(rp_vec3 direction, float angle) {
    float sine = rp_sin(angle);
    float cosine = rp_cos(angle);
    return (rp_vec3){direction.x * cosine + direction.z * sine, direction.y,
                     direction.z * cosine - direction.x * sine};
}

// Each of a swarm keeps to its own side of the straight line, so they arrive from all round.
static bool scatter(const planner *self, const rp_mind_move *move) {
    rp_vec3 offset = rp_vec3_subtract(self->memory->target_place, self->here.place);
    if (move->scatter == 0 || rp_vec3_length(offset) < move->distance + sidestep_metres) {
        return false;
    }
    offset = turned(rp_vec3_normalize(offset), move->scatter * self->memory->leaning);
    rp_vec3 end = reach_towards(self, rp_vec3_along(self->here.place, offset, sidestep_metres));
    head_for(self, end, RP_LEGS_TO_CORNER);
    return rp_vec3_distance(end, self->here.place) > sidestep_metres / 2;
}

static void chase(const planner *self, const rp_mind_move *move) {
    rp_memory *memory = self->memory;
    bool has_arrived = memory->is_in_sight && rp_senses_distance(self->thought) <= move->distance;
    if (has_arrived) {
        memory->legs = RP_LEGS_AT_TARGET;
    } else if (is_straight_or_routed(self, memory->target_place) && !scatter(self, move)) {
        head_for(self, memory->target_place, RP_LEGS_TO_END);
        memory->legs = memory->is_in_sight ? RP_LEGS_AT_TARGET : memory->legs;
    }
}

// It takes the stretch that ends furthest from the threat, and is loath to pass it.
static void escape(const planner *self, float metres) {
    rp_vec3 threat = self->memory->target_place;
    rp_vec3 away = rp_vec3_normalize(level_offset(threat, self->here.place));
    away = rp_vec3_dot(away, away) > 0 ? away : (rp_vec3){0, 0, 1};
    float side = self->memory->leaning < 0 ? -2 * RP_PI : 2 * RP_PI;
    rp_vec3 best = self->here.place;
    float best_score = 0;
    for (uint32_t way = 0; way < ESCAPE_WAYS; way++) {
        rp_vec3 direction = turned(away, side * (float)way / ESCAPE_WAYS);
        rp_vec3 end = reach_towards(self, rp_vec3_along(self->here.place, direction, metres));
        float length = rp_vec3_distance(end, self->here.place);
        float score = rp_vec3_distance(end, threat) + length * rp_vec3_dot(direction, away) / 4;
        if (score > best_score) {
            best = end;
            best_score = score;
        }
        if (way == 0 && length > 0.99F * metres) {
            break;
        }
    }
    head_for(self, best, RP_LEGS_TO_CORNER);
}

// To the side that it leans to. False if that is blocked, and it now leans to the other.
static bool sidestep(const planner *self, rp_vec3 forwards) {
    float side = self->memory->leaning < 0 ? -1 : 1;
    rp_vec3 direction = rp_vec3_normalize((rp_vec3){side * forwards.z, 0, -side * forwards.x});
    rp_vec3 end = reach_towards(self, rp_vec3_along(self->here.place, direction, sidestep_metres));
    bool is_open = rp_vec3_distance(end, self->here.place) >= sidestep_metres / 3;
    self->memory->leaning = is_open ? self->memory->leaning : -self->memory->leaning;
    head_for(self, end, RP_LEGS_TO_END);
    return is_open;
}

static void keep_distance(const planner *self, const rp_mind_move *move) {
    float distance = rp_senses_distance(self->thought);
    if (!self->memory->is_in_sight || distance > move->distance * (1 + distance_slack)) {
        travel(self, self->memory->target_place);
    } else if (distance < move->distance * (1 - distance_slack)) {
        escape(self, rp_clamp(move->distance - distance, 1, escape_metres));
    } else if (move->strafe > 0) {
        self->memory->pace = move->strafe;
        sidestep(self, level_offset(self->here.place, self->memory->target_place));
    } else {
        self->memory->legs = RP_LEGS_STILL;
    }
}

static void wander(const planner *self, const rp_mind_move *move) {
    rp_memory *memory = self->memory;
    if (rp_vec3_length(level_offset(self->here.place, memory->home)) > move->distance + 1) {
        travel(self, memory->home);
    } else if (memory->legs == RP_LEGS_TO_CORNER) {
        memory->legs = RP_LEGS_STILL;
    } else if (memory->legs == RP_LEGS_STILL && self->thought->now >= memory->lingers_until) {
        rp_vec3 place = rp_draw_near(&memory->generator, memory->home, move->distance);
        head_for(self, reach_towards(self, place), RP_LEGS_TO_END);
    }
}

static void follow(const planner *self, const rp_mind_move *move) {
    const rp_actor *summoner =
        rp_stage_find(&self->thought->world->stage, rp_thought_origin(self->thought)->summoner);
    rp_vec3 place =
        summoner != NULL ? rp_body_of(summoner->state)->motion.position : self->here.place;
    if (rp_vec3_distance(place, self->here.place) > move->distance) {
        travel(self, place);
    } else {
        self->memory->legs = RP_LEGS_STILL;
    }
}

static void take_cover(const planner *self, const rp_mind_move *move) {
    (void)move;
    const rp_cover *cover = &self->memory->cover;
    if (cover->phase == RP_COVER_GOING) {
        travel(self, cover->place);
    } else if (cover->phase == RP_COVER_STEPPING_OUT) {
        travel(self, cover->peek_place);
    } else if (self->memory->legs != RP_LEGS_TO_END || cover->phase == RP_COVER_NONE) {
        self->memory->legs = RP_LEGS_STILL;
    }
}

void rp_legs_plan(rp_thought *thought) {
    static void (*const plans[])(const planner *self, const rp_mind_move *move) = {
        [RP_MIND_WANDER] = wander,
        [RP_MIND_CHASE] = chase,
        [RP_MIND_KEEP_DISTANCE] = keep_distance,
        [RP_MIND_FOLLOW] = follow,
        [RP_MIND_TAKE_COVER] = take_cover};
    const rp_mind_move *move = thought->memory->move;
    if (move == NULL || move->kind == RP_MIND_STAND ||
        thought->now < thought->memory->detour_until) {
        return;
    }
    planner self = planner_of(thought);
    self.memory->pace = move->pace;
    if (move->kind == RP_MIND_FLEE) {
        escape(&self, escape_metres);
    } else {
        plans[move->kind](&self, move);
    }
}

void rp_legs_check_progress(rp_thought *thought) {
    rp_memory *memory = thought->memory;
    rp_vec3 feet = thought->body->motion.position;
    if (rp_vec3_distance(feet, memory->progress_place) > stuck_metres * memory->pace) {
        memory->progress_place = feet;
        memory->progress_tick = thought->now;
    }
    if (thought->now - memory->progress_tick >
        rp_ticks_of(stuck_seconds, thought->world->stage.tick_rate)) {
        planner self = planner_of(thought);
        memory->leaning = 2 * rp_random_fraction(&memory->generator) - 1;
        rp_vec3 blocked = memory->heading;
        if (!sidestep(&self, blocked)) {
            sidestep(&self, blocked);
        }
        memory->detour_until = rp_thought_after(thought, detour_seconds);
        memory->progress_tick = thought->now;
    }
}

static float depth_in_danger(const rp_thought *thought, rp_vec3 feet, rp_vec3 direction) {
    return rp_hazards_depth(&thought->thinkers->hazards, &thought->pawn->walker, feet, direction);
}

// It takes the shortest way out that is open, or else the one that leaves it the least to go.
void rp_legs_dodge(rp_thought *thought) {
    rp_memory *memory = thought->memory;
    rp_vec3 feet = thought->body->motion.position;
    bool is_dodging = thought->now < memory->dodges_until && memory->legs == RP_LEGS_TO_END;
    if (is_dodging || depth_in_danger(thought, feet, (rp_vec3){1, 0, 0}) == 0) {
        return;
    }
    planner self = planner_of(thought);
    rp_vec3 best = feet;
    float least_cost = FLT_MAX;
    for (uint32_t way = 0; way < DODGING_WAYS; way++) {
        rp_vec3 direction = rp_vec3_facing(2 * RP_PI * (float)way / DODGING_WAYS, 0);
        float metres = depth_in_danger(thought, feet, direction) + caution_metres;
        rp_vec3 end = reach_towards(&self, rp_vec3_along(feet, direction, metres));
        float left = depth_in_danger(thought, end, direction);
        float cost = left > 0 ? escape_metres + metres + left : metres;
        if (cost < least_cost && rp_vec3_distance(end, feet) > arrival) {
            least_cost = cost;
            best = end;
        }
    }
    head_for(&self, best, RP_LEGS_TO_END);
    memory->pace = 1;
    memory->dodges_until = rp_thought_after(thought, dodging_seconds);
    memory->detour_until = memory->dodges_until;
}

static void arrive(rp_thought *thought) {
    rp_memory *memory = thought->memory;
    bool is_corner = memory->legs == RP_LEGS_TO_CORNER;
    memory->legs = RP_LEGS_STILL;
    if (is_corner) {
        rp_legs_plan(thought);
    } else if (memory->move != NULL && memory->move->kind == RP_MIND_WANDER) {
        float share = 0.5F + rp_random_fraction(&memory->generator);
        memory->lingers_until = rp_thought_after(thought, share * memory->move->pause_seconds);
    }
}

// Only a floater, or a climber that sees its goal, makes use of a way up or down.
static rp_vec3 offset_ahead(const rp_thought *thought) {
    const rp_memory *memory = thought->memory;
    rp_vec3 feet = thought->body->motion.position;
    if (memory->legs != RP_LEGS_AT_TARGET) {
        return floats(thought) ? rp_vec3_subtract(memory->waypoint, feet)
                               : level_offset(feet, memory->waypoint);
    }
    rp_vec3 goal = rp_body_of(thought->target->state)->motion.position;
    if (rp_senses_distance(thought) <= memory->move->distance) {
        return (rp_vec3){0};
    }
    bool has_heights = floats(thought) || rp_pawn_movement(thought->pawn) == RP_MOVES_CLIMBING;
    return has_heights ? rp_vec3_subtract(goal, feet) : level_offset(feet, goal);
}

// A stale navmesh may still have a floor that has fallen.
static bool is_unsafe_ahead(const rp_thought *thought, rp_vec3 offset, float length) {
    const rp_walker *walker = &thought->pawn->walker;
    rp_vec3 feet = thought->body->motion.position;
    rp_vec3 ahead =
        rp_vec3_along(feet, offset, rp_min((walker->radius + caution_metres) / length, 1));
    const rp_vec3 any_way = {1, 0, 0};
    if (thought->mind->dodges_debris && thought->now >= thought->memory->dodges_until &&
        depth_in_danger(thought, ahead, any_way) > 0) {
        return true;
    }
    return is_stale_near(thought->thinkers->charts_of_pawns[thought->body->pawn], ahead) &&
           !floats(thought) &&
           rp_level_trace(thought->world->surroundings.level,
                          (rp_vec3){ahead.x, feet.y + walker->height, ahead.z},
                          (rp_vec3){ahead.x, feet.y - safe_drop_metres, ahead.z}, 0) == 1;
}

rp_vec3 rp_legs_way(rp_thought *thought) {
    rp_memory *memory = thought->memory;
    bool has_waypoint = memory->legs == RP_LEGS_TO_END || memory->legs == RP_LEGS_TO_CORNER;
    if (has_waypoint && rp_vec3_dot(offset_ahead(thought), memory->heading) < arrival) {
        arrive(thought);
    }
    bool is_dodging = thought->now < memory->dodges_until;
    bool stands = memory->legs == RP_LEGS_STILL ||
                  (memory->action != NULL && memory->action->stands && !is_dodging);
    rp_vec3 offset = stands ? (rp_vec3){0} : offset_ahead(thought);
    float length = rp_vec3_length(offset);
    if (length == 0 || (thought->world->ruin != NULL && is_unsafe_ahead(thought, offset, length))) {
        memory->progress_tick = thought->now;
        return (rp_vec3){0};
    }
    bool creeps =
        memory->cover.phase != RP_COVER_NONE && memory->legs == RP_LEGS_TO_END && !is_dodging;
    float share = creeps ? rp_clamp(length / caution_metres, least_creep, 1) : 1;
    return rp_vec3_scale(offset, share * memory->pace / length);
}
