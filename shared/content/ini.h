// Unreal's configuration files, as far as they hold lines like Key=(Field="value",Other=2).
#ifndef RP_CONTENT_INI_H
#define RP_CONTENT_INI_H

#include "content/folder.h"

// An object with a member for each line that sets or adds to one of `keys`, which end with NULL.
// A member's key is spelled as in `keys`, and its value is an object of strings.
const rp_value *rp_ini_read(rp_folder *folder, const rp_file *file, const char *const *keys);

// Without regard to case. NULL if there is none.
const rp_value *rp_ini_field(const rp_value *line, const char *name);

#endif
