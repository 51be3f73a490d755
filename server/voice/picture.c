#include "voice/picture.h"

#include "base/scalar.h"
#include "review/svg.h"
#include "voice/pitch.h"

// Lengths are pixels.
enum { LEFT = 100, HEADER = 78, GAP = 6, AXIS = 24, LEAST_WIDTH = 700, MOST_WIDTH = 16000 };
enum { WAVE_HEIGHT = 90, SPAN_HEIGHT = 26, CURVE_HEIGHT = 56, MOUTH_HEIGHT = 22, LINE_HEIGHT = 16 };

static const double PIXELS_A_SECOND = 320;

static const char *const emotion_colours[RP_EMOTION_COUNT] = {[RP_EMOTION_JOY] = "#f2c230",
                                                              [RP_EMOTION_ANGER] = "#ef6a5a",
                                                              [RP_EMOTION_SADNESS] = "#6f9be0",
                                                              [RP_EMOTION_CALM] = "#7cc596",
                                                              [RP_EMOTION_EXCITEMENT] = "#e38ad6"};

typedef struct {
    FILE *stream;
    const rp_line_picture *picture;
    double seconds;
    double width; // of the lanes
    double top;   // of the lane that is being drawn
    double bottom;
} canvas;

static double x_at(const canvas *page, double seconds) {
    return LEFT + page->width * fmin(fmax(seconds / page->seconds, 0), 1);
}

static double y_at(const canvas *page, double share) {
    return page->bottom - (page->bottom - page->top) * fmin(fmax(share, 0), 1);
}

static void write_text(const canvas *page, double x, double y, const char *style,
                       const char *text) {
    fprintf(page->stream, "<text x=\"%.1f\" y=\"%.1f\" %s>", x, y, style);
    rp_svg_write_text(page->stream, text);
    fputs("</text>\n", page->stream);
}

static void begin_lane(canvas *page, const char *name, double height) {
    page->top = page->bottom + GAP;
    page->bottom = page->top + height;
    fprintf(page->stream,
            "<rect x=\"%d\" y=\"%.0f\" width=\"%.0f\" height=\"%.0f\" fill=\"#f4f4f4\"/>\n", LEFT,
            page->top, page->width, height);
    write_text(page, LEFT - 8, y_at(page, 0.5) + 4, "text-anchor=\"end\" fill=\"#555\"", name);
}

// A label that has no room still shows under the pointer.
static void draw_span(const canvas *page, const rp_picture_span *span, const char *colour,
                      double opacity) {
    double left = x_at(page, span->start_seconds);
    double width = fmax(x_at(page, span->end_seconds) - left, 1);
    fprintf(page->stream,
            "<rect x=\"%.1f\" y=\"%.0f\" width=\"%.1f\" height=\"%.0f\" fill=\"%s\" "
            "fill-opacity=\"%.2f\" stroke=\"white\"><title>",
            left, page->top, width, page->bottom - page->top, colour, opacity);
    rp_svg_write_text(page->stream, span->label != NULL ? span->label : "does not fit");
    fprintf(page->stream, ": %.2f to %.2f s</title></rect>\n", (double)span->start_seconds,
            (double)span->end_seconds);
    if (span->label != NULL && rp_svg_text_width(span->label) <= width + 2) {
        write_text(page, left + width / 2, page->top + 17, "text-anchor=\"middle\"", span->label);
    }
}

static void draw_waveform(canvas *page) {
    begin_lane(page, "sound", WAVE_HEIGHT);
    const rp_recording *recording = page->picture->recording;
    float peak = FLT_MIN;
    for (uint32_t index = 0; index < recording->count; index++) {
        peak = rp_max(peak, fabsf(recording->samples[index]));
    }
    fputs("<path stroke=\"#345\" d=\"", page->stream);
    uint64_t columns = (uint64_t)page->width;
    uint32_t index = 0;
    for (uint32_t column = 0; column < columns; column++) {
        float least = 0;
        float most = 0;
        for (; index < (column + 1) * (uint64_t)recording->count / columns; index++) {
            least = rp_min(least, recording->samples[index] / peak);
            most = rp_max(most, recording->samples[index] / peak);
        }
        fprintf(page->stream, "M%u.5 %.1fV%.1f", LEFT + column, y_at(page, 0.5 + most / 2) - 0.3,
                y_at(page, 0.5 + least / 2) + 0.3);
    }
    fputs("\"/>\n", page->stream);
}

