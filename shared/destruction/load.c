#include "destruction/load.h"

static const float gravity = 9.81F;

typedef struct rp_load_node {
    uint32_t layer;  // from 1; 0 if no anchor holds it
    uint32_t parent; // towards the leaf that stands for its free body, which is its own
    uint32_t first;  // of that body's leaves in the layer in hand, or RP_NO_PART
    uint32_t next;
    float kilograms; // these two of the body
    rp_vec3 centre;
} node;

void rp_load_test_begin(rp_load_test *test, const rp_load_case *subject, rp_pool *pool) {
    uint32_t count = subject->structure->part_count;
    *test = (rp_load_test){.subject = *subject,
                           .phase = count > 0 ? RP_LOAD_SEEDING : RP_LOAD_DONE,
                           .nodes = rp_pool_take(pool, sizeof(node) * count),
                           .order = rp_pool_take(pool, sizeof(uint32_t) * count)};
}

void rp_load_test_end(rp_load_test *test, rp_pool *pool) {
    rp_pool_give_back(pool, test->nodes);
    rp_pool_give_back(pool, test->order);
}

// What only rests on the ground is carried by nothing of ours.
static bool bears(const rp_load_test *test, uint32_t bond) {
    return test->subject.structure->bonds[bond].area > 0 &&
           (test->subject.wreck == NULL || rp_bond_holds(test->subject.wreck, bond));
}

static void reach(rp_load_test *test, uint32_t leaf, uint32_t layer) {
    const rp_mass *mass = &test->subject.structure->parts[leaf].mass;
    if (test->nodes[leaf].layer == 0) {
        test->nodes[leaf] =
            (node){layer, leaf, RP_NO_PART, RP_NO_PART, mass->kilograms, mass->centre};
        test->order[test->order_count++] = leaf;
    }
}

static void seed(rp_load_test *test) {
    const rp_structure *structure = test->subject.structure;
    uint32_t part = test->cursor++;
    test->nodes[part].layer = 0;
    if (rp_is_leaf(structure, part)) {
        RP_EACH_LINK (link, structure, part) {
            if (structure->bonds[*link].leaves[1] == RP_NO_PART && bears(test, *link)) {
                reach(test, part, 1);
            }
        }
    }
    if (test->cursor == structure->part_count) {
        test->cursor = 0;
        test->phase = test->order_count > 0 ? RP_LOAD_SPREADING : RP_LOAD_DONE;
    }
}

// The layers are taken from the furthest inwards.
static void begin_layer(rp_load_test *test, uint32_t end) {
    test->layer_first = end;
    test->layer_end = end;
    test->phase = end > 0 ? RP_LOAD_JOINING : RP_LOAD_DONE;
}

static void spread(rp_load_test *test) {
    const rp_structure *structure = test->subject.structure;
    uint32_t leaf = test->order[test->cursor++];
    RP_EACH_LINK (link, structure, leaf) {
        uint32_t far = rp_far_leaf(structure, leaf, *link);
        if (far != RP_NO_PART && bears(test, *link)) {
            reach(test, far, test->nodes[leaf].layer + 1);
        }
    }
    if (test->cursor == test->order_count) {
        begin_layer(test, test->order_count);
    }
}

static uint32_t body_of(node *nodes, uint32_t leaf) {
    while (nodes[leaf].parent != leaf) {
        nodes[leaf].parent = nodes[nodes[leaf].parent].parent;
        leaf = nodes[leaf].parent;
    }
    return leaf;
}

static void unite(node *nodes, uint32_t first, uint32_t second) {
    if (first == second) {
        return;
    }
    bool is_heavier = nodes[first].kilograms >= nodes[second].kilograms;
    node *greater = &nodes[is_heavier ? first : second];
    node *lesser = &nodes[is_heavier ? second : first];
    greater->kilograms += lesser->kilograms;
    greater->centre = rp_vec3_blend(greater->centre, lesser->centre,
                                    lesser->kilograms / rp_max(greater->kilograms, FLT_MIN));
    lesser->parent = greater->parent;
}

static void join(rp_load_test *test) {
    const rp_structure *structure = test->subject.structure;
    node *nodes = test->nodes;
    uint32_t leaf = test->order[--test->layer_first];
    RP_EACH_LINK (link, structure, leaf) {
        uint32_t far = rp_far_leaf(structure, leaf, *link);
        if (far != RP_NO_PART && nodes[far].layer >= nodes[leaf].layer && bears(test, *link)) {
            unite(nodes, body_of(nodes, leaf), body_of(nodes, far));
        }
    }
    if (test->layer_first == 0 ||
        nodes[test->order[test->layer_first - 1]].layer != nodes[leaf].layer) {
        test->cursor = test->layer_first;
        test->phase = RP_LOAD_LISTING;
    }
}

static void list(rp_load_test *test) {
    while (test->cursor < test->layer_end) {
        uint32_t leaf = test->order[test->cursor++];
        node *body = &test->nodes[body_of(test->nodes, leaf)];
        test->nodes[leaf].next = body->first;
        body->first = leaf;
    }
    test->cursor = test->layer_first;
    test->phase = RP_LOAD_CHOOSING;
}

