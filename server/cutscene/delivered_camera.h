// The camera of a glTF file: where it is in the world, and its lens, at any time.
#ifndef RP_CUTSCENE_DELIVERED_CAMERA_H
#define RP_CUTSCENE_DELIVERED_CAMERA_H

#include "anim/channels.h"
#include "cutscene/deliveries.h"

typedef enum {
    RP_LENS_FIELD_OF_VIEW, // in radians, from bottom to top
    RP_LENS_ASPECT,
    RP_LENS_FILM_WIDTH, // these three in millimetres
    RP_LENS_FILM_HEIGHT,
    RP_LENS_FOCAL_LENGTH,
    RP_LENS_FOCUS_DISTANCE,
    RP_LENS_APERTURE,
    RP_LENS_SETTINGS
} rp_lens_setting;

// A channel without keys leaves its value as it is at rest.
typedef struct {
    rp_transform rest;
    rp_channel channels[RP_PROPERTIES];
} rp_camera_link;

typedef struct {
    rp_place place; // of the delivered file
    rp_motion_summary keys;
    rp_camera_link *links; // its own node, and then each parent
    uint32_t link_count;
    double lens[RP_LENS_SETTINGS];              // 0 for what the file does not say
    rp_channel lens_channels[RP_LENS_SETTINGS]; // each as the x of a translation
} rp_delivered_camera;

// Reads it into the transaction's arena. False after reporting why not.
bool rp_delivered_camera_read(rp_delivered_camera *camera, rp_transaction *transaction,
                              const char *path);

// A "camera" track with a sample for each frame from its first key on, without those that lie on
// a line between their neighbours. A place or a lens that is out of range is reported.
const rp_value *rp_delivered_camera_track(const rp_delivered_camera *camera, double rate,
                                          uint32_t frame_count, rp_arena *arena, rp_report *report);

#endif
