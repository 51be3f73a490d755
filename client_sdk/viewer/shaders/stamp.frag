// Draws one of the built-in shapes, once. A ribbon's far edge is at x = 1, and its head at y = 1.
uniform int shape;

in vec2 place;

out vec4 pixel;

// As in scene/effects.h.
const int GLOW = 0, DISC = 1, SPARK = 2, STAR = 3, RING = 4, BUBBLE = 5, SMOKE = 6, FLAME = 7;
const int SHARD = 8, CROSS = 9, BAND = 10, EDGE = 11, SCORCH = 12, CRACK = 13;

float below(float limit, float blur, float value) {
    return 1.0 - smoothstep(limit - blur, limit, value);
}

float noise(vec2 point) {
    vec2 cell = floor(point);
    vec2 share = smoothstep(0.0, 1.0, point - cell);
    return mix(mix(random(cell), random(cell + vec2(1, 0)), share.x),
               mix(random(cell + vec2(0, 1)), random(cell + vec2(1, 1)), share.x), share.y);
}

// Round billows. Gives the shade, which is darker in their creases, and the density.
vec2 smoke() {
    float height = 1.0 - dot(place, place) / 0.42;
    for (int lobe = 0; lobe < 7; lobe++) {
        float angle = float(lobe) * 0.9 + 0.4 * random(vec2(lobe, 3));
        float size = 0.32 + 0.16 * random(vec2(lobe, 7));
        vec2 away = (place - 0.5 * vec2(cos(angle), sin(angle))) / size;
        height = max(height, 0.8 * (1.0 - dot(away, away)));
    }
    return vec2(0.84 + 0.16 * saturate(1.4 * height),
                smoothstep(0.0, 0.55, height) * (0.85 + 0.15 * noise(place * 4.0)));
}

// How far a point lies within a tongue of fire that has its root at the bottom.
float tongue(float middle, float tallness, float breadth, float sway) {
    float height = saturate((place.y * 0.5 + 0.5) / tallness);
    float width = breadth * sqrt(height) * pow(1.0 - height, 1.4);
    return width - abs(place.x - middle * sqrt(height) - sway * height * sin(6.5 * height));
}

float flame() {
    float inside = max(tongue(0.0, 1.0, 1.4, 0.2),
                       max(tongue(-0.55, 0.62, 0.85, 0.1), tongue(0.55, 0.74, 0.8, -0.12)));
    return smoothstep(0.0, 0.2, inside) * smoothstep(-1.0, -0.45, place.y);
}

float crack(float radius, float angle) {
    float spoke = angle * 7.0 / (2.0 * PI) + 0.5 * noise(place * 5.0 + 9.0);
    float reach = 0.6 + 0.4 * random(vec2(mod(floor(spoke), 7.0), 5.0));
    float line = below(0.09 * (reach - radius), 0.03, abs(fract(spoke) - 0.5) * radius);
    return max(max(line, below(0.26 + 0.1 * noise(place * 6.0), 0.06, radius)),
               0.4 * below(0.8, 0.6, radius));
}

float density(float radius) {
    vec2 side = abs(place);
    float angle = atan(place.y, place.x);
    switch (shape) {
    case GLOW:
        return pow(saturate(1.0 - radius * radius), 3.0);
    case DISC:
        return below(0.97, 0.12, radius);
    case SPARK:
        return below(1.0, 0.45, radius) * smoothstep(-1.2, 0.4, place.y);
    case STAR:
        return max(below(1.0, 0.2, sqrt(side.x) + sqrt(side.y)), 0.6 * below(0.45, 0.45, radius));
    case RING:
        return below(0.99, 0.03, radius) * max(smoothstep(0.9, 0.94, radius), 0.4 * pow(radius, 7.0));
    case BUBBLE:
        return below(0.99, 0.04, radius) * (0.08 + 0.92 * pow(radius, 6.0));
    case FLAME:
        return flame();
    case SHARD:
        return below(0.5, 0.06, max(max(0.9 * place.x + 0.25 * place.y + 0.27,
                                        -1.1 * place.x + 0.45 * place.y + 0.1),
                                    -0.6 * place.y - 0.2 * place.x + 0.05));
    case CROSS:
        return below(0.3, 0.08, min(side.x, side.y)) * below(0.92, 0.08, max(side.x, side.y));
    case BAND:
        return below(1.0, 0.85, side.x);
    case EDGE:
        return below(1.0, 0.05, place.x) * smoothstep(0.0, 0.5, place.x + 0.6 * place.y + 0.1) *
               (0.55 + 0.45 * smoothstep(0.6, 0.8, place.x));
    case SCORCH:
        return below(0.98, 0.6, radius * (1.0 + 0.55 * noise(4.0 * place / max(radius, 0.01) + 8.0))) *
               (0.8 + 0.2 * noise(place * 7.0));
    case CRACK:
        return crack(radius, angle);
    }
    return 1.0;
}

void main() {
    vec2 shade_and_density = shape == SMOKE ? smoke() : vec2(1.0, density(length(place)));
    vec3 colour = vec3(shade_and_density.x);
    if (shape > CRACK) {
        colour = vec3(1.0, 0.0, 1.0) * mod(floor(place.x * 2.0) + floor(place.y * 2.0), 2.0);
    }
    pixel = vec4(colour, 1.0) * shade_and_density.y;
}
