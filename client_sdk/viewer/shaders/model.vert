#include "model_vertex.glsl"

uniform samplerBuffer offset_rows;
uniform vec4 morph_weights[16];

out vec3 position;
out vec3 smooth_normal;
out vec4 paint;
out vec4 map_places;
flat out int material;
#ifdef HAS_BLOOD
out vec3 rest_place;
#endif

void morph(inout vec3 place, inout vec3 facing) {
    int first = int(nearing_and_offsets.y);
    for (int index = first; index < first + int(nearing_and_offsets.z); index++) {
        vec4 offset = texelFetch(offset_rows, 2 * index);
        float weight = morph_weights[int(offset.w) >> 2][int(offset.w) & 3];
        place += weight * offset.xyz;
        facing += weight * texelFetch(offset_rows, 2 * index + 1).xyz;
    }
}

// By the cofactors, which keep it square to its surface under any scale.
vec3 turned(vec3 facing, mat3 rows) {
    mat3 cofactors =
        mat3(cross(rows[1], rows[2]), cross(rows[2], rows[0]), cross(rows[0], rows[1]));
    vec3 direction = facing * cofactors * sign(dot(rows[0], cofactors[0]));
    return direction * inversesqrt(max(dot(direction, direction), 1e-30));
}

void main() {
    vec3 place = point;
    vec3 facing = normal;
    morph(place, facing);
    mat3x4 skin = skinning();
    position = vec4(place, 1.0) * skin;
    smooth_normal = turned(facing, mat3(skin));
    paint = vec4(with_team(colour.rgb), colour.a);
    map_places = uvs;
    material = int(material_and_team.x);
#ifdef HAS_BLOOD
    rest_place = point;
#endif
    gl_Position = projected(position);
}
