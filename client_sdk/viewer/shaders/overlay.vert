layout(location = 0) in vec4 box;
layout(location = 1) in vec4 atlas_box; // empty for a panel
layout(location = 2) in vec4 colour;
layout(location = 3) in vec4 form; // an rp_finish: the corners' radius, rim, cut and shade

uniform vec2 canvas_size;

out vec2 from_centre;
out vec2 atlas_place;
out float brightness;
flat out vec4 tint;
flat out vec4 shape; // half the size, the corners' radius, and 1 for a glyph
flat out vec4 dial;  // the normal of the cut's edge, the cut, and the rim

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
    from_centre = (corner - 0.5) * box.zw;
    atlas_place = atlas_box.xy + corner * atlas_box.zw;
    brightness = 1.0 - form.w * corner.y;
    tint = colour;
    shape = vec4(0.5 * box.zw, form.x, atlas_box.z > 0.0);
    float angle = radians(360.0) * form.z;
    dial = vec4(cos(angle), sin(angle), form.z, form.y > 0.0 ? form.y : 1e5);
    vec2 place = (box.xy + corner * box.zw) / canvas_size;
    gl_Position = vec4(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0);
}
