#include "voice/analysis.h"

#include "base/hash.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

// 0 if it cannot be read: whatever reads it next says why.
static uint64_t hash_of_file(const char *path) {
    struct stat status;
    FILE *file = stat(path, &status) == 0 && S_ISREG(status.st_mode) ? fopen(path, "rbe") : NULL;
    if (file == NULL) {
        return 0;
    }
    uint64_t hash = 0;
    char block[1 << 14];
    for (size_t size = sizeof block; size == sizeof block;) {
        size = fread(block, 1, sizeof block, file);
        hash = rp_hash_bytes(hash, block, size);
    }
    fclose(file);
    return hash;
}

bool rp_analyser_open(rp_analyser *analyser, const char *emotion_model_path, rp_report *report) {
    *analyser = (rp_analyser){0};
    analyser->emotion_model = rp_emotion_model_read(emotion_model_path, &analyser->arena, report);
    if (emotion_model_path != NULL) {
        analyser->emotion_model_hash = hash_of_file(emotion_model_path);
    }
    return analyser->emotion_model != NULL;
}

void rp_analyser_close(rp_analyser *analyser) {
    if (analyser->aligner != NULL) {
        rp_aligner_destroy(analyser->aligner);
    }
    rp_arena_release(&analyser->arena);
}

const char *rp_trust_mark(const char *recording_path, const char *text, rp_arena *arena) {
    return rp_arena_format(arena, "%016" PRIx64,
                           rp_hash_bytes(hash_of_file(recording_path), text, strlen(text)));
}

const char *rp_analysis_source(const rp_analyser *analyser, const rp_analysis_input *input,
                               rp_arena *arena) {
    const rp_line_request *request = input->request;
    const char *parts[] = {RP_VERSION, request->language,
                           request->text != NULL ? request->text : "",
                           rp_value_print(arena, input->table)};
    uint64_t hash = hash_of_file(input->recording_path) ^ analyser->emotion_model_hash;
    for (size_t index = 0; index < RP_COUNT_OF(parts); index++) {
        hash = rp_hash_bytes(hash, parts[index], strlen(parts[index]));
    }
    return rp_arena_format(arena, "%016" PRIx64, request->trust != NULL ? ~hash : hash);
}

// Returns what went wrong, or NULL.
static const char *align(rp_analysis *analysis, rp_analyser *analyser,
                         const rp_line_request *request, rp_arena *arena) {
    const char *problem = NULL;
    if (analyser->aligner == NULL) {
        analyser->aligner = rp_aligner_create(&analyser->arena, &problem);
    }
    if (analyser->aligner == NULL) {
        return problem;
    }
    const rp_utterance utterance = {.samples = analysis->recording.samples,
                                    .sample_count = analysis->recording.count,
                                    .language = request->language,
                                    .text = request->text,
                                    .trusts_text = request->trust != NULL};
    return rp_align(analyser->aligner, arena, &utterance, &analysis->alignment);
}

bool rp_analyse(rp_analysis *analysis, rp_analyser *analyser, const rp_analysis_input *input,
                rp_arena *arena, rp_report *report) {
    *analysis = (rp_analysis){0};
    rp_place place = {input->recording_path, 1, 1};
    if (!rp_recording_read(&analysis->recording, input->recording_path, arena, report)) {
        return false;
    }
    const char *problem = align(analysis, analyser, input->request, arena);
    if (problem != NULL) {
        rp_report_error(report, place, "%s", problem);
        return false;
    }
    for (uint32_t index = 0; index < analysis->alignment.misfit_count; index++) {
        rp_report_warning(report, place, "%s", analysis->alignment.misfits[index].message);
    }
    analysis->prosody = rp_prosody_measure(&analysis->recording, arena);
    analysis->emotions = rp_emotions_hear(&analysis->prosody, analyser->emotion_model, arena);
    analysis->shapes =
        rp_mouth_table_apply(input->table, &analysis->alignment, arena, report, place);
    return true;
}
