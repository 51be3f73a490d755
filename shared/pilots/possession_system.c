#include "character/system.h"

const rp_system rp_possession_system = {0};
