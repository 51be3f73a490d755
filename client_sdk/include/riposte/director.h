// A camera director: it takes over a frontend's camera for scenes from a data file, and hands it
// back. It changes nothing but what is shown, and may ask the frontend to turn.
#ifndef RIPOSTE_DIRECTOR_H
#define RIPOSTE_DIRECTOR_H

#include "riposte/client.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct rp_director rp_director;

typedef struct {
    rp_vector eye;
    float yaw;
    float pitch;
    float roll;          // positive leans the top of the view to the right
    float field_of_view; // from the bottom to the top

    // Only the director sets these.
    float focus_metres; // the distance to the subject
    float blur;         // of what is nearer or further, as a share of the image's height
    const char *scene;  // its name, or NULL in play and on the way back to it
    uint32_t shot;      // its index in the scene
    bool has_cut;       // in this frame
    bool hides_hud;
    bool keeps_aim; // it looks the way that the frontend's camera does, so a crosshair holds
    float turn_yaw; // add these to the frontend's own camera, for a scene that `faces` somebody
    float turn_pitch;
    uint32_t reserved[8];
} rp_director_view;

// For a client that plays; once that is destroyed, the director gives RP_ERROR_HANDLE. Without that
// file it has no scenes. Mistakes are problems of `art`, which it does not keep. NULL if an
// argument is wrong, or without memory.
RP_API rp_director *rp_director_create(const rp_client *client, rp_art *art, const char *path);

// It may be called before or after its client is destroyed.
RP_API void rp_director_destroy(rp_director *director);

// Give it every event.
RP_API void rp_director_hear(rp_director *director, const rp_event *event);

// Once a frame, after the events. `body` is whom the scenes are about, or 0. `play` is the
// frontend's own camera, which `shown` equals outside scenes.
RP_API rp_result rp_director_update(rp_director *director, rp_actor_id body, float frame_seconds,
                                    const rp_director_view *play, rp_director_view *shown);

#ifdef __cplusplus
}
#endif

#endif