// The first of a body's leaves to have been listed is the last in its list.
static void choose(rp_load_test *test) {
    while (test->cursor < test->layer_end) {
        uint32_t leaf = test->order[test->cursor++];
        if (test->nodes[leaf].next == RP_NO_PART) {
            test->body = body_of(test->nodes, leaf);
            test->member = test->nodes[test->body].first;
            test->sums = (rp_section_sums){0};
            test->phase = RP_LOAD_MEASURING;
            return;
        }
    }
    begin_layer(test, test->layer_first);
}

static bool carries(const rp_load_test *test, uint32_t leaf, uint32_t bond) {
    uint32_t far = rp_far_leaf(test->subject.structure, leaf, bond);
    return (far == RP_NO_PART || test->nodes[far].layer < test->nodes[leaf].layer) &&
           bears(test, bond);
}

static void measure(rp_load_test *test) {
    uint32_t leaf = test->member;
    RP_EACH_LINK (link, test->subject.structure, leaf) {
        if (carries(test, leaf, *link)) {
            rp_patch patch = rp_patch_of(test->subject.structure, *link, leaf);
            rp_section_add(&test->sums, &patch);
        }
    }
    test->member = test->nodes[leaf].next;
    if (test->member != RP_NO_PART) {
        return;
    }
    node *body = &test->nodes[test->body];
    test->member = body->first;
    body->first = RP_NO_PART;
    test->phase = RP_LOAD_CHOOSING;
    if (test->sums.area > 0) {
        rp_vec3 weight = rp_vec3_scale(test->subject.down, gravity * body->kilograms);
        test->strain = rp_section_load(&test->sums, weight, body->centre);
        test->candidate.worst.ratio = 0;
        test->candidate.count = 0;
        test->phase = RP_LOAD_STRESSING;
    }
}

// A bond is as strong as the weaker of its leaves. Of two alike, the smaller is crushed.
static rp_overload overload_of(const rp_load_test *test, uint32_t bond, rp_stress stress) {
    const rp_structure *structure = test->subject.structure;
    const uint32_t *leaves = structure->bonds[bond].leaves;
    const rp_part *first = &structure->parts[leaves[0]];
    const rp_part *second = leaves[1] != RP_NO_PART ? &structure->parts[leaves[1]] : first;
    const rp_material_bonds *one = &test->subject.materials[first->material].bonds;
    const rp_material_bonds *other = &test->subject.materials[second->material].bonds;
    float tearing = stress.tension / rp_min(one->tension, other->tension);
    float crushing = stress.compression / rp_min(one->compression, other->compression);
    if (tearing >= crushing) {
        return (rp_overload){bond, RP_NO_PART, stress.tension, tearing};
    }
    bool is_second = one->compression != other->compression
                         ? other->compression < one->compression
                         : second->mass.volume < first->mass.volume;
    return (rp_overload){bond, leaves[is_second], stress.compression, crushing};
}

static void note(rp_load_verdict *verdict, rp_overload overload) {
    if (overload.ratio > verdict->worst.ratio) {
        verdict->worst = overload;
    }
    if (overload.ratio > 1 && verdict->count < RP_MAX_OVERLOADS) {
        verdict->overloads[verdict->count++] = overload;
    }
}

static void apply_stress(rp_load_test *test) {
    uint32_t leaf = test->member;
    RP_EACH_LINK (link, test->subject.structure, leaf) {
        if (carries(test, leaf, *link)) {
            rp_patch patch = rp_patch_of(test->subject.structure, *link, leaf);
            note(&test->candidate,
                 overload_of(test, *link, rp_section_stress(&test->strain, &patch)));
        }
    }
    test->member = test->nodes[leaf].next;
    if (test->member == RP_NO_PART) {
        test->phase = RP_LOAD_CHOOSING;
        if (test->candidate.worst.ratio > test->verdict.worst.ratio) {
            test->verdict = test->candidate;
        }
    }
}

bool rp_load_test_advance(rp_load_test *test, uint32_t *steps_left) {
    static void (*const steps[RP_LOAD_DONE])(rp_load_test * test) = {
        [RP_LOAD_SEEDING] = seed,          [RP_LOAD_SPREADING] = spread,
        [RP_LOAD_JOINING] = join,          [RP_LOAD_LISTING] = list,
        [RP_LOAD_CHOOSING] = choose,       [RP_LOAD_MEASURING] = measure,
        [RP_LOAD_STRESSING] = apply_stress};
    for (; *steps_left > 0 && test->phase != RP_LOAD_DONE; --*steps_left) {
        steps[test->phase](test);
    }
    return test->phase == RP_LOAD_DONE;
}

rp_load_verdict rp_load_judge(const rp_load_case *subject) {
    rp_pool pool = {0};
    rp_load_test test;
    uint32_t steps_left = UINT32_MAX;
    rp_load_test_begin(&test, subject, &pool);
    rp_load_test_advance(&test, &steps_left);
    rp_pool_release(&pool);
    return test.verdict;
}
