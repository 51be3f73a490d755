#include "voice/checker.h"

#include "command/output.h"
#include "content/text.h"
#include "disk/walk.h"
#include "face/mouth.h"
#include "voice/draft.h"
#include "voice/values.h"

#include <string.h>

enum { CURVE_HZ = 200 };
enum { JAW, CLOSURE, ROUNDING, CURVE_COUNT };

static const rp_picture_curve *mouth_curves(const rp_voice_track *track, rp_arena *arena) {
    static const char *const names[CURVE_COUNT] = {"jaw", "lips shut", "lips round"};
    uint32_t count = (uint32_t)(track->seconds * CURVE_HZ) + 2;
    rp_picture_curve *curves = RP_ARENA_NEW(arena, rp_picture_curve, CURVE_COUNT);
    float *values[CURVE_COUNT];
    for (uint32_t curve = 0; curve < CURVE_COUNT; curve++) {
        values[curve] = RP_ARENA_NEW(arena, float, count);
        curves[curve] = (rp_picture_curve){names[curve], values[curve], count};
    }
    for (uint32_t index = 0; index < count; index++) {
        rp_mouth mouth = rp_mouth_at(track, track->seconds * (float)index / (float)(count - 1));
        values[JAW][index] = mouth.jaw;
        values[CLOSURE][index] = mouth.shapes[RP_CHANNEL_MOUTH_PBM];
        values[ROUNDING][index] =
            mouth.shapes[RP_CHANNEL_MOUTH_OH] + mouth.shapes[RP_CHANNEL_MOUTH_OO];
    }
    return curves;
}

static void add_spans(rp_line_picture *picture, const rp_alignment *alignment, rp_arena *arena) {
    rp_picture_span *phonemes = RP_ARENA_NEW(arena, rp_picture_span, alignment->phoneme_count);
    for (uint32_t index = 0; index < alignment->phoneme_count; index++) {
        const rp_phoneme *phoneme = &alignment->phonemes[index];
        if (strcmp(phoneme->symbol, RP_SILENCE_SYMBOL) != 0) {
            phonemes[picture->phoneme_count++] =
                (rp_picture_span){phoneme->start_seconds, phoneme->end_seconds, phoneme->symbol};
        }
    }
    rp_picture_span *doubts = RP_ARENA_NEW(arena, rp_picture_span, alignment->misfit_count);
    for (uint32_t index = 0; index < alignment->misfit_count; index++) {
        const rp_misfit *misfit = &alignment->misfits[index];
        doubts[picture->doubt_count++] =
            (rp_picture_span){misfit->start_seconds, misfit->end_seconds, NULL};
    }
    picture->phonemes = phonemes;
    picture->doubts = doubts;
}

static const char *all_messages(const rp_report *report, rp_arena *arena) {
    rp_text text = {0};
    for (uint32_t index = 0; index < report->findings.count; index++) {
        rp_text_add(&text, index > 0 ? "; " : "");
        rp_text_add(&text, report->findings.items[index].message);
    }
    return rp_text_finish(&text, arena);
}

static rp_page_line *add_line(rp_checker *checker, const char *name) {
    rp_page_line *line = RP_LIST_PUSH(checker->lines);
    *line = (rp_page_line){.title = name};
    return line;
}

static void write_picture(const void *picture, FILE *stream) {
    rp_line_picture_write_svg(picture, stream);
}

void rp_checker_draw(rp_checker *checker, const char *name, const rp_analysis *analysis,
                     const rp_value *track, rp_report *report) {
    rp_arena *lasting = &checker->arena;
    rp_page_line *line = add_line(checker, name);
    const char *text = rp_text_in(track, "text");
    const char *slash = strrchr(name, '/');
    line->text = text != NULL ? rp_arena_format(lasting, "%s", text) : NULL;
    line->flag = analysis->alignment.misfit_count > 0 ? all_messages(report, lasting) : NULL;
    line->picture_path =
        rp_arena_format(lasting, "%u-%s", checker->lines.count,
                        rp_with_extension(lasting, slash != NULL ? slash + 1 : name, ".svg"));

    rp_arena arena = {0};
    rp_voice_track played;
    rp_voice_track_read(&played, &arena, report, track);
    rp_line_picture picture = {.title = name,
                               .text = line->text,
                               .flag = line->flag,
                               .recording = &analysis->recording,
                               .prosody = &analysis->prosody,
                               .emotions = &analysis->emotions,
                               .mouth_curves = mouth_curves(&played, &arena),
                               .mouth_curve_count = CURVE_COUNT};
    add_spans(&picture, &analysis->alignment, &arena);
    rp_replace_file(rp_path_join(&arena, checker->folder, line->picture_path), write_picture,
                    &picture, report);
    rp_arena_release(&arena);
}

void rp_checker_add_failure(rp_checker *checker, const char *name, const rp_report *report) {
    add_line(checker, name)->flag = all_messages(report, &checker->arena);
}

static void write_page(const void *subject, FILE *stream) {
    const rp_checker *checker = subject;
    rp_checker_page_write_html(checker->lines.items, checker->lines.count, stream);
}

void rp_checker_finish(rp_checker *checker, FILE *list, rp_report *report) {
    for (uint32_t index = 0; index < checker->lines.count; index++) {
        const rp_page_line *line = &checker->lines.items[index];
        if (line->flag != NULL) {
            rp_print_line(list, "%s: %s", line->title, line->flag);
        }
    }
    const char *path = rp_path_join(&checker->arena, checker->folder, "index.html");
    if (rp_replace_file(path, write_page, checker, report)) {
        rp_print_line(stderr, "The pictures are in %s", path);
    }
    rp_free(checker->lines.items);
    rp_arena_release(&checker->arena);
}
