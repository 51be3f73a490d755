// Finds where a structure cannot carry its own weight.
//
// Leaves are put in layers by how many bonds lie between them and an anchor. All that hangs
// together beyond a layer is a free body: the bonds that lead back from it carry exactly its weight
// and its moment. These are shared out as over one flat section of a beam.
#ifndef RP_DESTRUCTION_LOAD_H
#define RP_DESTRUCTION_LOAD_H

#include "destruction/load_section.h"
#include "destruction/ruin.h"

enum { RP_MAX_OVERLOADS = 64 };

typedef struct {
    const rp_structure *structure;
    const rp_wreck *wreck; // NULL if it is whole
    const rp_material *materials;
    rp_vec3 down; // in the structure's space
} rp_load_case;

typedef struct {
    uint32_t bond;
    uint32_t crushed; // the leaf that gives way, or RP_NO_PART if the bond tears
    float pascals;
    float ratio; // of that to what it can bear
} rp_overload;

// Of the one section that is worst off.
typedef struct {
    rp_overload worst; // even if its ratio is under 1; that is 0 if nothing is carried
    uint32_t count;
    rp_overload overloads[RP_MAX_OVERLOADS];
} rp_load_verdict;

typedef enum {
    RP_LOAD_SEEDING,
    RP_LOAD_SPREADING,
    RP_LOAD_JOINING,
    RP_LOAD_LISTING,
    RP_LOAD_CHOOSING,
    RP_LOAD_MEASURING,
    RP_LOAD_STRESSING,
    RP_LOAD_DONE
} rp_load_phase;

// A test under way. The wreck may lose parts and bonds meanwhile.
typedef struct {
    rp_load_case subject;
    rp_load_verdict verdict; // once it is done
    rp_load_phase phase;
    struct rp_load_node *nodes; // by part
    uint32_t *order;            // the leaves, nearest to an anchor first
    uint32_t order_count;
    uint32_t cursor;
    uint32_t layer_first; // in the order
    uint32_t layer_end;
    uint32_t body;   // the leaf that stands for the free body in hand
    uint32_t member; // the next of its leaves in this layer
    rp_section_sums sums;
    rp_section_strain strain;
    rp_load_verdict candidate;
} rp_load_test;

void rp_load_test_begin(rp_load_test *test, const rp_load_case *subject, rp_pool *pool);

// Takes a step for each leaf in each of five phases, for as long as any are left. Returns whether
// it is done.
bool rp_load_test_advance(rp_load_test *test, uint32_t *steps_left);
void rp_load_test_end(rp_load_test *test, rp_pool *pool);

// All three at once.
rp_load_verdict rp_load_judge(const rp_load_case *subject);

#endif
