// For the edge below a pixel (red, green) and that on its left (blue, alpha): how much the pixel
// takes from the one across the edge, and how much it gives to it.
#include "filter.glsl"

const int LONGEST_RUN = 32;

// Whether there is an edge between a pixel and the one before it on an axis.
bool has_edge(ivec2 where, ivec2 axis) {
    vec2 edges = texelFetch(source, clamp(where, ivec2(0), textureSize(source, 0) - 1), 0).rg;
    return dot(edges, vec2(axis)) > 0.5;
}

// Follows the edge one way. Gives how many pixels on it ends, and the height of the true outline
// there: half a pixel into this row if it steps that way, half out if the other, and else 0.
vec2 end_of_run(ivec2 start, ivec2 along, ivec2 across, int way) {
    int run = 0;
    while (run < LONGEST_RUN && has_edge(start + along * way * (run + 1), across)) {
        run++;
    }
    ivec2 after_end = start + along * (way > 0 ? run + 1 : -run);
    float height = float(has_edge(after_end, along)) - float(has_edge(after_end - across, along));
    return vec2(run, 0.5 * height);
}

// The area under a line that falls from the height at one end of the run to 0 at `reach` from it.
float area_from(vec2 end, float reach) {
    float start = max(reach - end.x, 0.0);
    float stop = max(reach - end.x - 1.0, 0.0);
    return end.y * (start * start - stop * stop) / (2.0 * reach);
}

// A step is part of a slope only if the edge runs on beyond it. Otherwise it is a true corner.
float slope_share(ivec2 start, ivec2 along, ivec2 across, int way, vec2 end) {
    ivec2 beyond = start + along * way * (int(end.x) + 1) + across * int(2.0 * end.y);
    return float(has_edge(beyond, across));
}

vec2 shares(ivec2 start, ivec2 along, ivec2 across) {
    if (!has_edge(start, across)) {
        return vec2(0.0);
    }
    vec2 first = end_of_run(start, along, across, -1);
    vec2 last = end_of_run(start, along, across, 1);
    float middle = 0.5 * (first.x + last.x + 1.0);
    vec2 areas = vec2(area_from(first, middle) * slope_share(start, along, across, -1, first),
                      area_from(last, middle) * slope_share(start, along, across, 1, last));
    return vec2(dot(max(areas, 0.0), vec2(1.0)), dot(max(-areas, 0.0), vec2(1.0)));
}

void main() {
    ivec2 here = ivec2(gl_FragCoord.xy);
    pixel = vec4(shares(here, ivec2(1, 0), ivec2(0, 1)), shares(here, ivec2(0, 1), ivec2(1, 0)));
}
