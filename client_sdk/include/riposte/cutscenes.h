// Cutscenes among a frontend's art, evaluated at any time with no client. See
// docs/cutscene-format.md. Include riposte/client.h.
#ifndef RIPOSTE_CUTSCENES_H
#define RIPOSTE_CUTSCENES_H

#include "riposte/faces.h"
#include "riposte/outfits.h"
#include "riposte/speech.h"

#ifdef __cplusplus
extern "C" {
#endif

// Here a text that a file does not give is "", a path is for rp_art_file, a colour is 0xRRGGBB, an
// angle is in radians, and a place is in the world.

#define RP_NO_ROLE (-1)

typedef struct {
    const char *name;
    const char *pawn;
    const rp_art_model *model; // NULL if it has none, or after a problem
    const rp_datum *settings;  // the frontend's own, or NULL
    uint32_t reserved[8];
} rp_cutscene_role;

typedef struct {
    const char *name;
    uint32_t first_frame;
    uint32_t frame_count;
    uint32_t reserved[4];
} rp_cutscene_cut;

// Only the server acts on it, so it is here to be shown on a time line.
typedef struct {
    const rp_datum *action; // its track's "do"
    uint32_t frame;         // of the whole cutscene
    uint32_t reserved[5];
} rp_cutscene_gameplay;

// Only the SDK makes one. The functions below take its address, and not that of a copy, and belong
// to the thread of its art.
typedef struct {
    const char *folder;
    const char *movie; // as the master names it, if it is pre-rendered
    const char *stage; // the name of the stage that lights it in a preview
    const char *level; // likewise, of the level that it is set in
    const rp_cutscene_role *roles;
    const rp_cutscene_cut *cuts;
    const rp_cutscene_gameplay *events; // in order
    double rate;                        // frames a second; frame n begins at n / rate
    double seconds;
    uint32_t frame_count;
    uint32_t role_count;
    uint32_t cut_count;
    uint32_t event_count;
    uint32_t reserved[14];
} rp_cutscene;

// Reads the files of a folder such as "art/cutscenes/opening", and its roles' models, once. NULL
// after a mistake in those files, which is a problem of the art. It lasts as long as the art.
RP_API const rp_cutscene *rp_art_open_cutscene(rp_art *art, const char *folder);

// Zero is the default for every field but `size`.
typedef struct {
    size_t size;      // sizeof(rp_cutscene_time)
    double seconds;   // it is clamped to the cutscene
    rp_vector origin; // where the cutscene's own origin is, and how it is turned
    float yaw;
    const char *voice_language; // these three are as in rp_languages
    const char *subtitle_language;
    const char *fallback_language;
    bool is_jump; // starts afresh, even if the time follows on from the last
} rp_cutscene_time;

typedef struct {
    rp_vector eye;
    float yaw;
    float pitch;
    float roll;          // positive leans the top of the view to the right
    float field_of_view; // from the bottom of the film to its top
    float aspect;        // the film's width over its height
    float film_width_mm;
    float film_height_mm;
    float focal_length_mm;
    float focus_metres;
    float aperture; // the f-number; 0 if all is sharp
    // A point at depth d is a disc whose diameter is blur * |d - focus_metres| / d of the image's
    // height. Between the next two depths, that is under 1/1500 of the film's diagonal.
    float blur;
    float sharp_from_metres;
    float sharp_to_metres; // at most a million
    uint32_t reserved[8];
} rp_cutscene_camera;

// It goes on top of the frontend's own.
typedef struct {
    float exposure; // these three multiply
    float bloom;
    float saturation;
    uint32_t tint;
    float vignette; // from 0 to 1
    uint32_t vignette_colour;
    float fade; // from 0 to 1: how far its colour covers the picture
    uint32_t fade_colour;
    float bars; // the share of the height that each of two black bars covers
    uint32_t reserved[11];
} rp_cutscene_post;

// A role at one time. Its lists are as long as those of its model.
typedef struct {
    rp_matrix4 placement;       // from the model's space to the world
    const rp_matrix4 *bones;    // in the model's space
    const rp_matrix4 *skinning; // from a vertex to the model's space
    const float *morph_weights;
    uint32_t bone_count;
    uint32_t joint_count;
    uint32_t morph_count;
    rp_vector position; // these two are where the motion has taken its feet
    float yaw;
    bool is_visible; // while it is not, its lists are empty
    bool is_speaking;
    uint32_t reserved[8];
} rp_cutscene_pose;

// A setting of a material, for as long as it is listed.
typedef struct {
    const char *material; // "": all of the role's
    const char *name;
    int32_t role; // RP_NO_ROLE: wherever that material is
    float number;
    uint32_t colour;
    bool is_colour;
    uint32_t reserved[4];
} rp_cutscene_parameter;

typedef uint32_t rp_light_shape;
enum { RP_LIGHT_POINT = 0, RP_LIGHT_SPOT = 1, RP_LIGHT_SUN = 2 };

typedef struct {
    const char *name;
    rp_light_shape shape; // a sun takes the place of the level's
    rp_vector position;
    rp_vector direction; // in which it shines
    uint32_t colour;
    float strength;
    float range_metres;
    float cone; // the whole angle
    float softness;
    float beam;
    uint32_t reserved[9];
} rp_cutscene_light;

typedef uint32_t rp_span_kind;
enum { RP_SPAN_EFFECT = 0, RP_SPAN_SOUND = 1, RP_SPAN_LINE = 2, RP_SPAN_SUBTITLE = 3 };

// Something that is under way. Start it `seconds` in when it `is_new`, and stop it when it is no
// longer listed, or at a jump.
typedef struct {
    const char *name;     // an effect's cue, or a line's name
    const char *sound;    // the path of a sound, or of a line's recording
    const char *text;     // of a subtitle or a line
    const char *language; // of that text
    rp_span_kind kind;
    uint32_t id;          // from 1, and the same whenever it is listed
    int32_t role;         // that it is on, or RP_NO_ROLE
    float seconds;        // since it began
    float length_seconds; // 0 for one that plays once, for however long that takes
    rp_vector position;
    rp_vector direction;
    float scale;
    uint32_t colour;
    float volume;
    bool is_new;     // it was not listed last time, or this is a jump
    bool has_place;  // a sound without one is heard alike everywhere
    bool has_colour; // an effect without one has its cue's
    bool loops;
    uint32_t reserved[9];
} rp_cutscene_span;

typedef struct {
    const rp_cutscene_pose *poses; // one for each role
    const rp_cutscene_parameter *parameters;
    const rp_cutscene_light *lights;
    const rp_cutscene_span *spans;
    uint32_t pose_count;
    uint32_t parameter_count;
    uint32_t light_count;
    uint32_t span_count;
    uint32_t cut;
    uint32_t frame;     // of the whole cutscene
    uint32_t cut_frame; // the same, from the start of its cut
    bool has_cut;       // since the last time, or this is a jump: forget earlier pictures
    bool has_jumped;    // it is the first time, an earlier one, or over half a second later
    bool has_ended;
    rp_cutscene_camera camera;
    rp_cutscene_post post;
    uint32_t reserved[16];
} rp_cutscene_frame;

// The lists last until the next call for this cutscene. Only cloth, `is_new`, `has_cut` and
// `has_jumped` depend on earlier calls. It loads the cut if need be, and otherwise allocates
// nothing.
RP_API rp_result rp_cutscene_evaluate(const rp_cutscene *cutscene, const rp_cutscene_time *time,
                                      rp_cutscene_frame *frame);

// Reads the motions of a cut, and its lines in the languages of `time`, ahead of need. A motion
// that cannot be read is a problem of the art, and leaves its role at rest.
RP_API rp_result rp_cutscene_load_cut(const rp_cutscene *cutscene, uint32_t cut,
                                      const rp_cutscene_time *time);

#ifdef __cplusplus
}
#endif

#endif
