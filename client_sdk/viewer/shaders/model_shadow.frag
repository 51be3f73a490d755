// What is cut out of a surface casts no shadow, nor does dithering that is more hole than cloth.
#include "material.glsl"

void main() {
    Cover cover;
    read_material(cover);
    if (cover.opacity < (cover.cutoff < 0.0 ? 0.5 : cover.cutoff)) {
        discard;
    }
}
