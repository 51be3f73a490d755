#include "review/graph.h"

#include "content/text.h"

#include <stdlib.h>

static uint32_t ways_between(const rp_graph *graph, uint32_t node, uint32_t other) {
    bool is_in_focus = graph->focus == RP_NO_NAME || graph->focus == node || graph->focus == other;
    if (!is_in_focus || rp_node_is_effect(&graph->relations, other)) {
        return 0;
    }
    return rp_relation_between(&graph->relations, node, other).ways;
}

static bool is_drawn(const rp_graph *graph, uint32_t node) {
    if (graph->focus != RP_NO_NAME) {
        return node == graph->focus || ways_between(graph, node, graph->focus) != 0 ||
               ways_between(graph, graph->focus, node) != 0;
    }
    bool counts = !rp_node_is_effect(&graph->relations, node);
    for (uint32_t other = 0; other < graph->relations.rules->ability_count && !counts; other++) {
        counts = ways_between(graph, node, other) != 0;
    }
    return counts;
}

static int compare_keys(const void *first, const void *second) {
    uint32_t left = *(const uint32_t *)first;
    uint32_t right = *(const uint32_t *)second;
    return (left > right) - (left < right);
}

// Each is sorted as one number: its first tag, then its own.
static void sort_abilities(rp_graph *graph) {
    for (uint32_t index = 0; index < graph->ability_count; index++) {
        rp_ids tags = graph->relations.rules->abilities[graph->nodes[index]].tags;
        graph->nodes[index] |= (uint32_t)(tags.count > 0 ? tags.items[0] : RP_NONE) << 16;
    }
    qsort(graph->nodes, graph->ability_count, sizeof *graph->nodes, compare_keys);
    for (uint32_t index = 0; index < graph->ability_count; index++) {
        graph->nodes[index] &= UINT16_MAX;
    }
}

rp_graph rp_graph_of(const rp_rules *rules, const char *title, uint32_t focus, rp_arena *arena) {
    rp_graph graph = {.relations = rp_relations_of(rules, arena), .title = title, .focus = focus};
    graph.nodes = RP_ARENA_NEW(arena, uint32_t, graph.relations.node_count);
    for (uint32_t node = 0; node < graph.relations.node_count; node++) {
        if (is_drawn(&graph, node)) {
            graph.nodes[graph.count++] = node;
            graph.ability_count += !rp_node_is_effect(&graph.relations, node);
        }
    }
    sort_abilities(&graph);
    return graph;
}

uint32_t rp_graph_ways(const rp_graph *graph, uint32_t from, uint32_t to) {
    return ways_between(graph, graph->nodes[from], graph->nodes[to]);
}

const char *rp_graph_name(const rp_graph *graph, uint32_t index) {
    return rp_node_name(&graph->relations, graph->nodes[index]);
}

const char *rp_ways_verb(uint32_t ways) {
    if ((ways & RP_CANCELS) == 0) {
        return "blocks";
    }
    return (ways & RP_BLOCKS) == 0 ? "cancels" : "cancels and blocks";
}

const char *rp_ways_colour(uint32_t ways) {
    if ((ways & RP_CANCELS) == 0) {
        return RP_BLOCK_COLOUR;
    }
    return (ways & RP_BLOCKS) == 0 ? RP_CANCEL_COLOUR : RP_BOTH_COLOUR;
}

static const char *escaped(rp_arena *arena, const char *string) {
    rp_text text = {0};
    rp_text_add_escaped(&text, rp_text_mend(arena, string), "\"\\");
    return rp_text_finish(&text, arena);
}

void rp_graph_write_dot(const rp_graph *graph, FILE *stream) {
    rp_arena arena = {0};
    const char **names = RP_ARENA_NEW(&arena, const char *, graph->count);
    fprintf(stream, "digraph \"%s\" {\n  rankdir=LR;\n  node [shape=box];\n",
            escaped(&arena, graph->title));
    for (uint32_t index = 0; index < graph->count; index++) {
        bool is_effect = index >= graph->ability_count;
        // No file's name has a slash, so this cannot be an ability's.
        const char *name = escaped(&arena, rp_graph_name(graph, index));
        names[index] = rp_arena_format(&arena, "\"%s%s\"", is_effect ? "effects/" : "", name);
        fprintf(stream, "  %s%s;\n", names[index], is_effect ? " [shape=ellipse]" : "");
    }
    for (uint32_t from = 0; from < graph->count; from++) {
        for (uint32_t to = 0; to < graph->ability_count; to++) {
            uint32_t ways = rp_graph_ways(graph, from, to);
            if (ways != 0) {
                fprintf(stream, "  %s -> %s [label=\"%s\", color=\"%s\"%s];\n", names[from],
                        names[to], rp_ways_verb(ways), rp_ways_colour(ways),
                        (ways & RP_CANCELS) == 0 ? ", style=dashed" : "");
            }
        }
    }
    fprintf(stream, "}\n");
    rp_arena_release(&arena);
}
