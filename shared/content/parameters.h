// The replacement of "$name" by an asset's "params".
#ifndef RP_CONTENT_PARAMETERS_H
#define RP_CONTENT_PARAMETERS_H

#include "content/folder.h"

// `parameters` is an object, or NULL for none. Returns NULL after an error. The result has members
// of its own, so those of `asset` may go, but not what they hold.
const rp_value *rp_parameters_expand(rp_folder *folder, const rp_value *asset,
                                     const rp_value *parameters);

#endif
