// Lays the tracks of a cutscene's files over one another, and sorts them into cuts, spans and
// events.
#include "cutscene/reader.h"

static bool has_same_text(const rp_cutscene_track *track, const rp_value *value, rp_setting_key key,
                          const char *name) {
    const rp_value *text = rp_value_member(value, name);
    return strcmp(rp_track_text(track, key), rp_value_is(text, RP_VALUE_TEXT) ? text->text : "") ==
           0;
}

// `later` has been begun from `value`.
static bool is_continued_by(const rp_cutscene_track *earlier, const rp_cutscene_track *later,
                            const rp_value *value) {
    return earlier->target_number == later->target_number && earlier->kind == later->kind &&
           has_same_text(earlier, value, RP_SET_MATERIAL, "material") &&
           has_same_text(earlier, value, RP_SET_NODE, "node");
}

void rp_reader_add_tracks(rp_screenplay_reader *reader, const rp_value *list) {
    rp_track_list *tracks = &reader->tracks;
    RP_EACH_VALUE (value, rp_expect_list(reader->report, list)) {
        rp_cutscene_track *track = rp_reader_begin_track(reader, value);
        if (track == NULL) {
            continue;
        }
        bool is_nameless_span = track->kind >= RP_TRACK_EFFECT && track->target[0] == '\0';
        uint32_t index = is_nameless_span ? tracks->count : 0;
        while (index < tracks->count && !is_continued_by(tracks->items[index], track, value)) {
            index++;
        }
        if (index == RP_MAX_CUT_TRACKS) {
            rp_report_error(reader->report, value->place,
                            "a cut has at most %d tracks, with the master's", RP_MAX_CUT_TRACKS);
            return;
        }
        if (index < tracks->count) {
            *track = *tracks->items[index];
            tracks->items[index] = track;
        } else {
            *RP_LIST_PUSH(*tracks) = track;
        }
        rp_track_read_settings(reader, value, track);
    }
}

static bool is_muted(const rp_cutscene_track *track) {
    return rp_track_constant(track, RP_SET_MUTED) != 0;
}

static void add_event(rp_screenplay_reader *reader, rp_screenplay_event event) {
    rp_screenplay_event *slot = RP_LIST_PUSH(reader->events);
    for (; slot > reader->events.items && slot[-1].frame > event.frame; slot--) {
        *slot = slot[-1];
    }
    *slot = event;
}

// A line's name may have dots, so a file stands for whatever comes before each of its own.
static void list_voiced_lines(rp_screenplay_reader *reader) {
    rp_names_add(&reader->voiced_lines, "/"); // no file's name: the list has now been made
    for (uint32_t index = 0; index < reader->files->list.count; index++) {
        const char *path = reader->files->list.items[index].path;
        const char *name = rp_name_begins_with(path, "art/voices/") ? strrchr(path, '/') + 1 : "";
        for (const char *dot = strchr(name, '.'); dot != NULL; dot = strchr(dot + 1, '.')) {
            rp_names_add(&reader->voiced_lines,
                         rp_arena_copy(&reader->voiced_arena, name, (size_t)(dot - name)));
        }
    }
}

static void check_line(rp_screenplay_reader *reader, const rp_track_setting *line) {
    const rp_names *voiced = &reader->voiced_lines;
    if (voiced->list.count == 0) {
        list_voiced_lines(reader);
    }
    uint32_t number = rp_names_find(voiced, line->text);
    if (number == RP_NO_NAME || strcmp(voiced->list.items[number].text, line->text) != 0) {
        rp_report_warning(reader->report, line->place,
                          "art/voices/ has nothing for the line \"%s\"", line->text);
    }
}

