// All that one frame shows.
#ifndef RP_VIEWER_RENDER_FRAME_H
#define RP_VIEWER_RENDER_FRAME_H

#include "hud/canvas.h"
#include "render/image.h"
#include "render/inspection.h"
#include "scene/audience.h"
#include "scene/grade.h"
#include "scene/lens.h"
#include "scene/picture.h"
#include "scene/ruins.h"
#include "stage/stage.h"

typedef struct {
    rp_extent size;
    float seconds;      // since the viewer began, for what moves by itself
    rp_lens lens;       // a focus that blurs takes the place of the stage's
    float focus_metres; // the depth of what matters, for a focus that follows; or 0
    rp_grade grade;     // on top of the stage's
    rp_subject subjects[RP_SUBJECT_KINDS];
    rp_post_wishes post_wishes;
    float shrinkage;  // the share that dynamic resolution takes off each side of the world's image
    bool follows_cut; // nothing that was drawn before may show
    bool is_traced;   // shadows and reflections are found by rays
    const rp_view_stage *stage;
    const rp_picture *picture;
    const rp_ruins *ruins;
    const rp_audience *audience;     // or NULL, for one that is unmoved
    const rp_canvas *canvas;         // or NULL
    const rp_inspection *inspection; // or NULL
} rp_frame;

#endif
