// What must be true of the server after every tick, and of a client once play has stopped.
#include "game/systems.h"
#include "pilots/possession.h"
#include "sim/parts.h"
#include "soak/soak.h"

static const float allowed_overlap_metres = 0.02F;

static void check_faults(const soak *self) {
    const table *game = self->table;
    for (uint32_t index = 0; index < game->notices.count; index++) {
        const rp_notice *notice = &game->notices.items[index];
        if (notice->kind == RP_NOTICE_FAULT) {
            soak_check(self, false, notice->text, __FILE__, __LINE__);
        }
    }
    SOAK_CHECK(self, game->world->stage.fault_count == 0);
}

// It tests the balls at both ends of what collides.
bool soak_is_in_level(const table *game, const rp_state *state) {
    rp_capsule capsule = rp_body_capsule(game->game, state);
    rp_vec3 low = {capsule.feet.x, capsule.feet.y + capsule.radius, capsule.feet.z};
    rp_vec3 high = {low.x, capsule.feet.y + capsule.height - capsule.radius, low.z};
    return rp_surroundings_trace(&game->world->surroundings, low, high,
                                 capsule.radius - allowed_overlap_metres) < 1;
}

static void check_ride(const soak *self, const rp_actor *body) {
    const rp_game *game = self->table->game;
    const rp_world *world = self->table->world;
    rp_ride ride = rp_ride_of(game, body->state);
    const rp_actor *vehicle = rp_stage_find(&world->stage, ride.vehicle);
    const rp_actor *rider = rp_stage_find(&world->stage, ride.rider);
    uint32_t pilot = world->pilots[rp_actor_slot(body->id)];
    SOAK_CHECK(self, (vehicle != NULL) == (rp_body_of(body->state)->is_stowed != 0));
    SOAK_CHECK(self, (rider != NULL) == (ride.rider != 0));
    if (vehicle != NULL) {
        SOAK_CHECK(self, rp_ride_of(game, vehicle->state).rider == body->id && pilot == 0);
    }
    if (rider != NULL) {
        SOAK_CHECK(self, rp_ride_of(game, rider->state).vehicle == body->id && pilot != 0);
    }
}

// One that appears or grows in a tight place is moved out by its next step.
static void check_place(soak *self, const rp_actor *body) {
    const table *game = self->table;
    uint32_t *ticks = &self->ticks_in_level[rp_actor_slot(body->id)];
    bool is_inside = !rp_body_of(body->state)->is_stowed && soak_is_in_level(game, body->state);
    *ticks = is_inside ? *ticks + 1 : 0;
    if (*ticks > 1) {
        rp_vec3 at = rp_body_of(body->state)->motion.position;
        print_error("%s at %g, %g, %g\n", rp_pawn_of(game->game, body->state)->name, (double)at.x,
                    (double)at.y, (double)at.z);
        soak_check(self, false, "a body stays in the level", __FILE__, __LINE__);
    }
}

static void check_body(soak *self, const rp_actor *body) {
    const table *game = self->table;
    uint32_t pilot = game->world->pilots[rp_actor_slot(body->id)];
    const rp_player *player = rp_player_of(game->session, body->id);
    SOAK_CHECK(self, rp_character_is_sound(body->state, game->game));
    SOAK_CHECK(self, pilot == (player != NULL ? player->entry.id : 0));
    check_place(self, body);
    check_ride(self, body);
}

void soak_check_world(soak *self) {
    const rp_session *session = self->table->session;
    const rp_world *world = self->table->world;
    check_faults(self);
    for (uint32_t slot = 0; slot < world->slot_count; slot++) {
        if (slot < world->stage.actor_count && world->stage.actors[slot].state != NULL) {
            check_body(self, &world->stage.actors[slot]);
        } else {
            SOAK_CHECK(self, world->pilots[slot] == 0);
        }
    }
    for (uint32_t index = 0; index < session->players.count; index++) {
        const rp_player *player = session->players.items[index];
        SOAK_CHECK(self, player->body == 0 || rp_player_of(session, player->body) == player);
        SOAK_CHECK(self, player->body == 0 || rp_stage_find(&world->stage, player->body) != NULL);
    }
}

static void compare_body(const soak *self, const rp_client *client, const rp_actor *truth) {
    const table *game = self->table;
    const rp_body *body = rp_body_of(truth->state);
    rp_actor_info shown;
    rp_control_info control;
    SOAK_CHECK(self, rp_client_actor(client, truth->id, &shown) == RP_OK);
    SOAK_CHECK(self, rp_client_control(client, truth->id, &control) == RP_OK);
    SOAK_CHECK(self, shown.player == game->world->pilots[rp_actor_slot(truth->id)]);
    SOAK_CHECK(self, shown.is_dead == (body->is_dead != 0));
    SOAK_CHECK(self, shown.is_stowed == (body->is_stowed != 0));
    SOAK_CHECK(self, control.rider == rp_ride_of(game->game, truth->state).rider);
    SOAK_CHECK(self, control.vehicle == rp_ride_of(game->game, truth->state).vehicle);
    SOAK_CHECK(self, control.held == 0);
    SOAK_CHECK(self, shown.max_health == 0 ||
                         fabsf(shown.health - server_attribute(game, truth, "Health")) < 0.5F);
    rp_vec3 place = {shown.position.x, shown.position.y, shown.position.z};
    SOAK_CHECK(self, rp_vec3_distance(place, body->motion.position) < 0.05F);
}

static bool is_in_view(const table *game, const rp_player *viewer, const rp_actor *body) {
    const rp_actor *own = rp_stage_find(&game->world->stage, viewer->body);
    return own != NULL && rp_vec3_distance(rp_body_of(own->state)->motion.position,
                                           rp_body_of(body->state)->motion.position) <
                              game->game->view_distance - 1;
}

// Bodies without a player still come back and fall, so only those of players are compared.
void soak_check_agreement(const soak *self, const soak_seat *seat) {
    const rp_client *client = seat->player->client;
    const rp_session *session = self->table->session;
    const rp_player *own = rp_player_find(session, rp_client_player(client));
    SOAK_CHECK(self, own != NULL && own->body == rp_client_body(client));
    rp_player_info roster[SOAK_SEATS];
    SOAK_CHECK(self, rp_client_players(client, roster, SOAK_SEATS) == session->players.count);
    for (uint32_t index = 0; index < session->players.count; index++) {
        const rp_player *player = rp_player_find(session, roster[index].id);
        SOAK_CHECK(self, player->entry.score == roster[index].score);
        SOAK_CHECK(self, player->entry.deaths == roster[index].deaths);
        const rp_actor *body = rp_stage_find(&session->world->stage, player->body);
        if (body != NULL && is_in_view(self->table, own, body)) {
            compare_body(self, client, body);
        }
    }
    for (uint32_t index = 0; index < seat->open.count; index++) {
        rp_open_kind kind = seat->open.items[index].kind;
        SOAK_CHECK(self, kind == RP_OPEN_ACTOR || kind == RP_OPEN_CUE);
    }
}
