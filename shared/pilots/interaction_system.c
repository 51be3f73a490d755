#include "character/system.h"

const rp_system rp_interaction_system = {0};