static void draw_phonemes(canvas *page) {
    begin_lane(page, "phonemes", SPAN_HEIGHT);
    for (uint32_t index = 0; index < page->picture->phoneme_count; index++) {
        const rp_picture_span *phoneme = &page->picture->phonemes[index];
        if (strcmp(phoneme->label, "sil") != 0) {
            draw_span(page, phoneme, "#cfdcec", 1);
        }
    }
}

static void draw_curve(canvas *page, const rp_picture_curve *curve, double height,
                       const char *colour) {
    begin_lane(page, curve->name, height);
    fprintf(page->stream, "<path fill=\"%s\" d=\"M%d %.0f", colour, LEFT, page->bottom);
    for (uint32_t index = 0; index < curve->count; index++) {
        double seconds = page->seconds * index / fmax(curve->count - 1, 1);
        fprintf(page->stream, "L%.1f %.1f", x_at(page, seconds), y_at(page, curve->values[index]));
    }
    fprintf(page->stream, "V%.0fZ\"/>\n", page->bottom);
}

static void draw_loudness_and_stress(canvas *page) {
    const rp_prosody *prosody = page->picture->prosody;
    uint32_t count = prosody->frame_count;
    float *loudness = rp_allocate(count, sizeof(float));
    float *stress = rp_allocate(count, sizeof(float));
    for (uint32_t frame = 0; frame < count; frame++) {
        loudness[frame] = prosody->frames[frame].loudness;
        stress[frame] = prosody->frames[frame].stress;
    }
    draw_curve(page, &(rp_picture_curve){"loudness", loudness, count}, CURVE_HEIGHT, "#8fa3b8");
    draw_curve(page, &(rp_picture_curve){"stress", stress, count}, SPAN_HEIGHT, "#d9902f");
    rp_free(loudness);
    rp_free(stress);
}

static void draw_pitch(canvas *page) {
    begin_lane(page, "pitch", CURVE_HEIGHT);
    const rp_prosody *prosody = page->picture->prosody;
    rp_measurements pitches = rp_pitches_between(prosody, 0, prosody->frame_count);
    float middle = (rp_quantile(&pitches, 0) + rp_quantile(&pitches, 1)) / 2;
    float range = rp_max(rp_quantile(&pitches, 1) - rp_quantile(&pitches, 0) + 2, 12);
    rp_free(pitches.items);
    fputs("<path fill=\"none\" stroke=\"#2a62b8\" stroke-width=\"2\" d=\"", page->stream);
    for (uint32_t frame = 0; frame < prosody->frame_count; frame++) {
        float pitch_hz = prosody->frames[frame].pitch_hz;
        if (pitch_hz > 0) {
            fprintf(page->stream, "%c%.1f %.1f",
                    frame > 0 && prosody->frames[frame - 1].pitch_hz > 0 ? 'L' : 'M',
                    x_at(page, (double)frame / RP_PROSODY_RATE),
                    y_at(page, 0.5 + (rp_semitones(pitch_hz) - middle) / range));
        }
    }
    fputs("\"/>\n", page->stream);
    for (int edge = 0; edge < 2; edge++) {
        char label[32];
        snprintf(label, sizeof label, "%.0f Hz", 100 * exp2((middle + range * (edge - 0.5)) / 12));
        write_text(page, LEFT - 8, edge == 0 ? page->bottom : page->top + 9,
                   "text-anchor=\"end\" fill=\"#888\" font-size=\"10\"", label);
    }
}

