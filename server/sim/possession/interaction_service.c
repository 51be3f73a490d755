#include "sim/service.h"

const rp_service rp_interaction_service = {0};
