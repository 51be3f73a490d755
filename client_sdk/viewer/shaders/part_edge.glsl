// How much of a pixel a part's outline covers, from the metres to three edges. It fades before it
// would shimmer.
float part_edge(vec3 metres) {
    const float WIDTH = 0.012;
    vec3 blur = fwidth(metres) + 1e-5;
    vec3 cover = clamp((WIDTH - metres) / blur + 0.5, 0.0, 1.0) * min(3.0 * WIDTH / blur, 1.0);
    return max(cover.x, max(cover.y, cover.z));
}