// `span` has the frames of the cut or the master that the track stands in.
static void add_span(rp_screenplay_reader *reader, rp_screenplay_span span,
                     uint32_t last_end_frame) {
    const rp_cutscene_track *track = span.track;
    rp_track_check(reader->report, track);
    if (track->settings[RP_SET_LINE] != NULL) {
        check_line(reader, track->settings[RP_SET_LINE]);
    }
    uint32_t last = span.end_frame - span.frame - 1;
    uint32_t frame = (uint32_t)rp_track_constant(track, RP_SET_FRAME);
    uint32_t length = (uint32_t)rp_track_constant(track, RP_SET_FRAMES);
    span.frame += frame;
    span.end_frame = track->kind == RP_TRACK_EFFECT ? span.end_frame : last_end_frame;
    span.end_frame = length > 0 ? rp_min_u32(span.frame + length, span.end_frame) : span.end_frame;
    if (frame > last) {
        (track->kind == RP_TRACK_EVENT ? rp_report_error : rp_report_warning)(
            reader->report, track->settings[RP_SET_FRAME]->place,
            "this never happens: the last frame is %u", last);
    } else if (reader->spans.count + reader->events.count == RP_MAX_SCREENPLAY_SPANS) {
        rp_report_error(reader->report, track->place, "a cutscene has at most %d spans and events",
                        RP_MAX_SCREENPLAY_SPANS);
    } else if (track->kind != RP_TRACK_EVENT) {
        *RP_LIST_PUSH(reader->spans) = span;
    } else if (track->settings[RP_SET_DO] != NULL) {
        add_event(reader, (rp_screenplay_event){span.frame, track->settings[RP_SET_DO]->object});
    }
}

void rp_reader_take_spans(rp_screenplay_reader *reader, uint32_t first_frame, uint32_t end_frame,
                          uint32_t last_end_frame) {
    uint32_t kept_count = 0;
    for (uint32_t index = 0; index < reader->tracks.count; index++) {
        const rp_cutscene_track *track = reader->tracks.items[index];
        if (track->kind < RP_TRACK_EFFECT) {
            reader->tracks.items[kept_count++] = track;
        } else if (!is_muted(track)) {
            add_span(reader, (rp_screenplay_span){track, first_frame, end_frame}, last_end_frame);
        }
    }
    reader->tracks.count = kept_count;
}

const rp_cutscene_track *rp_cut_track(const rp_screenplay_cut *cut, rp_track_kind kind,
                                      uint32_t role) {
    for (uint32_t index = 0; index < cut->track_count; index++) {
        if (cut->tracks[index]->kind == kind && cut->tracks[index]->role == role) {
            return cut->tracks[index];
        }
    }
    return NULL;
}

static void check_carriers(rp_screenplay_reader *reader) {
    const rp_screenplay_cut *cut = reader->cut;
    uint32_t count = reader->role_names.list.count;
    const rp_cutscene_track *transforms[RP_MAX_SCREENPLAY_ROLES];
    for (uint32_t role = 0; role < count; role++) {
        transforms[role] = rp_cut_track(cut, RP_TRACK_TRANSFORM, role);
    }
    for (uint32_t role = 0; role < count; role++) {
        uint32_t carrier = rp_track_named_role(transforms[role]);
        for (uint32_t step = 0; step < count && carrier < count && carrier != role; step++) {
            carrier = rp_track_named_role(transforms[carrier]);
        }
        if (carrier == role) {
            rp_report_error(reader->report, transforms[role]->settings[RP_SET_ROLE]->place,
                            "in the cut \"%s\", \"%s\" is carried by itself", cut->name,
                            transforms[role]->target);
            return;
        }
    }
}

void rp_reader_finish_cut(rp_screenplay_reader *reader) {
    rp_screenplay_cut *cut = reader->cut;
    const rp_cutscene_track **tracks =
        RP_ARENA_NEW(reader->arena, const rp_cutscene_track *, reader->tracks.count);
    cut->tracks = tracks;
    for (uint32_t index = 0; index < reader->tracks.count; index++) {
        const rp_cutscene_track *track = reader->tracks.items[index];
        if (!is_muted(track)) {
            rp_track_check(reader->report, track);
            tracks[cut->track_count++] = track;
        }
    }
    if (rp_cut_track(cut, RP_TRACK_CAMERA, RP_NO_NAME) == NULL) {
        rp_report_error(reader->report, cut->place, "the cut \"%s\" has no camera", cut->name);
    }
    check_carriers(reader);
}
