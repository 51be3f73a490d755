#include "limbs/film.h"

static void pose(film *self) {
    const guest *player = self->screen.player;
    assert_int_equal(rp_client_pose(player->client, &self->options, &self->stats), RP_OK);
    self->shown = shown_skeleton(player, self->actor);
    self->ragdoll = shown_ragdoll(player, self->actor);
}

void roll(film *self) {
    skeleton before = self->shown;
    next_frame(&self->screen);
    pose(self);
    self->speed = largest_step(&before, &self->shown) / (float)self->screen.seconds;
    uint32_t tip = bone_named(self->screen.table, "sword_tip");
    before.places[tip] = self->shown.places[tip];
    self->body_speed = largest_step(&before, &self->shown) / (float)self->screen.seconds;
}

film film_of(table *self, uint32_t guest_index, double rate) {
    film made = {.screen = screen_of(self, &self->guests[guest_index], rate),
                 .options = {.size = sizeof made.options, .full_rate_metres = INFINITY},
                 .actor = server_body(self, &self->guests[0])->id};
    pose(&made);
    return made;
}

void roll_for(film *self, double seconds) {
    for (long frame = 0; frame < lround(seconds / self->screen.seconds); frame++) {
        roll(self);
    }
}

void roll_until(film *self, rp_ragdoll_phase phase) {
    while (self->ragdoll.phase != phase) {
        assert_true(self->screen.frames * self->screen.seconds < 20);
        roll(self);
    }
}

rp_vec3 place_of(const film *self, const char *bone) {
    return self->shown.places[bone_named(self->screen.table, bone)];
}

bool is_limp(const film *self) {
    return self->ragdoll.phase != RP_RAGDOLL_NONE && self->ragdoll.phase != RP_RAGDOLL_GETTING_UP;
}

float clearance_of(const film *self) {
    const rp_level *level = self->screen.table->world->surroundings.level;
    float least = FLT_MAX;
    for (const char *const *bone = RP_WORDS("head", "left_hand", "right_hand", "left_foot",
                                            "right_foot", "left_shin", "right_shin");
         *bone != NULL; bone++) {
        rp_vec3 place = place_of(self, *bone);
        rp_vec3 above = {place.x, 10, place.z};
        float ground = 10 - 20 * rp_level_trace(level, above, rp_vec3_along(above, RP_UP, -20), 0);
        least = rp_min(least, place.y - ground);
    }
    return least;
}
