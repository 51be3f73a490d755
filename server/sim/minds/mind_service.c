#include "sim/service.h"

const rp_service rp_mind_service = {0};
