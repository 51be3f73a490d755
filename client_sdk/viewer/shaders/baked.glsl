// A vertex-animation texture, as scene/baking.h lays it out, for a vertex shader.
#include "baked_parts.glsl"

layout(location = 0) in vec4 colour_and_part;

uniform sampler2D baked_frames;

const float BAKED_FRAMES = 32.0;

struct Posed {
    vec3 position;
    vec3 normal;
};

// This vertex, at a share of the way through a clip.
Posed baked_pose(int clip, float phase) {
    vec2 texel = 1.0 / vec2(textureSize(baked_frames, 0));
    float row = float(clip) * 2.0 * (BAKED_FRAMES + 1.0) + phase * BAKED_FRAMES;
    vec2 place = vec2(gl_VertexID, row) + 0.5;
    return Posed(textureLod(baked_frames, place * texel, 0.0).xyz,
                 textureLod(baked_frames, (place + vec2(0.0, BAKED_FRAMES + 1.0)) * texel, 0.0).xyz);
}

Posed blended(Posed from, Posed to, float share) {
    return Posed(mix(from.position, to.position, share), mix(from.normal, to.normal, share));
}
