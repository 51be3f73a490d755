// What a client holds for faces, and the calls by which posing reaches them.
#ifndef RP_SDK_FACE_H
#define RP_SDK_FACE_H

#include "face/face.h"
#include "src/speech.h"
#include "src/stagecraft.h"

// Which way the head faces in actor space, at even steps through a clip.
typedef struct {
    const rp_vec3 *directions;
    uint32_t count; // at least 2
} rp_head_course;

// The left eye, the right eye and the jaw.
enum { RP_JAW_PART = 2, RP_FACE_PARTS };

typedef struct {
    const char *name;  // NULL if the face has no such bone
    uint16_t bone;     // or RP_NO_BONE
    rp_head_axes axes; // those of actor space at rest, in the bone's own frame
} rp_face_part;

// A description, bound to one rig.
typedef struct {
    rp_face_description description;
    uint16_t head;
    uint16_t chest; // or RP_NO_BONE
    rp_head_axes head_axes;
    rp_face_part parts[RP_FACE_PARTS];
    bool is_in_outfit;
    rp_vec3 eye_place; // between the two, in actor space at rest
} rp_rig_face;

struct rp_faces {
    const rp_rig_face *by_rig[RP_MAX_RIGS];
    rp_head_course *courses;       // by clip
    const rp_voice_track **tracks; // by line; NULL where there is none
    uint32_t edition;
};

// On the session's clock.
typedef struct {
    const rp_voice_track *track; // or NULL
    double began;
    double ends;
} rp_saying;

struct rp_actor_face {
    uint32_t edition; // of the faces that the rest was made from
    bool is_posed;
    rp_visage shown;
    rp_face_memory memory;
    rp_face_causes causes;
    rp_face_causes earlier_causes; // when it was last posed
    rp_saying saying;
    rp_saying earlier_saying;
    double saying_changed_at;
    struct {
        float value;
        float share;
    } overrides[RP_CHANNEL_COUNT];
    const rp_outfit *outfit;  // that `worn_parts` were found in
    uint32_t removed_outfits; // before that, since another may have had its address
    rp_face_part worn_parts[RP_FACE_PARTS];
    rp_vec3 *hit_places; // of the rig's hit bones, before anything was done for show
};

// NULL if the actor's rig has no face.
static inline const rp_rig_face *rp_rig_face_of(const rp_play *play, const rp_posed_actor *posed) {
    const rp_faces *faces = play->stagecraft->faces;
    return faces != NULL ? faces->by_rig[posed->troupe->rig.number] : NULL;
}

// face_history.c: what was so in the last seconds, as the snapshots tell it.

typedef struct {
    const rp_play *play;
    const rp_posed_actor *posed;
    const rp_actor_info *info;
    const rp_shown_animation *animation;
    double tick;    // as the actor is shown
    double seconds; // the same, on its own clock
} rp_face_witness;

rp_face_witness rp_face_witness_of(const rp_play *play, const rp_posed_actor *posed,
                                   const rp_actor_info *info);
rp_face_world rp_face_world_of(const rp_face_witness *witness);

// Between an actor's eyes, in the world. False if it is not in view.
bool rp_face_place_of(const rp_play *play, rp_actor_id actor, double ticks_ago, rp_vec3 *place);

// face_directing.c: with no client. Each file is read once.

const rp_face_description *rp_art_face_description(rp_inner_art *art, const char *path);

// NULL for no path, or after a problem.
const rp_voice_track *rp_art_voice_track(rp_inner_art *art, const char *path);

// The direction's `seconds` are on a clock by which its track began at `track_began`.
rp_visage rp_art_visage(rp_inner_art *art, const rp_face_direction *direction, double track_began);

// face_loading.c

// From the head's bone to between the eyes, unless the face says otherwise.
#define RP_USUAL_EYE_OFFSET ((rp_vec3){0, 0.08F, 0.08F})

// What a face's file gives as the bone of an eye or the jaw, or NULL.
const rp_value *rp_face_part_name(const rp_value *root, uint32_t part);

rp_head_axes rp_axes_in_frame(const rp_matrix *rest);

// face_posing.c

// Of an eye or the jaw, in its bone's own frame.
rp_quat rp_face_part_turn(const rp_face_description *description, const rp_visage *face,
                          const rp_face_part *parts, uint32_t index);

// NULL if its rig has no face. It makes what is not there yet.
rp_actor_face *rp_actor_face_of(const rp_play *play, rp_posed_actor *posed);

// In posing an actor that has a face, these are called in order. A limp one misses the second.
void rp_face_begin(const rp_play *play, rp_posed_actor *posed);
void rp_face_note_hit_pose(rp_posed_actor *posed);
void rp_face_finish(const rp_play *play, rp_posed_actor *posed, const rp_actor_info *info,
                    rp_pose *pose, bool is_by_clips);

// face_queries.c
rp_face_info rp_face_info_of(const rp_visage *face);
size_t rp_list_morphs(const rp_face_description *description, const float *channels,
                      rp_morph_weight *morphs, size_t capacity);

#endif
