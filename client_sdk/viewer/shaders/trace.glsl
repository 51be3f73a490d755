// Rays against the frame's triangles. trace/facets.h and trace/hierarchy.h lay out the tables.
#include "surface.glsl"

uniform samplerBuffer trace_nodes;
uniform samplerBuffer trace_facets;
uniform int trace_node_count;

const int FACET_ROWS = 9;
const int LEAF_STRIDE = 8;

// A ray starts this far off a surface, whose smooth normals stray from its flat triangles.
const float TRACE_LIFT = 0.02;

struct Hit {
    int facet; // -1 for none
    float metres;
    vec2 weights; // of its second and third corners
};

vec4 facet_row(int facet, int row) {
    return texelFetch(trace_facets, facet * FACET_ROWS + row);
}

// By Moller and Trumbore, from either side.
void meet_facet(int facet, vec3 origin, vec3 direction, inout Hit hit) {
    vec3 corner = facet_row(facet, 0).xyz;
    vec3 second = facet_row(facet, 1).xyz - corner;
    vec3 third = facet_row(facet, 2).xyz - corner;
    vec3 across = cross(direction, third);
    vec3 offset = origin - corner;
    vec3 turned = cross(offset, second);
    vec3 found = vec3(dot(offset, across), dot(direction, turned), dot(third, turned)) /
                 dot(second, across);
    if (found.x >= 0.0 && found.y >= 0.0 && found.x + found.y <= 1.0 && found.z > 0.0 &&
        found.z < hit.metres) {
        hit = Hit(facet, found.z, found.xy);
    }
}

// The nearest hit within reach, or if any will do the first that is found.
Hit trace(vec3 origin, vec3 direction, float reach, bool any_will_do) {
    Hit hit = Hit(-1, reach, vec2(0.0));
    vec3 slope = 1.0 / mix(direction, vec3(1e-9), lessThan(abs(direction), vec3(1e-9)));
    int node = 0;
    while (node < trace_node_count && !(any_will_do && hit.facet >= 0)) {
        vec4 low = texelFetch(trace_nodes, 2 * node);
        vec4 high = texelFetch(trace_nodes, 2 * node + 1);
        vec3 near = min((low.xyz - origin) * slope, (high.xyz - origin) * slope);
        vec3 far = max((low.xyz - origin) * slope, (high.xyz - origin) * slope);
        bool meets = max(max(near.x, near.y), max(near.z, 0.0)) <=
                     min(min(far.x, far.y), min(far.z, hit.metres)) + 1e-4;
        int leaf = meets ? int(high.w) : 0;
        for (int index = 0; index < leaf % LEAF_STRIDE; index++) {
            meet_facet(leaf / LEAF_STRIDE + index, origin, direction, hit);
        }
        node = meets ? node + 1 : int(low.w);
    }
    return hit;
}

// 1 if nothing lies between a point of a surface and a light, else 0.
float traced_clearance(vec3 position, vec3 normal, vec3 to_light, float reach) {
    return float(trace(position + normal * TRACE_LIFT, to_light, reach, true).facet < 0);
}

Surface surface_of(Hit hit, vec3 direction) {
    vec3 normal = normalize(facet_row(hit.facet, 3).xyz * (1.0 - hit.weights.x - hit.weights.y) +
                            facet_row(hit.facet, 4).xyz * hit.weights.x +
                            facet_row(hit.facet, 5).xyz * hit.weights.y);
    vec4 albedo_and_model = facet_row(hit.facet, 6);
    vec4 tint_and_glow = facet_row(hit.facet, 7);
    vec4 rest = facet_row(hit.facet, 8);
    Surface surface = plain_surface(int(albedo_and_model.w), albedo_and_model.rgb,
                                    faceforward(normal, direction, normal));
    surface.tint = tint_and_glow.rgb;
    surface.glow = tint_and_glow.a;
    surface.metal = rest.x;
    surface.roughness = rest.y;
    surface.shadow_mask = rest.z;
    surface.lighting = rest.w;
    return surface;
}
