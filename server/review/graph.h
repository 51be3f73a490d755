// Pictures of what cancels and blocks what.
#ifndef RP_REVIEW_GRAPH_H
#define RP_REVIEW_GRAPH_H

#include "review/relations.h"

#include <stdio.h>

#define RP_CANCEL_COLOUR "#d55e00"
#define RP_BLOCK_COLOUR "#0072b2"
#define RP_BOTH_COLOUR "#3b2a4d"

typedef struct {
    rp_relations relations;
    const char *title;
    uint32_t focus; // the one ability whose relations are drawn, or RP_NO_NAME
    // Abilities with the same first tag lie together, and effects last. Effects that cancel and
    // block nothing are left out.
    uint32_t *nodes;
    uint32_t count;
    uint32_t ability_count;
} rp_graph;

rp_graph rp_graph_of(const rp_rules *rules, const char *title, uint32_t focus, rp_arena *arena);

// The ways in which one acts on another. Both are indices into `nodes`.
uint32_t rp_graph_ways(const rp_graph *graph, uint32_t from, uint32_t to);
const char *rp_graph_name(const rp_graph *graph, uint32_t index);

// "cancels", "blocks", or "cancels and blocks".
const char *rp_ways_verb(uint32_t ways);
const char *rp_ways_colour(uint32_t ways);

void rp_graph_write_dot(const rp_graph *graph, FILE *stream);

// Arrows for a few nodes, and a grid for more.
void rp_graph_write_svg(const rp_graph *graph, FILE *stream);

#endif
