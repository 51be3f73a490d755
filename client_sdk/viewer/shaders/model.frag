#include "dither.glsl"
#include "material.glsl"
#include "write_surface.glsl"

void main() {
    Cover cover;
    Surface surface = read_material(cover);
    float threshold = dither_threshold();
    if (!(gl_FrontFacing || cover.is_double_sided) || 1.0 - fade < threshold ||
        cover.opacity < (cover.cutoff < 0.0 ? threshold : cover.cutoff)) {
        discard;
    }
    surface.outline *= float(fade == 0.0);
    write_surface(surface);
}
