// A character that is small on the screen has more triangles than pixels, and a software driver
// shades 16 pixels for each. So its material is worked out here, and it has no maps or morphs.
#include "gbuffer.glsl"
#include "material_rows.glsl"
#include "model_vertex.glsl"

uniform float fade;

out vec3 smooth_normal;
flat out vec4 albedo_and_metal;
flat out uvec3 traits;
flat out float coverage;

void main() {
    mat3x4 skin = skinning();
    Cover cover;
    Surface surface =
        painted_surface(int(material_and_team.x), vec4(with_team(far_colour.rgb), far_colour.a),
                        vec4(1.0), team_and_glow.a, cover);
    surface.outline *= float(fade == 0.0);
    smooth_normal = vec4(normal, 0.0) * skin;
    albedo_and_metal = vec4(encoded(surface.albedo), surface.metal);
    traits = pack_traits(surface).yzw;
    coverage =
        min(1.0 - fade, cover.cutoff < 0.0 ? cover.opacity : step(cover.cutoff, cover.opacity));
    gl_Position = projected(vec4(point, 1.0) * skin);
}
