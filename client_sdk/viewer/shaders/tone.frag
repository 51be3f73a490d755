uniform sampler2D light_image;

out vec4 pixel;

void main() {
    vec3 light = texelFetch(light_image, ivec2(gl_FragCoord.xy), 0).rgb;
    vec3 excess = max(light - 0.7, 0.0);
    pixel = vec4(encoded(min(light, 0.7) + 0.3 * excess / (0.3 + excess)), 1.0);
}
