#include "sim/service.h"

const rp_service rp_possession_service = {0};
