// What a limp body does by itself: its joints resist, and with strength it follows its clip, holds
// its wound, and puts out its hands as it falls.
#include "ragdoll/limbs_parts.h"

// Springs are given by how fast they would swing their load, in radians a second.
static const float full_muscle = 32;
static const float slack_muscle = 2.5F;
static const float hand_spring = 28;

// The rate at which a joint loses speed, for each second: when slack, and for each of `muscle`.
static const float slack_damping = 5;
static const float muscle_damping = 1.2F;

// Reflexes outlast the legs: they are whole down to this strength.
static const float reflex_strength = 0.2F;

// The height of the hips' way up, as they tip from stooping to falling.
static const float upright = 0.87F;
static const float toppling = 0.7F;

static uint16_t part_carrying(const rp_limp_body *limp, const rp_rig *rig, uint16_t bone) {
    for (; bone != RP_NO_BONE; bone = rig->model->skeleton.bones[bone].parent) {
        for (uint32_t index = 0; index < limp->part_count; index++) {
            if (limp->model->bodies[index].bone == bone) {
                return (uint16_t)index;
            }
        }
    }
    return RP_NONE;
}

static bool is_branching(const rp_limp_body *limp, uint32_t part) {
    uint32_t children = 0;
    for (uint32_t index = 1; index < limp->part_count; index++) {
        children += limp->parts[index].parent == part;
    }
    return part == 0 || children > 1;
}

// The wrist is what is pulled: where a hand's own part begins, or else where the forearm ends.
static rp_limp_hand hand_of(const rp_limp_body *limp, const rp_rig *rig, const char *role) {
    uint16_t bone = rp_rig_role(rig, role);
    uint16_t part = part_carrying(limp, rig, bone);
    if (part == RP_NONE || is_branching(limp, part)) {
        return (rp_limp_hand){.part = RP_NONE};
    }
    const rp_limp_part *own = &limp->parts[part];
    rp_limp_hand hand = {.part = part,
                         .palm = limp->model->bodies[part].bone == bone ? own->from : own->to};
    for (; !is_branching(limp, part); part = limp->parts[part].parent) {
        hand.shoulder = part;
        hand.arm_mass += 1 / limp->parts[part].rigid.give;
    }
    hand.arm_length =
        rp_vec3_distance(rp_part_point(own, hand.palm), limp->model->bodies[hand.shoulder].from);
    return hand;
}

void rp_limp_find_hands(rp_limp_body *limp, const rp_rig *rig) {
    limp->hands[0] = hand_of(limp, rig, "left_hand");
    limp->hands[1] = hand_of(limp, rig, "right_hand");
}

static bool is_in_arm(const rp_limp_body *limp, const rp_limp_hand *hand, uint32_t part) {
    while (part != RP_NONE && part != hand->shoulder) {
        part = limp->parts[part].parent;
    }
    return part != RP_NONE;
}

// The one on the wound's side, or the left; but no hand can hold its own arm. NULL if none does.
static const rp_limp_hand *clutching_hand(const rp_limp_body *limp, uint16_t wound) {
    if (wound >= limp->part_count) {
        return NULL;
    }
    const rp_ragdoll_body *bodies = limp->model->bodies;
    bool is_on_right = bodies[wound].to.x < bodies[0].from.x - bodies[wound].radius / 2;
    for (uint32_t turn = 0; turn < RP_LIMP_HANDS; turn++) {
        const rp_limp_hand *hand = &limp->hands[(turn + is_on_right) % RP_LIMP_HANDS];
        if (hand->part != RP_NONE && !is_in_arm(limp, hand, wound)) {
            return hand;
        }
    }
    return NULL;
}

// The hips' way up as it will soon be, since arms take time.
static rp_vec3 foreseen_up(const rp_limp_body *limp) {
    const float foresight_seconds = 0.15F;
    rp_solver_body hips = limp->parts[0].rigid;
    rp_solver_body_turn(&hips, rp_vec3_scale(limp->parts[0].spin, foresight_seconds));
    return rp_quat_rotate(hips.rotation, RP_UP);
}

// How far a hand is given to each reflex.
typedef struct {
    float clutch;
    float reach;
} reflexes;

static reflexes reflexes_of(const rp_limp_body *limp, const rp_limp_drive *drive,
                            const rp_limp_hand *hand) {
    if (hand->part == RP_NONE || !drive->has_reflexes || drive->strength <= 0) {
        return (reflexes){0};
    }
    float whole = rp_ease_between(drive->strength, 0, reflex_strength) * limp->alertness;
    float falling = rp_ease_between(foreseen_up(limp).y, upright, toppling);
    bool is_clutching = hand == clutching_hand(limp, drive->wound);
    return (reflexes){is_clutching ? whole * (1 - falling) : 0, whole * falling};
}

void rp_limp_set_goals(rp_limp_body *limp, const rp_limp_drive *drive) {
    rp_quat rotations[RP_MAX_RAGDOLL_BODIES];
    for (uint32_t index = 0; index < limp->part_count; index++) {
        rp_limp_part *part = &limp->parts[index];
        const rp_ragdoll_body *body = &limp->model->bodies[index];
        part->effort = drive->strength;
        if (drive->strength > 0) {
            rotations[index] = rp_ragdoll_body_rotation(body, &drive->goal[body->bone]);
        }
        if (drive->strength > 0 && index > 0) {
            part->goal =
                rp_quat_multiply(rp_quat_inverse(rotations[part->parent]), rotations[index]);
        }
    }
    for (const rp_limp_hand *hand = limp->hands; hand < limp->hands + RP_LIMP_HANDS; hand++) {
        const float most_given_up = 0.9F;
        reflexes busy = reflexes_of(limp, drive, hand);
        float share = busy.clutch + busy.reach;
        for (uint32_t index = 1; share > 0 && index < limp->part_count; index++) {
            if (is_in_arm(limp, hand, index)) {
                limp->parts[index].effort *= 1 - most_given_up * share;
            }
        }
    }
}

