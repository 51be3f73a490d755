#include "character/system.h"

const rp_system rp_hit_box_system = {0};
