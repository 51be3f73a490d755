// Motion files that a person names, and the buffers that go with those of glTF.
#ifndef RP_CUTSCENE_MOTION_FILES_H
#define RP_CUTSCENE_MOTION_FILES_H

#include "cutscene/deliveries.h"

#define RP_LIBRARY_FOLDER "library"

// The absolute path of a glTF or FBX file that is named from the working directory, the cutscene's
// folder or the game's. NULL after reporting why there is none.
const char *rp_motion_locate(rp_transaction *transaction, const char *name);

// Its buffers are copied too, and named after the copy.
void rp_motion_copy(rp_transaction *transaction, const char *source, const char *path);

// The path by which a track names that file, which is first copied into RP_LIBRARY_FOLDER if it is
// FBX or frontends would not find it. NULL after an error. `clip` comes with the name of the one
// that is wanted, or NULL for the first, and is filled in.
const char *rp_motion_adopt(rp_transaction *transaction, const char *name, rp_motion_summary *clip);

// Gives the new path of a buffer, in the same folder as far as the URI goes; or NULL to leave it.
typedef const char *(*rp_buffer_mover)(void *context, const char *path, uint32_t index);

// Changes the URIs in a .gltf file, whose buffers are looked for as if it were at `home`. With
// `flattens`, a URI loses its folders.
void rp_motion_move_buffers(rp_transaction *transaction, const char *path, const char *home,
                            bool flattens, rp_buffer_mover move, void *context);

#endif