static void draw_emotions(canvas *page) {
    begin_lane(page, "emotion", SPAN_HEIGHT);
    const rp_heard_emotions *emotions = page->picture->emotions;
    for (uint32_t index = 0; index < emotions->change_count; index++) {
        const rp_heard_emotion *heard = &emotions->changes[index];
        char label[32];
        snprintf(label, sizeof label, "%s %u", rp_emotion_names[heard->emotion], heard->level);
        float end_seconds =
            index + 1 < emotions->change_count ? heard[1].start_seconds : (float)page->seconds;
        draw_span(page, &(rp_picture_span){heard->start_seconds, end_seconds, label},
                  emotion_colours[heard->emotion], 0.3 + 0.7 * heard->level / RP_EMOTION_LEVELS);
    }
}

static void draw_axis(const canvas *page) {
    double step = page->seconds < 8 ? 0.25 : 1;
    for (uint32_t tick = 0; tick * step <= page->seconds; tick++) {
        double x = x_at(page, tick * step);
        fprintf(page->stream,
                "<path stroke=\"black\" stroke-opacity=\"0.1\" d=\"M%.1f %dV%.0f\"/><text "
                "x=\"%.1f\" y=\"%.0f\" text-anchor=\"middle\" fill=\"#555\">%g s</text>\n",
                x, HEADER + GAP, page->bottom + 4, x, page->bottom + LINE_HEIGHT, tick * step);
    }
}

static void draw_doubts(canvas *page) {
    page->top = HEADER - LINE_HEIGHT;
    for (uint32_t index = 0; index < page->picture->doubt_count; index++) {
        draw_span(page, &page->picture->doubts[index], "red", 0.16);
    }
}

static bool is_used(const rp_picture_curve *curve) {
    for (uint32_t index = 0; index < curve->count; index++) {
        if (curve->values[index] > 0) {
            return true;
        }
    }
    return false;
}

static double height_of_mouth_lane(const rp_line_picture *picture, uint32_t index) {
    if (index == 0) {
        return CURVE_HEIGHT;
    }
    return is_used(&picture->mouth_curves[index]) ? MOUTH_HEIGHT : 0;
}

static void begin_picture(const canvas *page) {
    const rp_line_picture *picture = page->picture;
    double height = HEADER + WAVE_HEIGHT + 3 * SPAN_HEIGHT + 2 * CURVE_HEIGHT + 6 * GAP + AXIS;
    for (uint32_t index = 0; index < picture->mouth_curve_count; index++) {
        double lane = height_of_mouth_lane(picture, index);
        height += lane > 0 ? lane + GAP : 0;
    }
    const char *text = picture->text != NULL ? picture->text : "(no text)";
    const char *flag = picture->flag != NULL ? picture->flag : "";
    double words = fmax(fmax(rp_svg_text_width(text), rp_svg_text_width(flag)),
                        1.4 * rp_svg_text_width(picture->title));
    double width = fmax(LEFT + page->width, RP_SVG_MARGIN + words) + RP_SVG_MARGIN;
    rp_svg_open(page->stream, width, height);
    write_text(page, RP_SVG_MARGIN, 22, "font-size=\"16\" font-weight=\"bold\"", picture->title);
    write_text(page, RP_SVG_MARGIN, 40, "", text);
    write_text(page, RP_SVG_MARGIN, 56, "fill=\"#c00\"", flag);
}

void rp_line_picture_write_svg(const rp_line_picture *picture, FILE *stream) {
    canvas page = {stream, picture, rp_recording_seconds(picture->recording), .bottom = HEADER};
    page.width = floor(fmin(fmax(page.seconds * PIXELS_A_SECOND, LEAST_WIDTH), MOST_WIDTH));
    begin_picture(&page);
    draw_waveform(&page);
    draw_phonemes(&page);
    for (uint32_t index = 0; index < picture->mouth_curve_count; index++) {
        double height = height_of_mouth_lane(picture, index);
        if (height > 0) {
            draw_curve(&page, &picture->mouth_curves[index], height, "#4d9c8b");
        }
    }
    draw_loudness_and_stress(&page);
    draw_pitch(&page);
    draw_emotions(&page);
    draw_axis(&page);
    draw_doubts(&page);
    fputs("</svg>\n", stream);
}
