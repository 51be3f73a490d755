// The link over the last ten seconds.
#ifndef RP_VIEWER_DEBUG_NET_GRAPH_H
#define RP_VIEWER_DEBUG_NET_GRAPH_H

#include "debug/column.h"

enum { RP_NET_SAMPLES = 50 };

typedef enum {
    RP_NET_ROUND_TRIP, // ms
    RP_NET_LOSS,       // percent of the snapshots
    RP_NET_DOWN,       // kbit/s
    RP_NET_UP,
    RP_NET_CORRECTIONS,     // in a second
    RP_NET_CORRECTION_SIZE, // cm, their mean
    RP_NET_GAP,             // ms, the longest
    RP_NET_MEASURES
} rp_net_measure;

// At least a fifth of a second.
typedef struct {
    double began, ended;
    rp_link_stats before, after;
    float longest_gap_seconds;
} rp_net_sample;

// It is ready when zeroed.
typedef struct {
    bool has_begun;
    rp_net_sample open;
    size_t count; // of all that have been closed; the oldest are written over
    rp_net_sample samples[RP_NET_SAMPLES];
} rp_net_graph;

// Once a frame.
void rp_net_graph_note(rp_net_graph *graph, const rp_link_stats *stats, double now_seconds);

// Over as many of the newest samples as it takes to cover that time, or as there are.
float rp_net_graph_measure(const rp_net_graph *graph, rp_net_measure measure, double seconds);
void rp_net_graph_draw(const rp_net_graph *graph, rp_column *column);

#endif
