// Bayer's matrix of 4 by 4, between 0 and 1.
float dither_threshold() {
    ivec2 cell = ivec2(gl_FragCoord.xy);
    int mixed = cell.x ^ cell.y;
    int rank = (mixed & 1) << 3 | (cell.y & 1) << 2 | (mixed & 2) | (cell.y & 2) >> 1;
    return (float(rank) + 0.5) / 16.0;
}
