#include "voice/emotion_model.h"

#include "base/scalar.h"
#include "content/content.h"
#include "voice/values.h"

enum { MODEL_VERSION = 1, TYPICAL_LEVEL = 6 };

// Most lines are calm, and a face that is wrongly calm is the smaller fault.
static const float ODDS_OF_CALM = 3;

static const float LARGEST_NUMBER = 1e6F;

extern const rp_file rp_emotion_model_files[];

static const rp_shape model_shape = {"emotion model",
                                     RP_WORDS("version", "least", "most", "centres", "weights")};
static const rp_shape emotions_shape = {"table of emotions", rp_emotion_names};
static const rp_shape traits_shape = {"row of traits", rp_trait_names};

rp_emotion_scores rp_emotion_scores_of(const rp_emotion_model *model, const rp_delivery *delivery) {
    rp_emotion_scores scores = {.of[RP_EMOTION_CALM] = logf(ODDS_OF_CALM)};
    for (uint32_t trait = 0; trait < RP_TRAIT_COUNT; trait++) {
        float value = delivery->traits[trait];
        value = isnan(value) ? model->centres[RP_EMOTION_CALM].traits[trait] : value;
        value = rp_clamp(value, model->least.traits[trait], model->most.traits[trait]);
        for (uint32_t emotion = 0; emotion < RP_EMOTION_COUNT; emotion++) {
            scores.of[emotion] += model->weights[emotion].traits[trait] *
                                  (value - model->centres[emotion].traits[trait] / 2);
        }
    }
    return scores;
}

rp_emotion rp_likeliest_emotion(const rp_emotion_scores *scores) {
    rp_emotion best = RP_EMOTION_CALM;
    for (rp_emotion emotion = 0; emotion < RP_EMOTION_COUNT; emotion++) {
        best = scores->of[emotion] > scores->of[best] ? emotion : best;
    }
    return best;
}

uint32_t rp_emotion_level(const rp_emotion_model *model, const rp_emotion_scores *scores,
                          rp_emotion emotion) {
    rp_emotion_scores typical = rp_emotion_scores_of(model, &model->centres[emotion]);
    float least_share = FLT_MAX;
    for (rp_emotion rival = 0; rival < RP_EMOTION_COUNT; rival++) {
        if ((rival == RP_EMOTION_CALM) != (emotion == RP_EMOTION_CALM)) {
            float typical_lead = rp_max(typical.of[emotion] - typical.of[rival], 1);
            float lead = scores->of[emotion] - scores->of[rival];
            least_share = rp_min(least_share, lead / typical_lead);
        }
    }
    float level = 1 + least_share * (TYPICAL_LEVEL - 1);
    return (uint32_t)rp_round(rp_clamp(level, 1, RP_EMOTION_LEVELS));
}

static rp_delivery read_traits(rp_report *report, const rp_value *row) {
    rp_delivery delivery = {0};
    if (rp_expect_shape(report, row, &traits_shape)) {
        for (uint32_t trait = 0; trait < RP_TRAIT_COUNT; trait++) {
            const rp_value *value = rp_expect_member(report, row, rp_trait_names[trait]);
            delivery.traits[trait] =
                rp_expect_number(report, value, -LARGEST_NUMBER, LARGEST_NUMBER, 0);
        }
    }
    return delivery;
}

static void read_table(rp_report *report, const rp_value *table, rp_delivery *rows) {
    if (rp_expect_shape(report, table, &emotions_shape)) {
        for (uint32_t emotion = 0; emotion < RP_EMOTION_COUNT; emotion++) {
            rows[emotion] =
                read_traits(report, rp_expect_member(report, table, rp_emotion_names[emotion]));
        }
    }
}

static void read_model(rp_emotion_model *model, rp_report *report, const rp_value *root) {
    if (!rp_expect_shape(report, root, &model_shape)) {
        return;
    }
    const rp_value *version = rp_expect_member(report, root, "version");
    if (version != NULL && version->number != MODEL_VERSION) {
        rp_report_error(report, version->place, "only version %d of an emotion model can be read",
                        MODEL_VERSION);
        return;
    }
    model->least = read_traits(report, rp_expect_member(report, root, "least"));
    model->most = read_traits(report, rp_expect_member(report, root, "most"));
    read_table(report, rp_expect_member(report, root, "centres"), model->centres);
    read_table(report, rp_expect_member(report, root, "weights"), model->weights);
}

const rp_emotion_model *rp_emotion_model_read(const char *path, rp_arena *arena,
                                              rp_report *report) {
    uint32_t earlier_errors = report->error_count;
    rp_emotion_model *model = RP_ARENA_NEW(arena, rp_emotion_model, 1);
    const rp_content content = {.arena = arena, .report = report};
    read_model(model, report,
               path != NULL ? rp_json_from_disk(arena, report, path)
                            : rp_content_json(&content, rp_emotion_model_files));
    return report->error_count == earlier_errors ? model : NULL;
}

static void write_traits(const rp_delivery *delivery, FILE *stream) {
    for (uint32_t trait = 0; trait < RP_TRAIT_COUNT; trait++) {
        fprintf(stream, "%s\"%s\": %.5g", trait == 0 ? "{" : ", ", rp_trait_names[trait],
                (double)delivery->traits[trait]);
    }
    fputc('}', stream);
}

static void write_table(const char *key, const rp_delivery *rows, FILE *stream) {
    fprintf(stream, ",\n  \"%s\": {", key);
    for (uint32_t emotion = 0; emotion < RP_EMOTION_COUNT; emotion++) {
        fprintf(stream, "%s\n    \"%s\": ", emotion == 0 ? "" : ",", rp_emotion_names[emotion]);
        write_traits(&rows[emotion], stream);
    }
    fputs("\n  }", stream);
}

void rp_emotion_model_write(const rp_emotion_model *model, FILE *stream) {
    fprintf(stream, "{\n  \"version\": %d,\n  \"least\": ", MODEL_VERSION);
    write_traits(&model->least, stream);
    fputs(",\n  \"most\": ", stream);
    write_traits(&model->most, stream);
    write_table("centres", model->centres, stream);
    write_table("weights", model->weights, stream);
    fputs("\n}\n", stream);
}
