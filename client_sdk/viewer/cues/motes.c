#include "cues/motes.h"

// What each of a mote's random numbers is for.
enum { LIFE, SPEED, TILT, BEARING, REACH, HEIGHT, AROUND, SIZE, TURN, SPIN };

static const float least_drag = 0.01F;

void rp_motes_sweep(rp_motes *motes, double now_seconds) {
    size_t kept = 0;
    for (const rp_mote *mote = motes->motes; mote < motes->motes + motes->count; mote++) {
        if (mote->emitter->serial == mote->serial &&
            now_seconds - mote->birth_seconds < (double)mote->life_seconds) {
            motes->motes[kept++] = *mote;
        }
    }
    motes->count = kept;
}

static vec3s outward_of(const rp_element *element, uint32_t seed) {
    float pitch = element->from == RP_FROM_BALL || element->from == RP_FROM_LINE
                      ? asinf(2 * rp_chance(seed, HEIGHT) - 1)
                      : 0;
    return rp_heading(2 * GLM_PIf * rp_chance(seed, AROUND), pitch);
}

static vec3s offset_of(const rp_live_element *emitter, uint32_t seed, vec3s outward) {
    const rp_element *element = emitter->element;
    float chance = rp_chance(seed, REACH);
    vec3s rim = glms_vec3_scale(outward, element->radius * emitter->scale);
    switch (element->from) {
    case RP_FROM_BALL:
        return glms_vec3_scale(rim, cbrtf(chance));
    case RP_FROM_DISC:
        return glms_vec3_scale(rim, sqrtf(chance));
    case RP_FROM_LINE:
        return rp_moved(rim, glms_vec3_sub(emitter->incident.start, emitter->incident.place),
                        chance);
    default:
        return rim;
    }
}

static vec3s axis_of(const rp_live_element *emitter, vec3s outward) {
    const rp_element *element = emitter->element;
    const rp_incident *incident = &emitter->incident;
    if (element->course == RP_HEAD_UP || element->course == RP_HEAD_OUT) {
        return element->course == RP_HEAD_UP ? rp_xyz(0, 1, 0) : outward;
    }
    vec3s along = incident->direction;
    if (incident->has_normal && element->at != RP_AT_START) {
        return along;
    }
    if (incident->has_normal && !glms_vec3_eqv(incident->place, incident->start)) {
        along = glms_vec3_normalize(glms_vec3_sub(incident->place, incident->start));
    }
    return element->course == RP_HEAD_BACK ? glms_vec3_negate(along) : along;
}

// Evenly over a cone.
static vec3s scattered(vec3s axis, float spread, uint32_t seed) {
    float cosine = glm_lerp(1, cosf(spread), rp_chance(seed, TILT));
    vec3s side = glms_vec3_rotate(rp_square_to(axis), 2 * GLM_PIf * rp_chance(seed, BEARING), axis);
    return rp_moved(glms_vec3_scale(axis, cosine), side, sqrtf(fmaxf(1 - cosine * cosine, 0)));
}

static void give_birth(rp_motes *motes, const rp_live_element *emitter, uint32_t number,
                       double seconds) {
    const rp_element *element = emitter->element;
    uint32_t seed = emitter->seed + number * 7919;
    float life = rp_chance_in(element->life_seconds, seed, LIFE);
    if (emitter->now.seconds - seconds >= (double)life) {
        return;
    }
    vec3s outward = outward_of(element, seed);
    float speed = rp_chance_in(element->speed, seed, SPEED) * emitter->scale;
    motes->motes[motes->count++] =
        (rp_mote){.emitter = emitter,
                  .serial = emitter->serial,
                  .seed = seed,
                  .birth_seconds = seconds,
                  .life_seconds = life,
                  .origin = rp_live_fix_at(emitter, seconds).points[0],
                  .offset = offset_of(emitter, seed, outward),
                  .velocity = glms_vec3_scale(
                      scattered(axis_of(emitter, outward), element->spread, seed), speed)};
}

void rp_motes_emit(rp_motes *motes, rp_live_element *emitter) {
    const rp_element *element = emitter->element;
    double rate = (double)element->rate;
    double age = fmin(emitter->now.seconds, emitter->end_seconds) - emitter->start_seconds;
    if (age < 0) {
        return;
    }
    uint32_t due = element->count + (uint32_t)fmin(age * rate, INT32_MAX);

    // After a long stall, those that have come and gone are skipped.
    uint32_t most_alive =
        element->count + (uint32_t)(element->rate * element->life_seconds.most) + 1;
    uint32_t number = due - emitter->made > most_alive ? due - most_alive : emitter->made;
    for (; number < due && emitter->is_located && motes->count < RP_MOST_MOTES; number++) {
        double delay = number < element->count ? 0 : (number - element->count + 1) / rate;
        give_birth(motes, emitter, number, emitter->start_seconds + delay);
    }
    emitter->made = due;
}

// The solution of v' = gravity - drag v.
static void fly(const rp_mote *mote, float age, vec3s *offset, vec3s *velocity) {
    const rp_element *element = mote->emitter->element;
    float drag = element->drag;
    float coasted = drag < least_drag ? age : -expm1f(-drag * age) / drag;
    float fallen = drag < least_drag ? age * age / 2 : (age - coasted) / drag;
    *offset =
        rp_raised(rp_moved(mote->offset, mote->velocity, coasted), -element->gravity * fallen);
    *velocity =
        rp_raised(glms_vec3_scale(mote->velocity, 1 - drag * coasted), -element->gravity * coasted);
    if (element->orbit != 0) {
        vec3s up = rp_xyz(0, 1, 0);
        *offset = glms_vec3_rotate(*offset, element->orbit * age, up);
        *velocity = rp_moved(glms_vec3_rotate(*velocity, element->orbit * age, up),
                             glms_vec3_cross(up, *offset), element->orbit);
    }
}

void rp_motes_paint(const rp_motes *motes, const rp_brush *with, double now_seconds) {
    for (const rp_mote *mote = motes->motes; mote < motes->motes + motes->count; mote++) {
        const rp_live_element *emitter = mote->emitter;
        const rp_element *element = emitter->element;
        float age = (float)(now_seconds - mote->birth_seconds);
        float spin = element->spin * (2 * rp_chance(mote->seed, SPIN) - 1);
        rp_billboard board = {.progress = age / mote->life_seconds,
                              .size = 1 - element->variety * rp_chance(mote->seed, SIZE),
                              .opacity = 1,
                              .turn = 2 * GLM_PIf * rp_chance(mote->seed, TURN) + spin * age};
        vec3s offset;
        fly(mote, age, &offset, &board.velocity);
        board.place =
            glms_vec3_add(element->is_carried ? emitter->now.points[0] : mote->origin, offset);
        rp_paint_billboard(with, emitter, board);
    }
}
