// A cutscene while its files are being read. Only one cut's JSON is held at a time.
#ifndef RP_CUTSCENE_READER_H
#define RP_CUTSCENE_READER_H

#include "cutscene/cutscene.h"

typedef RP_LIST(const rp_cutscene_track *) rp_track_list;

typedef struct {
    const rp_files *files;
    rp_arena *arena;
    rp_report *report;
    const char *prefix; // the folder and a slash, or ""
    rp_arena scratch;
    const char *shown_path; // of the file in hand
    rp_names role_names;
    rp_names target_names;
    rp_names voiced_lines; // those that art/voices/ has a file for; empty until one is asked about
    rp_arena voiced_arena;
    rp_screenplay_cut *cut; // in hand, or NULL for the master
    rp_track_list tracks;   // of that, with its spans
    RP_LIST(rp_screenplay_span) spans;
    RP_LIST(rp_screenplay_event) events;
} rp_screenplay_reader;

// reader.c. What all but the first give outlasts the file in hand. A value may be NULL.

// By its path in the folder. If it is missing, that is an error at `needed_at` unless that is NULL.
// It gives NULL too if the file is not of this shape and version.
const rp_value *rp_reader_open(rp_screenplay_reader *reader, const char *path,
                               const rp_shape *shape, const rp_place *needed_at);

static inline rp_place rp_reader_place(const rp_screenplay_reader *reader, rp_place place) {
    return (rp_place){reader->shown_path, place.line, place.column};
}

const char *rp_reader_text(rp_screenplay_reader *reader, const rp_value *value);
const char *rp_reader_path(rp_screenplay_reader *reader, const rp_value *value);
rp_value *rp_reader_keep(rp_screenplay_reader *reader, const rp_value *value);

// track.c

// With its kind and target, but no settings yet. NULL if it has no kind.
rp_cutscene_track *rp_reader_begin_track(rp_screenplay_reader *reader, const rp_value *value);

// They take the place of those that it has.
void rp_track_read_settings(rp_screenplay_reader *reader, const rp_value *value,
                            rp_cutscene_track *track);

// Reports what a track still lacks when all has been merged.
void rp_track_check(rp_report *report, const rp_cutscene_track *track);

// layers.c

// Merges a list of tracks into those in hand.
void rp_reader_add_tracks(rp_screenplay_reader *reader, const rp_value *list);

// Moves the spans and the events out of the tracks in hand, which cover these frames.
void rp_reader_take_spans(rp_screenplay_reader *reader, uint32_t first_frame, uint32_t end_frame,
                          uint32_t last_end_frame);

// Gives the other tracks to the cut in hand.
void rp_reader_finish_cut(rp_screenplay_reader *reader);

#endif
