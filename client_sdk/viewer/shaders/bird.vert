// An instance for each bird. Its path is a function of time, whose slope turns it and whose curve
// banks it.
#include "baked.glsl"

uniform mat4 projection;
uniform vec4 centre_and_radius;
uniform vec4 colour_and_size;
uniform float scatter;
uniform float speed;
uniform float flap_seconds;
uniform float age;
uniform vec4 origin_and_life; // of a burst; else 0

out vec3 albedo;
out vec3 smooth_normal;

const float GRAVITY = 9.8;

// The birds of a flock keep together, and weave about each other.
vec3 circling(vec4 rolled, float time) {
    float radius = centre_and_radius.w;
    float trail = min(6.0 * scatter / radius, 2.0 * PI) * (rolled.x - 0.5);
    float bearing = speed * time / radius + trail;
    vec2 weave = sin(vec2(0.9, 0.7) * time + 2.0 * PI * rolled.wx + 2.0 * bearing);
    vec2 offset = scatter * (1.4 * (rolled.yz - 0.5) + 0.3 * weave);
    return centre_and_radius.xyz + vec3(sin(bearing), 0.0, cos(bearing)) * (radius + offset.x) +
           vec3(0.0, offset.y, 0.0);
}

// Those of a burst leave in every direction, and climb in a widening spiral.
vec3 released(vec4 rolled, float time) {
    float flown = abs(speed) * (0.7 + 0.5 * rolled.y) * time * time / (abs(time) + 0.3);
    float radius = centre_and_radius.w;
    float away = radius * (1.0 - exp(-0.7 * flown / radius)) * (0.5 + 0.7 * rolled.w);
    float bearing = 2.0 * PI * rolled.x + sign(speed) * 0.8 * flown / radius;
    float height = (0.5 + rolled.z) * (0.12 * flown + 3.0 * (1.0 - exp(-0.2 * flown)));
    return origin_and_life.xyz + vec3(sin(bearing) * away, height, cos(bearing) * away);
}

vec3 place_at(vec4 rolled, float time) {
    return origin_and_life.w > 0.0 ? released(rolled, time) : circling(rolled, time);
}

void main() {
    const float MOMENT = 0.25;
    vec4 rolled = dice(uint(gl_InstanceID));
    vec4 manner = dice(uint(gl_InstanceID) + 0x100000u);
    float life = origin_and_life.w;
    float time = age - (life > 0.0 ? 0.4 * manner.x : 0.0);

    vec3 place = place_at(rolled, time);
    vec3 before = place_at(rolled, life > 0.0 ? abs(time - MOMENT) : time - MOMENT);
    vec3 after = place_at(rolled, time + MOMENT);
    vec3 ahead = normalize(after - place + 1e-5);
    vec3 pull = (after + before - 2.0 * place) / (MOMENT * MOMENT);
    vec3 left = normalize(cross(vec3(pull.x, 0.6 * GRAVITY, pull.z), ahead));
    mat3 turn = mat3(left, cross(ahead, left), ahead);

    // A bird that circles glides now and then, in its clip's first pose.
    float beats = time / flap_seconds * (0.85 + 0.3 * manner.y) + manner.z;
    float glide = life > 0.0 ? 0.0 : smoothstep(0.3, 0.6, sin(1.1 * time + 2.0 * PI * manner.x));
    Posed posed = blended(baked_pose(0, fract(beats)), baked_pose(0, 0.0), glide);

    float presence = life > 0.0 ? saturate(time / 0.15) * saturate((life - age) / (0.2 * life)) : 1.0;
    float size = colour_and_size.a * (0.85 + 0.3 * manner.w) * presence;
    albedo = colour_and_part.rgb * colour_and_size.rgb;
    smooth_normal = turn * posed.normal;
    gl_Position = projection * vec4(place + turn * posed.position * size, 1.0);
}
