// The parts of the camera director.
#ifndef RP_SDK_DIRECTOR_H
#define RP_SDK_DIRECTOR_H

#include "base/arena.h"
#include "base/memory.h"
#include "base/vector.h"
#include "src/entry.h"

enum { RP_MAX_CAMERA_SCENES = 256, RP_MAX_CAMERA_SHOTS = 16 };

// Of an actor's height.
#define RP_CHEST_SHARE 0.72F

typedef enum {
    RP_ANCHOR_BODY,
    RP_ANCHOR_OTHER,
    RP_ANCHOR_BETWEEN,
    RP_ANCHOR_PROJECTILE,
    RP_ANCHOR_PLAY,
    RP_ANCHOR_COUNT
} rp_camera_anchor;

// Angles are in radians.
typedef struct {
    rp_camera_anchor from;
    rp_camera_anchor subject;
    rp_vec3 at, to, look;
    bool has_look;
    bool has_mirror;
    bool has_end; // after its seconds
    float seconds;
    float orbit;
    float field_of_view; // 0 for the frontend's
    float roll;
    float blur;
    float weight;
} rp_camera_shot;

typedef enum { RP_SCENE_WHILE, RP_SCENE_CUE, RP_SCENE_PROJECTILE } rp_scene_cause;

// What makes a scene hold just now, and whom it is about.
typedef struct {
    bool holds;
    double began_at, ended_at;
    uint32_t key; // of the cue, or the projectile's id
    rp_actor_id other;
    rp_vec3 projectile, flight;
} rp_scene_occasion;

typedef struct {
    const char *name;
    rp_scene_cause cause;
    rp_id tag;
    rp_id faces; // a cue, or 0
    float seconds, linger, blend, back, turn_seconds;
    uint32_t priority;
    bool hides_hud;
    uint32_t shot_count;
    rp_camera_shot *shots;

    rp_scene_occasion occasion;
    uint32_t last_take;
} rp_camera_scene;

// The way from one camera to the next.
typedef struct {
    rp_director_view start;
    rp_vec3 feet; // of the body, at the start
    double began_at;
    float seconds;
    float swing, turn; // of the eye about the body, and of its view, from the start to the end
} rp_camera_move;

// The frontend's camera on its way to an actor.
typedef struct {
    rp_actor_id actor; // 0: none
    float seconds;
    float progress; // from 0 to 1
} rp_facing_turn;

// A shot from one side: twice its index, plus 1 if it is mirrored.
typedef uint32_t rp_take;
#define RP_NO_TAKE UINT32_MAX

struct rp_inner_director {
    rp_object object;
    const rp_client *client;
    rp_arena arena;
    rp_camera_scene *scenes;
    uint32_t scene_count;
    RP_LIST(rp_actor_info) actors; // these two are only room
    RP_LIST(rp_projectile_info) projectiles;

    double now;
    rp_actor_id body;
    rp_camera_scene *scene; // or NULL
    rp_take take;           // RP_NO_TAKE in play, and in a scene that has no clear view
    double take_began_at;
    double clear_at; // when the take last saw its subject
    float back_seconds;
    bool has_cut;
    rp_camera_move move;
    rp_facing_turn turn;
    rp_director_view shown;
    rp_vec3 shown_feet;
};

// director_causes.c

// Once a frame, for a body that is in view.
void rp_director_watch(rp_inner_director *director);
void rp_director_forget(rp_inner_director *director);

// Or NULL.
rp_camera_scene *rp_director_wanted_scene(const rp_inner_director *director);

// director_turns.c

void rp_director_hear_turn(rp_inner_director *director, const rp_camera_scene *scene,
                           const rp_cue_event *cue);

// Sets the part of the turn that falls in this frame.
void rp_director_turn(rp_inner_director *director, const rp_actor_info *body, float frame_seconds,
                      const rp_director_view *play, rp_director_view *shown);

// director_script.c. Gives how many there are.
uint32_t rp_camera_scenes_read(rp_camera_scene **scenes, rp_arena *arena, const rp_client *client,
                               rp_art *art, const char *path);

// director_shots.c

typedef struct {
    rp_vec3 origin;
    float yaw, pitch;
    float height, radius; // of what stands there
} rp_anchor_frame;

// Where everything is in this frame.
typedef struct {
    const rp_client *client;
    const rp_actor_info *actors;
    size_t actor_count;
    rp_actor_id body, other;
    const rp_director_view *play;
    rp_anchor_frame frames[RP_ANCHOR_COUNT];
} rp_film_set;

typedef struct {
    rp_director_view viewpoint;
    float score; // 0 if too little of the subject is in sight
} rp_framed_take;

// `body` is among the set's actors.
void rp_film_set_place(rp_film_set *set, const rp_actor_info *body,
                       const rp_scene_occasion *occasion);
rp_framed_take rp_take_frame(const rp_film_set *set, const rp_camera_scene *scene, rp_take take,
                             float seconds);

// The best but `shunned`, or RP_NO_TAKE.
rp_take rp_take_choose(const rp_film_set *set, const rp_camera_scene *scene, rp_take shunned);

// As far from `start` towards `end` as an eye can go.
rp_vec3 rp_eye_reach(const rp_client *client, rp_vec3 start, rp_vec3 end);

#endif
