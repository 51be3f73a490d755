// The first guest's body, frame by frame, as one of the guests is shown it.
#ifndef RP_TESTS_LIMBS_FILM_H
#define RP_TESTS_LIMBS_FILM_H

#include "limbs/yard.h"

enum { OWNER, ONLOOKER };

typedef struct {
    screen screen;
    rp_posing_options options;
    rp_posing_stats stats;
    rp_actor_id actor;
    skeleton shown;
    rp_ragdoll_info ragdoll;
    float speed;      // of the fastest bone, since the frame before
    float body_speed; // the same without the sword's tip, which swings on a long lever
} film;

void roll(film *self);
film film_of(table *self, uint32_t guest_index, double rate);
void roll_for(film *self, double seconds);
void roll_until(film *self, rp_ragdoll_phase phase);
rp_vec3 place_of(const film *self, const char *bone);
bool is_limp(const film *self);

// The least height over the level of the joints at the ends of the body.
float clearance_of(const film *self);

#endif
