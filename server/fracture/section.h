// Where a plane passes through a shell.
#ifndef RP_FRACTURE_SECTION_H
#define RP_FRACTURE_SECTION_H

#include "destruction/convex.h"
#include "fracture/shells.h"

typedef RP_LIST(rp_vec3) rp_points;

// Three points for each triangle, counter-clockwise about the plane's normal. The caller frees
// them.
rp_points rp_section_of(const rp_shells *shells, const rp_shell *shell, rp_plane plane);

#endif
