#include "voice/discriminant.h"

#include "base/scalar.h"

// The share of each correlation between traits that is believed, since the lines are few.
static const double CORRELATION_KEPT = 0.25;

static const double LEAST_VARIANCE = 1e-4;

// Without lines of its own, excitement is joy that is higher, livelier and faster by these
// standard deviations.
static const float EXCITEMENT_BEYOND_JOY[RP_TRAIT_COUNT] = {
    [RP_TRAIT_PITCH] = 2, [RP_TRAIT_PITCH_MOTION] = 1, [RP_TRAIT_PACE] = 3};

typedef struct {
    double at[RP_TRAIT_COUNT][RP_TRAIT_COUNT];
} trait_matrix;

// False if there is no such line.
static bool find_centre(const rp_labelled_line *lines, uint32_t count, rp_emotion emotion,
                        rp_delivery *centre) {
    float found = 0;
    for (const rp_labelled_line *line = lines; line < lines + count; line++) {
        if (line->emotion == emotion) {
            found++;
            for (uint32_t trait = 0; trait < RP_TRAIT_COUNT; trait++) {
                centre->traits[trait] +=
                    (line->delivery.traits[trait] - centre->traits[trait]) / found;
            }
        }
    }
    return found > 0;
}

static trait_matrix shrunk_covariance(const rp_labelled_line *lines, uint32_t count,
                                      const rp_delivery *centres) {
    trait_matrix covariance;
    for (uint32_t row = 0; row < RP_TRAIT_COUNT; row++) {
        for (uint32_t column = 0; column < RP_TRAIT_COUNT; column++) {
            double sum = 0;
            for (const rp_labelled_line *line = lines; line < lines + count; line++) {
                const float *own = line->delivery.traits;
                const float *centre = centres[line->emotion].traits;
                sum += (double)(own[row] - centre[row]) * (own[column] - centre[column]) / count;
            }
            covariance.at[row][column] =
                row == column ? sum + LEAST_VARIANCE : sum * CORRELATION_KEPT;
        }
    }
    return covariance;
}

// By Gauss and Jordan. A positive definite matrix needs no choice of pivots.
static rp_delivery solve(trait_matrix matrix, rp_delivery side) {
    for (uint32_t pivot = 0; pivot < RP_TRAIT_COUNT; pivot++) {
        for (uint32_t row = 0; row < RP_TRAIT_COUNT; row++) {
            double factor = row == pivot ? 0 : matrix.at[row][pivot] / matrix.at[pivot][pivot];
            for (uint32_t column = 0; column < RP_TRAIT_COUNT; column++) {
                matrix.at[row][column] -= factor * matrix.at[pivot][column];
            }
            side.traits[row] -= (float)(factor * side.traits[pivot]);
        }
    }
    for (uint32_t row = 0; row < RP_TRAIT_COUNT; row++) {
        side.traits[row] /= (float)matrix.at[row][row];
    }
    return side;
}

static void widen_range(rp_emotion_model *model, const rp_delivery *delivery) {
    for (uint32_t trait = 0; trait < RP_TRAIT_COUNT; trait++) {
        model->least.traits[trait] = rp_min(model->least.traits[trait], delivery->traits[trait]);
        model->most.traits[trait] = rp_max(model->most.traits[trait], delivery->traits[trait]);
    }
}

static rp_delivery beyond_joy(rp_delivery joy, const trait_matrix *covariance) {
    for (uint32_t trait = 0; trait < RP_TRAIT_COUNT; trait++) {
        joy.traits[trait] +=
            EXCITEMENT_BEYOND_JOY[trait] * (float)sqrt(covariance->at[trait][trait]);
    }
    return joy;
}

rp_emotion_model rp_discriminant_fit(const rp_labelled_line *lines, uint32_t count) {
    rp_emotion_model model = {.least = lines->delivery, .most = lines->delivery};
    bool is_labelled[RP_EMOTION_COUNT];
    for (rp_emotion emotion = 0; emotion < RP_EMOTION_COUNT; emotion++) {
        is_labelled[emotion] = find_centre(lines, count, emotion, &model.centres[emotion]);
    }
    trait_matrix covariance = shrunk_covariance(lines, count, model.centres);
    if (!is_labelled[RP_EMOTION_EXCITEMENT]) {
        model.centres[RP_EMOTION_EXCITEMENT] =
            beyond_joy(model.centres[RP_EMOTION_JOY], &covariance);
    }
    for (uint32_t index = 0; index < count; index++) {
        widen_range(&model, &lines[index].delivery);
    }
    for (rp_emotion emotion = 0; emotion < RP_EMOTION_COUNT; emotion++) {
        widen_range(&model, &model.centres[emotion]);
        model.weights[emotion] = solve(covariance, model.centres[emotion]);
    }
    return model;
}
