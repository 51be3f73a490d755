// A screenplay is all that the files of one cutscene say, with their tracks merged. It never
// changes once read. See docs/cutscene-format.md.
#ifndef RP_CUTSCENE_CUTSCENE_H
#define RP_CUTSCENE_CUTSCENE_H

#include "content/content.h"
#include "cutscene/track.h"

enum {
    RP_SCREENPLAY_VERSION = 1,
    RP_MAX_SCREENPLAY_CUTS = 1024,
    RP_MAX_SCREENPLAY_ROLES = 128,
    RP_MAX_CUT_TRACKS = 1024,       // with the master's, once merged
    RP_MAX_SCREENPLAY_SPANS = 8192, // with the events
};

// A text that is not given is "", and so is the path of a file that is missing.
typedef struct {
    const char *name;
    const char *pawn;
    const char *model; // these three are complete paths
    const char *face;
    const char *secondary;
    const char *root;
    const char *const *nodes; // ends with NULL; or is NULL, for all
    const rp_value *settings;
    rp_place place;
} rp_screenplay_role;

typedef struct {
    const char *name;
    uint32_t first_frame;
    uint32_t frame_count;
    float source_first;
    rp_place place; // of its entry in the master
    const rp_cutscene_track *const
        *tracks; // the master's too, but no spans, and none that is muted
    uint32_t track_count;
} rp_screenplay_cut;

// An effect, a sound, a line or a subtitle.
typedef struct {
    const rp_cutscene_track *track;
    uint32_t frame; // these two are of the whole cutscene
    uint32_t end_frame;
} rp_screenplay_span;

typedef struct {
    uint32_t frame; // of the whole cutscene
    const rp_value *action;
} rp_screenplay_event;

typedef struct {
    double rate;
    uint32_t frame_count;
    const char *movie;
    const char *level;
    const char *stage;
    rp_vec3 wind;
    const rp_screenplay_role *roles;
    const rp_screenplay_cut *cuts;
    const rp_screenplay_span *spans;
    const rp_screenplay_event *events; // by frame, and then in the order of the files
    uint32_t role_count;
    uint32_t cut_count;
    uint32_t span_count;
    uint32_t event_count;
} rp_screenplay;

extern const rp_shape *const rp_screenplay_shapes[]; // ends with NULL

// Reads FOLDER/master.json and its cuts into the content's arena; the folder may be "". NULL after
// errors. A model, a motion or a sound that the content's files lack is only a warning.
const rp_screenplay *rp_screenplay_read(const rp_content *content, const char *folder);

// Television's rates are written rounded: 29.97 stands for 30000/1001.
double rp_exact_frame_rate(double rate);

// The cut that a frame is in, or the last.
uint32_t rp_screenplay_cut_at(const rp_screenplay *screenplay, uint32_t frame);

// A cut's first track of a kind whose target is a role, or RP_NO_NAME; or NULL.
const rp_cutscene_track *rp_cut_track(const rp_screenplay_cut *cut, rp_track_kind kind,
                                      uint32_t role);

#endif
