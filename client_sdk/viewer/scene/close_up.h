// A camera before an actor's face.
#ifndef RP_VIEWER_SCENE_CLOSE_UP_H
#define RP_VIEWER_SCENE_CLOSE_UP_H

#include "scene/camera.h"
#include "scene/talk.h"

typedef enum { RP_NO_CLOSE_UP, RP_CLOSE_UP_BODY, RP_CLOSE_UP_SPEAKER, RP_CLOSE_UPS } rp_close_up;

// Whom to film, or NULL. `former` is who was filmed last: the camera stays on a speaker until it
// is silent and another is not.
const rp_actor_info *rp_close_up_subject(rp_close_up kind, const rp_scene *scene,
                                         const rp_talk *talk, rp_actor_id former);

// It follows the head's place in the latest pose, but not its nods and turns.
void rp_close_up_hold(rp_camera *camera, const rp_scene *scene, const rp_actor_info *subject,
                      float aspect);

#endif
