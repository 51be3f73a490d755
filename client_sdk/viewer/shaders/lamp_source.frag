in vec2 place;
flat in vec4 light_and_clarity;
flat in float sharpness;
flat in float flame_seed;

out vec4 pixel;

vec4 bulb(vec3 light) {
    float away = length(place);
    float body = 1.0 - smoothstep(0.75 * sharpness, 1.0, away);
    float glare = saturate(1.0 - away / 4.0);
    vec3 core = 2.0 * light + luminance(light);
    return vec4(core * body + 0.5 * light * glare * glare * glare, body);
}

// A drop that tongues climb and sway, painted in three bands of heat.
vec4 flame(vec3 light) {
    float rise = place.y * 0.5 + 0.5;
    float time = seconds + flame_seed;
    float aside = place.x + rise * (0.16 * sin(rise * 7.0 - time * 8.0) + 0.1 * sin(time * 3.3));
    float tongues = sin(aside * 11.0 + 2.0 * sin(time * 2.7)) *
                    sin(rise * 6.0 - time * 9.0 + aside * 4.0);
    vec2 from_core = vec2(aside * (1.25 + 1.3 * rise), (rise - 0.2) * (rise < 0.2 ? 5.0 : 1.5));
    float heat = 1.0 - length(from_core) + 0.3 * rise * tongues;
    vec3 hue = light / max(max(light.r, light.g), max(light.b, 1e-4));
    vec3 colour = mix(hue * sqrt(hue) * 1.1, hue * 1.7, smoothstep(0.2, 0.27, heat));
    colour = mix(colour, sqrt(hue) * 2.6, smoothstep(0.5, 0.6, heat));
    float from_middle = length(place + vec2(0.0, 0.3));
    vec4 blurred = vec4(2.0 * hue, 1.0) * (1.0 - smoothstep(0.0, 0.7, from_middle));
    return mix(blurred, vec4(colour, 1.0) * smoothstep(0.0, 0.06, heat), sharpness);
}

void main() {
    vec3 light = light_and_clarity.rgb;
    pixel = (flame_seed < 0.0 ? bulb(light) : flame(light)) * light_and_clarity.a;
}
