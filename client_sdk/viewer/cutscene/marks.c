#include "cutscene/marks.h"

#include "stage/reading.h"

#include <SDL.h>

static const float most_breach_metres = 10000;

static void add_breach(rp_marks *marks, rp_view_form event, uint32_t frame) {
    size_t index = marks->breach_count++;
    for (; index > 0 && marks->breach_frames[index - 1] > frame; index--) {
        marks->breaches[index] = marks->breaches[index - 1];
        marks->breach_frames[index] = marks->breach_frames[index - 1];
    }
    vec3s place = glms_vec3_rotate(rp_view_form_vector(event, "at", glms_vec3_zero()), marks->yaw,
                                   rp_xyz(0, 1, 0));
    marks->breaches[index] =
        (rp_breach){rp_to_sdk(glms_vec3_add(marks->origin, place)),
                    rp_view_form_number(event, "radius", 0, most_breach_metres, 0)};
    marks->breach_frames[index] = frame;
}

static void add_mark(rp_marks *marks, rp_view_form event, uint32_t frame) {
    if (marks->count == RP_MOST_MARKS) {
        return;
    }
    rp_mark *mark = &marks->items[marks->count++];
    *mark = (rp_mark){.frame = frame};
    for (const char *const *key = RP_KEYS("kind", "effect", "tag", "pawn", "role"); *key != NULL;
         key++) {
        const char *word = rp_art_text(event.art, rp_datum_member(event.object, *key), "");
        SDL_strlcat(mark->label, mark->label[0] != '\0' && word[0] != '\0' ? " " : "",
                    sizeof mark->label);
        SDL_strlcat(mark->label, word, sizeof mark->label);
    }
    if (strcmp(rp_art_text(event.art, rp_datum_member(event.object, "kind"), ""), "break") == 0) {
        add_breach(marks, event, frame);
    }
}

void rp_marks_read(rp_marks *marks, rp_art *art, const rp_cutscene *cutscene,
                   const rp_datum *rules) {
    rp_view_form origin = {art, rp_datum_member(rules, "origin")};
    marks->origin = rp_view_form_vector(origin, "at", glms_vec3_zero());
    marks->yaw = rp_view_form_angle(origin, "yaw", -360, 360, 0);
    marks->count = 0;
    marks->breach_count = 0;
    for (uint32_t index = 0; index < cutscene->event_count; index++) {
        add_mark(marks, (rp_view_form){art, cutscene->events[index].action},
                 cutscene->events[index].frame);
    }
    RP_EACH_DATUM(entry, rp_art_list(art, rp_datum_member(rules, "events"))) {
        rp_view_form event = {art, entry};
        add_mark(marks, event, rp_view_form_whole(event, "frame", 0, cutscene->frame_count - 1, 0));
    }
}

size_t rp_marks_count_breaches(const rp_marks *marks, uint32_t frame) {
    size_t count = 0;
    while (count < marks->breach_count && marks->breach_frames[count] <= frame) {
        count++;
    }
    return count;
}