void rp_limp_damp_joints(rp_limp_body *limp, float seconds) {
    for (uint32_t index = 1; index < limp->part_count; index++) {
        rp_limp_part *part = &limp->parts[index];
        rp_limp_part *parent = &limp->parts[part->parent];
        float rate = slack_damping + muscle_damping * full_muscle * part->effort;
        float give = part->rigid.turn_give + parent->rigid.turn_give;
        rp_vec3 brake = rp_vec3_scale(rp_vec3_subtract(part->spin, parent->spin),
                                      1 / (give + 1 / (rate * part->load * seconds)));
        part->spin = rp_vec3_along(part->spin, brake, -part->rigid.turn_give);
        parent->spin = rp_vec3_along(parent->spin, brake, parent->rigid.turn_give);
    }
}

static float softness_of(float spring, float load, float seconds) {
    return 1 / (spring * spring * load * seconds * seconds);
}

static void turn_towards(rp_limp_body *limp, rp_limp_part *part, rp_quat goal, float spring,
                         float seconds) {
    rp_solver_body *parent = &limp->parts[part->parent].rigid;
    rp_quat wanted = rp_quat_multiply(parent->rotation, goal);
    rp_vec3 turn = rp_small_turn(rp_quat_multiply(wanted, rp_quat_inverse(part->rigid.rotation)));
    rp_turn_between(parent, &part->rigid, turn, softness_of(spring, part->load, seconds));
}

// The other part bears the pull. A far target pulls no harder than a near one.
static void pull_hand(rp_limp_body *limp, const rp_limp_hand *hand, rp_limp_part *bearer,
                      rp_vec3 target, float share, float seconds) {
    const float unnoticed = 1e-3F;
    if (share < unnoticed) {
        return;
    }
    rp_limp_part *part = &limp->parts[hand->part];
    rp_vec3 palm = rp_part_point(part, hand->palm);
    rp_vec3 shift = rp_vec3_at_most(rp_vec3_subtract(target, palm), hand->arm_length / 4);

    // The damping that keeps the hand from swinging about its target.
    rp_vec3 own_arm = rp_vec3_subtract(palm, part->rigid.place);
    rp_vec3 other_arm = rp_vec3_subtract(palm, bearer->rigid.place);
    rp_vec3 travel =
        rp_vec3_subtract(rp_part_travel(part, own_arm), rp_part_travel(bearer, other_arm));
    shift = rp_vec3_along(shift, travel, -0.7F / (hand_spring * seconds));
    rp_shift_between(&bearer->rigid, other_arm, &part->rigid, own_arm, shift,
                     softness_of(hand_spring, hand->arm_mass * share, seconds));
}

// On the front of the wounded part.
static rp_vec3 clutch_target(const rp_limp_part *wounded, const rp_limp_part *hand) {
    rp_vec3 middle = rp_vec3_blend(wounded->from, wounded->to, 0.5F);
    return rp_part_point(wounded,
                         rp_vec3_along(middle, RP_FORWARD, wounded->radius + hand->radius));
}

// Below the shoulder, and out to where the body falls.
static rp_vec3 reach_target(const rp_limp_body *limp, const rp_limp_hand *hand) {
    const rp_limp_part *arm = &limp->parts[hand->shoulder];
    const rp_limp_part *torso = &limp->parts[arm->parent];
    rp_vec3 outwards = rp_part_arm(torso, rp_vec3_normalize(rp_vec3_level(arm->socket)));
    rp_vec3 way = rp_vec3_along((rp_vec3){0, -1, 0}, rp_vec3_level(foreseen_up(limp)), 0.6F);
    way = rp_vec3_normalize(rp_vec3_along(way, outwards, 0.3F));
    return rp_vec3_along(rp_part_point(arm, arm->from), way, 0.9F * hand->arm_length);
}

void rp_limp_pull(rp_limp_body *limp, const rp_limp_drive *drive, float seconds) {
    for (uint32_t index = 1; index < limp->part_count; index++) {
        rp_limp_part *part = &limp->parts[index];
        if (full_muscle * part->effort > slack_muscle) {
            turn_towards(limp, part, part->goal, full_muscle * part->effort, seconds);
        } else {
            turn_towards(limp, part, part->range.middle, slack_muscle, seconds);
        }
    }
    for (const rp_limp_hand *hand = limp->hands; hand < limp->hands + RP_LIMP_HANDS; hand++) {
        reflexes busy = reflexes_of(limp, drive, hand);
        if (busy.clutch > 0) {
            rp_limp_part *wounded = &limp->parts[drive->wound];
            rp_vec3 target = clutch_target(wounded, &limp->parts[hand->part]);
            pull_hand(limp, hand, wounded, target, busy.clutch, seconds);
        }
        if (busy.reach > 0) {
            rp_limp_part *torso = &limp->parts[limp->parts[hand->shoulder].parent];
            pull_hand(limp, hand, torso, reach_target(limp, hand), busy.reach, seconds);
        }
    }
}
