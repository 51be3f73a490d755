// What a child makes of its parent's value.
#ifndef RP_CONTENT_MERGE_H
#define RP_CONTENT_MERGE_H

#include "content/folder.h"

// Objects merge key by key, without regard to case; anything else replaces. "-key" and then "+key"
// edit a list, and do not appear in the result. `parent` may be NULL. The result is never NULL, but
// is incomplete once the folder has spent its values.
const rp_value *rp_value_merge(rp_folder *folder, const rp_value *parent, const rp_value *child);

#endif
