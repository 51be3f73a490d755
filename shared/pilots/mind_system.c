#include "character/system.h"

const rp_system rp_mind_system = {0};
