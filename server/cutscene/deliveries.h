// The glTF and FBX files under a cutscene's folder, by their names.
#ifndef RP_CUTSCENE_DELIVERIES_H
#define RP_CUTSCENE_DELIVERIES_H

#include "anim/gltf.h"
#include "cutscene/cache.h"

#define RP_CONVERTED_FOLDER "generated"

typedef struct {
    const char *path;
    const char *loose_stem; // its name without the extension, by rp_loose_name
    const char *rival;      // the path of another file of that name, or NULL
    const char *gltf_path;  // once it has been taken, unless that failed
    bool is_taken;
} rp_delivery;

typedef struct {
    rp_transaction *transaction;
    rp_build_cache cache;
    rp_names stems;
    RP_LIST(rp_delivery) files;      // by the number of the stem
    const rp_value *old_conversions; // for each converted file, the digest of its FBX
    rp_value *conversions;
    const char *reimported; // as in rp_build_options
} rp_deliveries;

// What a build needs to know of a motion.
typedef struct {
    const char *clip; // NULL for the file's first
    double first_seconds;
    double last_seconds;
    double step_seconds; // the shortest between two keys; 0 if it has only one
    bool has_keys;
    bool has_other_clips; // and none is named as the file is
} rp_motion_summary;

static inline double rp_motion_seconds(const rp_motion_summary *keys) {
    return keys->last_seconds - keys->first_seconds;
}

bool rp_path_has_extension(const char *path, const char *extension);

// Whether it is that of a glTF or FBX file.
bool rp_is_motion_path(const char *path);

// Takes in the times of all the channels of one of a file's animations.
void rp_motion_measure(rp_gltf *gltf, const rp_value *animation, rp_motion_summary *summary);

// Takes in the times of one channel, of which there is at least one.
void rp_motion_summary_add(rp_motion_summary *summary, const float *times, uint32_t count);

void rp_deliveries_open(rp_deliveries *deliveries, rp_transaction *transaction,
                        const rp_value *old_conversions);
void rp_deliveries_close(rp_deliveries *deliveries, bool saves_cache);

// By its name without the extension. NULL if there is none.
rp_delivery *rp_delivery_find(rp_deliveries *deliveries, const char *stem);

// The path of it as glTF, converted if need be. NULL after an error, which is reported once.
const char *rp_delivery_take(rp_deliveries *deliveries, rp_delivery *delivery);

// Takes it, and checks all its keys. False after reporting what is wrong with it.
bool rp_delivery_summarise(rp_deliveries *deliveries, rp_delivery *delivery,
                           rp_motion_summary *summary);

// Removes what earlier builds converted and this one has not taken.
void rp_deliveries_drop_old_conversions(rp_deliveries *deliveries);

#endif
