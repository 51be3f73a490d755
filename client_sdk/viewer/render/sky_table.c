#include "render/sky_table.h"

#include "scene/atmosphere.h"

typedef struct {
    vec3s cells[RP_SKY_ROWS][RP_SKY_COLUMNS];
} panorama;

// The table has the sun towards +z.
static vec3s direction_of(int row, int column) {
    float rise = (float)row / (RP_SKY_ROWS - 1);
    float turn = (float)column / (RP_SKY_COLUMNS - 1);
    return rp_heading(2 * asinf(turn), asinf(rise * rise));
}

static float luminance(vec3s light) {
    return glms_vec3_dot(light, rp_xyz(0.2126F, 0.7152F, 0.0722F));
}

static vec3s saturated(vec3s light, float factor) {
    vec3s grey = glms_vec3_broadcast(luminance(light));
    return glms_vec3_maxv(glms_vec3_lerp(grey, light, factor), glms_vec3_scale(grey, 0.08F));
}

// Below this the colours of twilight only fade.
static const float lowest_sun_radians = -0.06F;

static void scatter(rp_sky_table *table, const rp_sky *sky) {
    vec3s to_sun = rp_heading(0, fmaxf(asinf(sky->to_sun.y), lowest_sun_radians));
    for (int row = 0; row < RP_SKY_ROWS; row++) {
        for (int column = 0; column < RP_SKY_COLUMNS; column++) {
            table->glow[row][column] = rp_air_glow(direction_of(row, column), to_sun, sky->haze);
        }
    }
    table->to_sun = sky->to_sun;
    table->haze = sky->haze;
}

// An eye adapts, so dusk is shown far less dim than it is.
static float exposure_of(const rp_sky_table *table) {
    float height = table->to_sun.y;
    float wanted =
        0.17F * glm_smoothstep(-0.2F, 0.04F, height) + 0.15F * glm_smoothstep(0, 0.5F, height);
    return wanted / luminance(table->glow[RP_SKY_ROWS * 2 / 3][RP_SKY_COLUMNS * 2 / 3]);
}

static vec3s night_glow(vec3s direction) {
    float lowness = powf(1 - direction.y, 4);
    return glms_vec3_lerp(rp_xyz(0.003F, 0.006F, 0.026F), rp_xyz(0.03F, 0.028F, 0.085F), lowness);
}

// As a painter would: deeper in colour, and with the glare near the sun held back.
static void paint(panorama *painted, const rp_sky_table *table, vec3s tint) {
    float exposure = exposure_of(table);
    for (int row = 0; row < RP_SKY_ROWS; row++) {
        for (int column = 0; column < RP_SKY_COLUMNS; column++) {
            vec3s day = glms_vec3_scale(saturated(table->glow[row][column], 1.2F), exposure);
            day = glms_vec3_divs(day, 1 + 0.75F * luminance(day));
            painted->cells[row][column] =
                glms_vec3_mul(glms_vec3_add(day, night_glow(direction_of(row, column))), tint);
        }
    }
}

// A little violet, or else shadows on warm ground are green.
static const vec3s shade_tint = {{1.12F, 0.96F, 1.1F}};

// What a matt surface gets from the part of the sky that it faces, if the rest were as bright.
static vec3s gather(const panorama *painted, vec3s normal) {
    vec3s sum = glms_vec3_zero();
    float total = 0;
    for (int row = 0; row < RP_SKY_ROWS; row++) {
        for (int column = 0; column < RP_SKY_COLUMNS - 1; column++) {
            float turn = (float)column / (RP_SKY_COLUMNS - 1);
            float area = (float)row / sqrtf(1 - turn * turn);
            float weight = area * fmaxf(glms_vec3_dot(direction_of(row, column), normal), 0);
            sum = rp_moved(sum, painted->cells[row][column], weight);
            total += weight;
        }
    }
    return glms_vec3_mul(saturated(glms_vec3_divs(sum, total), 0.65F), shade_tint);
}

static void measure(rp_sky_table *table, const panorama *painted, const rp_daylight *daylight) {
    const rp_sky *sky = &daylight->sky;
    vec3s above = gather(painted, rp_xyz(0, 1, 0));
    vec3s on_ground = rp_moved(above, daylight->sunlight, daylight->to_sun.y);
    vec3s sideways =
        glms_vec3_sub(gather(painted, rp_xyz(0, 0, 1)), gather(painted, rp_xyz(0, 0, -1)));
    table->from_above = glms_vec3_scale(above, sky->ambient);
    table->from_below = glms_vec3_scale(glms_vec3_mul(on_ground, sky->ground), sky->ambient);
    table->from_sunward = glms_vec3_scale(sideways, sky->ambient / 4);
    table->zenith = painted->cells[RP_SKY_ROWS - 1][0];
    table->near_horizon = painted->cells[3][3];
    table->far_horizon = painted->cells[3][RP_SKY_COLUMNS - 5];
    table->sunward = rp_heading(atan2f(sky->to_sun.x, sky->to_sun.z), 0);
}

void rp_sky_table_bake(rp_sky_table *table, const rp_daylight *daylight) {
    const rp_sky *sky = &daylight->sky;
    if (!glms_vec3_eqv(table->to_sun, sky->to_sun) || table->haze != sky->haze) {
        scatter(table, sky);
    }
    panorama painted;
    paint(&painted, table, sky->tint);
    measure(table, &painted, daylight);
    if (table->texture == 0) {
        glGenTextures(1, &table->texture);
    }
    glBindTexture(GL_TEXTURE_2D, table->texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA16F, RP_SKY_COLUMNS, RP_SKY_ROWS, 0, GL_RGB, GL_FLOAT,
                 painted.cells);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
}
